/* The dominator tree, by the method of Lengauer and Tarjan, in O(edges * log nodes).
 *
 * Nodes are numbered as a depth-first search meets them. A node's semidominator is the earliest
 * from which it can be reached through later ones only. In
 *
 *     0 -> 1 -> 2 -> 3        with the shortcuts 0 -> 2 and 1 -> 3
 *
 * that of 3 is 1. But 2 lies between them, and has an earlier one, so 3 has the dominator of 2. */
#include "graph/steps.h"

/* All these numbers are the search's. */
struct vertex {
    uint32_t parent, semi, dominator;
    /* The finished vertices make a forest, whose paths get shorter each time they are walked. */
    uint32_t ancestor, best; /* plus 1; the one with the earliest `semi` on the way there */
    uint32_t first_waiting, next_waiting; /* those whose semidominator this is */
    uint32_t edges_taken;
};

struct search {
    ol_graph *graph;
    struct vertex *vertices;
    uint32_t *numbers; /* by node; 0 until it is met */
    OL_VECTOR(uint32_t) path;
};

static uint32_t meet(struct search *search, uint32_t node, uint32_t parent)
{
    uint32_t number = search->numbers[node] = (uint32_t)search->graph->order.count;
    search->vertices[number] = (struct vertex){parent, number, .best = number};
    OL_PUSH(&search->graph->order, node);
    return number;
}

static void number_from(struct search *search, uint32_t root)
{
    const ol_graph *graph = search->graph;
    for (uint32_t at = meet(search, root, 0); at;) {
        uint32_t node = graph->order.items[at];
        uint32_t edge = graph->first_edge[node] + search->vertices[at].edges_taken++;
        uint32_t to = edge < graph->first_edge[node + 1] ? graph->edges.items[edge].to : 0;
        if (!to)
            at = search->vertices[at].parent;
        else if (!search->numbers[to] && graph->nodes.items[to].fate == OL_FATE_LIVE)
            at = meet(search, to, at);
    }
}

/* The vertex with the earliest semidominator on the way up from one, as far as is finished. */
static uint32_t best_above(struct search *search, uint32_t start)
{
    struct vertex *all = search->vertices;
    for (uint32_t at = start; all[at].ancestor && all[all[at].ancestor - 1].ancestor;
         at = all[at].ancestor - 1)
        OL_PUSH(&search->path, at);
    while (search->path.count) {
        struct vertex *vertex = &all[search->path.items[--search->path.count]];
        const struct vertex *above = &all[vertex->ancestor - 1];
        if (all[above->best].semi < all[vertex->best].semi)
            vertex->best = above->best;
        vertex->ancestor = above->ancestor;
    }
    return all[start].best;
}

static void finish(struct search *search, uint32_t number)
{
    const ol_graph *graph = search->graph;
    struct vertex *all = search->vertices, *vertex = &all[number];
    uint32_t node = graph->order.items[number], semi = graph->nodes.items[node].root ? 0 : number;
    for (size_t i = 0; semi && i < ol_edges_to(graph, node); i++) {
        uint32_t from = search->numbers[ol_edge_to(graph, node, i)->from];
        uint32_t candidate = from ? all[best_above(search, from)].semi : semi;
        semi = OL_MIN(semi, candidate);
    }
    vertex->semi = semi;
    vertex->next_waiting = all[semi].first_waiting;
    all[semi].first_waiting = number;
    vertex->ancestor = vertex->parent + 1;
    for (uint32_t at = all[vertex->parent].first_waiting; at; at = all[at].next_waiting) {
        uint32_t best = best_above(search, at);
        all[at].dominator = all[best].semi < all[at].semi ? best : vertex->parent;
    }
    all[vertex->parent].first_waiting = 0;
}

static void add_up(ol_graph *graph)
{
    for (size_t number = graph->order.count; --number > 0;) {
        ol_node *node = &graph->nodes.items[graph->order.items[number]];
        ol_node *above = &graph->nodes.items[node->dominator];
        node->retained += node->size;
        above->retained += node->retained;
        above->count_below += 1 + node->count_below;
    }
}

/* `taken` is, by node, how many of the ranks after its own it has given out. */
static void rank(ol_graph *graph, uint32_t *taken)
{
    for (size_t number = 1; number < graph->order.count; number++) {
        ol_node *node = &graph->nodes.items[graph->order.items[number]];
        node->rank = graph->nodes.items[node->dominator].rank + 1 + taken[node->dominator];
        taken[node->dominator] += 1 + node->count_below;
    }
}

void ol_graph_find_dominators(ol_graph *graph)
{
    ol_arena scratch = {0};
    struct search search = {graph, OL_NEW(&scratch, struct vertex, graph->nodes.count),
                            .numbers = OL_NEW(&scratch, uint32_t, graph->nodes.count)};
    OL_KEEP(&scratch, &search.path);
    meet(&search, 0, 0);
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        if (graph->nodes.items[i].root && !search.numbers[i])
            number_from(&search, i);
    for (uint32_t number = (uint32_t)graph->order.count; --number > 0;)
        finish(&search, number);
    for (size_t number = 1; number < graph->order.count; number++) {
        struct vertex *vertex = &search.vertices[number];
        if (vertex->dominator != vertex->semi)
            vertex->dominator = search.vertices[vertex->dominator].dominator;
        graph->nodes.items[graph->order.items[number]].dominator =
            graph->order.items[vertex->dominator];
    }
    add_up(graph);
    rank(graph, OL_NEW(&scratch, uint32_t, graph->nodes.count));
    ol_arena_free(&scratch);
}
