/* The steps that make a finished link's layout. Each needs those before it:
 *
 *     files      the output, and the inputs that the map lists
 *     place      where each input section went, by the map or else by a search
 *     symbols    which definition of each name won, and so its address
 *     slots, merged, unwind, icf    what the linker made or took apart, indexed by content
 *
 * pe/ adds to each what is particular to Windows. An input's bytes are compared with the output
 * only when it is explained, on that thread. */
#include "layout/linked/linked.h"

#include "base/error.h"
#include "base/file.h"
#include "base/pair.h"
#include "layout/linked/files.h"
#include "layout/linked/icf.h"
#include "layout/linked/kept.h"
#include "layout/linked/merged.h"
#include "layout/linked/pe/pe.h"
#include "layout/linked/place/place.h"
#include "layout/linked/slots.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/linked/terms.h"
#include "layout/linked/treatment.h"
#include "layout/linked/unwind/unwind.h"

void ol_linked_reject(const ol_linked *linked, const ol_input *input, enum ol_error_code code,
                      const char *section, uint64_t offset)
{
    ol_problem *problem = &ol_state_of(input)->problem;
    if (!problem->error.code)
        *problem = (ol_problem){OL_ERROR_VALUE(code, offset, 0, 0, 0), input->name,
                                linked->layout.output->file->name, .subject = section};
}

void ol_linked_once(const ol_linked *linked, atomic_bool *is_made,
                    void (*make)(const ol_linked *linked, void *index), void *index)
{
    if (*is_made)
        return;
    OL_ON_NO_MEMORY (NULL) {
        pthread_mutex_unlock((pthread_mutex_t *)&linked->lock);
        ol_out_of_memory();
    }
    pthread_mutex_lock((pthread_mutex_t *)&linked->lock);
    if (!*is_made)
        make(linked, index);
    *is_made = true;
    pthread_mutex_unlock((pthread_mutex_t *)&linked->lock);
}

static void prepare_section(const ol_linked *linked, const ol_input *input, size_t section,
                            ol_comparison *comparison)
{
    ol_placement *placement = &input->placements[section];
    uint32_t flags = input->sections[section].flags;
    bool is_whole = placement->start.is_known && !placement->runs &&
                    flags & placement->output->flags & OL_SECTION_STORED;
    if (!is_whole && !(flags & OL_SECTION_RELOCATED))
        return;
    ol_error *error = &ol_state_of(input)->problem.error;
    enum ol_treatment treatment = ol_treatment_of(input, section);
    if (treatment == OL_TREAT_COPY || treatment == OL_TREAT_PDATA) {
        if (is_whole && ol_comparison_load(comparison, linked, input, section, error))
            ol_linked_check_bytes(linked, input, section, comparison, placement);
    } else if (ol_linked_has_records(linked, input, section) &&
               ol_comparison_load(comparison, linked, input, section, error)) {
        ol_linked_place_records(linked, input, section, comparison);
    }
}

