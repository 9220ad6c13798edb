#pragma once

#include "layout/linked/linked.h"

/* Makes the output its own only input. */
void ol_linked_open_kept_records(ol_linked *linked);
/* The layout's `read`. */
bool ol_linked_read(const ol_layout *layout, const ol_input *input, size_t section,
                    ol_bytes *contents, ol_relocations *list, ol_error *error);
