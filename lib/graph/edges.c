/* An edge for each relocation, and for the few other things that make a linker keep a section.
 *
 * An unwind record does not keep its function. It is the other way round: a live function keeps
 * what its record needs, which is its exception table and its personality routine. */
#include "graph/steps.h"

#include "layout/linked/treatment.h"
#include "layout/linked/unwind/index.h"
#include "read/coff/coff.h"
#include "read/elf/object.h"
#include "toolchain/symbols.h"

enum { LONGEST_CIE = 64 }; /* as far as its personality routine */

struct walk {
    ol_graph *graph;
    const ol_graph_file *file;
    const ol_input *input;
    uint32_t section;
    ol_bytes contents;
    ol_relocations list;
    ol_groups groups;
    OL_VECTOR(uint32_t) used_by; /* by symbol: the node that referred to it last */
};

static void add_companion(ol_graph *graph, uint32_t from, uint32_t to)
{
    if (from && to && from != to)
        OL_PUSH(&graph->edges, (ol_edge){from, to, .kind = OL_EDGE_COMPANION});
}

/* The slow way, for what has no address of its own. */
static ol_target resolve(const struct walk *walk, const ol_relocation *relocation)
{
    const ol_layout *layout = walk->graph->outline->layout;
    ol_site site = {walk->input,
                    walk->section,
                    relocation,
                    &walk->input->symbols[relocation->symbol],
                    ol_addend_of(walk->input->object, relocation, walk->contents),
                    .place = ol_place_of(walk->input, walk->section, relocation->offset)};
    layout->kind->resolve(layout, &site);
    return site.target;
}

/* Without the output's bytes, it can only be where there is room for merged pieces. */
static const ol_output_section *output_of_merged(const struct walk *walk,
                                                 const ol_relocation *relocation)
{
    const ol_layout *layout = walk->graph->outline->layout;
    ol_fact address = resolve(walk, relocation).place.address;
    const ol_output_section *output = address.is_known ? ol_output_at(layout, address.value) : NULL;
    const ol_region *widest = NULL;
    for (const ol_region *gap = layout->gaps.items;
         !output && gap && gap < layout->gaps.items + layout->gaps.count; gap++)
        if (gap->output->flags & OL_SECTION_ALLOC && (!widest || gap->size > widest->size))
            widest = gap;
    return ol_graph_output(walk->graph, widest ? widest->output : output);
}

static uint32_t node_of(struct walk *walk, uint32_t index)
{
    if (index >= walk->input->symbol_count || walk->input->symbols[index].kind == OL_KIND_PADDING)
        return 0;
    const ol_symbol *symbol = &walk->input->symbols[index];
    uint32_t name = ol_state_of(walk->input)->names[index];
    return name                                    ? ol_graph_node_named(walk->graph, name)
           : symbol->place == OL_SYMBOL_IN_SECTION ? walk->file->nodes[symbol->section]
           : symbol->place == OL_SYMBOL_UNDEFINED ? ol_graph_node_missing(walk->graph, symbol->name)
                                                  : 0;
}

static void follow(struct walk *walk, const ol_relocation *relocation, ol_edge edge)
{
    ol_graph *graph = walk->graph;
    edge.symbol = relocation->symbol;
    if (edge.symbol >= walk->used_by.count || walk->used_by.items[edge.symbol] == edge.from)
        return;
    walk->used_by.items[edge.symbol] = edge.from;
    if (!(edge.to = node_of(walk, edge.symbol)) || edge.to == edge.from)
        return;
    ol_node *to = &graph->nodes.items[edge.to];
    bool is_live =
        graph->nodes.items[edge.from].fate == OL_FATE_LIVE && edge.kind != OL_EDGE_UNWIND;
    if (is_live && to->fate == OL_FATE_MERGED && !to->output)
        to->output = output_of_merged(walk, relocation);
    if (is_live && to->fate == OL_FATE_LEFT_OUT &&
        (to->dominator = ol_graph_node_at(graph, resolve(walk, relocation).place)))
        to->fate = OL_FATE_FOLDED;
    if (to->fate == OL_FATE_FOLDED)
        edge.to = to->dominator;
    const ol_reloc_type *type = ol_arch_type(walk->input->object->arch, relocation->type);
    if (edge.kind == OL_EDGE_REFERENCE && type && type->flags & (OL_TYPE_BRANCH | OL_TYPE_THUNK))
        edge.kind = OL_EDGE_CALL;
    edge.is_literal = type && ol_arch_field_is_literal(walk->input->object->arch, type->field);
    OL_PUSH(&graph->edges, edge);
}

