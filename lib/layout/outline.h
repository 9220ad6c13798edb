/* A finished link from afar: its regions, segments and sections, and the map's pieces in each. That
 * much can be had of any machine and of PE. */
#pragma once

#include "layout/memory.h"
#include "object/index.h"

typedef struct ol_segment {
    uint64_t address, memory_size, file_size;
    bool is_readable, is_writable, is_executable;
} ol_segment;

typedef struct ol_outline {
    ol_link *link; /* NULL for just an output and its map */
    const ol_link_map *map;
    ol_layout *layout; /* its problems say where it cannot follow the link */
    ol_object *output; /* NULL for a raw image, and where the linker wrote only the map */
    ol_output_section *outputs;
    size_t output_count;
    const ol_output_section *
        *sections;   /* by section of the map; NULL where that is empty, or not output */
    uint32_t *files; /* by piece: its `file`, unless it is really the linker's own */
    bool *is_own;    /* by file of the map */
    ol_memory_regions regions;
    bool has_script; /* of the user's own, as far as can be told */

    /* These are empty until ol_outline_list_symbols. */
    ol_symbol_index symbols;
    ol_object *named; /* whose those are: `output`, or the same before it was stripped */
    ol_dict assigned; /* the names that a script gives a value */
    ol_dict *labels;  /* by file of the map: its symbols without a size, if it was read */
    ol_arena arena;
} ol_outline;

/* The first is NULL where the link has no map. An outline with a `problem` can only be freed, and
 * any must be before its link. */
ol_outline *ol_outline_of_link(ol_link *link, ol_problem *problem);
ol_outline *ol_outline_of_files(ol_file *output, ol_file *text, ol_problem *problem);
void ol_outline_free(ol_outline *outline);

void ol_outline_list_symbols(ol_outline *outline);
/* For a section that has a `segment`. */
ol_segment ol_outline_segment_of(const ol_outline *outline, const ol_output_section *section);
/* The symbol at the entry point, a function if there is a choice; or NULL. */
const char *ol_entry_name(const ol_object *output);

typedef struct ol_placed_symbol {
    const char *name;
    uint64_t address, size;
} ol_placed_symbol;

typedef OL_VECTOR(ol_placed_symbol) ol_placed_symbols;

/* These replace what `found` holds, and go by address. The first gives those that a piece defines,
 * and the second those that a script does. */
void ol_outline_symbols(const ol_outline *outline, const ol_output_section *section,
                        const ol_map_piece *piece, ol_placed_symbols *found);
void ol_outline_assigned(const ol_outline *outline, ol_placed_symbols *found);

/* OL_MAP_NO_FILE for a piece of the linker's own. */
static inline uint32_t ol_outline_file_of(const ol_outline *outline, const ol_map_piece *piece)
{
    return outline->files[piece - outline->map->pieces.items];
}

static inline bool ol_outline_is_own(const ol_outline *outline, const ol_map_piece *piece)
{
    uint32_t file = ol_outline_file_of(outline, piece);
    return file != OL_MAP_NO_FILE && outline->is_own[file];
}
