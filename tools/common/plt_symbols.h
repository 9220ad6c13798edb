/* name@plt: the symbols that a linker leaves out, and that GNU's tools make up. */
#pragma once

#include "object/object.h"

typedef OL_VECTOR(ol_symbol *) made_up_symbols;

/* Appends a symbol for each PLT entry, named after what the loader puts in its slot. The dynamic
 * symbols must be loaded, and `dynamic` holds their relocations by address. The symbols live as
 * long as the object. */
bool make_plt_symbols(ol_object *object, const ol_relocations *dynamic, made_up_symbols *symbols,
                      ol_error *error);
