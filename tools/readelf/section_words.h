/* A section's type and flags in words. */
#pragma once

#include "readelf/text.h"

const char *section_type(const struct view *view, uint32_t type, struct word *word);
/* "WAX" */
const char *section_letters(const struct view *view, uint64_t flags, struct word *word);
/* "WRITE, ALLOC, EXEC" */
void out_section_flags(struct view *view, uint64_t flags);
void out_key_to_letters(struct view *view);
