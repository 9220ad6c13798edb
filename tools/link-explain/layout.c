/* --layout: where the real linker put everything, from its map and its output. */
#include "link-explain/view.h"

#include "layout/outline.h"

enum { FOLDED_FROM = 4 }; /* sections of the toolchain in a row */
enum { SECTION_INDENT = 2, PIECE_INDENT = 4, SIZE_COLUMNS = 12 };

struct plan {
    struct link_view *view;
    const ol_outline *outline;
    int address_width;
};

/* OL_MAP_NO_FILE for a piece of the linker's own. */
static uint32_t file_of(const struct plan *plan, const ol_map_piece *piece)
{
    return plan->outline->files[piece - plan->outline->map->pieces.items];
}

static void put_file(const struct plan *plan, struct out *out, const ol_map_piece *piece)
{
    if (file_of(plan, piece) != OL_MAP_NO_FILE)
        link_tidy_path(out, plan->outline->map->files.items[file_of(plan, piece)].name);
}

static void print_row(const struct plan *plan, int indent, const uint64_t *address, uint64_t size)
{
    struct out *out = plan->view->out;
    out_spaces(out, indent);
    if (address) {
        out_text(out, "0x");
        out_hex(out, *address, plan->address_width);
    } else {
        out_spaces(out, 2 + plan->address_width);
    }
    out_decimal(out, size, SIZE_COLUMNS);
    out_spaces(out, 2);
}

static void print_piece(const struct plan *plan, const ol_map_piece *piece)
{
    struct out *out = plan->view->out;
    OL_LOCAL struct out file = {0};
    print_row(plan, PIECE_INDENT, piece->address_unknown ? NULL : &piece->address, piece->size);
    put_file(plan, &file, piece);
    if (file_of(plan, piece) == OL_MAP_NO_FILE)
        out_text(&file, piece->kind == OL_PIECE_FILL ? _("(padding)") : _("(the linker's own)"));
    out_safe(out, out_string(&file));
    if (piece->kind != OL_PIECE_FILL) {
        out_spaces(out, 2);
        out_escaped(out, piece->name, piece->name_length, ESCAPE_TEXT);
    }
    out_char(out, '\n');
}

static bool is_own_piece(const struct plan *plan, const ol_map_piece *piece)
{
    return plan->view->show_all || (piece->size && file_of(plan, piece) != OL_MAP_NO_FILE &&
                                    plan->outline->is_own[piece->file]);
}

/* A section that holds nothing of the user's is shown without its parts. */
static void print_pieces(const struct plan *plan, const ol_map_section *section)
{
    if (!section->piece_count)
        return;
    const ol_map_piece *pieces = plan->outline->map->pieces.items + section->first_piece;
    for (size_t first = 0, end; first < section->piece_count; first = end + 1) {
        size_t count = 0;
        uint64_t size = 0;
        for (end = first; end < section->piece_count && !is_own_piece(plan, &pieces[end]); end++) {
            count += pieces[end].size && pieces[end].kind != OL_PIECE_FILL;
            size += pieces[end].size;
        }
        if (!first && end == section->piece_count)
            return;
        if (count >= FOLDED_FROM) {
            print_row(plan, PIECE_INDENT,
                      pieces[first].address_unknown ? NULL : &pieces[first].address, size);
            out_printf(plan->view->out,
                       PLURAL("(%zu section of the toolchain)\n",
                              "(%zu sections of the toolchain)\n", count),
                       count);
        }
        for (size_t i = count >= FOLDED_FROM ? end : first; i <= end && i < section->piece_count;
             i++)
            if (pieces[i].size || plan->view->show_all)
                print_piece(plan, &pieces[i]);
    }
}

static void print_section(const struct plan *plan, size_t index)
{
    struct out *out = plan->view->out;
    const ol_map_section *section = &plan->outline->map->sections.items[index];
    uint32_t flags = plan->outline->sections[index]->flags;
    print_row(plan, SECTION_INDENT, flags & OL_SECTION_ALLOC ? &section->address : NULL,
              section->size);
    out_safe(out, section->name);
    if (!(flags & OL_SECTION_STORED)) {
        out_printf(out, "  (%s)",
                   flags & OL_SECTION_TLS ? _("zeros in each thread's memory; no room in the file")
                                          : _("zeros in memory; no room in the file"));
    } else if (flags & OL_SECTION_ALLOC && section->load_address != section->address) {
        out_spaces(out, 2);
        out_printf(out, _("(stored at 0x%jx)"), (uintmax_t)section->load_address);
    }
    out_char(out, '\n');
    if (flags & OL_SECTION_ALLOC || plan->view->show_all)
        print_pieces(plan, section);
}

/* `format` takes the two sizes as text. */
static void print_sizes(struct out *out, const char *format, uint64_t memory, uint64_t file)
{
    OL_LOCAL struct out first = {0}, second = {0};
    link_print_size(&first, memory);
    link_print_size(&second, file);
    out_printf(out, format, out_string(&first), out_string(&second));
}

