/* Symbol resolution: which files are in a link, and which definition of each name wins. Add files
 * in the order of the line, finish, and read the members. Everything that happens is also logged,
 * and every explanation is made from that log. For `main.o libadd.a` it is:
 *
 *     LOAD main.o    DEFINE main    NEED add
 *     SEARCH libadd.a
 *     LOAD libadd.a(add.o) for add    RESOLVE add
 */
#pragma once

#include "base/dict.h"
#include "resolve/input.h"
#include "toolchain/linker.h"

enum ol_global_flag {
    OL_GLOBAL_NEEDED = 1 << 0,         /* by an object or an option, and not weakly */
    OL_GLOBAL_LIBRARY_NEEDED = 1 << 1, /* by a shared library */
    OL_GLOBAL_REFERENCED = 1 << 2,     /* by an object, if only weakly */
    OL_GLOBAL_HIDDEN = 1 << 3,         /* some object gives it a visibility other than default */
    OL_GLOBAL_WRAPPED = 1 << 4,        /* --wrap sends references to another name */
    OL_GLOBAL_SOUGHT = 1 << 5,         /* it pulls a member, but the link can do without */
    OL_GLOBAL_PROMISED = 1 << 6,       /* a definition is on its way, so it pulls none */
    OL_GLOBAL_SHADOWED = 1 << 7,       /* a common symbol that a shared library defines as well */
};

typedef struct ol_global {
    const char *name;
    const ol_link_input *input;     /* whose definition won; NULL while there is none */
    const ol_link_input *needed_by; /* the first to need it; NULL for an option */
    uint64_t value;                 /* an assigned value, or a common's largest alignment */
    uint64_t size;                  /* a common's largest size */
    uint32_t symbol;                /* the definition's index in `input` */
    uint32_t number;                /* its place in ol_resolver.globals */
    uint32_t last_offer;            /* the resolver's own */
    uint8_t state;                  /* enum ol_global_state */
    uint8_t flags;                  /* enum ol_global_flag */
} ol_global;

/* What a definition in `input` would make of a name. */
static inline enum ol_global_state ol_strength_of(const ol_link_input *input,
                                                  const ol_symbol *symbol)
{
    return input->kind == OL_INPUT_SHARED      ? OL_GLOBAL_SHARED
           : symbol->place == OL_SYMBOL_COMMON ? OL_GLOBAL_COMMON
           : symbol->binding == OL_BIND_GLOBAL ? OL_GLOBAL_STRONG
                                               : OL_GLOBAL_WEAK;
}

static inline bool ol_global_is_defined(const ol_global *global)
{
    return global->state >= OL_GLOBAL_DEFAULTED;
}

/* Whether it is defined, or some member offers to define it. `global` may be NULL. */
static inline bool ol_global_is_available(const ol_global *global)
{
    return global && (ol_global_is_defined(global) || global->last_offer);
}

/* The definition that won; NULL where no file has one. */
static inline const ol_symbol *ol_global_definition(const ol_global *global)
{
    return global->input ? &global->input->symbols[global->symbol] : NULL;
}

typedef struct ol_event {
    const ol_link_input *input; /* NULL for an option */
    const ol_global *global;
    uint32_t symbol; /* in `input` */
    enum ol_event_kind kind;
} ol_event;

/* How much is worked out. The first is what the others shorten. */
enum ol_resolver_goal {
    OL_RESOLVE_ALL,
    OL_RESOLVE_MEMBERS, /* objects are closed once read, and only what happens to files is logged */
    OL_RESOLVE_WINNERS, /* nothing is logged */
    OL_RESOLVE_NOTHING, /* a replay reads only the scripts */
};

typedef OL_VECTOR(ol_link_input *) ol_link_inputs;

/* The contents of an object's `request_section`, with a NUL after them. */
typedef struct ol_request {
    const ol_link_input *input;
    ol_bytes text;
} ol_request;

