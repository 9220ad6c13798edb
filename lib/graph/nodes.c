/* A node for each section that takes memory, live or not, and for each common symbol. */
#include "graph/steps.h"

#include "layout/linked/treatment.h"

const ol_output_section *ol_graph_output(const ol_graph *graph, const ol_output_section *output)
{
    const ol_outline *outline = graph->outline;
    if (!output || !output->number)
        return NULL;
    /* The layout may be that of a second link, which kept its symbols. */
    for (size_t i = 0; i < outline->output_count; i++) {
        const ol_output_section *there =
            &outline->outputs[(output->number + i) % outline->output_count];
        if (there->address == output->address && ol_same(there->name, output->name))
            return there;
    }
    return NULL;
}

/* Unwind tables are cut up and shared, so they count as the linker's own. */
static bool is_node(const ol_input *input, size_t index)
{
    enum ol_treatment treatment =
        input->sections[index].flags & OL_SECTION_ALLOC && !ol_holds_frames(input, index)
            ? ol_treatment_of(input, index)
            : OL_TREAT_SKIP;
    return treatment == OL_TREAT_COPY || treatment == OL_TREAT_MERGE || treatment == OL_TREAT_OTHER;
}

static void name_nodes(ol_graph *graph, const ol_graph_file *file, const ol_object *object)
{
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC]) {
        if (!ol_symbol_names_place(object, symbol) || !file->nodes[symbol->section])
            continue;
        ol_node *node = &graph->nodes.items[file->nodes[symbol->section]];
        const ol_symbol *chief = node->symbol;
        node->has_others |=
            chief && chief->value != symbol->value &&
            (symbol->size || !chief->size || symbol->value - chief->value >= chief->size);
        if (!chief || ol_compare_names(symbol, chief) > 0) {
            node->symbol = symbol;
            node->name = symbol->name;
        }
    }
}

static void add_sections(ol_graph *graph, ol_graph_file *file, const ol_input *input)
{
    file->nodes = OL_NEW(graph->arena, uint32_t, input->section_count);
    for (uint32_t i = 1; i < input->section_count; i++) {
        if (!is_node(input, i))
            continue;
        const ol_placement *placement = &input->placements[i];
        ol_node node = {file, input->sections[i].name, .size = ol_placed_size(input, i), .index = i,
                        .fate = placement->is_merged ? OL_FATE_MERGED : OL_FATE_LEFT_OUT};
        if (placement->start.is_known) {
            node.fate = OL_FATE_LIVE;
            node.output = ol_graph_output(graph, placement->output);
            node.size = placement->size;
        }
        file->nodes[i] = (uint32_t)graph->nodes.count;
        OL_PUSH(&graph->nodes, node);
    }
    name_nodes(graph, file, input->object);
}

/* A map may spell a directory in another way than the line does. */
static void pair_with_replay(ol_graph *graph, const ol_link_inputs *objects)
{
    OL_LOCAL ol_dict by_name = {0};
    for (uint32_t i = 0; i < graph->files.count; i++)
        *ol_dict_at(&by_name, basename(graph->files.items[i].name)) = i + 1;
    for (uint32_t i = 0; i < graph->files.count; i++)
        *ol_dict_at(&by_name, graph->files.items[i].name) = i + 1;
    OL_EACH (entry, objects) {
        const ol_link_input *object = *entry;
        if (object->code || ol_is_compiled_name(object->name) ||
            ol_file_kind(object->file) == OL_FILE_COFF_IMPORT)
            continue;
        uint32_t exact = ol_dict_find(&by_name, object->name);
        uint32_t number = exact ? exact : ol_dict_find(&by_name, basename(object->name));
        if (!number)
            OL_PUSH(&graph->files,
                    (ol_graph_file){object->name, .replayed = object,
                                    .is_own = ol_link_is_own(graph->outline->link, object->name)});
        else if (exact || !graph->files.items[number - 1].replayed)
            graph->files.items[number - 1].replayed = object;
    }
}

static void list_files(ol_graph *graph)
{
    const ol_outline *outline = graph->outline;
    const ol_link_map *map = ol_graph_linked(graph)->map;
    OL_EACH (input, &outline->layout->inputs) {
        uint32_t listed = ol_state_of(*input)->map_file;
        bool is_own = map == outline->map
                          ? outline->is_own[listed]
                          : ol_link_is_own(outline->link, map->files.items[listed].path);
        OL_PUSH(&graph->files, (ol_graph_file){(*input)->name, *input, .is_own = is_own});
    }
    if (outline->link)
        pair_with_replay(graph, &outline->link->replay->resolver->objects);
    graph->file_by_input = OL_NEW(graph->arena, uint32_t, ol_graph_linked(graph)->inputs.count);
    for (uint32_t i = 0; i < outline->layout->inputs.count; i++)
        graph->file_by_input[ol_state_of(outline->layout->inputs.items[i])->number] = i + 1;
}

/* Its sections are all that is wanted of it, and none of them has a place. */
static const ol_input *stand_in_for(ol_graph *graph, const ol_graph_file *file)
{
    return ol_layout_new_input(graph->outline->layout, file->name, file->replayed->object,
                               OL_NOTE_SECTION_DISCARDED);
}

