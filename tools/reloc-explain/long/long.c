#include "reloc-explain/long/long.h"

#include "common/escape.h"
#include "common/record.h"

const char *brief_section(const struct lesson *lesson, struct out *text, const char *section)
{
    out_short_section(text, section, lesson->page->run->settings->demangle, screen_columns() / 2);
    return out_string(text);
}

void next_line(struct out *out, size_t indent)
{
    out_char(out, '\n');
    out_spaces(out, (ptrdiff_t)indent);
}

static void print_source_line(struct lesson *lesson, struct out *out)
{
    const ol_site *site = &lesson->row->site;
    const ol_arch *arch = lesson->row->layout->arch;
    uint64_t offset = site->relocation->offset;
    if (lesson->row->before.size && ol_arch_field_is_literal(arch, lesson->row->before.field) &&
        !(arch->find_load && arch->find_load(lesson->row->contents, &offset)))
        return;
    ol_source_line found;
    if (!lesson->lines || !ol_site_is_code(site) ||
        !ol_lines_find(lesson->lines, site->section, offset, &found) || !found.line || !found.file)
        return;
    out_sentence(out, "  %s:%u", basename(found.file), found.line);
}

/* "g + 8", and "second (.data + 4)" where the symbol says too little. */
static void write_operand(struct lesson *lesson, struct out *out)
{
    struct page *page = lesson->page;
    const char *pointee = shown_pointee(page, &lesson->pointee);
    if (pointee) {
        out_short_name(out, pointee, screen_room(LONG_INDENT));
        out_text(out, " (");
    }
    out_short_name(out, shown_symbol(page, lesson->summary->symbol), screen_room(LONG_INDENT));
    uint64_t addend = lesson->summary->A.value + lesson->picked_by;
    uint64_t size = (int64_t)addend < 0 ? -addend : addend;
    if (addend)
        out_printf(out, size < 10 ? " %c %ju" : " %c 0x%jx", size == addend ? '+' : '-',
                   (uintmax_t)size);
    out_text(out, pointee ? ")" : "");
}

/* The place and the relocation share a line if they fit. */
static void print_title(struct lesson *lesson)
{
    enum { GAP = 4 };
    struct page *page = lesson->page;
    const ol_explanation *summary = lesson->summary;
    const ol_symbol *label =
        ol_symbol_at(symbols_of(page, lesson->row), lesson->row->site.section, summary->offset);
    OL_LOCAL struct out place = {0}, relocation = {0}, name = {0};
    write_section(page, &place, summary, screen_room(sizeof "+0x0000"));
    out_printf(&place, "+0x%jx", (uintmax_t)summary->offset);
    /* The name of a C++ section has said that already. */
    if (label &&
        !(strstr(summary->section, "._Z") && ol_ends_with(summary->section, label->name))) {
        out_short_name(&name, shown_symbol(page, label->name), screen_room(sizeof "in "));
        out_spaces(&place, 2);
        out_printf(&place, _("in %s"), out_string(&name));
    }
    print_source_line(lesson, &place);
    char number[TYPE_TEXT_SIZE];
    out_text(&relocation, type_text(lesson->row, number));
    if (summary->symbol) {
        out_spaces(&relocation, 2);
        write_operand(lesson, &relocation);
    }
    bool fits = out_columns(&place) + GAP + out_columns(&relocation) <= screen_columns();
    out_char(page->out, '\n');
    set_style(page, STYLE_BOLD);
    out_printf(page->out, "%s%s%s", out_string(&place), fits ? "    " : "\n",
               out_string(&relocation));
    set_style(page, STYLE_PLAIN);
    out_char(page->out, '\n');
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
    out_hang_further(out);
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
    const ol_layout *layout = lesson->row->layout;
    return layout->output        ? _("The output holds these bytes.")
           : layout->is_observed ? _("Memory holds these bytes.")
                                 : NULL;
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
    out_hang_further(out);
    set_style(page, style_of(summary->status));
    print_verdict(out, summary);
    set_style(page, STYLE_PLAIN);
    /* The lines above have said what an ordinary row's note would. */
    bool has_news = summary->status != OL_STATUS_OK || lesson->row->note == OL_NOTE_CALL_SWITCHED ||
                    lesson->row->note == OL_NOTE_REBASED ||
                    lesson->row->note >= OL_NOTE_AUTO_IMPORTED;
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

/* A merged section's symbol has no one address: it is the addend that picks the string. So S is
 * shown as the string's, which is how linkers count it too. */
static void move_addend_into_symbol(ol_row *row, ol_explanation *summary, uint64_t addend)
{
    summary->S.value = ol_shifted_address(row, summary->S.value, addend);
    row->working.values[OL_LETTER_S] = row->site.target.place.address.value = summary->S.value;
    row->working.values[OL_LETTER_A] = summary->A.value = 0;
    row->site.addend = 0;
}

static void teach(struct page *page, const ol_row *given_row, const ol_explanation *given_summary)
{
    ol_row row = *given_row;
    ol_explanation summary = *given_summary;
    struct lesson *lesson = page->view;
    if (!lesson) {
        lesson = page->view = OL_ALLOCATE(struct lesson, 1);
        if (page->run->mode != MODE_LOADED)
            lesson->lines = ol_lines_open(row.site.input->object);
    }
    *lesson =
        (struct lesson){page, &row, &summary, find_extent(page, &row), .lines = lesson->lines};
    lesson->pointee = pointee_of(page, &row);
    if (row.site.target.origin == OL_ORIGIN_MERGED && summary.S.is_known &&
        row.site.target.definition->kind == OL_KIND_SECTION)
        move_addend_into_symbol(&row, &summary, lesson->picked_by = summary.A.value);
    print_title(lesson);
    if (summary.status != OL_STATUS_DISCARDED) {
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
    ol_lines_close(lesson->lines);
    free(lesson);
}

const struct view long_view = {teach, finish};
