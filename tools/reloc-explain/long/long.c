#include "reloc-explain/long/long.h"

#include "common/escape.h"
#include "common/record.h"
#include "object/special.h"

void print_label(struct out *out, const char *label, size_t width)
{
    size_t used = text_columns(label, strlen(label));
    out_spaces(out, LONG_INDENT);
    out_text(out, label);
    out_spaces(out, 2 + (ptrdiff_t)(width - OL_MIN(width, used)));
}

void next_line(struct out *out, size_t indent)
{
    out_char(out, '\n');
    out_spaces(out, (ptrdiff_t)indent);
}

/* Of several at one place, the last is the one to show. */
static int compare_labels(const void *left, const void *right)
{
    const ol_symbol *a = *(const ol_symbol *const *)left, *b = *(const ol_symbol *const *)right;
    return a->section != b->section ? OL_COMPARE(a->section, b->section)
           : a->value != b->value   ? OL_COMPARE(a->value, b->value)
           : a->size != b->size     ? OL_COMPARE(a->size, b->size)
                                    : OL_COMPARE(a, b);
}

static void list_labels(struct lesson *lesson, const ol_input *input)
{
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        if (symbol->place == OL_SYMBOL_IN_SECTION && symbol->kind != OL_KIND_SECTION &&
            *symbol->name && !ol_starts_with(symbol->name, ".L") &&
            !ol_symbol_is_special(input->object, symbol))
            OL_PUSH(&lesson->labels, symbol);
    }
    OL_SORT(&lesson->labels, compare_labels);
}

const ol_symbol *label_before(const struct lesson *lesson, size_t section, uint64_t offset)
{
    size_t count = OL_PARTITION(lesson->labels.items, lesson->labels.count, label,
                                (*label)->section < section ||
                                    ((*label)->section == section && (*label)->value <= offset));
    const ol_symbol *label = count ? lesson->labels.items[count - 1] : NULL;
    return label && label->section == section &&
                   (!label->size || offset - label->value < label->size)
               ? label
               : NULL;
}

static void print_source_line(struct lesson *lesson)
{
    const ol_site *site = &lesson->row->site;
    ol_source_line found;
    if (!lesson->lines || !ol_site_is_code(site) ||
        !ol_lines_find(lesson->lines, site->section, site->relocation->offset, &found) ||
        !found.line || !found.file)
        return;
    out_sentence(lesson->page->out, "  %s:%u", basename(found.file), found.line);
}

static void print_title(struct lesson *lesson)
{
    struct page *page = lesson->page;
    struct out *out = page->out;
    const ol_explanation *summary = lesson->summary;
    const ol_symbol *label = label_before(lesson, lesson->row->site.section, summary->offset);
    char number[TYPE_TEXT_SIZE];
    out_char(out, '\n');
    set_style(page, STYLE_BOLD);
    out_sentence(out, "%s  %s+0x%jx", summary->object, summary->section,
                 (uintmax_t)summary->offset);
    if (label) {
        out_spaces(out, 2);
        out_sentence(out, _("in %s"), shown_symbol(page, label->name));
    }
    print_source_line(lesson);
    out_printf(out, "    %s", type_text(lesson->row, number));
    if (summary->symbol) {
        uint64_t addend = summary->A.value;
        uint64_t size = (int64_t)addend < 0 ? -addend : addend;
        out_sentence(out, "  %s", shown_symbol(page, summary->symbol));
        if (addend)
            out_printf(out, size < 10 ? " %c %ju" : " %c 0x%jx", size == addend ? '+' : '-',
                       (uintmax_t)size);
    }
    set_style(page, STYLE_PLAIN);
    out_char(out, '\n');
}

static void print_fit(struct out *out, const ol_row *row)
{
    ol_range range = row->working.type->range;
    unsigned bits = 64 - (unsigned)__builtin_clzll((uint64_t)range.max | 1);
    bool is_whole = (uint64_t)range.max == ol_mask(bits);
    if (!range.checked || ol_range_excess(range, row->working.value.value))
        return;
    out_spaces(out, 4);
    if (is_whole && !range.min)
        out_printf(out, _("fits %u unsigned bits"), bits);
    else if (is_whole && range.min == -range.max - 1)
        out_printf(out, _("fits %u signed bits"), bits + 1);
    else
        out_printf(out, _("fits between -0x%jx and 0x%jx"), -(uintmax_t)range.min,
                   (uintmax_t)range.max);
}

