/* A finished link. Everything here is found without reading the field that it will be used to
 * check; where that is not possible, the fact's certainty says so. */
#ifndef OL_LAYOUT_LINKED_LINKED_H
#define OL_LAYOUT_LINKED_LINKED_H

#include "base/map.h"
#include "layout/layout.h"
#include "layout/link_map.h"

#include <pthread.h>

/* The `state` of an input. */
typedef struct ol_linked_input {
    uint32_t map_file; /* or OL_MAP_NO_FILE */
    bool is_wanted;    /* otherwise it only supplies definitions */
    bool is_member;
    bool is_ready;
    ol_problem problem; /* why it cannot be the file that was linked */
    uint32_t *names;    /* by symbol: the number of a global's name, or 0 */
} ol_linked_input;

/* All that goes by one name, which is taken without its version. */
typedef struct ol_name {
    ol_target target;
    uint32_t last_symbol; /* of the output's that have the name, plus 1 */
    uint8_t rank;         /* of the definition in `target` */
} ol_name;

typedef struct ol_output_symbol {
    const ol_symbol *symbol;
    const char *file;  /* the file symbol before a local one */
    uint32_t previous; /* of the same name, plus 1 */
    bool is_dynamic;
} ol_output_symbol;

typedef struct ol_region {
    const ol_output_section *output;
    uint64_t address, size;
} ol_region;

typedef struct ol_linked {
    ol_layout layout;
    ol_link_map *map; /* may be NULL */
    OL_VECTOR(ol_input *) inputs;
    bool has_every_input;

    ol_map name_numbers; /* to a place in `names`, plus 1 */
    OL_VECTOR(ol_name) names;
    OL_VECTOR(ol_output_symbol) symbols;
    bool has_wrappers;

    ol_fact got, gp;
    struct ol_slots *slots;
    OL_VECTOR(ol_region) gaps; /* in which merged pieces may lie */
    struct ol_pools *pools;
    struct ol_unwind *unwind;
    struct ol_twins *twins;
    pthread_mutex_t *lock; /* for the indexes that are made on first use */
} ol_linked;

static inline ol_linked_input *ol_state_of(const ol_input *input)
{
    return input->state;
}

static inline const ol_linked *ol_linked_of(const ol_layout *layout)
{
    return (const ol_linked *)layout;
}

/* `number` is not 0. */
static inline ol_name *ol_name_at(const ol_linked *linked, uint64_t number)
{
    return &linked->names.items[number - 1];
}

static inline bool ol_linked_is_stripped(const ol_linked *linked)
{
    return !linked->layout.output->symbols[OL_SYMBOLS_STATIC].count;
}

/* treatment.c: what the linker does with an input section. */
enum ol_treatment {
    OL_TREAT_SKIP,   /* symbols, relocations and the like */
    OL_TREAT_COPY,   /* copies and patches it */
    OL_TREAT_MERGE,  /* keeps one copy of each string or constant */
    OL_TREAT_FRAMES, /* keeps the records of live functions */
    OL_TREAT_EXIDX,
    OL_TREAT_SFRAME, /* sorts its records, or copies it whole */
    OL_TREAT_OTHER,  /* may rebuild it, as it does notes and attributes */
};

enum ol_treatment ol_treatment_of(const ol_input *input, size_t index);
/* Of the contents, which for a compressed section is not that of what is stored. */
uint64_t ol_alignment_of(const ol_input *input, size_t index);

/* output.c: opens the output, and fills in all that it alone decides. */
bool ol_linked_read_output(ol_layout *layout, ol_file *file, ol_error *error);

/* files.c */
void ol_linked_open_inputs(ol_linked *linked, ol_file *map, ol_file *const *files, size_t count);
/* Records the first reason why an input is not the one that was linked. */
void ol_linked_reject(const ol_linked *linked, const ol_input *input, enum ol_error_code code,
                      const char *section, uint64_t offset);

/* mapped.c and searched.c: each places the sections of all inputs, and lists the gaps. */
bool ol_linked_place_by_map(ol_linked *linked);
void ol_linked_place_by_search(ol_linked *linked);

/* cut_map.c: false, with a problem, where the map stops before the output does. */
bool ol_linked_check_map_is_whole(ol_linked *linked);

/* pieces.c: which section of which input each piece of the map is. */
typedef struct ol_input_section {
    ol_input *input; /* NULL for a piece of the linker's own */
    uint32_t section;
} ol_input_section;

/* `outputs` is by section of the map, and `sources`, which it fills in, by piece. */
void ol_linked_match_pieces(ol_linked *linked, const ol_output_section *const *outputs,
                            ol_input_section *sources);

/* compare.c */
typedef struct ol_comparison {
    const ol_arch *arch;
    const ol_header *header;
    ol_bytes contents;
    ol_relocations relocations; /* sorted */
} ol_comparison;

