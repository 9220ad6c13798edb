/* --layout --format=svg, in three columns:
 *
 *     objects             the output file        memory
 *     main.o              .text                  Segment r-x
 *       .text  -------->    main.o   -------->     .text  0x1129 main
 *       .bss   ---+         add.o                         0x113e P --+
 *     add.o       +-->    .bss, no bytes --+              0x1144 add <+
 *
 * fold.c and marks.c decide what is shown, so that a large link stays legible; draw.c says where.
 */
#pragma once

#include "link-explain/view.h"

/* Files that are drawn as one. */
struct card {
    const char *name; /* NULL for the user's small ones, and for the toolchain's */
    size_t file_count, dropped_count;
    uint64_t size, dropped_size;
    bool is_own;
};

/* All that a card gives to a box. */
struct band {
    size_t card, box;
    const ol_map_piece *first;
    size_t count;
    uint64_t size;
    int card_y, file_y;
};

/* A line in a box of memory: a symbol, or the place of a relocation. */
struct mark {
    size_t box;
    uint64_t address, size;
    const char *text;  /* not escaped */
    size_t target_box; /* for a place */
    uint64_t target;
    bool is_place, is_target;
    int y;
};

/* An output section, or a run of small ones that hold nothing of the user's. */
struct box {
    const ol_output_section *first, *last;
    size_t count, unlisted_symbols;
    uint64_t size;
    bool is_folded;
    int file_y, file_height, memory_y, memory_height;
};

struct picture {
    struct link_view *view;
    const ol_outline *outline;
    OL_VECTOR(struct card) cards;
    OL_VECTOR(struct band) bands; /* by box */
    OL_VECTOR(struct box) boxes;  /* in the map's order */
    OL_VECTOR(struct mark) marks; /* by box and address */
    size_t *box_by_output;        /* plus 1 */
    size_t unloaded_count;
    uint64_t unloaded_size;
    bool has_arrows;
};

void picture_fold(struct picture *picture);
void picture_mark(struct picture *picture);
/* In one segment and one region. */
bool picture_are_together(const ol_output_section *first, const ol_output_section *next);
