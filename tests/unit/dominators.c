#include "unit.h"

#include "graph/steps.h"

enum { MOST_NODES = 14, ROUNDS = 2000 };

/* A bit for each node that the roots reach, if the way through `without` is shut. */
static uint32_t reached(const ol_graph *graph, uint32_t without)
{
    uint32_t set = 0;
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        set |= (uint32_t)(graph->nodes.items[i].root && i != without) << i;
    for (size_t round = 0; round < graph->nodes.count; round++)
        OL_EACH (edge, &graph->edges)
            set |= (uint32_t)(set >> edge->from & 1 && edge->to != without) << edge->to;
    return set;
}

static void make_random(ol_graph *graph)
{
    uint32_t count = 1 + next_random() % MOST_NODES;
    OL_PUSH(&graph->nodes, (ol_node){0});
    for (uint32_t i = 1; i <= count; i++)
        OL_PUSH(&graph->nodes, (ol_node){.section = "",
                                         .size = UINT64_C(1) << i,
                                         .root = next_random() % 8 ? OL_ROOT_NONE : OL_ROOT_KEEP});
    for (size_t left = next_random() % (3 * (size_t)count); left; left--) {
        uint32_t from = 1 + next_random() % count, to = 1 + next_random() % count;
        OL_PUSH(&graph->edges, (ol_edge){from, .to = to});
    }
}

/* Each size is a bit of its own, so a sum says which nodes are in it. */
START_TEST(a_node_retains_what_only_it_reaches)
{
    for (int round = 0; round < ROUNDS; round++) {
        ol_arena arena = {0};
        ol_graph graph = {&(ol_outline){0}, .arena = &arena};
        OL_KEEP(&arena, &graph.nodes, &graph.edges, &graph.order);
        make_random(&graph);
        ol_graph_index_edges(&graph);
        ol_graph_reach(&graph);
        ol_graph_find_dominators(&graph);
        uint32_t all = reached(&graph, 0);
        ck_assert_uint_eq(all, ol_mask((unsigned)graph.nodes.count) - 1);
        for (uint32_t i = 1; i < graph.nodes.count; i++) {
            ol_node *node = &graph.nodes.items[i];
            uint32_t lost = all & ~reached(&graph, i);
            ck_assert_uint_eq(node->retained, lost);
            for (uint32_t k = 1; k < graph.nodes.count; k++)
                ck_assert_int_eq(ol_graph_dominates(&graph, i, k), lost >> k & 1);
            /* No root was made that the others could do without. */
            if (node->root == OL_ROOT_UNASKED) {
                node->root = OL_ROOT_NONE;
                ck_assert_uint_ne(reached(&graph, 0), all);
                node->root = OL_ROOT_UNASKED;
            }
        }
        ol_arena_free(&arena);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_node_retains_what_only_it_reaches);
}
