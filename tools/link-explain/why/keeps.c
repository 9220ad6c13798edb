/* What the graph knows: the shortest way from a root to a section, told backwards. */
#include "link-explain/why/why.h"

static const ol_node *node_at(const struct question *question, uint32_t number)
{
    return &question->graph->nodes.items[number];
}

static const ol_input_file *input_of(const struct question *question, const ol_node *node)
{
    const ol_link_input *replayed = node->file ? node->file->replayed : NULL;
    return replayed ? ol_link_file(question->view->link, replayed->number) : NULL;
}

static struct facts facts_of(const ol_node *node, const char *symbol)
{
    return (struct facts){node->file ? node->file->name : NULL, symbol, .section = node->section};
}

/* Returns the name of what the edge starts in. */
static const char *tell_edge(struct question *question, enum step step, const ol_edge *edge,
                             const char *symbol)
{
    const ol_node *from = node_at(question, edge->from);
    struct facts facts = {from->file ? from->file->name : NULL, symbol,
                          node_at(question, edge->to)->section, ol_edge_site(question->graph, edge),
                          from->section};
    tell_facts(question->view, step, facts);
    return facts.user.function;
}

/* Of the references to that very symbol, the one that is nearest to a root; or else the way by
 * which its section is reached. */
static const ol_edge *edge_to(const struct question *question, uint32_t number, const char *symbol)
{
    const ol_graph *graph = question->graph;
    const ol_node *node = node_at(question, number);
    const ol_edge *best = NULL;
    for (size_t i = 0; symbol && i < ol_edges_to(graph, number); i++) {
        const ol_edge *edge = ol_edge_to(graph, number, i);
        const ol_node *from = node_at(question, edge->from);
        const char *name = from->fate == OL_FATE_LIVE ? ol_edge_name(graph, edge) : NULL;
        if (name && ol_same(name, symbol) && !ol_graph_dominates(graph, number, edge->from) &&
            (!best || from->depth < node_at(question, best->from)->depth))
            best = edge;
    }
    return best ? best : node->way_in ? &graph->edges.items[node->way_in - 1] : NULL;
}

static void tell_root(struct question *question, const ol_node *node, const char *symbol)
{
    static const enum step steps[] = {
        [OL_ROOT_ENTRY] = IS_ENTRY,          [OL_ROOT_KEEP] = KEPT_BY_SCRIPT,
        [OL_ROOT_VECTORS] = KEPT_AS_VECTORS, [OL_ROOT_REQUIRED] = NEEDED_BY_OPTION,
        [OL_ROOT_EXPORTED] = EXPORTED,       [OL_ROOT_STARTUP] = KEPT_FOR_STARTUP,
        [OL_ROOT_ALWAYS] = KEPT_ALWAYS,      [OL_ROOT_MARKED] = KEPT_AS_MARKED,
        [OL_ROOT_UNASKED] = KEPT_UNASKED,    [OL_ROOT_UNSEEN] = KEPT_UNSEEN,
    };
    if (node->root_name && symbol && !ol_same(symbol, node->root_name))
        tell_facts(question->view, SAME_SECTION, facts_of(node, symbol));
    tell_facts(question->view, steps[node->root],
               facts_of(node, node->root_name ? node->root_name : symbol));
    /* Then it is there because its file is. */
    if (!node->root_name && input_of(question, node) && input_of(question, node)->holder)
        tell_pulls(question->view, input_of(question, node));
}

/* Where nothing is collected, being on the line is reason enough. */
static bool ends_on_line(struct question *question, const ol_node *node)
{
    const ol_input_file *input = input_of(question, node);
    bool ends = input && !input->holder && !question->graph->may_collect;
    if (ends)
        tell_pulls(question->view, input);
    return ends;
}

