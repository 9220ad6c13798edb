/* .eh_frame, .ARM.exidx and .sframe, whose records linkers drop, share and sort. */
#pragma once

#include "layout/linked/place/compare.h"

void ol_linked_index_unwind_tables(ol_linked *linked);
/* Whether the linker has taken the section apart. */
bool ol_linked_has_records(const ol_linked *linked, const ol_input *input, size_t section);
/* Gives the section a run for each record. */
void ol_linked_place_records(const ol_linked *linked, const ol_input *input, size_t section,
                             const ol_comparison *comparison);
/* The address of a label in .eh_frame. */
ol_fact ol_linked_frames_address(const ol_linked *linked, const ol_site *site, size_t choice);
