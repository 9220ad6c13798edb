/* What keeps each section in a link. Sections are the nodes and relocations the edges, as they are
 * for --gc-sections:
 *
 *     reset -> main -> sin  -> __aeabi_dmul
 *                   -> cbrt -> __aeabi_dmul
 *
 * A node dominates another if every way from a root to that goes through it. So it retains all
 * that it dominates: without the call, sin would go, but __aeabi_dmul only with main. */
#pragma once

#include "layout/outline.h"
#include "read/dwarf/lines.h"

/* Why the linker keeps a node that nothing refers to. Of several reasons, the first counts. */
enum ol_root {
    OL_ROOT_NONE,
    OL_ROOT_ENTRY,
    OL_ROOT_KEEP,     /* a script says so */
    OL_ROOT_VECTORS,  /* data that points to the entry point is for the processor to read */
    OL_ROOT_REQUIRED, /* by an option or a script */
    OL_ROOT_EXPORTED,
    OL_ROOT_STARTUP, /* constructors and the like */
    OL_ROOT_ALWAYS,  /* a note, or one that is flagged to be retained */
    OL_ROOT_MARKED,  /* something names its __start_ or __stop_ symbol */
    OL_ROOT_UNASKED, /* it is there all the same */
    OL_ROOT_UNSEEN,  /* the same, where some files were not found; and the sections of those */
    OL_ROOT_LINKER,  /* what no input's section covers: tables, stubs, padding, a reserved stack */
};

enum ol_fate {
    OL_FATE_LIVE,
    OL_FATE_MERGED, /* nothing live refers to it, and no map says whether its pieces stayed */
    OL_FATE_COLLECTED,
    OL_FATE_DISCARDED, /* by a script */
    OL_FATE_DUPLICATE, /* another file's copy of its COMDAT group stayed */
    OL_FATE_FOLDED,    /* into the identical node that is its `dominator` */
    OL_FATE_LEFT_OUT,  /* for a reason that only the link line would tell */
};

typedef struct ol_graph_file {
    const char *name;
    const ol_input *input; /* NULL for one that the map does not list, since none of it stayed */
    const ol_link_input *replayed; /* NULL without the link line, and for what LTO compiled */
    bool is_own;
    uint32_t *nodes; /* by section; 0 for one that is no node */
} ol_graph_file;

/* A section that takes memory, a common symbol, or a name that no object defines. */
typedef struct ol_node {
    const ol_graph_file *file;
    const char *section;     /* NULL for just a name */
    const char *name;        /* of its chief function or variable, or NULL */
    const char *root_name;   /* the entry, the export or the required name that makes it a root */
    const ol_symbol *symbol; /* that one, if it is in a section */
    const ol_output_section *output; /* of the outline */
    uint64_t size, retained;
    uint32_t index;             /* of the section in its file, or 0 */
    uint32_t dominator;         /* the nearest; 0 for none */
    uint32_t way_in;            /* the last edge of a shortest way from a root, plus 1 */
    uint32_t depth;             /* of that way */
    uint32_t rank, count_below; /* see ol_graph_dominates */
    uint8_t root;               /* enum ol_root */
    uint8_t fate;               /* enum ol_fate */
    bool has_others;            /* functions or variables besides the chief one */
} ol_node;

enum ol_edge_kind {
    OL_EDGE_CALL,
    OL_EDGE_REFERENCE,
    OL_EDGE_UNWIND,    /* from a function to what its unwind record needs */
    OL_EDGE_COMPANION, /* they stay or go together; there is no relocation */
};

typedef struct ol_edge {
    uint32_t from, to;
    uint32_t symbol; /* the relocation's, in the file of `from` */
    uint8_t kind;    /* enum ol_edge_kind */
    bool is_literal; /* as ol_arch_field_is_literal says */
    uint64_t offset;
} ol_edge;

typedef struct ol_graph {
    const ol_outline *outline;
    bool may_collect; /* false only where the link line is known, and lacks --gc-sections */
    bool lacks_files; /* see ol_map_file.is_unfound */
    OL_VECTOR(ol_graph_file) files;
    OL_VECTOR(ol_node) nodes;           /* node 0 stands before all roots */
    OL_VECTOR(ol_edge) edges;           /* by `from` */
    uint32_t *first_edge;               /* by node, and one more */
    uint32_t *edges_in, *first_edge_in; /* the edges' numbers by `to`, likewise */
    OL_VECTOR(uint32_t) order;          /* the live nodes, each after its dominator */

    /* The rest is for the files of this directory. */
    uint32_t *node_by_name, *file_by_input;
    ol_dict missing;
    OL_VECTOR(struct ol_node_place {
        uint64_t address;
        uint32_t node;
    })
    by_address;
    ol_lines *lines;
    ol_symbol_index symbols;
    const ol_graph_file *lines_of;
    ol_arena *arena;
} ol_graph;

/* It lasts as long as the outline. NULL where the outline's layout has a problem, as it may have
 * found by then. What is not live has edges and an exact fate only `with_dropped`. */
ol_graph *ol_graph_of(ol_outline *outline, bool with_dropped);

/* The node that a global name stands for, or 0. */
uint32_t ol_graph_find(const ol_graph *graph, const char *name);
/* The name by which an edge reaches its node; NULL where that is just a section's. */
const char *ol_edge_name(const ol_graph *graph, const ol_edge *edge);
/* The function or variable that an edge starts in, and its source line. */
ol_use_site ol_edge_site(ol_graph *graph, const ol_edge *edge);

static inline size_t ol_edges_to(const ol_graph *graph, uint32_t node)
{
    return graph->first_edge_in[node + 1] - graph->first_edge_in[node];
}

static inline const ol_edge *ol_edge_to(const ol_graph *graph, uint32_t node, size_t number)
{
    return &graph->edges.items[graph->edges_in[graph->first_edge_in[node] + number]];
}

/* Numbering the tree in preorder gives each node and all below it one range. */
static inline bool ol_graph_dominates(const ol_graph *graph, uint32_t above, uint32_t below)
{
    const ol_node *nodes = graph->nodes.items;
    return nodes[below].rank - nodes[above].rank <= nodes[above].count_below;
}

static inline ol_object *ol_graph_object_of(const ol_graph_file *file)
{
    return file->input ? file->input->object : file->replayed->object;
}