static void follow_range(struct walk *walk, uint64_t start, uint64_t end, ol_edge edge)
{
    const ol_relocations *list = &walk->list;
    for (size_t i = ol_relocations_from(list, start);
         i < list->count && list->items[i].offset < end; i++) {
        if (edge.kind != OL_EDGE_UNWIND)
            edge.offset = list->items[i].offset;
        follow(walk, &list->items[i], edge);
    }
}

/* The function that the field at `offset` of an unwind table names, as the start of an edge. */
static ol_edge function_at(const struct walk *walk, uint64_t offset)
{
    OL_EACH_RELOCATION_AT (relocation, &walk->list, offset) {
        const ol_symbol *symbol =
            ol_object_symbol(walk->input->object, OL_SYMBOLS_STATIC, relocation->symbol);
        if (symbol && symbol->place == OL_SYMBOL_IN_SECTION &&
            walk->input->sections[symbol->section].flags & OL_SECTION_CODE)
            return (ol_edge){walk->file->nodes[symbol->section], .kind = OL_EDGE_UNWIND,
                             .offset = symbol->value + (uint64_t)ol_addend_of(walk->input->object,
                                                                              relocation,
                                                                              walk->contents)};
    }
    return (ol_edge){0};
}

static bool is_live(const ol_graph *graph, uint32_t node)
{
    return node && graph->nodes.items[node].fate == OL_FATE_LIVE;
}

static void follow_frames(struct walk *walk)
{
    const ol_layout *layout = walk->graph->outline->layout;
    struct frame frame, cie = {0};
    for (uint64_t at = 0; ol_read_frame(layout, walk->contents, at, &frame); at += frame.size) {
        ol_edge edge = frame.is_cie ? (ol_edge){0} : function_at(walk, at + FRAME_HEADER_SIZE);
        if (!is_live(walk->graph, edge.from))
            continue;
        follow_range(walk, at + FRAME_HEADER_SIZE + WORD_SIZE, at + frame.size, edge);
        if ((cie.is_cie && cie.cie == frame.cie) ||
            ol_read_frame(layout, walk->contents, frame.cie, &cie))
            follow_range(walk, frame.cie, frame.cie + OL_MIN(cie.size, LONGEST_CIE), edge);
    }
}

/* Each entry of .ARM.exidx and .pdata starts with its function. */
static void follow_index(struct walk *walk, size_t entry_size)
{
    for (uint64_t at = 0; ol_fits(walk->contents, at, entry_size); at += entry_size) {
        ol_edge edge = function_at(walk, at);
        if (is_live(walk->graph, edge.from))
            follow_range(walk, at, at + entry_size, edge);
    }
}

/* The section that another stays with, or 0. An import's slot is of no use without its name. */
static size_t leader_of(const ol_input *input, size_t section)
{
    const ol_elf *elf = ol_object_elf(input->object);
    if (elf)
        return elf->sections[section].sh_flags & SHF_LINK_ORDER ? elf->sections[section].sh_link
                                                                : 0;
    return ol_starts_with(input->sections[section].name, ".idata$")
               ? ol_object_find_section(input->object, ".idata$5")
               : ol_object_coff(input->object)->sections[section].associate;
}

static void follow_section(struct walk *walk, bool with_dropped)
{
    const ol_input *input = walk->input;
    const uint32_t wanted = OL_SECTION_ALLOC | OL_SECTION_RELOCATED;
    uint32_t node = walk->file->nodes[walk->section];
    size_t leader = leader_of(input, walk->section);
    if (leader < input->section_count)
        add_companion(walk->graph, walk->file->nodes[leader], node);
    if ((input->sections[walk->section].flags & wanted) != wanted ||
        (node && !with_dropped && !is_live(walk->graph, node)))
        return;
    ol_problem problem = {.file = input->name};
    if (!ol_layout_read(NULL, input, walk->section, &walk->contents, &walk->list, &problem.error))
        ol_layout_fail(walk->graph->outline->layout, problem);
    else if (node)
        follow_range(walk, 0, UINT64_MAX, (ol_edge){node, .kind = OL_EDGE_REFERENCE});
    else if (ol_holds_frames(input, walk->section))
        follow_frames(walk);
    else if (ol_treatment_of(input, walk->section) == OL_TREAT_EXIDX)
        follow_index(walk, EXIDX_ENTRY_SIZE);
    else if (ol_treatment_of(input, walk->section) == OL_TREAT_PDATA)
        follow_index(walk, input->object->arch->function_entry_size);
}

