/* Where the sections of a linked file lie: in which segment, and in which of a script's regions. */
#pragma once

#include "layout/layout.h"
#include "link/link.h"

typedef struct ol_memory_regions {
    ol_memory_region *items;
    size_t count;
} ol_memory_regions;

/* With its segment and its load address, but without its bytes. */
ol_output_section ol_output_section_of(const ol_object *output, size_t index);

/* Gives each section the region that it runs in and, if it is stored elsewhere, that one. GNU ld's
 * map lists them; for another linker it takes the `link`, which may be NULL. */
ol_memory_regions ol_assign_regions(ol_arena *arena, ol_output_section *outputs, size_t count,
                                    const ol_link_map *map, ol_link *link);
