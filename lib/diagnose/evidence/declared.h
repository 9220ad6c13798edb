/* What the DWARF of the user's own objects says of their global names and their classes. */
#pragma once

#include "diagnose/context.h"
#include "read/dwarf/entities.h"

struct declared {
    enum ol_entity_kind kind;
    enum ol_shape shape;
    const ol_link_input *input;
    const ol_symbol *symbol; /* the object's own entry; NULL for a class */
    const char *name;
    uint64_t size;
    ol_use_site site; /* its source may be NULL */
    uint32_t next;    /* of that name, plus 1 */
};

struct ol_declared {
    OL_VECTOR(struct declared) all; /* in the order of the link */
    ol_dict last_by_symbol, last_by_class;
    OL_VECTOR(uint32_t) firsts; /* in `all`, for each name; the rest follow by `next` */
};

/* Of functions and classes, it keeps only the copies that differ from the one before. */
const struct ol_declared *ol_declared_of(ol_context *context);

static inline const struct declared *ol_next_declared(const ol_context *context,
                                                      const struct declared *declared)
{
    return declared->next ? &context->declared->all.items[declared->next - 1] : NULL;
}
