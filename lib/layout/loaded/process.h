#pragma once

#include "layout/layout.h"

/* What is at an address of a process. What is not known is NULL. */
typedef struct ol_whereabouts {
    const char *file, *symbol;
    uint64_t offset; /* from the symbol or, without one, from the file's load address */
} ol_whereabouts;

/* For a layout that `is_observed`. Any thread may ask. */
ol_whereabouts ol_whereabouts_of(const ol_layout *layout, uint64_t address);
