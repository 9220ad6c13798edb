/* --layout: where the real linker put everything, from its map and its output. */
#include "link-explain/dropped.h"

enum { FOLDED_FROM = 4 }; /* sections of the toolchain in a row */
enum { SECTION_INDENT = 2, PIECE_INDENT = 4, SYMBOL_INDENT = 6, GAP = 2 };

struct plan {
    struct link_view *view;
    const ol_outline *outline;
    int address_width, size_width;
    ol_placed_symbols symbols;
};

static const char *file_of(const struct plan *plan, const ol_map_piece *piece)
{
    uint32_t file = ol_outline_file_of(plan->outline, piece);
    return file == OL_MAP_NO_FILE ? NULL : plan->outline->map->files.items[file].name;
}

/* Returns the columns that are left. A number that is NULL is left blank. */
static size_t start_row(const struct plan *plan, int indent, const uint64_t *address,
                        const uint64_t *size)
{
    struct out *out = plan->view->out;
    int address_columns = (int)strlen("0x") + plan->address_width;
    out_spaces(out, indent + (address ? 0 : address_columns));
    if (address) {
        out_text(out, "0x");
        out_hex(out, *address, plan->address_width);
    }
    out_spaces(out, GAP + (size ? 0 : plan->size_width));
    if (size)
        out_decimal(out, *size, plan->size_width);
    out_spaces(out, GAP);
    out_hang(out);
    return screen_room((size_t)indent + (size_t)(address_columns + plan->size_width + 2 * GAP));
}

static void print_symbols(const struct plan *plan, int indent)
{
    OL_EACH (symbol, &plan->symbols) {
        size_t room =
            start_row(plan, indent, &symbol->address, symbol->size ? &symbol->size : NULL);
        link_print_symbol(plan->view, plan->view->out, symbol->name, room);
        out_char(plan->view->out, '\n');
    }
}

/* As .text.main does, with whatever other names that function has. */
static bool says_it_all(const struct plan *plan, const ol_map_piece *piece, const char *section)
{
    bool names_one = false;
    OL_EACH (symbol, &plan->symbols) {
        size_t length = strlen(symbol->name);
        if (symbol->address != piece->address)
            return false;
        names_one |= length < piece->name_length &&
                     section[piece->name_length - length - 1] == '.' &&
                     ol_ends_with(section, symbol->name);
    }
    return names_one;
}

static void print_piece(struct plan *plan, const ol_output_section *section,
                        const ol_map_piece *piece)
{
    struct out *out = plan->view->out;
    OL_LOCAL struct out name = {0};
    const char *file = file_of(plan, piece);
    out_bytes(&name, piece->name, piece->name_length);
    size_t room = start_row(plan, PIECE_INDENT, piece->address_unknown ? NULL : &piece->address,
                            &piece->size);
    room -= OL_MIN(room, GAP);
    size_t for_file = room - OL_MIN(piece->name_length, room - room / 3);
    room -= file ? link_print_path(out, file, for_file)
                 : out_short_name(
                       out, piece->kind == OL_PIECE_FILL ? _("(padding)") : _("(the linker's own)"),
                       room);
    if (piece->kind != OL_PIECE_FILL) {
        out_spaces(out, GAP);
        link_print_section(plan->view, out, out_string(&name), room);
    }
    out_char(out, '\n');
    if (!file || !(plan->view->show_all || ol_outline_is_own(plan->outline, piece)))
        return;
    ol_outline_symbols(plan->outline, section, piece, &plan->symbols);
    if (!says_it_all(plan, piece, out_string(&name)))
        print_symbols(plan, SYMBOL_INDENT);
}

static bool is_listed(const struct plan *plan, const ol_map_piece *piece)
{
    return plan->view->show_all || (piece->size && ol_outline_is_own(plan->outline, piece));
}

