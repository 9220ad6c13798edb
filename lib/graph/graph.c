#include "graph/steps.h"

#include "layout/locate.h"

static bool has_failed(const ol_layout *layout)
{
    OL_EACH (problem, &layout->problems)
        if (!problem->is_warning)
            return true;
    return false;
}

/* Only a link that has just run is sure to have been made from the files that are there now. */
static bool check_inputs(const ol_outline *outline)
{
    ol_layout *layout = outline->layout;
    ol_problem problem;
    OL_EACH (input, &layout->inputs) {
        if (outline->link)
            ol_linked_bind_references(ol_linked_of(layout), *input);
        else if (!layout->kind->prepare(layout, *input, &problem))
            ol_layout_fail(layout, problem);
    }
    return !has_failed(layout);
}

static void add_lone_node(ol_graph *graph, ol_node node)
{
    graph->nodes.items[0].retained += node.retained = node.size;
    OL_PUSH(&graph->order, (uint32_t)graph->nodes.count);
    OL_PUSH(&graph->nodes, node);
    graph->first_edge[graph->nodes.count] = graph->first_edge_in[graph->nodes.count] =
        (uint32_t)graph->edges.count;
}

/* All that is known of a file that was not found is what the map says. */
static void add_unfound(ol_graph *graph)
{
    const ol_link_map *map = graph->outline->map;
    ol_graph_file *files = OL_NEW(graph->arena, ol_graph_file, map->files.count);
    for (size_t i = 0; i < map->sections.count; i++) {
        const ol_map_section *section = &map->sections.items[i];
        const ol_output_section *output = graph->outline->sections[i];
        for (size_t k = 0; output && output->flags & OL_SECTION_ALLOC && k < section->piece_count;
             k++) {
            const ol_map_piece *piece = &map->pieces.items[section->first_piece + k];
            if (!piece->size || piece->file == OL_MAP_NO_FILE ||
                !map->files.items[piece->file].is_unfound)
                continue;
            files[piece->file].name = map->files.items[piece->file].name;
            add_lone_node(graph,
                          (ol_node){&files[piece->file],
                                    ol_arena_copy(graph->arena, piece->name, piece->name_length),
                                    .output = output, .size = piece->size, .root = OL_ROOT_UNSEEN});
        }
    }
}

/* So that every byte of memory is in some node. */
static void add_remainders(ol_graph *graph)
{
    const ol_outline *outline = graph->outline;
    uint64_t *covered = OL_NEW(graph->arena, uint64_t, outline->output_count);
    OL_EACH (node, &graph->nodes)
        if (node->fate == OL_FATE_LIVE && node->output)
            covered[node->output - outline->outputs] += node->size;
    for (size_t i = 0; i < outline->output_count; i++) {
        const ol_output_section *output = &outline->outputs[i];
        /* That one only rounds a segment up to a page. */
        if (!(output->flags & OL_SECTION_ALLOC) || output->size <= covered[i] ||
            ol_same(output->name, ".relro_padding"))
            continue;
        add_lone_node(graph, (ol_node){.section = output->name,
                                       .output = output,
                                       .size = output->size - covered[i],
                                       .root = OL_ROOT_LINKER});
    }
}

static void release(void *record)
{
    ol_lines_close(((ol_graph *)record)->lines);
}

ol_graph *ol_graph_of(ol_outline *outline, bool with_dropped)
{
    if (!check_inputs(outline))
        return NULL;
    ol_arena *arena = &outline->arena;
    ol_graph *graph = OL_NEW_HOLDER(arena, ol_graph, release);
    *graph = (ol_graph){outline, !outline->link || ol_link_line_collects(&outline->link->run.line),
                        .arena = arena};
    OL_KEEP(arena, &graph->files, &graph->nodes, &graph->edges, &graph->order, &graph->symbols,
            &graph->by_address, &graph->missing);
    OL_EACH (file, &outline->map->files)
        graph->lacks_files |= file->is_unfound;
    ol_graph_add_nodes(graph);
    ol_graph_mark_roots(graph);
    ol_graph_add_edges(graph, with_dropped);
    if (has_failed(outline->layout))
        return NULL;
    ol_graph_index_edges(graph);
    ol_graph_reach(graph);
    ol_graph_find_dominators(graph);
    if (graph->lacks_files)
        add_unfound(graph);
    add_remainders(graph);
    if (with_dropped)
        ol_graph_find_fates(graph);
    return graph;
}

const char *ol_edge_name(const ol_graph *graph, const ol_edge *edge)
{
    const ol_node *to = &graph->nodes.items[edge->to];
    if (edge->kind != OL_EDGE_COMPANION) {
        const ol_input *input = graph->nodes.items[edge->from].file->input;
        uint32_t name = ol_state_of(input)->names[edge->symbol];
        if (name)
            return ol_name_at(ol_graph_linked(graph), name)->target.name;
        if (ol_symbol_names_place(input->object, &input->symbols[edge->symbol]))
            return input->symbols[edge->symbol].name;
    }
    return to->has_others ? NULL : to->name;
}

static bool find_load(ol_object *object, size_t section, uint64_t *offset)
{
    ol_bytes code;
    return object->arch->find_load && ol_object_contents(object, section, &code, &(ol_error){0}) &&
           object->arch->find_load(code, offset);
}

ol_use_site ol_edge_site(ol_graph *graph, const ol_edge *edge)
{
    const ol_node *from = &graph->nodes.items[edge->from];
    if (edge->kind == OL_EDGE_COMPANION)
        return (ol_use_site){.function = from->name};
    ol_object *object = from->file->input->object;
    if (graph->lines_of != from->file) {
        ol_lines_close(graph->lines);
        graph->lines = NULL;
        graph->lines = ol_lines_open(object);
        ol_index_symbols(&graph->symbols, object, OL_SYMBOLS_STATIC);
        graph->lines_of = from->file;
    }
    const ol_symbol *symbol = ol_symbol_at(&graph->symbols, from->index, edge->offset);
    uint64_t offset = edge->offset;
    bool has_line = !edge->is_literal || !(object->sections[from->index].flags & OL_SECTION_CODE) ||
                    find_load(object, from->index, &offset);
    ol_use_site site =
        has_line ? ol_source_at(graph->arena, graph->lines, object, from->index, offset, symbol)
                 : (ol_use_site){0};
    site.function = symbol ? symbol->name : NULL;
    return site;
}
