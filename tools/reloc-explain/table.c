/* The table: a line for each relocation, under a heading for each section. Lines are collected, so
 * that the columns are as narrow as they can be. */
#include "reloc-explain/reloc.h"

#include "common/escape.h"
#include "common/record.h"

enum column { OFFSET, TYPE, FORMULA, S, A, P, VALUE, BYTES, STATUS, SYMBOL, COLUMN_COUNT };

/* Wider cells push the rest of their line aside. */
enum { BLOCK_LINES = 2000, WIDEST_BYTES = 16, GAP = 2 };

static const char *const titles[COLUMN_COUNT] = {
    N_("OFFSET"), N_("TYPE"),  N_("FORMULA"), "S",          "A",
    "P",          N_("VALUE"), N_("BYTES"),   N_("STATUS"), N_("SYMBOL"),
};

struct line {
    enum { HEADING, ROW, NOTE } kind;
    enum style style;
    size_t text; /* where its cells start, each ending in a NUL */
};

struct table {
    OL_VECTOR(struct line) lines;
    struct out text;
    size_t widths[COLUMN_COUNT];
    size_t cell_start;
    uint32_t section;
    bool noted[OL_NOTE_COUNT];
};

static void start_line(struct table *table, struct line line)
{
    line.text = table->cell_start = out_size(&table->text);
    OL_PUSH(&table->lines, line);
}

/* All cells but the last are ASCII. */
static void end_cell(struct table *table, enum column column)
{
    size_t width = out_size(&table->text) - table->cell_start;
    table->widths[column] =
        OL_MAX(table->widths[column], column == BYTES ? OL_MIN(width, WIDEST_BYTES) : width);
    out_char(&table->text, '\0');
    table->cell_start = out_size(&table->text);
}

static void pad(struct out *out, size_t width, size_t used)
{
    out_spaces(out, GAP + (ptrdiff_t)(width - OL_MIN(width, used)));
}

static void print_titles(struct page *page, struct table *table)
{
    set_style(page, STYLE_FAINT);
    out_spaces(page->out, GAP);
    for (enum column column = OFFSET; column < COLUMN_COUNT; column++) {
        const char *title = _(titles[column]);
        size_t used = text_columns(title, strlen(title));
        table->widths[column] = OL_MAX(table->widths[column], used);
        out_text(page->out, title);
        if (column != SYMBOL)
            pad(page->out, table->widths[column], used);
    }
    set_style(page, STYLE_PLAIN);
    out_char(page->out, '\n');
}

static void print_cells(struct page *page, const struct table *table, const struct line *line)
{
    const char *cell = table->text.start + line->text;
    out_spaces(page->out, GAP);
    for (enum column column = OFFSET; column < COLUMN_COUNT; column++) {
        size_t length = strlen(cell);
        if (column == STATUS)
            set_style(page, line->style);
        out_bytes(page->out, cell, length);
        if (column == STATUS)
            set_style(page, STYLE_PLAIN);
        cell += length + 1;
        if (column < STATUS || (column == STATUS && *cell))
            pad(page->out, table->widths[column], length);
    }
}

static void print_block(struct page *page, struct table *table)
{
    bool has_titles = false;
    out_char(page->out, '\n');
    OL_EACH (line, &table->lines) {
        if (line->kind == ROW && !has_titles) {
            print_titles(page, table);
            has_titles = true;
        }
        if (line->kind == ROW) {
            print_cells(page, table, line);
        } else {
            out_spaces(page->out,
                       line->kind == NOTE ? (ptrdiff_t)table->widths[OFFSET] + GAP + GAP : 0);
            set_style(page, line->style);
            out_text(page->out, table->text.start + line->text);
            set_style(page, STYLE_PLAIN);
        }
        out_char(page->out, '\n');
    }
    table->lines.count = 0;
    out_clear(&table->text);
    memset(table->widths, 0, sizeof table->widths);
    table->section = 0;
}

static void add_heading(struct table *table, const ol_row *row, const ol_explanation *summary)
{
    const ol_placement *placement = &row->site.input->placements[row->site.section];
    struct out *text = &table->text;
    start_line(table, (struct line){HEADING, STYLE_BOLD, 0});
    out_safe(text, summary->object);
    out_spaces(text, GAP);
    out_safe(text, summary->section);
    if (placement->start.is_known && (!placement->runs || placement->has_deltas)) {
        out_spaces(text, GAP);
        out_printf(text,
                   placement->output->flags & OL_SECTION_ALLOC ? _("at 0x%jx")
                                                               : _("at offset 0x%jx, not loaded"),
                   (uintmax_t)placement->start.value);
    }
    out_char(text, '\0');
}

