#include "link-explain/picture/svg.h"

/* The colours are told apart by lightness too, and the background is set for dark viewers. */
static const char prologue[] =
    "<style>\n"
    "text { font: 12px 'DejaVu Sans Mono', Menlo, Consolas, monospace; fill: #111; white-space: "
    "pre }\n"
    ".title { font-size: 15px; font-weight: bold } .bold { font-weight: bold }\n"
    ".faint { fill: #555 } .place { fill: #b3261e } .right { text-anchor: end }\n"
    "rect { stroke: #666; stroke-width: .7 }\n"
    ".paper { fill: #fff; stroke: none } .frame { fill: #fafafa; stroke: #333 }\n"
    ".code { fill: #a8cdf5 } .constants { fill: #bfe6b8 } .data { fill: #fbd08e }\n"
    ".zeros { fill: #e6d3f7 } .other { fill: #e4e4e4 }\n"
    ".pale { fill-opacity: .45 } .absent { fill: none; stroke-dasharray: 4 3 }\n"
    ".ribbon { fill-opacity: .6 } .ribbon.pale { fill-opacity: .25 }\n"
    ".arrow { fill: none; stroke: #b3261e; stroke-width: 1.2; marker-end: url(#head) }\n"
    "</style>\n"
    "<marker id='head' viewBox='0 0 8 8' refX='7' refY='4' markerWidth='7' markerHeight='7'"
    " orient='auto'><path d='M0 0L8 4L0 8z' fill='#b3261e'/></marker>\n";

/* XML also forbids U+FFFE and U+FFFF, which are well-formed UTF-8. */
static void write_escaped(struct out *out, const char *text)
{
    static const char *const entities[] = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    for (; *text; text++) {
        if (ol_starts_with(text, "\xef\xbf\xbe") || ol_starts_with(text, "\xef\xbf\xbf")) {
            out_text(out, "\xef\xbf\xbd");
            text += 2;
        } else if (OL_LOOKUP(entities, (uint8_t)*text)) {
            out_text(out, entities[(uint8_t)*text]);
        } else {
            out_char(out, *text);
        }
    }
}

void svg_document(struct out *out, int width, int height, const char *title, struct out *body)
{
    out_printf(out,
               "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'"
               " xml:space='preserve'>\n<title>",
               width, height, width, height);
    write_escaped(out, title);
    out_printf(out, "</title>\n%s", prologue);
    svg_rectangle(out, (struct area){0, 0, width, height}, "paper");
    out_printf(out, "%s</svg>\n", out_string(body));
}

void svg_rectangle(struct out *out, struct area area, const char *style)
{
    out_printf(out, "<rect x='%d' y='%d' width='%d' height='%d' class='%s'/>\n", area.x, area.y,
               area.width, area.height, style);
}

void svg_text(struct out *out, int x, int y, const char *text, const char *style)
{
    enum { BASELINE = 13 };
    out_printf(out, "<text x='%d' y='%d' class='%s'>", x, y + BASELINE, style);
    write_escaped(out, text);
    out_text(out, "</text>\n");
}

void svg_ribbon(struct out *out, struct area from, struct area to, const char *style)
{
    int left = from.x + from.width, middle = (left + to.x) / 2;
    int from_end = from.y + from.height, to_end = to.y + to.height;
    out_printf(out,
               "<path d='M%d %dC%d %d %d %d %d %dV%dC%d %d %d %d %d %dz' class='ribbon %s'/>\n",
               left, from.y, middle, from.y, middle, to.y, to.x, to.y, to_end, middle, to_end,
               middle, from_end, left, from_end, style);
}

void svg_arrow(struct out *out, int x, int from_y, int to_y, int bulge)
{
    out_printf(out, "<path d='M%d %dC%d %d %d %d %d %d' class='arrow'/>\n", x, from_y, x + bulge,
               from_y, x + bulge, to_y, x, to_y);
}