static void print_sum(struct lesson *lesson)
{
    struct out *out = lesson->page->out;
    const ol_working *working = &lesson->row->working;
    if (!working->type || !lesson->summary->formula)
        return;
    char text[OL_FORMULA_TEXT_SIZE];
    ol_formula_text(&working->formula, working->values, working->known, text);
    out_spaces(out, LONG_INDENT);
    /* TRANSLATORS: the result of a formula that is a single letter, as in "value = 0x10". */
    out_text(out, working->formula.code[1] ? lesson->summary->formula : _("value"));
    if (working->known && working->formula.code[1])
        out_printf(out, " = %s", text);
    out_text(out, " = ");
    if (working->value.is_known) {
        set_style(lesson->page, STYLE_BOLD);
        out_prefixed_hex(out, working->value.value, working->is_signed);
        set_style(lesson->page, STYLE_PLAIN);
        print_fit(out, lesson->row);
    } else {
        out_char(out, '?');
    }
    out_char(out, '\n');
}

static const char *plain_verdict(const struct lesson *lesson)
{
    if (!lesson->summary->formula)
        return _("This is a marker for the linker; it patches nothing.");
    return lesson->row->layout->output ? _("The output holds these bytes.") : NULL;
}

static void print_conclusion(struct lesson *lesson)
{
    static const char *const doubts[] = {
        [OL_AMBIGUOUS] = N_(
            "Several values would be equally right; this is the one that the field agrees with."),
        [OL_READ_BACK] = N_("One address could be had only from the field itself."),
        [OL_ASSUMED] = NULL,
    };
    struct page *page = lesson->page;
    struct out *out = page->out;
    const ol_explanation *summary = lesson->summary;
    out_spaces(out, LONG_INDENT);
    set_style(page, style_of(summary->status));
    print_verdict(out, summary);
    set_style(page, STYLE_PLAIN);
    /* The lines above have said what an ordinary row's note would. */
    bool has_news = summary->status != OL_STATUS_OK || lesson->row->note == OL_NOTE_CALL_SWITCHED ||
                    lesson->row->note >= OL_NOTE_CARRIED;
    const char *note = has_news ? note_text(page, lesson->row, true) : plain_verdict(lesson);
    out_text(out, note ? ": " : "");
    if (summary->status == OL_STATUS_UNDEFINED)
        print_undefined_advice(page, out, lesson->row);
    else if (note)
        out_safe(out, note);
    if (doubts[summary->certainty] && summary->status <= OL_STATUS_RUNTIME) {
        out_char(out, '\n');
        out_spaces(out, LONG_INDENT);
        out_text(out, _(doubts[summary->certainty]));
    }
    out_char(out, '\n');
}

static void teach(struct page *page, const ol_row *row, const ol_explanation *summary)
{
    struct lesson *lesson = page->view;
    if (!lesson) {
        lesson = page->view = OL_ALLOCATE(struct lesson, 1);
        lesson->page = page;
        if (page->run->mode != MODE_LOADED) {
            list_labels(lesson, row->site.input);
            lesson->lines = ol_lines_open(row->site.input->object);
        }
    }
    lesson->row = row;
    lesson->summary = summary;
    lesson->extent = find_extent(lesson);
    print_title(lesson);
    if (summary->status != OL_STATUS_DISCARDED) {
        print_terms(lesson);
        print_sum(lesson);
        print_bits(lesson);
        print_before_and_after(lesson);
    }
    print_conclusion(lesson);
}

static void finish(struct page *page)
{
    struct lesson *lesson = page->view;
    free(lesson->labels.items);
    ol_lines_close(lesson->lines);
    out_free(&lesson->scratch);
    free(lesson);
}

const struct view long_view = {teach, finish};
