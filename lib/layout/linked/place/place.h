/* Where each input section went. */
#pragma once

#include "layout/linked/linked.h"

/* mapped.c and searched.c: each places the sections of all inputs, and lists the gaps. */
bool ol_linked_place_by_map(ol_linked *linked);
void ol_linked_place_by_search(ol_linked *linked);

/* cut_map.c: false, with a problem, where the map stops before the output does. */
bool ol_linked_check_map_is_whole(ol_linked *linked);

/* pieces.c: which section of which input each piece of the map is. */
typedef struct ol_input_section {
    ol_input *input; /* NULL for a piece of the linker's own */
    uint32_t section;
} ol_input_section;

/* `outputs` is by section of the map, and `sources`, which it fills in, by piece. */
void ol_linked_match_pieces(ol_linked *linked, const ol_output_section *const *outputs,
                            ol_input_section *sources);