/* Keeps the storage of `relocations` from the last time. */
bool ol_comparison_load(ol_comparison *comparison, const ol_linked *linked, const ol_input *input,
                        size_t section, ol_error *error);
uint64_t ol_field_size(const ol_comparison *comparison, const ol_relocation *relocation);
/* The first offset from `from` on at which the input differs from the output at `address`, leaving
 * aside what relocations may change; `to` where there is none. */
uint64_t ol_first_difference(const ol_comparison *comparison, uint64_t from, uint64_t to,
                             const ol_output_section *output, uint64_t address);
/* For a section that is known to be at `placement`. A change beside a relocation that no rewrite
 * describes marks that as strange; any other rejects the input. */
void ol_linked_check_bytes(const ol_linked *linked, const ol_input *input, size_t section,
                           const ol_comparison *comparison, ol_placement *placement);
/* Whether the whole section could be at that address. */
bool ol_linked_fits(ol_linked *linked, const ol_input *input, size_t section,
                    const ol_output_section *output, uint64_t address);

/* shrink.c: finds which bytes the linker deleted, and gives `placement` its runs. `size` is what
 * is left of the section, or UINT64_MAX where that is not known. */
bool ol_linked_follow_deletions(ol_linked *linked, const ol_comparison *comparison,
                                ol_placement *placement, uint64_t size);

/* names.c */
void ol_linked_index_output_symbols(ol_linked *linked);
/* The number of a name, or 0. */
uint32_t ol_linked_name(const ol_linked *linked, const char *name);
uint64_t ol_output_symbol_address(const ol_linked *linked, const ol_symbol *symbol);
/* Where the output's symbol table has the one symbol that can be this one of `input`. */
bool ol_linked_find_symbol(const ol_linked *linked, const ol_input *input, const ol_symbol *symbol,
                           uint64_t *address);
uint32_t ol_linked_add_name(ol_linked *linked, const char *name);

static inline const ol_output_symbol *ol_output_symbol_at(const ol_linked *linked, uint32_t number)
{
    return number ? &linked->symbols.items[number - 1] : NULL;
}

static inline const ol_output_symbol *ol_last_output_symbol(const ol_linked *linked, uint32_t name)
{
    return name ? ol_output_symbol_at(linked, ol_name_at(linked, name)->last_symbol) : NULL;
}

#define OL_EACH_OUTPUT_SYMBOL(entry, linked, name)                                       \
    for (const ol_output_symbol *(entry) = ol_last_output_symbol(linked, name); (entry); \
         (entry) = ol_output_symbol_at(linked, (entry)->previous))

/* globals.c */
void ol_linked_choose_definitions(ol_linked *linked);
/* Numbers the names that an input refers to. */
void ol_linked_bind_references(const ol_linked *linked, const ol_input *input);
/* Amends a target for a weak reference. */
void ol_linked_weaken(const ol_linked *linked, ol_target *target);
/* For a global that the link has no name for. */
void ol_linked_find_nameless(const ol_linked *linked, const ol_symbol *reference,
                             ol_target *target);

/* libraries.c: sets `defined_in` of the names that shared libraries define. */
void ol_linked_credit_libraries(ol_linked *linked);

/* slots.c */
void ol_linked_index_slots(ol_linked *linked);
/* Sets `has_plt` and `plt_is_thumb`. */
void ol_linked_look_for_plt(const ol_linked *linked, ol_target *target);
/* The address of a GOT slot, or for L that of a PLT entry. */
ol_fact ol_linked_slot(const ol_linked *linked, const ol_site *site, enum ol_letter letter,
                       size_t choice);
void ol_slots_free(struct ol_slots *slots);

/* terms.c: the layout's `resolve` and `term`. */
void ol_linked_resolve(const ol_layout *layout, ol_site *site);
ol_fact ol_linked_term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                       size_t choice);
/* The target's own address, of which there may be several. */
ol_fact ol_linked_address(const ol_linked *linked, const ol_site *site, size_t choice);

/* pools.c */
void ol_linked_index_pools(ol_linked *linked);
ol_fact ol_linked_merged_address(const ol_linked *linked, const ol_site *site, size_t choice);
void ol_pools_free(struct ol_pools *pools);

/* unwind_index.c */
void ol_linked_index_unwind_tables(ol_linked *linked);
void ol_unwind_free(struct ol_unwind *unwind);

/* unwind.c */
/* Gives the section a run for each record. False without memory. */
bool ol_linked_place_records(const ol_linked *linked, const ol_input *input, size_t section,
                             const ol_comparison *comparison);
/* The address of a label in .eh_frame. */
ol_fact ol_linked_frames_address(const ol_linked *linked, const ol_site *site, size_t choice);

/* twins.c: the address of a target whose section gave way to an identical one. */
ol_fact ol_linked_twin_address(const ol_linked *linked, const ol_site *site, size_t choice);
struct ol_twins *ol_twins_new(void);
void ol_twins_free(struct ol_twins *twins);

#endif
