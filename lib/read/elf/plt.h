/* The PLT of a linked ELF file, read from its instructions. */
#pragma once

#include "arch/plt.h"
#include "object/object.h"

typedef OL_VECTOR(ol_plt_entry) ol_plt;

/* Replaces what `plt` holds with the entries of .plt, .plt.got, .plt.sec and .iplt, by address.
 * Headers, and stubs that only serve lazy binding, are no entries. The caller frees `items`. */
bool ol_plt_entries(ol_object *object, ol_plt *plt, ol_error *error);

/* The entry that holds an address, or NULL. */
const ol_plt_entry *ol_plt_entry_at(const ol_plt *plt, uint64_t address);
