/* Places sections by the link's map, and notes the gaps between them. */
#include "layout/linked/place/place.h"

#include "base/file.h"
#include "layout/linked/place/compare.h"
#include "layout/linked/treatment.h"

struct placer {
    ol_linked *linked;
    const ol_output_section **outputs; /* by section of the map; NULL where the output lacks it */
    ol_input_section *sources;         /* by piece */
    ol_comparison comparison;
};

static bool takes_room(const ol_link_map *map, const ol_map_section *section)
{
    for (size_t i = 0; i < section->piece_count; i++) {
        const ol_map_piece *piece = &map->pieces.items[section->first_piece + i];
        if (piece->kind == OL_PIECE_INPUT && piece->size && section->size)
            return true;
    }
    return false;
}

static const ol_output_section *find_output(const ol_layout *layout, const ol_map_section *section,
                                            size_t *cursor)
{
    /* Both lists are in about the same order. */
    for (size_t i = 0; i < layout->output_count; i++) {
        const ol_output_section *output = &layout->outputs[(*cursor + i) % layout->output_count];
        bool is_loaded = output->flags & OL_SECTION_ALLOC;
        if (ol_same(output->name, section->name) &&
            ((!is_loaded && !ol_layout_is_partial(layout)) ||
             (output->address == section->address && output->size == section->size))) {
            *cursor += i + 1;
            return output;
        }
    }
    return NULL;
}

static bool match_outputs(struct placer *placer)
{
    ol_layout *layout = &placer->linked->layout;
    const ol_link_map *map = placer->linked->map;
    size_t cursor = 0;
    OL_EACH (section, &map->sections) {
        const ol_output_section *output = find_output(layout, section, &cursor);
        /* An empty section is left out of the output, but its labels keep their address. */
        if (!output && !section->size && section->address) {
            ol_output_section *empty = OL_NEW(&layout->arena, ol_output_section, 1);
            *empty = (ol_output_section){section->name, .address = section->address};
            output = empty;
        }
        /* What is not loaded may have been stripped since. */
        if (!output && takes_room(map, section) &&
            (section->address || ol_output_named(layout, section->name)))
            return ol_layout_fail(layout, (ol_problem){{.code = OL_ERROR_FOREIGN_MAP},
                                                       map->text->name,
                                                       layout->output->file->name,
                                                       .subject = section->name});
        placer->outputs[section - map->sections.items] = output;
    }
    return true;
}

/* Constructors that move from .ctors to .init_array run in the other direction. */
static bool is_reversed(const ol_section *section, const ol_output_section *output)
{
    return section->flags & OL_SECTION_STORED &&
           (ol_starts_with(section->name, ".ctors") || ol_starts_with(section->name, ".dtors")) &&
           strstr(output->name, "_array");
}

static void reverse_words(ol_linked *linked, ol_placement *placement, uint64_t size)
{
    uint8_t word = linked->layout.arch->word_size;
    ol_run *runs = OL_NEW(&linked->layout.arena, ol_run, size / word);
    for (uint64_t at = 0; at + word <= size; at += word)
        runs[placement->run_count++] =
            (ol_run){at, ol_known(placement->start.value + size - word - at, OL_DERIVED)};
    placement->runs = runs;
}

static void find_deltas(struct placer *placer, ol_input_section source, uint64_t size)
{
    ol_linked *linked = placer->linked;
    ol_input *input = source.input;
    if (ol_comparison_load(&placer->comparison, linked, input, source.section,
                           &ol_state_of(input)->problem.error) &&
        !ol_linked_find_deltas(linked, &placer->comparison, &input->placements[source.section],
                               size))
        ol_linked_reject(linked, input, OL_ERROR_OTHER_SECTIONS,
                         input->sections[source.section].name, 0);
}

static void place(struct placer *placer, ol_input_section source, ol_region region)
{
    const ol_arch *arch = placer->linked->layout.arch;
    const ol_section *section = &source.input->sections[source.section];
    ol_placement *placement = &source.input->placements[source.section];
    bool is_code = section->flags & OL_SECTION_CODE;
    placement->start = ol_known(region.address, OL_DERIVED);
    placement->output = region.output;
    placement->size = region.size;
    placement->is_doubtful |=
        !is_code && ol_treatment_of(source.input, source.section) == OL_TREAT_OTHER;
    if (is_code && ol_arch_deletes_code(arch) && region.size < section->size &&
        !placer->linked->has_only_map)
        find_deltas(placer, source, region.size);
    else if (section->size > arch->word_size && is_reversed(section, region.output))
        reverse_words(placer->linked, placement, section->size);
}

static void add_gap(ol_linked *linked, const ol_output_section *output, uint64_t from, uint64_t to)
{
    if (from < to)
        OL_PUSH(&linked->layout.gaps, (ol_region){output, from, to - from});
}

