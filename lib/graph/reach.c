/* The shortest way from a root to each live node.
 *
 * A link may hold more than the roots reach: it was made without --gc-sections, or a script that is
 * not known has a KEEP. Then the fewest nodes that reach all the rest become roots too. */
#include "graph/steps.h"

typedef OL_VECTOR(uint32_t) node_list;

static bool is_unreached(const ol_node *node)
{
    return node->fate <= OL_FATE_MERGED && !node->depth;
}

/* Breadth first, from the nodes in `queue`, which it leaves empty. */
static void spread(ol_graph *graph, node_list *queue)
{
    OL_EACH (root, queue)
        graph->nodes.items[*root].depth = 1;
    for (size_t next = 0; next < queue->count; next++) {
        uint32_t from = queue->items[next];
        graph->nodes.items[from].fate = OL_FATE_LIVE;
        for (uint32_t i = graph->first_edge[from]; i < graph->first_edge[from + 1]; i++) {
            ol_node *to = &graph->nodes.items[graph->edges.items[i].to];
            if (!is_unreached(to))
                continue;
            to->depth = graph->nodes.items[from].depth + 1;
            to->way_in = i + 1;
            OL_PUSH(queue, graph->edges.items[i].to);
        }
    }
    queue->count = 0;
}

/* Lists the unreached nodes as a depth-first search leaves them. Nothing unreached refers to the
 * last one, but for a cycle that it is part of. */
static void list_unreached(const ol_graph *graph, node_list *finished)
{
    uint32_t *next_edge = OL_NEW(graph->arena, uint32_t, graph->nodes.count); /* plus 1 */
    OL_LOCAL node_list stack = {0};
    for (uint32_t start = 1; start < graph->nodes.count; start++) {
        const ol_node *node = &graph->nodes.items[start];
        if (node->fate == OL_FATE_LIVE && node->section && !node->depth && !next_edge[start])
            OL_PUSH(&stack, start);
        while (stack.count) {
            uint32_t top = stack.items[stack.count - 1];
            uint32_t edge = graph->first_edge[top] + next_edge[top]++;
            uint32_t to = edge < graph->first_edge[top + 1] ? graph->edges.items[edge].to : 0;
            if (!to)
                OL_PUSH(finished, stack.items[--stack.count]);
            else if (is_unreached(&graph->nodes.items[to]) && !next_edge[to])
                OL_PUSH(&stack, to);
        }
    }
}

/* No map says that a script keeps the vector table, and start-up code often refers to it. */
static void mark_vectors(ol_graph *graph, uint32_t entry)
{
    for (size_t i = 0; i < ol_edges_to(graph, entry); i++) {
        const ol_edge *edge = ol_edge_to(graph, entry, i);
        ol_node *from = &graph->nodes.items[edge->from];
        if (edge->kind == OL_EDGE_REFERENCE && from->fate == OL_FATE_LIVE && !from->root &&
            !(from->file->input->sections[from->index].flags &
              (OL_SECTION_CODE | OL_SECTION_WRITE)))
            from->root = OL_ROOT_VECTORS;
    }
}

void ol_graph_reach(ol_graph *graph)
{
    OL_LOCAL node_list queue = {0}, finished = {0};
    /* Only a reference tells where merged pieces went. */
    OL_EACH (node, &graph->nodes)
        if (node->fate == OL_FATE_MERGED && !node->output)
            node->root = OL_ROOT_NONE;
    for (uint32_t i = 1; !graph->outline->link && i < graph->nodes.count; i++)
        if (graph->nodes.items[i].root == OL_ROOT_ENTRY && !ol_graph_linked(graph)->pe)
            mark_vectors(graph, i);
    for (enum ol_root root = OL_ROOT_ENTRY; root < OL_ROOT_UNASKED; root++)
        for (uint32_t i = 1; i < graph->nodes.count; i++)
            if (graph->nodes.items[i].root == root)
                OL_PUSH(&queue, i);
    spread(graph, &queue);
    list_unreached(graph, &finished);
    while (finished.count) {
        uint32_t last = finished.items[--finished.count];
        if (graph->nodes.items[last].depth)
            continue;
        graph->nodes.items[last].root = graph->lacks_files ? OL_ROOT_UNSEEN : OL_ROOT_UNASKED;
        OL_PUSH(&queue, last);
        spread(graph, &queue);
    }
    /* Just a name is in the link only as long as something refers to it. */
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        if (!graph->nodes.items[i].section && !graph->nodes.items[i].depth)
            graph->nodes.items[i].fate = OL_FATE_LEFT_OUT;
}
