/* An input section beside the output. */
#pragma once

#include "layout/linked/linked.h"

typedef struct ol_comparison {
    ol_relocations relocations; /* sorted; so this is a container */
    const ol_arch *arch;
    const ol_header *header;
    const ol_object *image; /* the output, if that is PE */
    ol_bytes contents;
    bool may_lose_bytes;
} ol_comparison;

/* Keeps the storage of `relocations` from the last time. */
bool ol_comparison_load(ol_comparison *comparison, const ol_linked *linked, const ol_input *input,
                        size_t section, ol_error *error);
uint64_t ol_field_size(const ol_comparison *comparison, const ol_relocation *relocation);
/* The first offset from `from` on at which the input differs from the output at `address`, leaving
 * aside what relocations may change; `to` where there is none. */
uint64_t ol_first_difference(const ol_comparison *comparison, uint64_t from, uint64_t to,
                             const ol_output_section *output, uint64_t address);
/* For a section that is known to be at `placement`. A change beside a relocation that no rewrite
 * describes marks that as strange; any other rejects the input. */
void ol_linked_check_bytes(const ol_linked *linked, const ol_input *input, size_t section,
                           const ol_comparison *comparison, ol_placement *placement);
/* Whether the whole section could be at `placement`, which may get runs. */
bool ol_comparison_fits(ol_linked *linked, const ol_comparison *comparison,
                        ol_placement *placement);

/* deltas.c: finds which bytes the linker deleted, and gives `placement` its runs. `size` is what
 * is left of the section, or UINT64_MAX where that is not known. */
bool ol_linked_find_deltas(ol_linked *linked, const ol_comparison *comparison,
                           ol_placement *placement, uint64_t size);
