/* The symbols in an expression of a linker script or of --defsym. */
#pragma once

#include "base/arena.h"
#include "base/vector.h"

/* Lets DEFINED(name) be answered, so that only one branch of a `?:` counts. */
typedef struct ol_definitions_so_far {
    bool (*has)(const void *context, const char *name);
    const void *context;
} ol_definitions_so_far;

/* Of the expression that `text` starts with, and the space after it. */
size_t ol_expression_length(ol_bytes text);
/* Appends the symbols whose values it uses. Without `so_far`, those of every branch. */
void ol_expression_symbols(const char *text, const ol_definitions_so_far *so_far, ol_arena *arena,
                           ol_names *symbols);