static bool is_constant_name(const char *name, size_t length)
{
    ol_bytes bytes = {(const uint8_t *)name, length};
    for (size_t at = 0; at + strlen("rodata") <= OL_MIN(length, sizeof ".srodata"); at++)
        if (name[at] == 'r' && ol_bytes_start_with(ol_skip(bytes, at), "rodata"))
            return true;
    return false;
}

static bool lists_merged(const ol_linked *linked, ol_input_section source)
{
    bool merges = !linked->map->is_generic && !ol_layout_is_partial(&linked->layout);
    return source.input && merges && linked->linker->map_lists_merged_inputs &&
           source.input->sections[source.section].flags & OL_SECTION_MERGE &&
           ol_treatment_of(source.input, source.section) == OL_TREAT_MERGE;
}

static uint64_t address_of(const ol_link_map *map, const ol_map_piece *piece,
                           ol_input_section source, uint64_t previous_end)
{
    bool is_missing =
        piece->address_unknown || (!piece->address && map->linker->map_omits_unloaded_address);
    return source.input && is_missing
               ? ol_align_up(previous_end, ol_alignment_of(source.input, source.section))
               : piece->address;
}

/* gold lists neither a table of stubs nor the address of the section that owns it. After two of
 * those in a row, only the bytes tell where the table ends. */
static uint64_t skip_stubs(struct placer *placer, ol_input_section source,
                           const ol_output_section *output, uint64_t address)
{
    enum { LARGEST_TABLE = 1 << 20 };
    uint64_t step = OL_MAX(ol_alignment_of(source.input, source.section), sizeof(uint32_t));
    bool is_loaded = ol_comparison_load(&placer->comparison, placer->linked, source.input,
                                        source.section, &(ol_error){0});
    for (uint64_t skipped = 0; is_loaded && skipped < LARGEST_TABLE; skipped += step)
        if (ol_comparison_fits(
                placer->linked, &placer->comparison,
                &(ol_placement){ol_known(address + skipped, OL_DERIVED), .output = output}))
            return address + skipped;
    return address;
}

static void place_pieces(struct placer *placer, const ol_map_section *section,
                         const ol_output_section *output)
{
    ol_linked *linked = placer->linked;
    size_t first_gap = linked->layout.gaps.count;
    bool may_hold_merged = linked->pe || output->flags & OL_SECTION_MERGE ||
                           !(output->flags & OL_SECTION_ALLOC) ||
                           is_constant_name(output->name, strlen(output->name));
    uint64_t previous_end = output->address, covered = output->address;
    for (size_t i = section->first_piece; i < section->first_piece + section->piece_count; i++) {
        const ol_map_piece *piece = &linked->map->pieces.items[i];
        ol_input_section source = placer->sources[i];
        uint64_t address = address_of(linked->map, piece, source, previous_end);
        if (source.input && piece->address_unknown && i > section->first_piece &&
            piece[-1].address_unknown)
            address = skip_stubs(placer, source, output, address);
        previous_end = address + piece->size;
        bool is_merged = lists_merged(linked, source), is_placed = source.input && !is_merged;
        may_hold_merged =
            may_hold_merged || is_merged || is_constant_name(piece->name, piece->name_length);
        if (is_placed)
            place(placer, source, (ol_region){output, address, piece->size});
        /* Each merged section of the linker's own starts a gap. */
        if (piece->kind == OL_PIECE_SYNTHETIC && !piece->address_unknown) {
            add_gap(linked, output, covered, address);
            covered = OL_MAX(covered, address);
        } else if (is_placed || piece->kind == OL_PIECE_FILL) {
            add_gap(linked, output, covered, address);
            covered = OL_MAX(covered, previous_end);
        }
    }
    add_gap(linked, output, covered, output->address + output->size);
    if (!may_hold_merged)
        linked->layout.gaps.count = first_gap;
}

bool ol_linked_place_by_map(ol_linked *linked)
{
    const ol_link_map *map = linked->map;
    ol_arena scratch = {0};
    struct placer placer = {
        .linked = linked,
        .outputs = OL_NEW(&scratch, const ol_output_section *, map->sections.count),
        .sources = OL_NEW(&scratch, ol_input_section, map->pieces.count),
    };
    bool ok = match_outputs(&placer) && ol_linked_check_map_is_whole(linked);
    if (ok) {
        ol_linked_match_pieces(linked, placer.outputs, placer.sources);
        for (size_t i = 0; i < map->sections.count; i++)
            if (placer.outputs[i])
                place_pieces(&placer, &map->sections.items[i], placer.outputs[i]);
    }
    ol_relocations_free(&placer.comparison.relocations);
    ol_arena_free(&scratch);
    return ok;
}
