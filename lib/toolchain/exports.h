/* What a DLL is told to export, by /export or by a module-definition (.def) file. */
#pragma once

#include "toolchain/line.h"

/* Appends an OL_ITEM_EXPORT for each line under EXPORTS. Their values go in `arena`. */
void ol_exports_parse(ol_bytes text, ol_arena *arena, ol_items *items);
/* The symbol that must be in the link for such an item; NULL if it is forwarded to another DLL. */
const char *ol_exported_symbol(ol_arena *arena, const char *value);
