/* What the output and the map show, even of a link that fails. */
#pragma once

#include "diagnose/context.h"
#include "layout/memory.h"

typedef struct ol_image {
    ol_object *output; /* with its symbols loaded */
    const ol_link_map *map;
    ol_output_section *outputs; /* by section of `output` */
    ol_memory_regions regions;
} ol_image;

/* Links again by force if need be. NULL where the linker does not write both. */
const ol_image *ol_image_of(ol_context *context);
/* Names the input section that fills most of a span of addresses or load addresses, and within it
 * the symbol that does, in the finding's `other_file`, `other_symbol` and `size`. False where
 * nothing stands out.
 */
bool ol_blame(ol_context *context, uint64_t low, uint64_t high, ol_finding *finding);