void ol_graph_add_nodes(ol_graph *graph)
{
    const ol_linked *linked = ol_graph_linked(graph);
    OL_PUSH(&graph->nodes, (ol_node){0});
    list_files(graph);
    OL_EACH (file, &graph->files)
        add_sections(graph, file, file->input ? file->input : stand_in_for(graph, file));
    graph->node_by_name = OL_NEW(graph->arena, uint32_t, linked->symbols->names.count + 1);
    for (uint32_t name = 1; name <= linked->symbols->names.count; name++)
        if (ol_name_at(linked, name)->target.origin == OL_ORIGIN_COMMON)
            ol_graph_node_named(graph, name);
}

static int compare_places(const void *left, const void *right)
{
    return OL_COMPARE(((const struct ol_node_place *)left)->address,
                      ((const struct ol_node_place *)right)->address);
}

uint32_t ol_graph_node_at(ol_graph *graph, ol_place place)
{
    if (!graph->by_address.count) {
        OL_EACH (node, &graph->nodes)
            if (node->index && node->size && node->fate == OL_FATE_LIVE &&
                node->file->input->placements[node->index].start.is_known)
                OL_PUSH(
                    &graph->by_address,
                    (struct ol_node_place){node->file->input->placements[node->index].start.value,
                                           (uint32_t)(node - graph->nodes.items)});
        OL_SORT(&graph->by_address, compare_places);
    }
    uint64_t address = place.address.value;
    size_t after = OL_PARTITION(graph->by_address.items, graph->by_address.count, entry,
                                entry->address <= address);
    const struct ol_node_place *found = after ? &graph->by_address.items[after - 1] : NULL;
    return found && place.address.is_known &&
                   address - found->address < graph->nodes.items[found->node].size
               ? found->node
               : 0;
}

static const ol_graph_file *file_of(const ol_graph *graph, const ol_input *input)
{
    uint32_t number = input ? graph->file_by_input[ol_state_of(input)->number] : 0;
    return number ? &graph->files.items[number - 1] : NULL;
}

uint32_t ol_graph_home_of(const ol_graph *graph, const ol_target *target)
{
    const ol_graph_file *file = file_of(graph, target->input);
    return file && target->definition && target->definition->place == OL_SYMBOL_IN_SECTION
               ? file->nodes[target->definition->section]
               : 0;
}

uint32_t ol_graph_node_named(ol_graph *graph, uint32_t name)
{
    uint32_t *known = &graph->node_by_name[name];
    if (*known)
        return *known;
    const ol_target *target = &ol_name_at(ol_graph_linked(graph), name)->target;
    /* A script may make one name stand for another's function. */
    bool is_alias = target->origin == OL_ORIGIN_LINKER && target->definition &&
                    target->definition->kind == OL_KIND_FUNCTION;
    *known = target->origin == OL_ORIGIN_FOLDED || is_alias ? ol_graph_node_at(graph, target->place)
                                                            : ol_graph_home_of(graph, target);
    if (*known)
        return *known;
    ol_node node = {.name = target->name};
    if (target->origin == OL_ORIGIN_COMMON && target->place.address.is_known) {
        node.file = file_of(graph, target->input);
        node.section = "COMMON";
        node.size = target->definition->size;
        node.output = ol_graph_output(
            graph, target->place.output
                       ? target->place.output
                       : ol_output_at(graph->outline->layout, target->place.address.value));
    }
    *known = (uint32_t)graph->nodes.count;
    OL_PUSH(&graph->nodes, node);
    return *known;
}

uint32_t ol_graph_node_missing(ol_graph *graph, const char *name)
{
    uint32_t *known = ol_dict_at(&graph->missing, name);
    if (!*known) {
        *known = (uint32_t)graph->nodes.count;
        OL_PUSH(&graph->nodes, (ol_node){.name = name});
    }
    return *known;
}

/* The layout cannot tell which of several definitions had won before it was collected, and knows
 * nothing of a file that the map does not list. */
static uint32_t replayed_home_of(const ol_graph *graph, const char *name)
{
    const ol_link *link = graph->outline->link;
    const ol_global *global = link ? ol_resolver_find(link->replay->resolver, name) : NULL;
    OL_EACH (file, &graph->files) {
        const ol_symbol *symbol =
            global && file->replayed && file->replayed == global->input
                ? ol_object_symbol(ol_graph_object_of(file), OL_SYMBOLS_STATIC, global->symbol)
                : NULL;
        if (symbol && symbol->place == OL_SYMBOL_IN_SECTION && ol_same(symbol->name, name))
            return file->nodes[symbol->section];
    }
    return 0;
}

uint32_t ol_graph_find(const ol_graph *graph, const char *name)
{
    const ol_linked *linked = ol_graph_linked(graph);
    uint32_t number = ol_linked_name(linked, name);
    uint32_t home = replayed_home_of(graph, name);
    if (!home && number)
        home = ol_graph_home_of(graph, &ol_name_at(linked, number)->target);
    return home ? home : number ? graph->node_by_name[number] : ol_dict_find(&graph->missing, name);
}
