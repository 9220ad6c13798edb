/* The long view's drawing of a field that is scattered over an instruction:
 *
 *     value bits        13:12         32:14
 *     after        1    01     10000  0000000000000000010  00000
 *     at bits      31   30:29  28:24  23:5                 4:0 */
#include "reloc-explain/long/long.h"

#include "common/escape.h"

#include <stdio.h>

enum line { SOURCE, BITS, POSITION, LINE_COUNT };

static const char *const codings[] = {
    [OL_CODING_PLAIN] = NULL,
    [OL_CODING_ROUNDED] =
        N_("The high part is that of the value + 0x800, because the low 12 bits count as signed."),
    [OL_CODING_THUMB_J] = N_("Bits 23 and 22 are stored inverted unless the value is negative."),
    [OL_CODING_MOVN] = N_("A negative value is stored inverted, and the instruction becomes MOVN."),
    [OL_CODING_MAGNITUDE] =
        N_("The field holds the size of the value, and a bit says whether to add or subtract it."),
    [OL_CODING_ROTATED] = N_("The field holds 8 bits of the value's size with a rotation, and "
                             "whether to add or subtract."),
};

static const ol_field_slice *slice_at(const ol_field *field, unsigned bit)
{
    for (const ol_field_slice *slice = field->slices; slice->width; slice++)
        if (bit - slice->to < slice->width)
            return slice;
    return NULL;
}

static void write_span(char *cell, size_t size, unsigned high, unsigned low)
{
    (void)snprintf(cell, size, high == low ? "%u" : "%u:%u", high, low);
}

/* Adds the column for bits `high` to `low`, which come from `slice` or else are the opcode's. */
static void add_column(struct out lines[LINE_COUNT], uint64_t container, unsigned high,
                       unsigned low, const ol_field_slice *slice)
{
    char cells[LINE_COUNT][sizeof container * 8 + 1] = {""};
    if (slice && slice->width == 1 && slice->from >= OL_SIGN_BIT - 1)
        cells[SOURCE][0] = slice->from == OL_SIGN_BIT ? '+' : '-';
    else if (slice)
        write_span(cells[SOURCE], sizeof *cells, slice->from + high - low, slice->from);
    for (unsigned bit = low; bit <= high; bit++)
        cells[BITS][high - bit] = (char)('0' + (container >> bit & 1));
    write_span(cells[POSITION], sizeof *cells, high, low);

    size_t width = 0;
    for (enum line line = SOURCE; line < LINE_COUNT; line++)
        width = OL_MAX(width, strlen(cells[line]));
    for (enum line line = SOURCE; line < LINE_COUNT; line++)
        out_padded(&lines[line], cells[line], -(int)width - 2);
}

void print_bits(struct lesson *lesson)
{
    const ol_row *row = lesson->row;
    const ol_patch *patch = &row->after;
    struct out *out = lesson->page->out;
    if (!row->has_bytes || !row->working.type || !row->working.formula.code[0] || !patch->size ||
        ol_field_is_integer(patch->field))
        return;
    struct out lines[LINE_COUNT] = {0};
    for (unsigned end = 8U * patch->size, low; end; end = low) {
        const ol_field_slice *slice = slice_at(patch->field, end - 1);
        for (low = end - 1; low && slice_at(patch->field, low - 1) == slice;)
            low--;
        add_column(lines, ol_patch_container(patch), end - 1, low, slice);
    }

    const char *const labels[LINE_COUNT] = {_("bits of the value"), _("patched"), _("at bits")};
    size_t width = widest_label(labels, LINE_COUNT);
    for (enum line line = SOURCE; line < LINE_COUNT; line++) {
        while (out_size(&lines[line]) && lines[line].next[-1] == ' ')
            lines[line].next--;
        print_label(out, labels[line], width);
        out_text(out, out_string(&lines[line]));
        out_char(out, '\n');
        out_free(&lines[line]);
    }
    const char *const remarks[] = {codings[patch->field->coding],
                                   patch->field->group
                                       ? N_("The instructions before it have taken the highest "
                                            "bits; this one gets what is left.")
                                       : NULL};
    for (size_t i = 0; i < OL_COUNT(remarks); i++) {
        if (remarks[i]) {
            out_spaces(out, LONG_INDENT);
            out_text(out, _(remarks[i]));
            out_char(out, '\n');
        }
    }
}
