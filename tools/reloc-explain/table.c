/* The table: a line for each relocation, under a heading for each section. Lines are collected, so
 * that the columns are as narrow as they can be.
 *
 * On a screen that is too narrow, what matters least gives way until the symbol has room:
 *
 *     OFFSET  SYMBOL  TYPE            FORMULA    S       A     P       VALUE  BYTES     STATUS
 *     0x15    add     R_X86_64_PLT32  L + A - P  0x1144  -0x4  0x113e  0x2    02000000  ok
 *
 *     SYMBOL  TYPE   S       A     P       VALUE  STATUS
 *     add     PLT32  0x1144  -0x4  0x113e  0x2    ok
 *
 * Where that is not enough, the symbol has a line of its own, over the rows that have it. */
#include "reloc-explain/reloc.h"

#include "common/escape.h"
#include "common/record.h"

/* The last holds the formula's other letters, a debug string's section, or the library. */
enum column { OFFSET, SYMBOL, TYPE, FORMULA, S, A, P, VALUE, BYTES, STATUS, REMARK, COLUMN_COUNT };

enum { BLOCK_LINES = 2000, GAP = 2 };
/* In a pipe, wider cells push the rest of their line aside. */
enum { WIDEST_BYTES = 16, WIDEST_SYMBOL = 32, NARROWEST_SYMBOL = 20 };

static const char *const titles[COLUMN_COUNT] = {
    N_("OFFSET"), N_("SYMBOL"), N_("TYPE"),  N_("FORMULA"), "S",
    "A",          "P",          N_("VALUE"), N_("BYTES"),   N_("STATUS"),
};

struct line {
    enum { HEADING, ROW, NOTE } kind;
    enum style style;
    size_t text; /* where its cells start, each ending in a NUL; only the symbol is not escaped */
    bool is_restated;
};

struct table {
    OL_VECTOR(struct line) lines;
    struct out text;
    size_t widths[COLUMN_COUNT]; /* 0 for one that is left out */
    size_t short_type_width, cell_start;
    bool has_short_types, has_symbol_lines;
    uint32_t section;
    bool noted[OL_NOTE_COUNT];
};

/* Of R_X86_64_PC32 or IMAGE_REL_AMD64_REL32, the part that says the machine. */
static size_t prefix_length(const char *type)
{
    static const char *const starts[] = {"R_X86_", "R_", "IMAGE_REL_"};
    for (size_t i = 0; i < OL_COUNT(starts); i++) {
        const char *end =
            ol_starts_with(type, starts[i]) ? strchr(type + strlen(starts[i]), '_') : NULL;
        if (end)
            return (size_t)(end + 1 - type);
    }
    return 0;
}

static void start_line(struct table *table, struct line line)
{
    line.text = table->cell_start = out_size(&table->text);
    OL_PUSH(&table->lines, line);
}

static void end_cell(struct table *table, enum column column)
{
    size_t width = out_size(&table->text) - table->cell_start;
    table->widths[column] = OL_MAX(table->widths[column], width);
    out_char(&table->text, '\0');
    table->cell_start = out_size(&table->text);
}

/* What the other columns leave for the symbol's. */
static size_t room_for_symbol(const struct table *table)
{
    size_t used = GAP;
    for (enum column column = OFFSET; column < REMARK; column++)
        used += column != SYMBOL && table->widths[column] ? GAP + table->widths[column] : 0;
    return screen_room(used);
}

/* Returns the room that there is then. */
static size_t make_room(struct table *table, const size_t *whole, size_t wanted)
{
    static const enum column sacrifices[] = {BYTES, TYPE, OFFSET, FORMULA};
    size_t *widths = memcpy(table->widths, whole, sizeof table->widths);
    size_t short_width = OL_MAX(table->short_type_width, string_columns(_(titles[TYPE])));
    for (size_t i = 0; i < OL_COUNT(sacrifices) && room_for_symbol(table) < wanted; i++)
        widths[sacrifices[i]] = sacrifices[i] == TYPE ? short_width : 0;
    table->has_short_types = widths[TYPE] < whole[TYPE];
    return room_for_symbol(table);
}

static void fit_columns(struct table *table)
{
    bool is_pipe = screen_columns() == NO_SCREEN;
    size_t whole[COLUMN_COUNT] = {0};
    if (is_pipe)
        table->widths[BYTES] = OL_MIN(table->widths[BYTES], WIDEST_BYTES);
    for (enum column column = OFFSET; column < REMARK; column++)
        whole[column] = OL_MAX(table->widths[column], string_columns(_(titles[column])));
    size_t wanted = OL_MIN(whole[SYMBOL], WIDEST_SYMBOL), room = make_room(table, whole, wanted);
    table->has_symbol_lines = room < OL_MIN(wanted, NARROWEST_SYMBOL);
    if (table->has_symbol_lines)
        make_room(table, whole, 1);
    table->widths[SYMBOL] =
        table->has_symbol_lines ? 0 : OL_MIN(whole[SYMBOL], is_pipe ? wanted : room);
}

