/* Symbol resolution: which files are in a link, and which definition of each name wins.
 *
 * Start a link, add files in the order of the line, finish it, and read its members. Everything
 * that happens is also written to `events`, from which every explanation is made. */
#ifndef OL_LINK_RESOLVE_H
#define OL_LINK_RESOLVE_H

#include "base/map.h"
#include "link/input.h"

/* Whose rules for archives and shared libraries apply. */
enum ol_linker { OL_LINKER_BFD, OL_LINKER_GOLD, OL_LINKER_LLD, OL_LINKER_MOLD };

/* GNU ld and gold leave an archive behind once they have passed it. */
static inline bool ol_linker_scans_in_order(enum ol_linker linker)
{
    return linker == OL_LINKER_BFD || linker == OL_LINKER_GOLD;
}

/* From weakest to strongest: a later state replaces an earlier one. */
enum ol_global_state {
    OL_GLOBAL_UNUSED, /* only an archive's index or a shared library's needs name it */
    OL_GLOBAL_WEAK_UNDEFINED,
    OL_GLOBAL_UNDEFINED,
    OL_GLOBAL_DEFAULTED, /* a COFF weak external; the definition is its stand-in's */
    OL_GLOBAL_SHARED,
    OL_GLOBAL_WEAK,
    OL_GLOBAL_COMMON,
    OL_GLOBAL_STRONG,
    OL_GLOBAL_ASSIGNED, /* by --defsym or a script, so in no file */
};

enum ol_global_flag {
    OL_GLOBAL_NEEDED = 1 << 0,         /* by an object or an option, and not weakly */
    OL_GLOBAL_LIBRARY_NEEDED = 1 << 1, /* by a shared library */
    OL_GLOBAL_REFERENCED = 1 << 2,     /* by an object, if only weakly */
    OL_GLOBAL_HIDDEN = 1 << 3,         /* some object gives it a visibility other than default */
    OL_GLOBAL_WRAPPED = 1 << 4,        /* --wrap sends references to another name */
};

typedef struct ol_global {
    const char *name;
    const ol_link_input *input;     /* whose definition won; NULL while there is none */
    const ol_link_input *needed_by; /* the first to need it; NULL for an option */
    uint64_t value;                 /* an assigned value, or a common's largest alignment */
    uint64_t size;                  /* a common's largest size */
    uint32_t symbol;                /* the definition's index in `input` */
    uint32_t number;                /* its place in ol_link.globals */
    uint32_t last_offer;            /* the resolver's own */
    uint8_t state;                  /* enum ol_global_state */
    uint8_t flags;                  /* enum ol_global_flag */
} ol_global;

static inline bool ol_global_is_defined(const ol_global *global)
{
    return global->state >= OL_GLOBAL_DEFAULTED;
}

/* The definition that won; NULL where no file has one. */
static inline const ol_symbol *ol_global_symbol(const ol_global *global)
{
    return global->input ? &global->input->symbols[global->symbol] : NULL;
}

enum ol_event_kind {
    OL_EVENT_LOAD,      /* `input` joins the link; a member, for `global` unless that is NULL */
    OL_EVENT_SEARCH,    /* the archive `input` is reached, or searched again in a group */
    OL_EVENT_SKIP,      /* --as-needed leaves the shared library `input` out */
    OL_EVENT_REFUSE,    /* `input` cannot be used; see its `error` */
    OL_EVENT_NEED,      /* `global` joins the undefined set */
    OL_EVENT_DEFINE,    /* it joins the defined set; a shared library logs only what is needed */
    OL_EVENT_RESOLVE,   /* it moves from the undefined set to the defined set */
    OL_EVENT_OVERRIDE,  /* this definition replaces a weaker one */
    OL_EVENT_YIELD,     /* this definition loses to the one that is there */
    OL_EVENT_DUPLICATE, /* a second strong definition; the first stays */
};

typedef struct ol_event {
    const ol_link_input *input; /* NULL for an option */
    const ol_global *global;
    uint32_t symbol; /* in `input` */
    enum ol_event_kind kind;
} ol_event;

typedef struct ol_link_options {
    enum ol_linker linker;
    unsigned readable; /* enum ol_input_code */
    /* Faster: objects are closed once read, and only LOAD and REFUSE events are logged. */
    bool members_only;
} ol_link_options;

typedef OL_VECTOR(ol_link_input *) ol_link_inputs;

typedef struct ol_link {
    ol_link_options options;
    ol_link_inputs inputs;    /* all that were added or pulled, in order, used or not */
    ol_link_inputs objects;   /* those that are in the link, in order */
    ol_link_inputs libraries; /* likewise the shared libraries */
    OL_VECTOR(ol_global *) globals;
    OL_VECTOR(ol_event) events;
    size_t duplicate_count;
    const ol_link_input *first; /* sets the machine, which all others must share */
    const ol_link_input *added; /* by the latest ol_link_add, used or not */
    struct ol_resolver *resolver;
} ol_link;

/* Why a file could not be used. */
typedef struct ol_link_failure {
    ol_error error;
    const ol_link_input *input; /* NULL when memory ran out */
    const ol_link_input *other; /* for OL_ERROR_MIXED_MACHINES: the one that it disagrees with */
} ol_link_failure;

enum ol_add_flag {
    OL_ADD_WHOLE_ARCHIVE = 1 << 0,
    OL_ADD_AS_NEEDED = 1 << 1,
    OL_ADD_LAZY = 1 << 2, /* --start-lib: an object is an archive of one member */
};

/* NULL without memory. */
ol_link *ol_link_start(ol_link_options options);
void ol_link_free(ol_link *link);

/* These give the first failure, and leave the link fit to go on without that file. */
bool ol_link_add(ol_link *link, ol_file *file, unsigned flags, ol_link_failure *failure);
bool ol_link_finish(ol_link *link, ol_link_failure *failure);
/* For a finished link: an object that LTO compiled. Its definitions are in the link already, but it
 * may call what the intermediate code did not, such as memcpy. */
bool ol_link_add_compiled(ol_link *link, ol_file *file, ol_link_failure *failure);

/* The next ol_link_add or ol_link_finish reports a failure in any of these. Names are copied. */
void ol_link_start_group(ol_link *link);
void ol_link_end_group(ol_link *link);
void ol_link_define(ol_link *link, const char *name, uint64_t value);
void ol_link_require(ol_link *link, const char *name);
void ol_link_wrap(ol_link *link, const char *name);

/* NULL for a name that the link has not met. */
const ol_global *ol_link_find(const ol_link *link, const char *name);

/* Steps through the members whose archives offered to define `global`. `*cursor` starts at 0. */
bool ol_link_next_offer(const ol_link *link, const ol_global *global, uint32_t *cursor,
                        const ol_link_input **archive, size_t *member);

/* Whether linkers define this name themselves when it is needed: _end, __start_SECTION, ... */
bool ol_linker_provides(const char *name);

#endif
