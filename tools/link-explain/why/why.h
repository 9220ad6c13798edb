/* --why tells its answer in steps. The resolver knows which definition won and which members were
 * pulled in; the graph knows what keeps a section once garbage is collected. */
#pragma once

#include "link-explain/view.h"

/* One step of an answer. */
enum step {
    DEFINED_STRONG,
    DEFINED_WEAK,
    DEFINED_COMMON,
    DEFINED_SHARED,
    DEFINED_DEFAULT,
    DEFINED_BY_OPTION,
    DEFINED_BY_LINKER,
    UNDEFINED,
    UNDEFINED_WEAK,
    UNNEEDED,
    LOST_AS_WEAK,
    LOST_AS_COMMON,
    LOST_AS_SHARED,
    LOST_AS_LATER,
    CLASHES,
    OFFERED,
    NEEDED_BY,
    NEEDED_BY_OPTION,
    PULLED_FOR,
    PULLED_WHOLE,
    ON_LINE,
    DROPPED,
    NOT_PULLED,

    /* From the graph. */
    DEFINED,
    CALLED,
    USED,
    UNWOUND,
    ACCOMPANIED,
    SAME_SECTION,
    IS_ENTRY,
    KEPT_BY_SCRIPT,
    KEPT_AS_VECTORS,
    EXPORTED,
    KEPT_FOR_STARTUP,
    KEPT_ALWAYS,
    KEPT_AS_MARKED,
    KEPT_UNASKED,
    KEPT_UNSEEN,
    COLLECTED,
    DISCARDED,
    DUPLICATE_GROUP,
    FOLDED,
    LEFT_OUT,
    ALL_LEFT_OUT,
    USED_BY_DROPPED,
    OPTIMISED_AWAY,

    /* From the loader. */
    LOADED_WINS,
    LOADED_LOSES,
    LOADED_COPIED,
    LOADED_APART,
    LOADED_BINDS,
    LOADED_NULL,
    LOADED_LACKS,
};

/* What a step's sentence and its record take. Any may be NULL. */
struct facts {
    const char *file, *symbol;
    const char *section; /* the symbol's */
    ol_use_site user;    /* the function or variable that refers to the symbol */
    const char *user_section;
};

struct question {
    struct link_view *view;
    ol_graph *graph; /* may be NULL */
    const char *name;
    char *bare; /* that without its ABI tags */
    char *stem; /* which a symbol must hold, to demangle to that */
    size_t answers;
};

/* steps.c */
void tell_header(struct link_view *view);
void tell_facts(struct link_view *view, enum step step, struct facts facts);
void tell(struct link_view *view, enum step step, const char *file, const char *symbol);
/* Comes before each answer. */
void separate(struct question *question);

/* pulls.c */
void tell_definition(struct link_view *view, const ol_global_symbol *global);
/* Why a file is in the link, back to one on the line. */
void tell_pulls(struct link_view *view, const ol_input_file *input);
void tell_first_need(struct link_view *view, const ol_global_symbol *global);

/* keeps.c: why a node is in the output, or is not. `symbol` is the one of it that is meant. */
void tell_node(struct question *question, uint32_t number, const char *symbol);
void tell_file(struct question *question, const ol_graph_file *file);

/* loaded.c */
void tell_loaded(struct question *question, const char *name);
