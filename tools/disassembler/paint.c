#include "disassembler/paint.h"

static const uint8_t colours[][SYNTAX_COMMENT + 1] = {
    [EIGHT_COLOURS] = {0, 33, 34, 35, 32, 0},
    [EXTENDED_COLOURS] = {0, 142, 27, 134, 40, 250},
};

void out_colour(struct out *out, enum palette palette, unsigned colour)
{
    out_text(out, "\033[");
    if (colour && palette == EXTENDED_COLOURS)
        out_text(out, "38;5;");
    out_decimal(out, colour, 0);
    out_char(out, 'm');
}

void paint_next(struct painter *painter, struct out *out, enum syntax syntax)
{
    paint_end(painter, out);
    painter->in_comment |= syntax == SYNTAX_COMMENT;
    unsigned colour = colours[painter->palette][painter->in_comment ? SYNTAX_COMMENT : syntax];
    if (colour)
        out_colour(out, painter->palette, colour);
    painter->is_open = colour;
}
