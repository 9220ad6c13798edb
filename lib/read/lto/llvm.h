#pragma once

#include "object/object.h"

/* The symbols that LLVM stores beside its bitcode for linkers. They are allocated in `arena`. */
bool ol_bitcode_symbols(ol_bytes image, ol_arena *arena, ol_symbols *symbols, ol_error *error);
