/* A finished link from afar: its segments and sections, and which of them the map speaks of. */
#pragma once

#include "link/link.h"

typedef struct ol_segment {
    size_t number; /* from 1; 0 where there is none */
    uint64_t address, memory_size, file_size;
    bool is_readable, is_writable, is_executable;
} ol_segment;

/* The segment that loads a section. */
ol_segment ol_outline_segment_of(const ol_object *output, const ol_section *section);

/* The symbol at the entry point, a function if there is a choice; or NULL. */
const char *ol_outline_entry_name(ol_object *output);

typedef struct ol_outline {
    const ol_link_map *map;
    ol_object *output;
    const ol_section *
        *sections;   /* by section of the map; NULL where that is empty, or not output */
    uint32_t *files; /* by piece: its `file`, unless it is really the linker's own */
    bool *is_own;    /* by file of the map */
} ol_outline;

/* It lasts as long as the link. NULL where that has no map, or else with a `problem`: in the
 * output, or without a `file` in the map. */
const ol_outline *ol_outline_of(ol_link *link, ol_problem *problem);
