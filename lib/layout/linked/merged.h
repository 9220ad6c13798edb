#pragma once

#include "layout/linked/linked.h"

/* The first marks the inputs' sections. The second changes only `linked->merged`. */
void ol_linked_find_merged(ol_linked *linked);
void ol_linked_index_merged(const ol_linked *linked);
ol_fact ol_linked_merged_address(const ol_linked *linked, const ol_site *site, size_t choice);
/* The string or constant that holds an offset of a merged section, and the offset of its start. */
bool ol_linked_merged_piece(const ol_linked *linked, const ol_input *input, size_t section,
                            uint64_t offset, ol_bytes *piece, uint64_t *start);
