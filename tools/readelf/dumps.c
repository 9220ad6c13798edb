/* -x and -p: a section's contents as bytes or as strings. */
#include "readelf/text.h"

enum { BYTES_ON_A_LINE = 16, HEX_COLUMNS = 36 };
enum { AS_HEX = 1 << 0, AS_STRINGS = 1 << 1, RELOCATED = 1 << 2 };

static bool is_printable(uint8_t byte)
{
    return byte >= ' ' && byte <= '~';
}

void out_hex_dump(struct out *out, ol_bytes bytes, uint64_t address)
{
    static const char digits[] = "0123456789abcdef";
    for (; bytes.size; bytes = ol_skip(bytes, BYTES_ON_A_LINE), address += BYTES_ON_A_LINE) {
        size_t size = OL_MIN(bytes.size, BYTES_ON_A_LINE);
        out_text(out, "  0x");
        out_hex(out, address, 8);
        char *line = memset(out_reserve(out, HEX_COLUMNS + size + 2), ' ', HEX_COLUMNS + 1);
        char *text = line + HEX_COLUMNS + 1;
        for (size_t i = 0; i < size; i++) {
            uint8_t byte = bytes.data[i];
            line[1 + 2 * i + i / 4] = digits[byte >> 4];
            line[2 + 2 * i + i / 4] = digits[byte & 0xf];
            *text++ = (char)(is_printable(byte) ? byte : '.');
        }
        *text++ = '\n';
        out->next = text;
    }
    out_char(out, '\n');
}

/* A string starts at printable ASCII and runs to a NUL. A newline continues it on the next line. */
static void out_strings(struct out *out, ol_bytes bytes)
{
    bool found = false, continues = false;
    for (size_t at = 0; at < bytes.size;) {
        if (!is_printable(bytes.data[at])) {
            at++;
            continue;
        }
        if (continues) {
            out_spaces(out, 12);
        } else {
            out_text(out, "  [");
            out_number(out, at, 16, 6, ' ');
            out_text(out, "]  ");
        }
        size_t start = at;
        while (at < bytes.size && bytes.data[at] && bytes.data[at] != '\n')
            at++;
        out_escaped(out, (const char *)bytes.data + start, at - start, ESCAPE_CARET);
        bool newline = at < bytes.size && bytes.data[at] == '\n';
        out_text(out, newline ? "\\n\n" : "\n");
        at++;
        continues = newline && at < bytes.size && bytes.data[at];
        found = true;
    }
    out_text(out, found ? "\n" : "  No strings found in this section.\n");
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

static void show_contents(struct view *view, size_t section, ol_bytes bytes, unsigned how)
{
    struct out *out = view->out;
    if (!bytes.size) {
        out_text(out, "Section '");
        out_section_name(view, section);
        out_text(out, "' has no data to dump.\n");
        return;
    }
    out_text(out, how & AS_HEX ? "\nHex dump of section '" : "\nString dump of section '");
    out_section_name(view, section);
    out_text(out, "':\n");
    if (how & RELOCATED)
        out_printf(out,
                   "%s: This section has relocations against it, but these have NOT been applied "
                   "to this dump.\n",
                   how & AS_HEX ? " NOTE" : "  Note");
    if (how & AS_HEX)
        out_hex_dump(out, bytes, view->elf.sections[section].sh_addr);
    else
        out_strings(out, bytes);
}

static void dump_section(struct view *view, size_t section, unsigned how)
{
    ol_bytes bytes;
    uint8_t *buffer = NULL;
    ol_error error;
    if (!ol_elf_section_bytes(&view->elf, section, &bytes, &error) ||
        (view->settings->decompress && !decompress(&view->elf, section, &bytes, &buffer, &error))) {
        fault(view, &error);
        how = 0;
    }
    if (how & AS_HEX)
        show_contents(view, section, bytes, how & ~AS_STRINGS);
    if (how & AS_STRINGS)
        show_contents(view, section, bytes, how & ~AS_HEX);
    free(buffer);
}

/* As with GNU's tool, a section that is not there is worth a message but not a failure. */
static void mark(struct view *view, const struct dump *dump, uint8_t *marks)
{
    bool found = false;
    for (size_t i = 0; i < view->elf.section_count; i++) {
        if (dump->name ? !ol_same(section_name(view, i), dump->name) : i != dump->number)
            continue;
        marks[i] |= dump->as_strings ? AS_STRINGS : AS_HEX;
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
    uint8_t *marks = OL_ALLOCATE(uint8_t, elf->section_count + 1);
    OL_EACH (dump, &view->settings->dumps)
        mark(view, dump, marks);
    for (size_t i = 1; i < elf->section_count; i++) {
        const GElf_Shdr *section = &elf->sections[i];
        if (ol_elf_holds_relocations(section) && section->sh_size &&
            section->sh_info < elf->section_count)
            marks[section->sh_info] |= RELOCATED;
    }
    for (size_t i = 0; i < elf->section_count; i++)
        if (marks[i] & (AS_HEX | AS_STRINGS))
            dump_section(view, i, marks[i]);
    free(marks);
}
