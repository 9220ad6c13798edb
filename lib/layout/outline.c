#include "layout/outline.h"

#include "base/file.h"
#include "layout/linked/linked.h"
#include "read/elf/object.h"
#include "toolchain/symbols.h"

ol_segment ol_outline_segment_of(const ol_outline *outline, const ol_output_section *section)
{
    const GElf_Phdr *segment = &ol_object_elf(outline->output)->segments[section->segment - 1];
    return (ol_segment){
        .address = segment->p_vaddr,
        .memory_size = segment->p_memsz,
        .file_size = segment->p_filesz,
        .is_readable = segment->p_flags & PF_R,
        .is_writable = segment->p_flags & PF_W,
        .is_executable = segment->p_flags & PF_X,
    };
}

const char *ol_entry_name(const ol_object *output)
{
    const char *name = NULL;
    OL_EACH (symbol, &output->symbols[OL_SYMBOLS_STATIC]) {
        uint64_t address = symbol->value + (symbol->flags & OL_SYMBOL_THUMB ? 1 : 0);
        if (address == output->header.entry && ol_symbol_names_place(output, symbol) &&
            (!name || symbol->kind == OL_KIND_FUNCTION))
            name = symbol->name;
    }
    return name;
}

/* A script's or the linker's symbol lies at the edge of some piece, but is not of its file. */
static bool is_marker(const ol_outline *outline, const ol_symbol *symbol)
{
    return !symbol->size &&
           (ol_dict_find(&outline->assigned, symbol->name) || ol_linker_provides(symbol->name));
}

/* A label at the start of a piece may also be that of an empty one before it. */
static bool is_foreign(const ol_outline *outline, const ol_map_piece *piece, const ol_symbol *label)
{
    return outline->labels && outline->labels[piece->file].count &&
           !ol_dict_find(&outline->labels[piece->file], label->name);
}

void ol_outline_symbols(const ol_outline *outline, const ol_output_section *section,
                        const ol_map_piece *piece, ol_placed_symbols *found)
{
    const ol_symbol_index *index = &outline->symbols;
    const ol_section *there =
        outline->named ? ol_object_section(outline->named, section->number) : NULL;
    found->count = 0;
    if (!there || !ol_same(there->name, section->name) || piece->address_unknown)
        return;
    uint64_t base = section->flags & OL_SECTION_TLS ? outline->layout->tls.start : 0;
    size_t end = ol_symbols_before(index, section->number, piece->address + piece->size - base);
    for (size_t i = ol_symbols_before(index, section->number, piece->address - base); i < end;
         i++) {
        const ol_symbol *symbol = index->items[i];
        bool is_in_doubt = !symbol->size && symbol->value + base == piece->address;
        if (!is_marker(outline, symbol) && !(is_in_doubt && is_foreign(outline, piece, symbol)))
            OL_PUSH(found, (ol_placed_symbol){symbol->name, symbol->value + base, symbol->size});
    }
}

static int compare_addresses(const void *left, const void *right)
{
    const ol_placed_symbol *a = left, *b = right;
    return a->address != b->address ? OL_COMPARE(a->address, b->address) : strcmp(a->name, b->name);
}

void ol_outline_assigned(const ol_outline *outline, ol_placed_symbols *found)
{
    found->count = 0;
    if (!outline->named)
        return;
    OL_EACH (symbol, &outline->named->symbols[OL_SYMBOLS_STATIC])
        if (symbol->place != OL_SYMBOL_UNDEFINED && symbol->binding != OL_BIND_LOCAL &&
            !symbol->size && ol_dict_find(&outline->assigned, symbol->name))
            OL_PUSH(found, (ol_placed_symbol){symbol->name, symbol->value, 0});
    OL_SORT(found, compare_addresses);
}

/* Sections of one name pair up in order. */
static void pair_sections(ol_outline *outline)
{
    uint32_t *next_of_name = OL_NEW(&outline->arena, uint32_t, outline->output_count);
    OL_LOCAL ol_dict by_name = {0};
    for (size_t i = outline->output_count; i-- > 1;) {
        uint32_t *first = ol_dict_at(&by_name, outline->outputs[i].name);
        next_of_name[i] = *first;
        *first = (uint32_t)i;
    }
    outline->sections =
        OL_NEW(&outline->arena, const ol_output_section *, outline->map->sections.count);
    for (size_t i = 0; i < outline->map->sections.count; i++) {
        const ol_map_section *section = &outline->map->sections.items[i];
        uint32_t *first = ol_dict_at(&by_name, section->name);
        if (*first && section->size) {
            outline->sections[i] = &outline->outputs[*first];
            *first = next_of_name[*first];
        }
    }
}

/* Among the pieces of one name that the map credits it with, the object's own come first. */
static void disown_pieces(const ol_outline *outline, const char *name, const ol_object *first)
{
    const ol_link_map *map = outline->map;
    OL_LOCAL ol_dict unclaimed = {0};
    for (size_t i = 1; i < first->section_count; i++)
        *ol_dict_at(&unclaimed, first->sections[i].name) +=
            first->sections[i].role == OL_SECTION_CONTENT;
    for (size_t i = 0; i < map->pieces.count; i++) {
        const ol_map_piece *piece = &map->pieces.items[i];
        if (piece->kind != OL_PIECE_INPUT || piece->file == OL_MAP_NO_FILE ||
            !ol_same(map->files.items[piece->file].name, name))
            continue;
        uint32_t *left = ol_dict_put(&unclaimed, piece->name, piece->name_length);
        if (*left)
            --*left;
        else
            outline->files[i] = OL_MAP_NO_FILE;
    }
}

