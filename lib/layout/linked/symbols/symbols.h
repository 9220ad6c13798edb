/* The names of a finished link: what the output lists under each, and what each stands for. */
#pragma once

#include "layout/linked/linked.h"

/* How far the output bears an input's definition out. */
enum ol_standing { OL_NO_DEFINITION, OL_LEFT_OUT, OL_PLACED, OL_CONFIRMED };

/* All that goes by one name, which is taken without its version. */
typedef struct ol_name {
    ol_target target;
    uint32_t last_symbol; /* of the output's that have the name, plus 1 */
    uint8_t standing;     /* enum ol_standing, of the definition in `target` */
} ol_name;

typedef struct ol_output_symbol {
    const ol_symbol *symbol;
    const char *file;  /* the file symbol before a local one */
    uint32_t previous; /* of the same name, plus 1 */
    bool is_dynamic;
} ol_output_symbol;

struct ol_linked_symbols {
    ol_resolver *resolver;    /* its globals are also the names that only the output has */
    OL_VECTOR(ol_name) names; /* by global; a name's number is that place plus 1 */
    OL_VECTOR(ol_output_symbol) listed;
    uint32_t more_stack; /* the number of __morestack, or 0 */
    bool is_indexed, guesses_wraps;
    bool has_gaps; /* the output lacks some that are in it, as after --retain-symbols-file */
    atomic_bool has_replay;
};

/* `number` is not 0. */
static inline ol_name *ol_name_at(const ol_linked *linked, uint64_t number)
{
    return &linked->symbols->names.items[number - 1];
}

static inline bool ol_linked_lists_all(const ol_linked *linked)
{
    return !ol_linked_is_stripped(linked) && !linked->symbols->has_gaps;
}

/* names.c */
void ol_linked_start_symbols(ol_linked *linked);
/* Changes only `linked->symbols`. */
void ol_linked_index_output_symbols(ol_linked *linked);
/* The number of a name, or 0. */
uint32_t ol_linked_name(const ol_linked *linked, const char *name);
/* Where the output's symbol table has the one symbol that can be this one of `input`. */
bool ol_linked_find_symbol(const ol_linked *linked, const ol_input *input, const ol_symbol *symbol,
                           ol_place *place);
ol_fact ol_linked_address_of(const ol_linked *linked, const char *name);
uint32_t ol_linked_add_name(ol_linked *linked, const char *name, ol_bytes lasting);
/* Gives each global of the resolver its name. */
void ol_linked_keep_up(ol_linked *linked);

static inline const ol_output_symbol *ol_output_symbol_at(const ol_linked *linked, uint32_t number)
{
    return number ? &linked->symbols->listed.items[number - 1] : NULL;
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

/* references.c */
void ol_linked_apply_wraps(ol_linked *linked);
/* The name that a global symbol of an input means, or 0. */
uint32_t ol_linked_name_meant(const ol_linked *linked, const ol_symbol *symbol);
/* Numbers the names that an input refers to. */
void ol_linked_bind_references(const ol_linked *linked, const ol_input *input);
/* Sets the target of a site that has a symbol. */
void ol_linked_find_target(const ol_linked *linked, ol_site *site);
void ol_linked_leave_unfound(const ol_linked *linked, ol_target *target, bool is_listed);

/* copies.c: says in `name` whether the loader copies a library's variable to where it is. */
void ol_linked_check_copy(const ol_linked *linked, uint32_t name);
/* Amends such a target where the program has copies of several versions. */
void ol_linked_choose_copy(const ol_linked *linked, ol_site *site);

/* libraries.c: sets `defined_in` of the names that shared libraries define. */
void ol_linked_credit_libraries(ol_linked *linked);
void ol_linked_find_preemptible(ol_linked *linked);
