/* Symbols that assemblers leave for other tools, and that name nothing in the program. */
#pragma once

#include "objlens.h"

/* On ARM, AArch64 and RISC-V, $a, $t, $x and $d say whether code or data follows. Returns that
 * letter, or 0 for any other symbol. */
char ol_mapping_symbol(const ol_object *object, const ol_symbol *symbol);

/* A mapping symbol, or one of the .L labels that relaxation makes RISC-V assemblers keep. */
bool ol_symbol_is_special(const ol_object *object, const ol_symbol *symbol);
/* False for a machine that has none. */
bool ol_has_special_symbols(const ol_object *object);

/* `name` without the underscore that 32-bit x86 Windows puts first; what a demangler wants.
 * `object` may be NULL. */
const char *ol_source_name(const ol_object *object, const char *name);
