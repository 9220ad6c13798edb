/* The few shapes that the picture is made of. `style` is a list of the classes in svg.c. */
#pragma once

#include "common/out.h"

enum { CHARACTER_TENTHS = 73, LINE_HEIGHT = 18 };

struct area {
    int x, y, width, height;
};

/* Comes last, since only then is the size known. */
void svg_document(struct out *out, int width, int height, const char *title, struct out *body);
void svg_rectangle(struct out *out, struct area area, const char *style);
/* `y` is the top of a line, and `text` has been through out_safe. */
void svg_text(struct out *out, int x, int y, const char *text, const char *style);
/* From the right side of one area to the left side of another. */
void svg_ribbon(struct out *out, struct area from, struct area to, const char *style);
/* Out to the right and back. */
void svg_arrow(struct out *out, int x, int from_y, int to_y, int bulge);
