/* --visualize-jumps: arrows between the instructions of one stretch. All the branches to one
 * target share an arrow, and each arrow has a lane. The shortest lie nearest to the code:
 *
 *     /----- je   c
 *     |  /-> dec  %eax
 *     +--|-- js   c
 *     |  \-- jne  2
 *     \----> ret
 */
#pragma once

#include "base/vector.h"
#include "disassembler/paint.h"

/* An arrow that finds no lane is left out. That bounds the time and the width of each line. */
enum { MOST_LANES = 256 };

struct branch {
    uint64_t address, target;
};

/* A zeroed one has no arrows. */
struct jumps {
    OL_VECTOR(struct branch) branches; /* the caller adds them, by address */
    OL_VECTOR(struct arrow) arrows;    /* by lane, then by address */
    OL_VECTOR(size_t) lanes;           /* for each, the first arrow that has not been passed */
    size_t next_branch;
};

/* Turns the branches into arrows. False where some were left out. */
bool jumps_arrange(struct jumps *jumps);
/* What goes before the bytes at an address, which must not be below the last one. */
void print_jumps(struct out *out, struct jumps *jumps, enum palette palette, uint64_t address);
void jumps_free(struct jumps *jumps);
