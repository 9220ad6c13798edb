#pragma once

#include "layout/linked/linked.h"

void ol_linked_index_merged(ol_linked *linked);
ol_fact ol_linked_merged_address(const ol_linked *linked, const ol_site *site, size_t choice);
/* The string or constant that holds an offset of a merged section, and the offset of its start. */
bool ol_linked_merged_piece(const ol_linked *linked, const ol_input *input, size_t section,
                            uint64_t offset, ol_bytes *piece, uint64_t *start);

/* With a section's symbol, it is the addend that picks the piece. */
static inline uint64_t ol_offset_in_merged(const ol_symbol *symbol, int64_t addend)
{
    return symbol->value + (symbol->kind == OL_KIND_SECTION ? (uint64_t)addend : 0);
}