static size_t print_symbol(struct out *out, const struct line *line, const char *name, size_t room)
{
    size_t used = out_short_name(out, name, room - line->is_restated);
    out_text(out, line->is_restated ? "*" : "");
    return used + line->is_restated;
}

/* Returns the columns that the line takes. */
static size_t print_cells(struct page *page, const struct table *table, const struct line *line,
                          const char *const *cells)
{
    struct out *out = page->out;
    size_t at = 0, next = table->has_symbol_lines ? GAP + 1 : GAP;
    for (enum column column = OFFSET; column < REMARK; column++) {
        size_t width = table->widths[column], used;
        if (!width)
            continue;
        out_spaces(out, (ptrdiff_t)(next - at));
        if (column == TYPE)
            out_hang(out);
        if (line && column == STATUS)
            set_style(page, line->style);
        if (line && column == SYMBOL) {
            used = print_symbol(out, line, cells[column],
                                screen_columns() == NO_SCREEN ? NO_SCREEN : width);
        } else {
            out_text(out, cells[column]);
            used = line ? strlen(cells[column]) : string_columns(cells[column]);
        }
        at = next + used;
        next += OL_MAX(width, used) + GAP;
    }
    set_style(page, STYLE_PLAIN);
    return at;
}

static void print_titles(struct page *page, const struct table *table)
{
    const char *cells[COLUMN_COUNT];
    for (enum column column = OFFSET; column < REMARK; column++)
        cells[column] = _(titles[column]);
    set_style(page, STYLE_FAINT);
    if (table->has_symbol_lines)
        out_printf(page->out, " %s\n", cells[SYMBOL]);
    print_cells(page, table, NULL, cells);
}

static void split_cells(const struct table *table, const struct line *line, const char **cells)
{
    cells[OFFSET] = table->text.start + line->text;
    for (enum column column = SYMBOL; column < COLUMN_COUNT; column++)
        cells[column] = cells[column - 1] + strlen(cells[column - 1]) + 1;
}

static bool repeats_symbol(const struct table *table, const struct line *line, const char **cells)
{
    const char *above[COLUMN_COUNT];
    if (line[-1].kind != ROW || line[-1].is_restated != line->is_restated)
        return false;
    split_cells(table, line - 1, above);
    return ol_same(above[SYMBOL], cells[SYMBOL]) && ol_same(above[REMARK], cells[REMARK]);
}

static void print_row(struct page *page, const struct table *table, const struct line *line)
{
    struct out *out = page->out;
    const char *cells[COLUMN_COUNT];
    split_cells(table, line, cells);
    cells[TYPE] += table->has_short_types ? prefix_length(cells[TYPE]) : 0;
    const char *remark =
        table->widths[FORMULA] || page->run->mode == MODE_LOADED ? cells[REMARK] : "";
    size_t tail = *remark ? GAP + string_columns(remark) : 0;
    if (table->has_symbol_lines && !repeats_symbol(table, line, cells)) {
        out_char(out, ' ');
        print_symbol(out, line, *cells[SYMBOL] ? cells[SYMBOL] : "-",
                     OL_MAX(screen_room(1 + tail), NARROWEST_SYMBOL));
        out_printf(out, "%s%s\n", tail ? "  " : "", remark);
    }
    size_t used = print_cells(page, table, line, cells);
    if (tail && !table->has_symbol_lines &&
        (tail <= screen_room(used) || !repeats_symbol(table, line, cells)))
        out_printf(out, tail <= screen_room(used) ? "  %s" : "\n    %s", remark);
}

