/* What is at an address. */
#pragma once

#include "layout/layout.h"
#include "read/dwarf/lines.h"

/* What is not known is NULL. */
typedef struct ol_location {
    const ol_output_section *output;
    uint64_t address;           /* at run time, also where a load address was asked for */
    bool is_stored_there;       /* that is so */
    const char *file, *section; /* of the input */
    const char *symbol;
    uint64_t within;   /* the symbol or the string */
    bool is_plt_entry; /* for the symbol */
    ol_bytes string;
    ol_use_site source;
} ol_location;

typedef OL_VECTOR(ol_location) ol_locations;

/* Replaces what `found` holds. Overlays put several things at one address. The strings last as
 * long as the layout. */
void ol_locate(ol_layout *layout, uint64_t address, ol_locations *found);

/* The source of code at an offset in a section; or else where `symbol`, which may be NULL, is
 * declared. The line is 0 without one. */
ol_use_site ol_source_at(ol_arena *arena, ol_lines *lines, const ol_object *object, size_t section,
                         uint64_t offset, const ol_symbol *symbol);
