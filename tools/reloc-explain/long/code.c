/* The long view's bytes before and after, with the instructions that they are. */
#include "reloc-explain/long/long.h"

#include "common/escape.h"
#include "disassembler/disassembler.h"

enum {
    LONGEST_INSTRUCTION = 15,
    USUAL_INSTRUCTION = 9,
    MOST_BYTES = 2 * LONGEST_INSTRUCTION + OL_REWRITE_MAX_SIZE
};

static size_t label_width(void)
{
    /* TRANSLATORS: these label bytes as they are before patching, after it, and in the linked file.
     */
    const char *const labels[] = {_("before"), _("after"), _("output")};
    return widest_label(labels, OL_COUNT(labels));
}

static void name_target(struct lesson *lesson, uint64_t target)
{
    const ol_explanation *summary = lesson->summary;
    const ol_working *working = &lesson->row->working;
    if (!summary->symbol || lesson->row->site.symbol->kind == OL_KIND_SECTION)
        return;
    OL_LOCAL struct out brief = {0};
    out_short_name(&brief, shown_symbol(lesson->page, summary->symbol), screen_columns() / 2);
    const char *name = out_string(&brief);
    if (summary->S.is_known && target == summary->S.value)
        out_sentence(lesson->page->out, " <%s>", name);
    else if (ol_working_knows(working, OL_LETTER_L) && target == working->values[OL_LETTER_L] &&
             !ol_row_is_thunked(lesson->row))
        out_sentence(lesson->page->out, " <%s@plt>", name);
}

static void print_bytes(struct lesson *lesson, const char *label, ol_bytes bytes,
                        const char *remark)
{
    struct out *out = lesson->page->out;
    const ol_site *site = &lesson->row->site;
    const struct extent *extent = &lesson->extent;
    ptrdiff_t widest = (ptrdiff_t)OL_MIN(extent->end - extent->start, USUAL_INSTRUCTION);
    uint64_t address = site->place.address.value - (site->relocation->offset - extent->start);
    do {
        struct instruction instruction = {.length = (unsigned)bytes.size};
        out_clear(&lesson->page->scratch);
        bool is_decoded = extent->is_code && bytes.size &&
                          describe_instruction(&lesson->page->scratch, site->input->object,
                                               extent->is_thumb, bytes, address, &instruction);
        size_t length = is_decoded ? instruction.length : bytes.size;
        print_label(out, label, label_width());
        out_hex_bytes(out, (ol_bytes){bytes.data, length}, ' ');
        if (length && (is_decoded || remark))
            out_spaces(out, 3 + OL_MAX(3 * (widest - (ptrdiff_t)length), 0));
        out_hang(out);
        if (is_decoded || remark)
            out_safe(out, is_decoded ? out_string(&lesson->page->scratch) : remark);
        if (is_decoded && instruction.has_target && remark)
            name_target(lesson, instruction.target);
        out_char(out, '\n');
        label = "";
        address += length;
        bytes = ol_skip(bytes, length);
    } while (bytes.size);
}

static const char *remark_on_result(const ol_row *row)
{
    if (!row->size)
        return _("(deleted)");
    if (row->size == 1 || !ol_field_is_integer(row->after.field) ||
        row->after.field->container == OL_CONTAINER_ULEB128)
        return "";
    return row->after.big_endian ? _("the highest byte first") : _("the lowest byte first");
}

void print_before_and_after(struct lesson *lesson)
{
    const ol_row *row = lesson->row;
    const ol_site *site = &row->site;
    const struct extent *extent = &lesson->extent;
    ol_bytes before;
    if (extent->end == extent->start ||
        extent->end - extent->start > MOST_BYTES - OL_REWRITE_MAX_SIZE + (uint64_t)row->replaced ||
        row->note == OL_NOTE_SWALLOWED || !site->place.address.is_known ||
        !ol_slice(row->contents, extent->start, extent->end - extent->start, &before))
        return;
    print_bytes(lesson, _("before"), before, NULL);

    size_t head = site->relocation->offset - row->lead - extent->start;
    size_t size = before.size;
    if (row->has_bytes) {
        uint8_t after[MOST_BYTES];
        size_t tail = before.size - head - row->replaced;
        size = head + row->size + tail;
        memcpy(mempcpy(mempcpy(after, before.data, head), row->bytes, row->size),
               before.data + head + row->replaced, tail);
        print_bytes(lesson, _("after"), (ol_bytes){after, size},
                    lesson->summary->status == OL_STATUS_OVERFLOW && !extent->is_code
                        ? _("cut to fit")
                        : remark_on_result(row));
    }
    ol_bytes found;
    if ((row->layout->output || row->layout->is_observed) &&
        lesson->summary->status > OL_STATUS_RELAXED &&
        ol_slice(ol_output_bytes(site->place.output, site->place.address.value - row->lead - head),
                 0, size, &found))
        print_bytes(lesson, row->layout->output ? _("output") : _("memory"), found, NULL);
}
