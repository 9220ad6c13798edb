#pragma once

#include "layout/layout.h"

/* What the loader goes by when it binds a PLT entry's slot at the first call. */
typedef struct ol_lazy_table {
    ol_relocations records; /* in the file's order; none where all are bound at once */
    uint64_t record_size, got;
} ol_lazy_table;

/* `table` is a container. */
void ol_lazy_table_of(const ol_layout *layout, ol_lazy_table *table);
/* Lists the records that stand where the loader takes only other types: among those that
 * DT_RELACOUNT says are relative, or among the lazy ones. */
void ol_find_misplaced(ol_layout *layout, const ol_lazy_table *table);
/* Whether a first call through the entry would bind some other slot than its own, or none. */
bool ol_binds_astray(const ol_layout *layout, const ol_lazy_table *table,
                     const ol_plt_entry *entry);