static void print_block(struct page *page, struct table *table)
{
    bool has_titles = false;
    fit_columns(table);
    out_char(page->out, '\n');
    OL_EACH (line, &table->lines) {
        if (line->kind == ROW && !has_titles) {
            print_titles(page, table);
            out_char(page->out, '\n');
            has_titles = true;
        }
        if (line->kind == ROW) {
            print_row(page, table, line);
        } else {
            out_spaces(page->out, line->kind == NOTE ? 2 * GAP : 0);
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
    table->short_type_width = 0;
}

static void add_heading(struct page *page, struct table *table, const ol_row *row,
                        const ol_explanation *summary)
{
    const ol_placement *placement = &row->site.input->placements[row->site.section];
    OL_LOCAL struct out where = {0};
    if (placement->start.is_known && (!placement->runs || placement->has_deltas)) {
        out_spaces(&where, GAP);
        out_printf(&where,
                   placement->output->flags & OL_SECTION_ALLOC ? _("at 0x%jx")
                                                               : _("at offset 0x%jx, not loaded"),
                   (uintmax_t)placement->start.value);
    }
    start_line(table, (struct line){HEADING, .style = STYLE_BOLD});
    write_section(page, &table->text, summary, screen_room(string_columns(out_string(&where))));
    out_bytes(&table->text, where.start, out_size(&where) + 1);
}

static void add_number(struct table *table, enum column column, ol_number number, bool is_lacking)
{
    if (number.is_known)
        out_prefixed_hex(&table->text, number.value, number.is_signed);
    else
        out_char(&table->text, is_lacking ? '?' : '-');
    end_cell(table, column);
}

static const char *name_of(struct page *page, const ol_row *row, const ol_pointee *pointee)
{
    const char *name = shown_pointee(page, pointee);
    return name ? name : row->site.symbol ? shown_symbol(page, row->site.symbol->name) : "";
}

/* The symbol of a low part only labels the high part, so it is followed by that one's. */
static void add_symbol(struct page *page, struct out *text, const ol_row *row,
                       const ol_pointee *pointee)
{
    out_text(text, name_of(page, row, pointee));
    if (row->partner) {
        ol_pointee meant = pointee_of(page, row->partner);
        out_printf(text, "[%s]", name_of(page, row->partner, &meant));
    }
}

static void add_remark(struct page *page, struct out *text, const ol_explanation *summary)
{
    bool has_terms = false;
    for (size_t i = 0; i < summary->term_count; i++) {
        const ol_term *term = &summary->terms[i];
        bool says_nothing = !term->number.is_known ||
                            (*term->letter == 'L' && term->number.value == summary->S.value) ||
                            (ol_same(term->letter, "T") && !term->number.value);
        if (says_nothing)
            continue;
        out_text(text, has_terms ? ", " : "(");
        out_text(text, term->letter);
        out_text(text, " = ");
        out_prefixed_hex(text, term->number.value, term->number.is_signed);
        has_terms = true;
    }
    out_text(text, has_terms ? ")" : "");
    if (page->run->mode == MODE_LOADED && summary->defined_in) {
        out_spaces(text, has_terms ? GAP : 0);
        out_sentence(text, _("in %s"),
                     screen_columns() == NO_SCREEN ? summary->defined_in
                                                   : basename(summary->defined_in));
    }
}

/* A note that would be the same on many rows is given once for each file. */
static void add_note(struct page *page, struct table *table, const ol_row *row,
                     enum ol_status status)
{
    bool names_pointee = row->note == OL_NOTE_IFUNC_CHOSE || row->note == OL_NOTE_CHANGED_SINCE;
    bool is_routine = (status == OL_STATUS_RUNTIME && !names_pointee) ||
                      status == OL_STATUS_DISCARDED || status == OL_STATUS_UNDEFINED ||
                      row->note == OL_NOTE_NOT_REACHED ||
                      (status == OL_STATUS_UNKNOWN && !row->has_bytes);
    bool has_news = status != OL_STATUS_OK || row->note == OL_NOTE_NOT_REACHED;
    if (!has_news || (is_routine && table->noted[row->note]))
        return;
    table->noted[row->note] = true;
    start_line(table, (struct line){NOTE, .style = style_of(status)});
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
        add_heading(page, table, row, summary);
    table->section = row->site.section;

    /* S is the address of what the row names, and A makes up for that. */
    ol_pointee pointee = pointee_of(page, row);
    ol_number address = summary->S, addend = summary->A;
    if (pointee.shift) {
        address.value = ol_shifted_address(row, address.value, pointee.shift);
        addend.value -= pointee.shift;
        page->run->has_restated = true;
    }
    /* "?" is a number that is wanted and not known; "-" is one that has no part here. */
    bool is_lacking =
        summary->status == OL_STATUS_UNDEFINED || summary->status == OL_STATUS_UNKNOWN;
    start_line(table, (struct line){ROW, style_of(summary->status), .is_restated = pointee.shift});
    out_prefixed_hex(text, summary->offset, false);
    end_cell(table, OFFSET);
    add_symbol(page, text, row, &pointee);
    table->cell_start -= !!pointee.shift; /* room for the star */
    end_cell(table, SYMBOL);
    char number[TYPE_TEXT_SIZE];
    const char *type = type_text(row, number);
    out_text(text, type);
    end_cell(table, TYPE);
    if (screen_columns() != NO_SCREEN)
        table->short_type_width =
            OL_MAX(table->short_type_width, strlen(type) - prefix_length(type));
    out_text(text, summary->formula ? summary->formula : "-");
    end_cell(table, FORMULA);
    add_number(table, S, address, is_lacking && summary->symbol);
    add_number(table, A, addend, false);
    add_number(table, P, summary->P, is_lacking);
    add_number(table, VALUE, summary->value, is_lacking);
    out_hex_bytes(text, summary->bytes, 0);
    out_text(text, summary->bytes.size ? "" : is_lacking ? "?" : "-");
    end_cell(table, BYTES);
    print_verdict(text, summary);
    end_cell(table, STATUS);
    add_remark(page, text, summary);
    if (pointee.string.data && row->site.symbol->kind == OL_KIND_SECTION &&
        !ol_site_is_loaded(&row->site))
        out_sentence(text, _("in %s"), summary->symbol);
    end_cell(table, REMARK);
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