/* A section that holds nothing of the user's is shown without its parts. */
static void print_pieces(struct plan *plan, const ol_map_section *section,
                         const ol_output_section *output)
{
    if (!section->piece_count)
        return;
    const ol_map_piece *pieces = plan->outline->map->pieces.items + section->first_piece;
    for (size_t first = 0, end; first < section->piece_count; first = end + 1) {
        size_t count = 0;
        uint64_t size = 0;
        for (end = first; end < section->piece_count && !is_listed(plan, &pieces[end]); end++) {
            count += pieces[end].size && pieces[end].kind != OL_PIECE_FILL;
            size += pieces[end].size;
        }
        if (!first && end == section->piece_count)
            return;
        if (count >= FOLDED_FROM) {
            start_row(plan, PIECE_INDENT,
                      pieces[first].address_unknown ? NULL : &pieces[first].address, &size);
            out_printf(plan->view->out,
                       PLURAL("(%zu section of the toolchain)\n",
                              "(%zu sections of the toolchain)\n", count),
                       count);
        }
        for (size_t i = count >= FOLDED_FROM ? end : first; i <= end && i < section->piece_count;
             i++)
            if (pieces[i].size || plan->view->show_all)
                print_piece(plan, output, &pieces[i]);
    }
}

/* The sections of an overlay are neighbours. */
static const ol_output_section *overlay_of(const struct plan *plan,
                                           const ol_output_section *section)
{
    const ol_outline *outline = plan->outline;
    for (int step = -1; section->segment && step <= 1; step += 2) {
        size_t number = (size_t)(section - outline->outputs + step);
        const ol_output_section *other =
            number < outline->output_count ? &outline->outputs[number] : NULL;
        if (other && other->size && other->address == section->address && other->segment &&
            other->segment != section->segment)
            return other;
    }
    return NULL;
}

static void print_remarks(const struct plan *plan, const ol_output_section *section)
{
    struct out *out = plan->view->out;
    const ol_output_section *overlay = overlay_of(plan, section);
    if (section->region) {
        out_spaces(out, GAP);
        out_sentence(out, _("in %s"), section->region->name);
    }
    if (!(section->flags & OL_SECTION_STORED)) {
        out_printf(out, "  (%s)",
                   section->flags & OL_SECTION_TLS
                       ? _("zeros in each thread's memory; no room in the file")
                       : _("zeros in memory; no room in the file"));
    } else if (section->load_offset) {
        OL_LOCAL struct out stored = {0};
        link_write_load_address(&stored, section);
        out_spaces(out, GAP);
        out_safe(out, out_string(&stored));
    }
    if (overlay) {
        out_spaces(out, GAP);
        out_sentence(out, _("(an overlay: %s runs there too)"), overlay->name);
    }
}

static void print_section(struct plan *plan, size_t index)
{
    const ol_map_section *section = &plan->outline->map->sections.items[index];
    const ol_output_section *output = plan->outline->sections[index];
    bool is_loaded = output->flags & OL_SECTION_ALLOC;
    size_t room =
        start_row(plan, SECTION_INDENT, is_loaded ? &section->address : NULL, &section->size);
    link_print_section(plan->view, plan->view->out, section->name, room);
    print_remarks(plan, output);
    out_char(plan->view->out, '\n');
    if (is_loaded || plan->view->show_all)
        print_pieces(plan, section, output);
}

/* `format` takes the two sizes as text. */
static void print_sizes(struct out *out, const char *format, uint64_t memory, uint64_t file)
{
    OL_LOCAL struct out first = {0}, second = {0};
    link_print_size(&first, memory);
    link_print_size(&second, file);
    out_printf(out, format, out_string(&first), out_string(&second));
}

static void print_segment(struct out *out, ol_segment segment)
{
    out_hang_further(out);
    link_write_segment(out, segment);
    print_sizes(out, _(": %s in memory, %s in the file\n"), segment.memory_size, segment.file_size);
}

static void print_sections(struct plan *plan, bool loaded)
{
    size_t current = 0;
    for (size_t i = 0, shown = 0; i < plan->outline->map->sections.count; i++) {
        const ol_output_section *section = plan->outline->sections[i];
        if (!section || !section->size || !(section->flags & OL_SECTION_ALLOC) == loaded)
            continue;
        if (!shown++ ||
            (section->segment != current && (section->segment || ol_output_takes_room(section)))) {
            out_char(plan->view->out, '\n');
            if (section->segment)
                print_segment(plan->view->out, ol_outline_segment_of(plan->outline, section));
            else if (!loaded)
                out_text(plan->view->out, _("Not loaded into memory\n"));
            current = section->segment;
        }
        print_section(plan, i);
    }
}

