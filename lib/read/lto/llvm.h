#pragma once

#include "object/object.h"

/* The symbols that LLVM stores beside its bitcode for linkers. They are allocated in `arena`. */
bool ol_bitcode_symbols(ol_bytes image, ol_arena *arena, ol_symbols *symbols, ol_error *error);
/* An object that has only OL_SYMBOLS_LTO, those that a link will see. It has no sections, no
 * machine and no reader, so it serves only to list them. */
ol_object *ol_bitcode_open(ol_file *file, ol_error *error);