typedef struct ol_resolver {
    const ol_linker *linker;
    unsigned readable; /* enum ol_input_code */
    enum ol_resolver_goal goal;
    bool trades_commons;  /* the linker's habit, unless the caller changes it */
    bool adds_underscore; /* before the names that --wrap is given, if the caller says so */

    ol_link_inputs inputs;    /* all that were added or pulled, in order, used or not */
    ol_link_inputs objects;   /* those that are in the link, in order */
    ol_link_inputs libraries; /* likewise the shared libraries */
    OL_VECTOR(ol_global *) globals;
    OL_VECTOR(ol_event) events;
    OL_VECTOR(ol_request) requests; /* for the caller to follow */
    size_t duplicate_count;
    const ol_link_input *first; /* sets the machine, which all others must share */

    /* The rest is for the files of this directory. */
    ol_dict global_by_name, archive_by_name; /* to a number, plus 1 */
    ol_dict signatures;                      /* of the COMDAT groups that are kept */
    ol_dict dependencies;                    /* the names that shared libraries list as needed */
    ol_dict redirection_by_name;             /* for --wrap; likewise */
    ol_names redirections;
    ol_groups groups;
    OL_VECTOR(struct ol_offer) offers;
    size_t offers_reached;             /* lld meets an archive's members one by one */
    OL_VECTOR(struct ol_offer) queued; /* taken, but not read yet */
    OL_VECTOR(struct ol_pending) pending;
    OL_VECTOR(ol_event) weak_externals;
    ol_link_inputs group; /* what the open groups will search again */
    OL_VECTOR(size_t) group_starts;
    bool extracts_at_once; /* a new reference pulls its member there and then */
    bool has_versioned_needs;
    ol_arena arena;
} ol_resolver;

enum ol_add_flag {
    OL_ADD_WHOLE_ARCHIVE = 1 << 0,
    OL_ADD_AS_NEEDED = 1 << 1,
    OL_ADD_LAZY = 1 << 2, /* --start-lib: an object is an archive of one member */
};

/* It lasts as long as `arena`. */
ol_resolver *ol_resolver_start(ol_arena *arena, const ol_linker *linker, unsigned readable,
                               enum ol_resolver_goal goal);

/* A file that cannot be used has an `error`, and the link goes on without it. */
const ol_link_input *ol_resolver_add(ol_resolver *resolver, ol_file *file, unsigned flags);
/* For a linker that `queues_members`: reads them, and those that they pull. */
void ol_resolver_read_queue(ol_resolver *resolver);
void ol_resolver_finish(ol_resolver *resolver);
/* Once it is finished: an object that LTO compiled. Its definitions are in the link already, but it
 * may call what the intermediate code did not, such as memcpy. */
void ol_resolver_add_compiled(ol_resolver *resolver, ol_file *file);
/* For a link that is over: the definitions of an object, of which the linker has `dropped` some
 * sections. Both stay the caller's. */
const ol_link_input *ol_resolver_add_linked(ol_resolver *resolver, const ol_object *object,
                                            bool *dropped);

/* Names are copied. */
void ol_resolver_start_group(ol_resolver *resolver);
void ol_resolver_end_group(ol_resolver *resolver);
void ol_resolver_define(ol_resolver *resolver, const char *name, uint64_t value);
void ol_resolver_require(ol_resolver *resolver, const char *name);
void ol_resolver_seek(ol_resolver *resolver, const char *name);
void ol_resolver_promise(ol_resolver *resolver, const char *name);
/* Gives `name` the definition of `stand_in`, if only that has one. */
void ol_resolver_default(ol_resolver *resolver, const char *name, const char *stand_in);
void ol_resolver_wrap(ol_resolver *resolver, const char *name);

/* How much of a symbol's name its global has: f@@VERSION is f. */
size_t ol_resolver_key_length(const char *name);
/* The first `length` bytes of a name, which are copied unless the whole lies in `lasting`. */
ol_global *ol_resolver_intern(ol_resolver *resolver, const char *name, size_t length,
                              ol_bytes lasting);
/* These two are NULL for a name that the link has not met. */
const ol_global *ol_resolver_find_part(const ol_resolver *resolver, const char *name,
                                       size_t length);
const ol_global *ol_resolver_find(const ol_resolver *resolver, const char *name);
/* The name that a reference means, which --wrap may make another. */
const char *ol_resolver_referent(const ol_resolver *resolver, const char *name);

/* The next archive that offered to define `global`, and its `member`, from the one that the linker
 * prefers. `*cursor` starts at 0. */
const ol_link_input *ol_resolver_next_offer(const ol_resolver *resolver, const ol_global *global,
                                            size_t *cursor, size_t *member);
