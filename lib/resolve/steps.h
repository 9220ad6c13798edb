/* What the resolver's own files share. */
#pragma once

#include "resolve/resolver.h"

/* Among the definitions in archives and shared libraries. Of equals, the earliest wins. */
enum ol_rank { OL_RANK_COMMON, OL_RANK_WEAK, OL_RANK_STRONG };

static inline enum ol_rank ol_rank_of(const ol_symbol *symbol)
{
    return symbol->place == OL_SYMBOL_COMMON ? OL_RANK_COMMON
           : symbol->binding == OL_BIND_WEAK ? OL_RANK_WEAK
                                             : OL_RANK_STRONG;
}

/* A member's offer to define a name. Those for one name form a ring, in the order of the line,
 * except that one of a higher rank goes first. */
typedef struct ol_offer {
    ol_global *global;
    uint32_t archive; /* its number among the inputs */
    uint32_t member;
    uint32_t next; /* like ol_global.last_offer, an index plus 1 */
    uint8_t rank;  /* enum ol_rank, for a linker that pulls at the end */
} ol_offer;

/* An object whose references are being read. */
typedef struct ol_pending {
    ol_link_input *input;
    size_t next_symbol;
} ol_pending;

/* Whether a definition would be pulled out of an archive for it. */
static inline bool ol_global_is_wanted(const ol_global *global)
{
    return !ol_global_is_defined(global) && !(global->flags & OL_GLOBAL_PROMISED) &&
           global->flags & (OL_GLOBAL_NEEDED | OL_GLOBAL_LIBRARY_NEEDED | OL_GLOBAL_SOUGHT);
}

/* resolver.c */
void ol_resolver_log(ol_resolver *resolver, ol_event event);
void ol_resolver_refuse(ol_resolver *resolver, ol_link_input *input);
/* Loads a member. Its references wait for ol_resolver_read_references. */
void ol_resolver_pull(ol_resolver *resolver, ol_link_input *archive, size_t member,
                      const ol_global *reason);

/* bind.c */
/* The same as ol_resolver_intern, for a name in a file: name@@VERSION defines the plain name. */
ol_global *ol_resolver_intern_symbol(ol_resolver *resolver, const char *name, ol_bytes lasting);
void ol_resolver_load_object(ol_resolver *resolver, ol_link_input *input);
void ol_resolver_read_references(ol_resolver *resolver);
void ol_resolver_need(ol_resolver *resolver, ol_global *global, const ol_link_input *input,
                      size_t symbol);
void ol_resolver_bind(ol_resolver *resolver, ol_global *global, const ol_link_input *input,
                      size_t symbol);
void ol_resolver_apply_defaults(ol_resolver *resolver);

/* shared.c */
bool ol_resolver_library_is_needed(const ol_resolver *resolver, const ol_link_input *library);
void ol_resolver_load_library(ol_resolver *resolver, ol_link_input *library);
void ol_resolver_settle_libraries(ol_resolver *resolver);

/* search.c */
/* Records the archive's offers the first time, and pulls what the linker would pull here. */
void ol_resolver_search(ol_resolver *resolver, ol_link_input *archive);
bool ol_search_has_work(const ol_link_input *archive);
void ol_search_leave(ol_link_input *archive);
/* NULL without one. */
const ol_offer *ol_resolver_first_offer(const ol_resolver *resolver, const ol_global *global);
/* Pulls a member that ranks above the common or shared definition that `global` has. */
void ol_resolver_outbid(ol_resolver *resolver, const ol_global *global);
/* Tells the archives that offer `global` that it is now wanted. */
void ol_resolver_want(ol_resolver *resolver, ol_global *global);
