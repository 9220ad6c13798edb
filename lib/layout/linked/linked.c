/* The life of a finished link's layout: the order of the steps that make it, and its end. */
#include "layout/linked/linked.h"

#include "base/error.h"
#include "base/file.h"
#include "layout/linked/unwind.h"

static bool is_in_output_whole(const ol_input *input, size_t section)
{
    const ol_placement *placement = &input->placements[section];
    return placement->start.is_known && !placement->runs &&
           input->sections[section].flags & placement->output->flags & OL_SECTION_STORED;
}

/* Only GNU ld merges these tables. The others put them end to end, where a search finds them. */
static bool is_merged_sframe(const ol_linked *linked, const ol_placement *placement)
{
    return linked->unwind->sframe.output &&
           (linked->map ? linked->map->linker == OL_MAP_BFD : !placement->start.is_known);
}

static void prepare_section(const ol_linked *linked, const ol_input *input, size_t section,
                            ol_comparison *comparison)
{
    bool is_whole = is_in_output_whole(input, section);
    if (!is_whole && !(input->sections[section].flags & OL_SECTION_RELOCATED))
        return;
    ol_error *error = &ol_state_of(input)->problem.error;
    enum ol_treatment treatment = ol_treatment_of(input, section);
    if (treatment == OL_TREAT_FRAMES || treatment == OL_TREAT_EXIDX ||
        (treatment == OL_TREAT_SFRAME && is_merged_sframe(linked, &input->placements[section]))) {
        if (ol_comparison_load(comparison, linked, input, section, error) &&
            !ol_linked_place_records(linked, input, section, comparison))
            ol_no_memory(error);
    } else if (treatment == OL_TREAT_COPY && is_whole &&
               ol_comparison_load(comparison, linked, input, section, error)) {
        ol_linked_check_bytes(linked, input, section, comparison, &input->placements[section]);
    }
}

/* Checks that the output holds the input's bytes, and places its unwind records. */
static bool prepare(const ol_layout *layout, ol_input *input, ol_problem *problem)
{
    const ol_linked *linked = ol_linked_of(layout);
    ol_linked_input *state = ol_state_of(input);
    if (!state->is_ready) {
        ol_comparison comparison = {0};
        for (size_t i = 1; i < input->section_count && !state->problem.error.code; i++)
            prepare_section(linked, input, i, &comparison);
        ol_relocations_free(&comparison.relocations);
        ol_linked_bind_references(linked, input);
        state->is_ready = true;
    }
    *problem = state->problem;
    problem->file = input->name;
    return !problem->error.code;
}

static void release(ol_layout *layout)
{
    ol_linked *linked = (ol_linked *)layout;
    OL_EACH (input, &linked->inputs)
        ol_object_close((*input)->object);
    free(linked->inputs.items);
    free(linked->names.items);
    free(linked->symbols.items);
    free(linked->gaps.items);
    ol_map_free(&linked->name_numbers);
    ol_slots_free(linked->slots);
    ol_pools_free(linked->pools);
    ol_unwind_free(linked->unwind);
    ol_twins_free(linked->twins);
    ol_link_map_free(linked->map);
    if (linked->lock)
        pthread_mutex_destroy(linked->lock);
}

static void lay_out(ol_linked *linked, ol_file *map, ol_file *const *files, size_t count)
{
    ol_layout *layout = &linked->layout;
    ol_linked_index_output_symbols(linked);
    ol_linked_open_inputs(linked, map, files, count);
    if (!map)
        ol_linked_place_by_search(linked);
    else if (!ol_linked_place_by_map(linked))
        return;
    if (layout->out_of_memory)
        return;
    ol_linked_choose_definitions(linked);
    ol_linked_index_slots(linked);
    ol_linked_index_pools(linked);
    ol_linked_index_unwind_tables(linked);
    if (map)
        ol_link_map_forget_pieces(linked->map);
    OL_EACH (input, &linked->inputs)
        if (ol_state_of(*input)->is_wanted)
            ol_layout_got(layout, OL_PUSH(&layout->inputs, *input));
}

ol_layout *ol_layout_linked(ol_file *output, ol_file *map, ol_file *const *files, size_t count)
{
    static const ol_layout_kind kind = {prepare, ol_layout_read, ol_linked_resolve, ol_linked_term,
                                        release};
    ol_linked *linked = calloc(1, sizeof *linked);
    if (!linked)
        return NULL;
    ol_layout *layout = &linked->layout;
    layout->kind = &kind;
    linked->twins = ol_twins_new();
    linked->lock = OL_NEW(&layout->arena, pthread_mutex_t, 1);
    if (linked->lock)
        pthread_mutex_init(linked->lock, NULL);
    if (!ol_layout_got(layout, linked->twins && linked->lock))
        return ol_layout_finish(layout);

    ol_error error;
    if (!ol_linked_read_output(layout, output, &error))
        ol_layout_fail(layout, (ol_problem){error, .file = output->name});
    else if (map && !(linked->map = ol_link_map_read(map, &error)))
        ol_layout_fail(layout, (ol_problem){error, .file = map->name});
    else
        lay_out(linked, map, files, count);
    return ol_layout_finish(layout);
}
