/* The steps that make a graph, in order. */
#pragma once

#include "graph/graph.h"
#include "layout/linked/symbols/symbols.h"

static inline const ol_linked *ol_graph_linked(const ol_graph *graph)
{
    return ol_linked_of(graph->outline->layout);
}

/* nodes.c */
void ol_graph_add_nodes(ol_graph *graph);
/* For a name of the layout. It adds a node for one that is in no section. */
uint32_t ol_graph_node_named(ol_graph *graph, uint32_t name);
/* The same for a name that neither an input defines nor the output lists. */
uint32_t ol_graph_node_missing(ol_graph *graph, const char *name);
/* The section that defines a name, though it be dropped or folded; or 0. */
uint32_t ol_graph_home_of(const ol_graph *graph, const ol_target *target);
/* The live node at an address, or 0. */
uint32_t ol_graph_node_at(ol_graph *graph, ol_place place);
/* The outline's section for one of the layout's, or NULL. */
const ol_output_section *ol_graph_output(const ol_graph *graph, const ol_output_section *output);

/* roots.c: those that have a reason of their own. */
void ol_graph_mark_roots(ol_graph *graph);
/* Whether one of a script's KEEP or /DISCARD/ patterns takes a node. */
bool ol_graph_has_rule(const ol_graph *graph, const ol_node *node, enum ol_item_kind kind);
/* edges.c */
void ol_graph_add_edges(ol_graph *graph, bool with_dropped);
void ol_graph_index_edges(ol_graph *graph);
/* reach.c: sets `way_in`, and makes roots of what is live though nothing reaches it. */
void ol_graph_reach(ol_graph *graph);
/* dominators.c: sets `order`, and each node's `dominator` and `retained`. */
void ol_graph_find_dominators(ol_graph *graph);
/* fates.c */
void ol_graph_find_fates(ol_graph *graph);
