/* Why each section that is not in the output was left out. */
#include "graph/steps.h"

/* The copy that stayed may come later in the map, so this goes through the files twice. */
static void find_duplicates(ol_graph *graph)
{
    OL_LOCAL ol_dict stayed = {0};
    OL_LOCAL ol_groups groups = {0};
    for (int pass = 0; pass < 2; pass++) {
        OL_EACH (file, &graph->files) {
            ol_object_groups(ol_graph_object_of(file), &groups, &(ol_error){0});
            OL_EACH (group, &groups) {
                uint32_t *keeper = ol_dict_at(&stayed, group->signature);
                uint32_t own = (uint32_t)(file - graph->files.items) + 1;
                for (size_t i = 0; i < group->count; i++) {
                    ol_node *node = &graph->nodes.items[file->nodes[group->sections[i]]];
                    if (node->index && node->fate == OL_FATE_LIVE)
                        *keeper = own;
                    else if (node->fate == OL_FATE_LEFT_OUT && *keeper && *keeper != own)
                        node->fate = OL_FATE_DUPLICATE;
                }
            }
        }
    }
}

void ol_graph_find_fates(ol_graph *graph)
{
    const ol_linked *linked = ol_graph_linked(graph);
    OL_EACH (name, &linked->symbols->names) {
        if (name->target.origin != OL_ORIGIN_FOLDED)
            continue;
        ol_node *node = &graph->nodes.items[ol_graph_home_of(graph, &name->target)];
        if (node->fate == OL_FATE_LEFT_OUT &&
            (node->dominator = ol_graph_node_at(graph, name->target.place)))
            node->fate = OL_FATE_FOLDED;
    }
    find_duplicates(graph);
    OL_EACH (node, &graph->nodes) {
        if (node->fate != OL_FATE_LEFT_OUT || !node->index || !graph->outline->link)
            continue;
        if (ol_graph_has_rule(graph, node, OL_ITEM_DROP))
            node->fate = OL_FATE_DISCARDED;
        else if (graph->may_collect && !ol_starts_with(node->section, ".note"))
            node->fate = OL_FATE_COLLECTED;
    }
}