static void print_entry(const struct plan *plan)
{
    struct out *out = plan->view->out;
    uint64_t entry = plan->outline->named ? plan->outline->named->header.entry : 0;
    if (!entry)
        return;
    const char *name = ol_entry_name(plan->outline->named);
    if (name)
        out_sentence(out, _("It starts at 0x%jx, in %s."), (uintmax_t)entry,
                     link_symbol_name(plan->view, name));
    else
        out_printf(out, _("It starts at 0x%jx."), (uintmax_t)entry);
    out_char(out, '\n');
}

/* Those of the built-in script are of little interest. */
static void print_assigned(struct plan *plan)
{
    ol_outline_assigned(plan->outline, &plan->symbols);
    if (!plan->symbols.count || !(plan->view->show_all || plan->outline->has_script))
        return;
    out_printf(plan->view->out, "\n%s\n", _("Symbols that the script defines"));
    print_symbols(plan, SECTION_INDENT);
}

static void print_totals(const struct plan *plan)
{
    uint64_t memory = 0, stored = 0;
    for (size_t i = 0; i < plan->outline->output_count; i++) {
        const ol_output_section *section = &plan->outline->outputs[i];
        memory += section->flags & OL_SECTION_ALLOC ? section->size : 0;
        stored += section->flags & OL_SECTION_ALLOC && section->flags & OL_SECTION_STORED
                      ? section->size - section->zeros
                      : 0;
    }
    print_sizes(plan->view->out,
                _("\nThe sections take %s in memory, of which %s come from the file.\n"), memory,
                stored);
    link_print_regions(plan->view);
}

static void print_records(const struct plan *plan)
{
    static const char *const keys[] = {"output_section", "address", "size",
                                       "file",           "section", "stored",
                                       "load_address",   "region",  NULL};
    const struct link_view *view = plan->view;
    OL_LOCAL struct out text = {0};
    record_header(view->out, view->format, keys);
    for (size_t i = 0; i < plan->outline->map->sections.count; i++) {
        const ol_map_section *section = &plan->outline->map->sections.items[i];
        const ol_output_section *output = plan->outline->sections[i];
        for (size_t j = 0; output && j < section->piece_count; j++) {
            const ol_map_piece *piece = &plan->outline->map->pieces.items[section->first_piece + j];
            bool has_address = !piece->address_unknown && output->flags & OL_SECTION_ALLOC;
            bool is_stored = output->flags & OL_SECTION_STORED;
            struct record record = record_start(view->out, view->format, keys);
            record_text(&record, section->name);
            record_hex_or_null(&record, has_address, piece->address, false);
            record_hex(&record, piece->size, false);
            out_clear(&text);
            if (file_of(plan, piece))
                link_tidy_path(&text, file_of(plan, piece));
            record_text(&record, out_size(&text) ? out_string(&text) : NULL);
            out_clear(&text);
            out_bytes(&text, piece->name, piece->name_length);
            record_text(&record, out_string(&text));
            record_word(&record, is_stored ? "yes" : "no");
            record_hex_or_null(&record, has_address && is_stored,
                               piece->address + output->load_offset, false);
            record_text(&record, output->region ? output->region->name : NULL);
            record_end(&record);
        }
    }
}

void link_print_layout(struct link_view *view)
{
    struct plan plan = {view, .outline = view->outline};
    if (view->as_records) {
        print_records(&plan);
        return;
    }
    OL_EACH (section, &plan.outline->map->sections) {
        plan.address_width =
            OL_MAX(plan.address_width, digit_count(section->address + section->size, 16));
        plan.size_width = OL_MAX(plan.size_width, digit_count(section->size, 10));
    }
    ol_outline_list_symbols(view->outline);
    out_sentence(view->out,
                 _("%s, as %s lays it out. Each output section is followed by its parts, and each "
                   "of your parts by its symbols; sizes are in bytes."),
                 view->output_name, plan.outline->map->linker->name);
    out_char(view->out, '\n');
    print_entry(&plan);
    print_sections(&plan, true);
    print_sections(&plan, false);
    print_assigned(&plan);
    print_totals(&plan);
    link_print_dropped(view);
    free(plan.symbols.items);
}