static void tell_live(struct question *question, uint32_t number, const char *symbol)
{
    static const enum step steps[] = {[OL_EDGE_CALL] = CALLED,
                                      [OL_EDGE_REFERENCE] = USED,
                                      [OL_EDGE_UNWIND] = UNWOUND,
                                      [OL_EDGE_COMPANION] = ACCOMPANIED};
    struct link_view *view = question->view;
    /* Only the first step may leave the shortest way, or it could go round for ever. */
    for (bool is_first = true;; is_first = false) {
        const ol_node *node = node_at(question, number);
        if (!is_first && ends_on_line(question, node))
            return;
        const ol_edge *edge = edge_to(question, number, is_first ? symbol : NULL);
        if (node->root &&
            (!edge || (question->graph->may_collect && node->root < OL_ROOT_UNASKED))) {
            if (!ends_on_line(question, node))
                tell_root(question, node, symbol);
            return;
        }
        const char *reached = ol_edge_name(question->graph, edge);
        const ol_input_file *input = input_of(question, node);
        if (symbol && node->has_others && !(reached && ol_same(reached, symbol)))
            tell_facts(view, SAME_SECTION, facts_of(node, symbol));
        if (input && input->pulled_for && reached && ol_same(input->pulled_for->name, reached) &&
            (is_first || !question->graph->may_collect))
            tell(view, PULLED_FOR, input->name, reached);
        symbol = tell_edge(question, steps[edge->kind], edge, reached);
        number = edge->from;
    }
}

static void tell_dropped_uses(struct question *question, uint32_t number)
{
    enum { LISTED = 5 };
    const ol_graph *graph = question->graph;
    size_t count = 0;
    for (size_t i = 0; i < ol_edges_to(graph, number); i++) {
        const ol_edge *edge = ol_edge_to(graph, number, i);
        enum ol_fate fate = node_at(question, edge->from)->fate;
        if (edge->kind == OL_EDGE_COMPANION || fate == OL_FATE_DUPLICATE)
            continue;
        if (count++ < LISTED || question->view->show_all || question->view->as_records)
            tell_edge(question, fate == OL_FATE_LIVE ? USED : USED_BY_DROPPED, edge,
                      ol_edge_name(graph, edge));
    }
    if (count > LISTED && !question->view->show_all && !question->view->as_records)
        out_printf(question->view->out, PLURAL("(%zu more)\n", "(%zu more)\n", count - LISTED),
                   count - LISTED);
}

void tell_node(struct question *question, uint32_t number, const char *symbol)
{
    static const enum step steps[] = {
        [OL_FATE_MERGED] = UNNEEDED,     [OL_FATE_COLLECTED] = COLLECTED,
        [OL_FATE_DISCARDED] = DISCARDED, [OL_FATE_DUPLICATE] = DUPLICATE_GROUP,
        [OL_FATE_FOLDED] = FOLDED,       [OL_FATE_LEFT_OUT] = LEFT_OUT,
    };
    const ol_node *node = node_at(question, number);
    if (node->fate == OL_FATE_LIVE) {
        tell_live(question, number, symbol);
        return;
    }
    const ol_node *twin = node_at(question, node->dominator);
    struct facts facts = facts_of(node, symbol);
    facts.user.function = twin->name;
    facts.user_section = twin->section;
    if (node->section)
        tell_facts(question->view, steps[node->fate], facts);
    if (node->fate == OL_FATE_FOLDED)
        tell_live(question, node->dominator, symbol);
    else
        tell_dropped_uses(question, number);
}

void tell_file(struct question *question, const ol_graph_file *file)
{
    const ol_node *best = NULL;
    for (size_t i = 1; file->input && i < file->input->section_count; i++) {
        const ol_node *node = node_at(question, file->nodes[i]);
        if (node->size && node->fate == OL_FATE_LIVE && node->root != OL_ROOT_ALWAYS &&
            (!best || node->retained > best->retained))
            best = node;
    }
    if (best) {
        tell_live(question, (uint32_t)(best - question->graph->nodes.items),
                  best->has_others ? NULL : best->name);
        return;
    }
    if (file->replayed)
        tell_pulls(question->view, ol_link_file(question->view->link, file->replayed->number));
    tell(question->view, ALL_LEFT_OUT, file->name, NULL);
}