static void add_number(struct table *table, enum column column, ol_number number, bool is_lacking)
{
    if (number.is_known)
        out_prefixed_hex(&table->text, number.value, number.is_signed);
    else
        out_char(&table->text, is_lacking ? '?' : '-');
    end_cell(table, column);
}

static void add_symbol(struct page *page, struct out *text, const ol_explanation *summary)
{
    if (summary->symbol)
        out_safe(text, shown_symbol(page, summary->symbol));
    bool has_terms = false;
    for (size_t i = 0; i < summary->term_count; i++) {
        const ol_term *term = &summary->terms[i];
        bool says_nothing = !term->number.is_known ||
                            (*term->letter == 'L' && term->number.value == summary->S.value) ||
                            (ol_same(term->letter, "T") && !term->number.value);
        if (says_nothing)
            continue;
        out_text(text, has_terms ? ", " : summary->symbol ? "  (" : "(");
        out_text(text, term->letter);
        out_text(text, " = ");
        out_prefixed_hex(text, term->number.value, term->number.is_signed);
        has_terms = true;
    }
    out_text(text, has_terms ? ")" : "");
    if (page->run->mode == MODE_LOADED && summary->defined_in) {
        out_spaces(text, GAP);
        out_sentence(text, _("in %s"), summary->defined_in);
    }
}

/* A note that would be the same on many rows is given once for each file. */
static void add_note(struct page *page, struct table *table, const ol_row *row,
                     enum ol_status status)
{
    bool is_routine = status == OL_STATUS_RUNTIME || status == OL_STATUS_DISCARDED ||
                      status == OL_STATUS_UNDEFINED || row->note == OL_NOTE_NOT_REACHED ||
                      (status == OL_STATUS_UNKNOWN && !row->has_bytes);
    bool has_news = status != OL_STATUS_OK || row->note == OL_NOTE_NOT_REACHED;
    if (!has_news || (is_routine && table->noted[row->note]))
        return;
    table->noted[row->note] = true;
    start_line(table, (struct line){NOTE, style_of(status), 0});
    if (status == OL_STATUS_UNDEFINED)
        print_undefined_advice(page, &table->text, row);
    else
        out_safe(&table->text, note_text(page, row, true));
    out_char(&table->text, '\0');
}

static void add_row(struct page *page, const ol_row *row, const ol_explanation *summary)
{
    if (!page->view)
        page->view = OL_ALLOCATE(struct table, 1);
    struct table *table = page->view;
    struct out *text = &table->text;
    if (table->lines.count >= BLOCK_LINES)
        print_block(page, table);
    if (table->section != row->site.section)
        add_heading(table, row, summary);
    table->section = row->site.section;

    char number[TYPE_TEXT_SIZE];
    /* "?" is a number that is wanted and not known; "-" is one that has no part here. */
    bool is_lacking =
        summary->status == OL_STATUS_UNDEFINED || summary->status == OL_STATUS_UNKNOWN;
    start_line(table, (struct line){ROW, style_of(summary->status), 0});
    out_prefixed_hex(text, summary->offset, false);
    end_cell(table, OFFSET);
    out_text(text, type_text(row, number));
    end_cell(table, TYPE);
    out_text(text, summary->formula ? summary->formula : "-");
    end_cell(table, FORMULA);
    add_number(table, S, summary->S, is_lacking && summary->symbol);
    add_number(table, A, summary->A, false);
    add_number(table, P, summary->P, is_lacking);
    add_number(table, VALUE, summary->value, is_lacking);
    out_hex_bytes(text, summary->bytes, 0);
    out_text(text, summary->bytes.size ? "" : is_lacking ? "?" : "-");
    end_cell(table, BYTES);
    print_verdict(text, summary);
    end_cell(table, STATUS);
    add_symbol(page, text, summary);
    end_cell(table, SYMBOL);
    add_note(page, table, row, summary->status);
}

static void finish(struct page *page)
{
    struct table *table = page->view;
    print_block(page, table);
    free(table->lines.items);
    out_free(&table->text);
    free(table);
}

const struct view table_view = {add_row, finish};
