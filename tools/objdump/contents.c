/* -s: sections in hex. */
#include "objdump/objdump.h"

enum { ROW = 16, GROUP = 4, HEX_WIDTH = 2 * ROW + ROW / GROUP + 2, LEAST_DIGITS = 4 };

void print_as_text(struct out *out, ol_bytes bytes)
{
    char *at = out_reserve(out, bytes.size);
    for (size_t i = 0; i < bytes.size; i++)
        *at++ = (char)(bytes.data[i] >= ' ' && bytes.data[i] <= '~' ? bytes.data[i] : '.');
    out->next = at;
}

/* Groups count from the start of the section, not of the row. */
static void print_row(struct out *out, ol_bytes row, uint64_t offset)
{
    static const char digits[] = "0123456789abcdef";
    char *start = memset(out_reserve(out, HEX_WIDTH), ' ', HEX_WIDTH);
    char *at = start + 1;
    for (size_t i = 0; i < row.size; i++) {
        *at++ = digits[row.data[i] >> 4];
        *at++ = digits[row.data[i] & 0xf];
        at += (offset + i) % GROUP == GROUP - 1;
    }
    out->next = start + HEX_WIDTH;
    print_as_text(out, row);
    out_spaces(out, ROW - (ptrdiff_t)row.size);
    out_char(out, '\n');
}

/* ELF's compressed sections are shown as stored. */
static bool read_bytes(const struct dump *dump, size_t index, ol_bytes *bytes)
{
    const ol_section *section = &dump->object->sections[index];
    ol_error error = {OL_ERROR_BAD_SECTION, {index}};
    bool found =
        dump->elf && section->flags & OL_SECTION_COMPRESSED
            ? ol_slice(dump->input->file->bytes, section->file_offset, section->size, bytes)
            : ol_object_contents(dump->object, index, bytes, &error);
    return found || dump_failed(dump, &error);
}

static void print_section(const struct dump *dump, size_t index)
{
    const ol_section *section = &dump->object->sections[index];
    struct out *out = dump->out;
    uint64_t start, stop;
    ol_bytes bytes;
    if (!chosen_range(dump, index, section->size, &start, &stop) ||
        !read_bytes(dump, index, &bytes))
        return;
    out_text(out, "Contents of section ");
    out_name(out, section->name);
    out_char(out, ':');
    if (dump->settings->file_offsets) {
        out_text(out, "  (Starting at file offset: 0x");
        out_hex(out, section->file_offset + start, 0);
        out_char(out, ')');
    }
    out_char(out, '\n');

    uint64_t base = section_address(dump, index);
    uint64_t widest = wrap_address(dump, base + start) | wrap_address(dump, base + stop - 1);
    int digits = OL_MAX(digit_count(widest, 16), LEAST_DIGITS);
    for (uint64_t offset = start; offset < stop; offset += ROW) {
        out_char(out, ' ');
        out_hex(out, wrap_address(dump, base + offset), digits);
        print_row(out, (ol_bytes){bytes.data + offset, OL_MIN(stop - offset, ROW)}, offset);
    }
}

void show_contents(struct dump *dump)
{
    OL_EACH (index, &dump->order) {
        const ol_section *section = &dump->object->sections[*index];
        if (section_is_chosen(dump, section->name) && section->flags & OL_SECTION_STORED)
            print_section(dump, *index);
    }
}