static void credit_pieces(ol_outline *outline)
{
    const ol_link_map *map = outline->map;
    outline->files = OL_NEW(&outline->arena, uint32_t, map->pieces.count);
    outline->is_own = OL_NEW(&outline->arena, bool, map->files.count);
    for (size_t i = 0; i < map->pieces.count; i++)
        outline->files[i] = map->pieces.items[i].file;
    for (size_t i = 0; i < map->files.count; i++)
        outline->is_own[i] = !map->files.items[i].is_unfound &&
                             ol_link_is_own(outline->link, map->files.items[i].path);
    if (!map->linker->map_credits_first_object || map->is_conformed || !map->loads.count)
        return;
    const ol_link_inputs *objects =
        outline->link ? &outline->link->replay->resolver->objects : NULL;
    const ol_map_file *listed = &map->files.items[map->loads.items[0]];
    ol_object *first = objects ? NULL : ol_object_at(listed->path);
    if (first)
        disown_pieces(outline, listed->name, first);
    else if (objects && objects->count && !objects->items[0]->code)
        disown_pieces(outline, objects->items[0]->name, objects->items[0]->object);
    ol_object_close(first);
}

/* An empty name marks each set that was made. */
static void list_labels(ol_outline *outline)
{
    if (ol_linked_of(outline->layout)->map != outline->map)
        return;
    outline->labels = OL_NEW(&outline->arena, ol_dict, outline->map->files.count);
    OL_EACH (input, &outline->layout->inputs) {
        ol_dict *labels = &outline->labels[ol_state_of(*input)->map_file];
        if (!labels->count)
            OL_KEEP(&outline->arena, labels);
        ol_dict_add(labels, "");
        OL_EACH (symbol, &(*input)->object->symbols[OL_SYMBOLS_STATIC])
            if (!symbol->size && ol_symbol_names_place((*input)->object, symbol))
                ol_dict_add(labels, symbol->name);
    }
}

void ol_outline_list_symbols(ol_outline *outline)
{
    ol_object *revealed = outline->layout->output;
    outline->named = revealed && revealed->reader ? revealed : outline->output;
    if (outline->named && ol_object_load_symbols(outline->named, OL_SYMBOLS_STATIC, &(ol_error){0}))
        ol_index_symbols(&outline->symbols, outline->named, OL_SYMBOLS_STATIC);
    list_labels(outline);
    OL_EACH (assignment, &outline->map->assignments)
        ol_dict_add(&outline->assigned, assignment->name);
    /* lld's map has only those that are set to the location counter. */
    if (outline->link)
        OL_EACH (rule, &outline->link->replay->rules)
            if (rule->kind == OL_ITEM_VALUE)
                *ol_dict_put(&outline->assigned, rule->value, strcspn(rule->value, " \t\r\n=")) =
                    true;
}

/* Without an output that has sections, they are those that the layout has made of the map. */
static bool list_outputs(ol_outline *outline, ol_file *output, ol_problem *problem)
{
    const ol_layout *layout = outline->layout;
    const ol_problem *refusal = ol_layout_problem(layout, 0);
    outline->output = output ? ol_object_open(output, &(ol_error){0}) : NULL;
    bool is_foreign = refusal && (refusal->error.code == OL_ERROR_FOREIGN_MAP ||
                                  refusal->error.code == OL_ERROR_MAP_CUT);
    if (refusal && (is_foreign || (!outline->output && !layout->output_count))) {
        *problem = *refusal;
        return false;
    }
    outline->output_count = outline->output ? outline->output->section_count : layout->output_count;
    outline->outputs = OL_NEW(&outline->arena, ol_output_section, outline->output_count);
    for (size_t i = 0; i < outline->output_count; i++) {
        outline->outputs[i] =
            outline->output ? ol_output_section_of(outline->output, i) : layout->outputs[i];
        outline->outputs[i].segment *= outline->output != NULL;
    }
    return true;
}

static ol_outline *fill(ol_outline *outline, ol_file *output, ol_problem *problem)
{
    OL_KEEP(&outline->arena, &outline->symbols, &outline->assigned);
    if (!list_outputs(outline, output, problem))
        return outline;
    pair_sections(outline);
    credit_pieces(outline);
    outline->regions = ol_assign_regions(&outline->arena, outline->outputs, outline->output_count,
                                         outline->map, outline->link);
    outline->has_script =
        outline->regions.count || (outline->link && outline->link->replay->rules.count);
    return outline;
}

ol_outline *ol_outline_of_link(ol_link *link, ol_problem *problem)
{
    ol_link_map *map = ol_link_map_of(link);
    map = map ? map : ol_link_map_alone(link);
    *problem = (ol_problem){.error = link->map_error};
    if (!map || !ol_link_replay(link))
        return NULL;
    ol_layout *layout =
        link->output ? ol_layout_of_link(link)
                     : ol_allocated(ol_linked_layout(&(ol_linked_request){link, .map = map}));
    if (!layout)
        return NULL;
    ol_outline *outline = OL_ALLOCATE(ol_outline, 1);
    *outline = (ol_outline){link, map, .layout = layout};
    return fill(outline, link->output, problem);
}

ol_outline *ol_outline_of_files(ol_file *output, ol_file *text, ol_problem *problem)
{
    ol_outline *outline = OL_ALLOCATE(ol_outline, 1);
    *problem = (ol_problem){.file = text->name};
    ol_link_map *map = ol_link_map_read(&outline->arena, text, &problem->error);
    if (!map)
        return outline;
    outline->map = map;
    outline->layout =
        ol_allocated(ol_linked_layout(&(ol_linked_request){.output = output, .map = map}));
    return fill(outline, output, problem);
}

void ol_outline_free(ol_outline *outline)
{
    if (!outline)
        return;
    ol_layout_free(outline->layout);
    ol_object_close(outline->output);
    ol_arena_free(&outline->arena);
    free(outline);
}
