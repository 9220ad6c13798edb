/* The colours of --disassembler-color and --visualize-jumps, which are GNU objdump's. */
#pragma once

#include "common/out.h"

enum palette { NO_COLOURS, EIGHT_COLOURS, EXTENDED_COLOURS };

enum syntax {
    SYNTAX_TEXT,
    SYNTAX_MNEMONIC,
    SYNTAX_REGISTER,
    SYNTAX_NUMBER,
    SYNTAX_SYMBOL,
    SYNTAX_COMMENT, /* lasts to the end of the instruction */
};

/* Colours an instruction piece by piece. NULL stands for one without colours. */
struct painter {
    enum palette palette;
    bool in_comment;
    bool is_open;
};

/* `colour` is a number in the palette; 0 goes back to the terminal's own. */
void out_colour(struct out *out, enum palette palette, unsigned colour);

/* Ends the piece before, if there is one, and starts another. */
void paint_next(struct painter *painter, struct out *out, enum syntax syntax);

static inline void paint(struct painter *painter, struct out *out, enum syntax syntax)
{
    if (painter)
        paint_next(painter, out, syntax);
}

static inline void paint_end(struct painter *painter, struct out *out)
{
    if (painter && painter->is_open) {
        out_colour(out, painter->palette, 0);
        painter->is_open = false;
    }
}
