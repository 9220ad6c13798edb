/* Machine code with holes in it, in which rewrites and stubs are written down.
 *
 * A pattern is a list of units with a space between them. A unit is a little-endian number:
 *
 *     8b          one byte, in hex
 *     0xd503201f  as many bytes as it has pairs of digits
 *     00RRR101    8, 16 or 32 bits, the highest first; an apostrophe only parts them
 *
 * A "." stands for any digit, and "_" for one of the relocated field. A run of one capital letter
 * must be the same wherever it occurs, as a register is before and after a rewrite; after "!", its
 * bits are inverted. A unit that starts with "~" must be there, but belongs to another relocation.
 */
#pragma once

#include "objlens.h"

/* What the capital letters stand for so far. Zeroed, none is bound. */
typedef struct ol_captures {
    bool big_endian; /* the one way to match code that is not little-endian */
    uint32_t bound;
    uint8_t values['Z' - 'A' + 1];
} ol_captures;

/* Offsets count from the start of the pattern. */
typedef struct ol_match {
    uint8_t size;
    uint8_t own_size; /* without the neighbours, which come last */
    uint8_t field_at; /* the first unit that has a "_" */
} ol_match;

/* Whether `code` starts with the pattern. */
bool ol_pattern_match(const char *pattern, ol_bytes code, ol_captures *captures, ol_match *match);

/* The same, where nothing more is wanted. */
static inline bool ol_pattern_fits(const char *pattern, ol_bytes code)
{
    return ol_pattern_match(pattern, code, &(ol_captures){0}, &(ol_match){0});
}
