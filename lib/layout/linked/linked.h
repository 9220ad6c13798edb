/* A finished link. Everything here is found without reading the field that it will be used to
 * check; where that is not possible, the fact's certainty says so. */
#pragma once

#include "layout/layout.h"
#include "link/link.h"

#include <pthread.h>
#include <stdatomic.h>

/* The `state` of an input. */
typedef struct ol_linked_input {
    uint32_t map_file;    /* or OL_MAP_NO_FILE */
    uint32_t number;      /* its place in ol_linked.inputs */
    size_t first_section; /* its number among those of all inputs */
    bool is_wanted;       /* otherwise it only supplies definitions */
    bool is_member;
    bool is_among_imports; /* short import members have the same name in the map */
    bool is_ready;
    ol_problem problem; /* why it cannot be the file that was linked */
    uint32_t *names;    /* by symbol: the number of a global's name, or 0 */
} ol_linked_input;

typedef struct ol_linked {
    ol_layout layout;
    ol_link *link;           /* NULL where there is just its output */
    ol_link_map *map;        /* may be NULL */
    const ol_linker *linker; /* without either of those, a guess */
    OL_VECTOR(ol_input *) inputs;
    bool has_every_input;
    bool has_symbols_from_map, has_demangled_names; /* in place of the output's own */
    bool may_confuse_sections;                      /* so one that seems left out may be there */
    bool has_only_map;                              /* so nothing can be checked */
    ol_fact got, gp;
    pthread_mutex_t lock; /* for ol_linked_once */

    /* Each belongs to the file or directory of its name. */
    struct ol_linked_symbols *symbols;
    struct ol_slots *slots;
    struct ol_merged *merged;
    struct ol_unwind *unwind;
    struct ol_icf *icf;
    struct ol_pe *pe; /* NULL for ELF */
} ol_linked;

typedef struct ol_linked_request {
    ol_link *link;
    ol_file *output;   /* NULL where the linker wrote only a `map` */
    ol_file *image;    /* a raw one, whose bytes count instead of the output's */
    ol_file *map_text; /* read if there is no `map` */
    ol_link_map *map;
    ol_file *const *files;
    size_t count;
} ol_linked_request;

ol_layout *ol_linked_layout(const ol_linked_request *request);
/* Records the first reason why an input is not the one that was linked. */
void ol_linked_reject(const ol_linked *linked, const ol_input *input, enum ol_error_code code,
                      const char *section, uint64_t offset);
/* Makes an index on the first thread that needs it. */
void ol_linked_once(const ol_linked *linked, atomic_bool *is_made,
                    void (*make)(const ol_linked *linked, void *index), void *index);

static inline ol_linked_input *ol_state_of(const ol_input *input)
{
    return input->state;
}

static inline const ol_linked *ol_linked_of(const ol_layout *layout)
{
    return (const ol_linked *)layout;
}

static inline bool ol_linked_is_stripped(const ol_linked *linked)
{
    return !linked->layout.output->symbols[OL_SYMBOLS_STATIC].count;
}
