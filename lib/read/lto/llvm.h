#ifndef OL_READ_LTO_LLVM_H
#define OL_READ_LTO_LLVM_H

#include "object/object.h"

/* The symbols that LLVM stores beside its bitcode for linkers. They are allocated in `arena`. */
bool ol_bitcode_symbols(ol_bytes image, ol_arena *arena, ol_symbols *symbols, ol_error *error);

#endif