/* The members of a COMDAT group make a ring. */
static void join_groups(struct walk *walk)
{
    ol_object_groups(walk->input->object, &walk->groups, &(ol_error){0});
    OL_EACH (group, &walk->groups) {
        uint32_t first = 0, last = 0;
        for (size_t i = 0; i < group->count; i++) {
            uint32_t node = walk->file->nodes[group->sections[i]];
            if (!is_live(walk->graph, node))
                continue;
            add_companion(walk->graph, last, node);
            first = first ? first : node;
            last = node;
        }
        add_companion(walk->graph, last, first);
    }
}

/* __start_NAME keeps every section of that name. */
static void join_marked(ol_graph *graph)
{
    ol_dict marks[2] = {0};
    OL_EACH (node, &graph->nodes) {
        if (node->section || !node->name ||
            !(ol_starts_with(node->name, "__start_") || ol_starts_with(node->name, "__stop_")))
            continue;
        ol_linker_symbol mark = ol_linker_symbol_named(node->name);
        *ol_dict_at(&marks[mark.mark == OL_MARK_END], mark.section) =
            (uint32_t)(node - graph->nodes.items);
    }
    for (size_t k = 0; k < OL_COUNT(marks); k++) {
        for (uint32_t i = 1; marks[k].count && i < graph->nodes.count; i++)
            if (graph->nodes.items[i].index && is_live(graph, i))
                add_companion(graph, ol_dict_find(&marks[k], graph->nodes.items[i].section), i);
        ol_dict_free(&marks[k]);
    }
}

/* Counts the edges of each node, and turns the counts into where those end. */
static uint32_t *ends_by(const ol_graph *graph, bool by_target)
{
    const ol_outline *outline = graph->outline;
    size_t lone_nodes =
        outline->output_count + (graph->lacks_files ? outline->map->pieces.count : 0);
    uint32_t *ends = OL_NEW(graph->arena, uint32_t, graph->nodes.count + lone_nodes + 1);
    OL_EACH (edge, &graph->edges)
        ends[by_target ? edge->to : edge->from]++;
    for (size_t i = 1; i <= graph->nodes.count; i++)
        ends[i] += ends[i - 1];
    return ends;
}

void ol_graph_index_edges(ol_graph *graph)
{
    size_t count = graph->edges.count;
    ol_edge *sorted = OL_ALLOCATE(ol_edge, count + 1);
    graph->first_edge = ends_by(graph, false);
    for (size_t i = count; i--;)
        sorted[--graph->first_edge[graph->edges.items[i].from]] = graph->edges.items[i];
    free(graph->edges.items);
    graph->edges.items = sorted;
    graph->edges.capacity = count;
    graph->first_edge_in = ends_by(graph, true);
    graph->edges_in = OL_NEW(graph->arena, uint32_t, count);
    for (size_t i = count; i--;)
        graph->edges_in[--graph->first_edge_in[sorted[i].to]] = (uint32_t)i;
}

void ol_graph_add_edges(ol_graph *graph, bool with_dropped)
{
    struct walk *walk = OL_NEW(graph->arena, struct walk, 1);
    OL_KEEP(graph->arena, &walk->list, &walk->groups, &walk->used_by);
    walk->graph = graph;
    OL_EACH (file, &graph->files) {
        if (!file->input)
            continue;
        walk->file = file;
        walk->input = file->input;
        walk->used_by.count = 0;
        while (walk->used_by.count < file->input->symbol_count)
            OL_PUSH(&walk->used_by, 0);
        for (walk->section = 1; walk->section < file->input->section_count; walk->section++)
            follow_section(walk, with_dropped);
        join_groups(walk);
    }
    join_marked(graph);
}
