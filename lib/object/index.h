/* The symbols that name something in an object, in the order of their places. */
#pragma once

#include "object/object.h"

/* By section and value. Of several at one place, the best name comes last. */
typedef OL_VECTOR(const ol_symbol *) ol_symbol_index;

/* Not a section's own symbol, nor a label of the compiler's or the assembler's. */
bool ol_symbol_names_place(const ol_object *object, const ol_symbol *symbol);
/* Positive where `a` is the better name: malloc is, against __libc_malloc or a static alias. */
int ol_compare_names(const ol_symbol *a, const ol_symbol *b);

/* Replaces what `index` holds. The table must be loaded. */
void ol_index_symbols(ol_symbol_index *index, const ol_object *object, enum ol_symbol_table table);
/* How many come before a place, which is given as a symbol's `section` and `value` are. */
size_t ol_symbols_before(const ol_symbol_index *index, size_t section, uint64_t value);
/* The one that covers a place or, where that has no size, precedes it; or NULL. */
const ol_symbol *ol_symbol_at(const ol_symbol_index *index, size_t section, uint64_t value);