static void print_segment(struct out *out, const ol_segment *segment)
{
    out_printf(out, _("Segment at 0x%jx, %c%c%c"), (uintmax_t)segment->address,
               segment->is_readable ? 'r' : '-', segment->is_writable ? 'w' : '-',
               segment->is_executable ? 'x' : '-');
    print_sizes(out, _(": %s in memory, %s in the file\n"), segment->memory_size,
                segment->file_size);
}

static void print_sections(const struct plan *plan, bool loaded)
{
    size_t current = 0;
    for (size_t i = 0, shown = 0; i < plan->outline->map->sections.count; i++) {
        const ol_section *section = plan->outline->sections[i];
        if (!section || !section->size || !(section->flags & OL_SECTION_ALLOC) == loaded)
            continue;
        ol_segment segment = ol_outline_segment_of(plan->outline->output, section);
        if (!shown++ || (segment.number && segment.number != current)) {
            out_char(plan->view->out, '\n');
            if (segment.number)
                print_segment(plan->view->out, &segment);
            else if (!loaded)
                out_text(plan->view->out, _("Not loaded into memory\n"));
            current = segment.number;
        }
        print_section(plan, i);
    }
}

static void print_entry(const struct plan *plan)
{
    struct out *out = plan->view->out;
    uint64_t entry = plan->outline->output->header.entry;
    if (!entry)
        return;
    const char *name = ol_outline_entry_name(plan->outline->output);
    if (name)
        out_sentence(out, _("It starts at 0x%jx, in %s."), (uintmax_t)entry,
                     link_symbol_name(plan->view, name));
    else
        out_printf(out, _("It starts at 0x%jx."), (uintmax_t)entry);
    out_char(out, '\n');
}

static void print_totals(const struct plan *plan)
{
    struct out *out = plan->view->out;
    uint64_t memory = 0, stored = 0;
    for (size_t i = 1; i < plan->outline->output->section_count; i++) {
        const ol_section *section = &plan->outline->output->sections[i];
        memory += section->flags & OL_SECTION_ALLOC ? section->size : 0;
        stored += section->flags & OL_SECTION_ALLOC && section->flags & OL_SECTION_STORED
                      ? section->size
                      : 0;
    }
    print_sizes(out, _("\nThe sections take %s in memory, of which %s come from the file.\n"),
                memory, stored);
    size_t discarded = 0;
    OL_EACH (piece, &plan->outline->map->discarded)
        discarded +=
            piece->size && piece->file != OL_MAP_NO_FILE && plan->outline->is_own[piece->file];
    if (discarded)
        out_printf(out,
                   PLURAL("%zu section of your own files was left out.\n",
                          "%zu sections of your own files were left out.\n", discarded),
                   discarded);
}

static void print_records(const struct plan *plan)
{
    static const char *const keys[] = {"output_section", "address", "size", "file",
                                       "section",        "stored",  NULL};
    const struct link_view *view = plan->view;
    OL_LOCAL struct out text = {0};
    record_header(view->out, view->format, keys);
    for (size_t i = 0; i < plan->outline->map->sections.count; i++) {
        const ol_map_section *section = &plan->outline->map->sections.items[i];
        for (size_t j = 0; plan->outline->sections[i] && j < section->piece_count; j++) {
            const ol_map_piece *piece = &plan->outline->map->pieces.items[section->first_piece + j];
            struct record record = record_start(view->out, view->format, keys);
            record_text(&record, section->name);
            if (piece->address_unknown || !(plan->outline->sections[i]->flags & OL_SECTION_ALLOC))
                record_null(&record);
            else
                record_hex(&record, piece->address, false);
            record_hex(&record, piece->size, false);
            out_clear(&text);
            put_file(plan, &text, piece);
            record_text(&record, out_size(&text) ? out_string(&text) : NULL);
            out_clear(&text);
            out_bytes(&text, piece->name, piece->name_length);
            record_text(&record, out_string(&text));
            record_word(&record,
                        plan->outline->sections[i]->flags & OL_SECTION_STORED ? "yes" : "no");
            record_end(&record);
        }
    }
}

static void print_plan(struct plan *plan)
{
    struct link_view *view = plan->view;
    OL_EACH (section, &plan->outline->map->sections)
        plan->address_width =
            OL_MAX(plan->address_width, digit_count(section->address + section->size, 16));
    if (view->as_records) {
        print_records(plan);
    } else {
        out_sentence(view->out,
                     _("%s, as %s lays it out. Each output section is followed by its parts; sizes "
                       "are in bytes."),
                     view->outcome->output, view->resolution->linker);
        out_char(view->out, '\n');
        print_entry(plan);
        print_sections(plan, true);
        print_sections(plan, false);
        print_totals(plan);
    }
}

void link_print_layout(struct link_view *view)
{
    ol_problem problem;
    const ol_outline *outline = ol_outline_of(view->link, &problem);
    check_link(view->link);
    if (outline)
        print_plan(&(struct plan){view, .outline = outline});
    else if (problem.error.code)
        report_error(view->out, problem.file ? problem.file : _("the linker's map"),
                     &problem.error);
    else if (ol_link_output(view->link))
        report_note(view->out, NULL,
                    _("there is no layout, because this mold crashes when it writes a map of this "
                      "link; try another linker"));
    else
        report_note(view->out, NULL,
                    _("there is no layout, because the linker stops before it makes one"));
}