/* Checks that the output holds the input's bytes, and places its unwind records. */
static bool prepare(const ol_layout *layout, ol_input *input, ol_problem *problem)
{
    const ol_linked *linked = ol_linked_of(layout);
    ol_linked_input *state = ol_state_of(input);
    if (!state->is_ready) {
        OL_LOCAL ol_comparison comparison = {0};
        for (size_t i = 1; i < input->section_count && !state->problem.error.code; i++)
            prepare_section(linked, input, i, &comparison);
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
    pthread_mutex_destroy(&linked->lock);
}

static bool open_map(ol_linked *linked, const ol_linked_request *request)
{
    ol_layout *layout = &linked->layout;
    ol_error error;
    linked->map = request->map;
    if (request->map_text &&
        !(linked->map = ol_link_map_read(&layout->arena, request->map_text, &error)))
        return ol_layout_fail(layout, (ol_problem){error, .file = request->map_text->name});
    if (request->link && !linked->map && request->link->map_error.code)
        return ol_layout_fail(layout, (ol_problem){request->link->map_error,
                                                   .file = basename(request->link->run.map)});
    return true;
}

static void meet_linker(ol_linked *linked)
{
    const ol_layout *layout = &linked->layout;
    const ol_output_section *comment = ol_output_named(layout, ".comment");
    linked->linker = linked->map ? linked->map->linker
                     : linked->link
                         ? linked->link->run.line.linker
                         : ol_linker_signing(comment ? comment->bytes : (ol_bytes){0},
                                             ol_output_named(layout, ".note.gnu.gold-version"));
    ol_linked_start_symbols(linked);
}

/* The output may be that of a second link, which kept what the user's line strips. */
static void strip_as_asked(ol_layout *layout, const ol_link_line *line)
{
    bool strips =
        ol_link_line_last(line, OL_ITEM_STRIP) || ol_link_line_last(line, OL_ITEM_STRIP_DEBUG);
    for (size_t i = 0; strips && i < layout->output_count; i++)
        if (layout->outputs[i].flags & OL_SECTION_DEBUG && !ol_layout_is_partial(layout))
            layout->outputs[i].flags &= ~OL_SECTION_STORED;
}

static bool open_without_output(ol_linked *linked, ol_link_map *map)
{
    linked->map = map;
    linked->has_only_map = true;
    ol_linked_start_raw(&linked->layout, map->text);
    meet_linker(linked);
    ol_linked_open_inputs(linked, NULL, 0);
    return ol_linked_list_sections(linked) ||
           ol_layout_fail(&linked->layout, (ol_problem){{.code = OL_ERROR_NOT_LINKED},
                                                        .file = linked->link->outcome.output});
}

struct opening {
    ol_linked *linked;
    const ol_linked_request *request;
};

static void open_inputs(void *context)
{
    const struct opening *opening = context;
    ol_linked_open_inputs(opening->linked, opening->request->files, opening->request->count);
}

static void index_output_symbols(void *linked)
{
    ol_linked_index_output_symbols(linked);
}

/* A raw image says nothing of itself, so what it is follows from the map and the inputs. */
static bool open_files(ol_linked *linked, const ol_linked_request *request)
{
    ol_layout *layout = &linked->layout;
    ol_error error;
    bool has_headers = ol_linked_read_output(linked, request->output, &error);
    bool may_be_raw =
        !has_headers && ol_may_be_raw(request->output) && (request->map || request->map_text);
    if (!has_headers && !may_be_raw)
        return ol_layout_fail(layout, (ol_problem){error, .file = request->output->name});
    if (!open_map(linked, request))
        return false;
    if (may_be_raw)
        ol_linked_start_raw(layout, request->output);
    else if (linked->map)
        ol_link_map_conform(linked->map, layout->output);
    if (linked->link)
        strip_as_asked(layout, &linked->link->run.line);
    meet_linker(linked);
    ol_file *image = may_be_raw ? request->output : request->image;
    struct opening opening = {linked, request};
    /* Otherwise the symbols may come from the map. */
    if (!image && !linked->pe)
        ol_run_pair((ol_errand){open_inputs, &opening}, (ol_errand){index_output_symbols, linked},
                    request->output->bytes.size);
    else
        open_inputs(&opening);
    return !image || ol_linked_read_raw(linked, image) ||
           ol_layout_fail(layout, (ol_problem){{.code = OL_ERROR_NOT_IMAGE}, .file = image->name});
}

static void bind_names(void *linked)
{
    ol_linked_choose_definitions(linked);
    ol_linked_index_slots(linked);
}

static void index_merged(void *linked)
{
    ol_linked_index_merged(linked);
}

static void make(ol_layout *layout, const void *record)
{
    const ol_linked_request *request = record;
    ol_linked *linked = (ol_linked *)layout;
    pthread_mutex_init(&linked->lock, NULL);
    OL_KEEP(&layout->arena, &linked->inputs, &linked->layout.gaps);
    linked->link = request->link;
    layout->link_failed = linked->link && !linked->link->outcome.succeeded;
    if (request->output ? !open_files(linked, request) : !open_without_output(linked, request->map))
        return;
    if (linked->pe && linked->map)
        ol_pe_take_symbols_from_map(linked);
    if (!linked->symbols->is_indexed)
        ol_linked_index_output_symbols(linked);
    if (!linked->map)
        ol_linked_place_by_search(linked);
    else if (!ol_linked_place_by_map(linked))
        return;
    if (linked->pe && linked->linker->is_for_windows)
        ol_pe_finish_placing(linked);
    ol_linked_find_merged(linked);
    ol_run_pair((ol_errand){bind_names, linked}, (ol_errand){index_merged, linked},
                layout->output->file->bytes.size);
    (linked->pe ? ol_pe_place_function_tables : ol_linked_index_unwind_tables)(linked);
    if (!linked->map && !linked->link && !request->count)
        ol_linked_open_kept_records(linked);
    ol_linked_start_icf(linked);
    if (request->map_text)
        ol_link_map_forget_pieces(linked->map);
    OL_EACH (input, &linked->inputs)
        if (ol_state_of(*input)->is_wanted)
            OL_PUSH(&layout->inputs, *input);
}

ol_layout *ol_linked_layout(const ol_linked_request *request)
{
    static const ol_layout_kind kind = {
        sizeof(ol_linked), make,           prepare, ol_linked_read,
        ol_linked_resolve, ol_linked_term, release, .faults_slot = ol_linked_faults_slot};
    return ol_layout_make(&kind, request);
}

ol_layout *ol_layout_linked(ol_file *output, ol_file *map, ol_file *const *files, size_t count)
{
    return ol_linked_layout(
        &(ol_linked_request){.output = output, .map_text = map, .files = files, .count = count});
}
