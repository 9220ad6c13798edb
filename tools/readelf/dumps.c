/* -x, -R and -p: a section's contents as bytes or as strings. */
#include "readelf/text.h"

enum { BYTES_ON_A_LINE = 16, HEX_COLUMNS = 36 };

/* For one section. */
struct request {
    uint32_t forms;       /* enum dump_form */
    uint32_t relocations; /* the section that has them, or 0 */
};

/* The digits and the text of a whole row, several bytes at a time. */
static void put_row(char *at, const uint8_t bytes[BYTES_ON_A_LINE])
{
    typedef uint8_t block __attribute__((vector_size(BYTES_ON_A_LINE)));
    for (size_t i = 0; i < BYTES_ON_A_LINE; i += sizeof(uint32_t)) {
        uint32_t group;
        memcpy(&group, bytes + i, sizeof group);
        *at++ = ' ';
        at = put_packed(at, packed_hex(be32toh(group)), 2 * sizeof group);
    }
    *at++ = ' ';
    block text;
    memcpy(&text, bytes, sizeof text);
    block printable = (block)(text - ' ' <= '~' - ' ');
    text = (text & printable) | ('.' & ~printable);
    memcpy(at, &text, sizeof text);
}

void out_hex_dump(struct out *out, ol_bytes bytes, uint64_t address)
{
    for (; bytes.size; bytes = ol_skip(bytes, BYTES_ON_A_LINE), address += BYTES_ON_A_LINE) {
        size_t size = OL_MIN(bytes.size, BYTES_ON_A_LINE);
        out_text(out, "  0x");
        out_hex(out, address, 8);
        char *line = out_reserve(out, HEX_COLUMNS + BYTES_ON_A_LINE + 2);
        if (size == BYTES_ON_A_LINE) {
            put_row(line, bytes.data);
        } else {
            uint8_t last[BYTES_ON_A_LINE] = {0};
            put_row(line, memcpy(last, bytes.data, size));
            size_t used = 1 + 2 * size + size / sizeof(uint32_t);
            memset(line + used, ' ', HEX_COLUMNS + 1 - used);
        }
        out->next = line + HEX_COLUMNS + 1 + size;
        *out->next++ = '\n';
    }
    out_char(out, '\n');
}

/* Replaces `bytes` if the section is compressed. The caller frees `*buffer`. */
static bool decompress(const ol_elf *elf, size_t section, ol_bytes *bytes, uint8_t **buffer,
                       ol_error *error)
{
    ol_elf_compression compression;
    if (!ol_elf_compression_of(elf, section, &compression, error))
        return false;
    if (!compression.method)
        return true;
    *error = (ol_error){OL_ERROR_INFLATE_LIMIT, {section, compression.size, OL_LIMIT_INFLATED}};
    if (compression.size > OL_LIMIT_INFLATED)
        return false;
    *buffer = malloc(compression.size + 1);
    *bytes = (ol_bytes){*buffer, compression.size};
    *error = (ol_error){*buffer ? OL_ERROR_BAD_COMPRESSION : OL_ERROR_NO_MEMORY, {section}};
    return *buffer && ol_elf_inflate(&compression, *buffer);
}

static void show_relocated(struct view *view, size_t section, ol_bytes bytes, size_t relocations)
{
    ol_elf_compression compression;
    bool is_compressed = !view->settings->decompress &&
                         ol_elf_compression_of(&view->elf, section, &compression, &(ol_error){0}) &&
                         compression.method;
    uint8_t *copy = memcpy(ol_allocated(malloc(bytes.size)), bytes.data, bytes.size);
    relocate(view, relocations, copy, bytes.size, is_compressed);
    out_hex_dump(view->out, (ol_bytes){copy, bytes.size}, view->elf.sections[section].sh_addr);
    free(copy);
}

static void show_contents(struct view *view, size_t section, ol_bytes bytes, enum dump_form form,
                          size_t relocations)
{
    struct out *out = view->out;
    if (!bytes.size) {
        out_text(out, "Section '");
        out_section_name(view, section);
        out_text(out, "' has no data to dump.\n");
        return;
    }
    out_text(out, form == AS_STRINGS ? "\nString dump of section '" : "\nHex dump of section '");
    out_section_name(view, section);
    out_text(out, "':\n");
    if (relocations && form != AS_RELOCATED_HEX)
        out_printf(out,
                   "%s: This section has relocations against it, but these have NOT been applied "
                   "to this dump.\n",
                   form == AS_HEX ? " NOTE" : "  Note");
    if (form == AS_STRINGS)
        out_string_dump(out, bytes);
    else if (form == AS_RELOCATED_HEX && relocations && view->elf.header.e_type == ET_REL)
        show_relocated(view, section, bytes, relocations);
    else
        out_hex_dump(out, bytes, view->elf.sections[section].sh_addr);
}

static void dump_section(struct view *view, size_t section, struct request request)
{
    ol_bytes bytes;
    uint8_t *buffer = NULL;
    ol_error error;
    if (!ol_elf_section_bytes(&view->elf, section, &bytes, &error) ||
        (view->settings->decompress && !decompress(&view->elf, section, &bytes, &buffer, &error))) {
        fault(view, &error);
        request.forms = 0;
    }
    for (unsigned form = AS_HEX; form <= AS_STRINGS; form <<= 1)
        if (request.forms & form)
            show_contents(view, section, bytes, form, request.relocations);
    free(buffer);
}

/* As with GNU's tool, a section that is not there is worth a message but not a failure. */
static void mark(struct view *view, const struct dump *dump, struct request *requests)
{
    bool found = false;
    for (size_t i = 0; i < view->elf.section_count; i++) {
        if (dump->name ? !ol_same(section_name(view, i), dump->name) : i != dump->number)
            continue;
        requests[i].forms |= dump->form;
        found = true;
    }
    if (!found && dump->name)
        report_note(view->out, view->file_name, _("has no section named '%s'"), dump->name);
    else if (!found)
        report_note(view->out, view->file_name, _("has no section %ju"), (uintmax_t)dump->number);
}

void show_dumps(struct view *view)
{
    const ol_elf *elf = &view->elf;
    struct request *requests = OL_ALLOCATE(struct request, elf->section_count + 1);
    OL_EACH (dump, &view->settings->dumps)
        mark(view, dump, requests);
    for (size_t i = 1; i < elf->section_count; i++) {
        const GElf_Shdr *section = &elf->sections[i];
        if (ol_elf_holds_relocations(section) && section->sh_size &&
            section->sh_info < elf->section_count && !requests[section->sh_info].relocations)
            requests[section->sh_info].relocations = (uint32_t)i;
    }
    for (size_t i = 0; i < elf->section_count; i++)
        if (requests[i].forms)
            dump_section(view, i, requests[i]);
    free(requests);
}
