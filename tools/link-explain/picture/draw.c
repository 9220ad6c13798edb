/* Places the cards, boxes and marks in their columns, and joins them. */
#include "link-explain/picture/picture.h"

#include "link-explain/picture/svg.h"

enum { MARGIN = 16, PADDING = 6, GAP = 10 };
enum { CARD_X = MARGIN, CARD_WIDTH = 280 };
enum { FILE_X = CARD_X + CARD_WIDTH + 90, FILE_WIDTH = 280 };
enum { MEMORY_X = FILE_X + FILE_WIDTH + 70, MEMORY_WIDTH = 440, ARROW_WIDTH = 120 };

struct canvas {
    struct picture *picture;
    struct out shapes;
    struct out text, tail; /* of the next line; only the first may be shortened */
    int top, address_digits;
};

static const char *style_of(const struct box *box, bool is_pale)
{
    enum { MIXED = CONTENT_COUNT };
    static const char *const styles[][2] = {
        [CONTENT_CODE] = {"code", "code pale"},
        [CONTENT_CONSTANTS] = {"constants", "constants pale"},
        [CONTENT_DATA] = {"data", "data pale"},
        [CONTENT_ZEROS] = {"zeros", "zeros pale"},
        [MIXED] = {"other", "other pale"},
    };
    return styles[box->count > 1 ? MIXED : link_content_of(box->first)][is_pale];
}

/* Takes the canvas's text, which is not escaped, and puts a size to its right. */
static void draw_line(struct canvas *canvas, struct area line, uint64_t size, const char *style)
{
    OL_LOCAL struct out left = {0}, right = {0};
    if (size)
        link_print_size(&right, size);
    size_t columns = (size_t)(line.width - 2 * PADDING) * 10 / CHARACTER_TENTHS;
    columns -= OL_MIN(columns, size ? out_columns(&right) + 1 : 0);
    columns -= OL_MIN(columns * 2 / 3, out_columns(&canvas->tail));
    out_short_section(&left, out_string(&canvas->text), canvas->picture->view->demangle, columns);
    out_safe(&left, out_string(&canvas->tail));
    out_clear(&canvas->text);
    out_clear(&canvas->tail);
    svg_text(&canvas->shapes, line.x + PADDING, line.y, out_string(&left), style);
    if (size)
        svg_text(&canvas->shapes, line.x + line.width - PADDING, line.y, out_string(&right),
                 "faint right");
}

static struct area line_at(int x, int width, int y)
{
    return (struct area){x, y, width, LINE_HEIGHT};
}

static void write_card(struct out *text, const struct card *card)
{
    if (card->name)
        out_text(text, basename(card->name));
    else if (card->is_own)
        out_printf(text, PLURAL("%zu smaller file", "%zu smaller files", card->file_count),
                   card->file_count);
    else
        out_text(text, _("toolchain"));
}

static void write_box(struct canvas *canvas, const struct box *box)
{
    out_text(&canvas->text, box->first->name);
    if (box->count > 1)
        out_printf(&canvas->tail, PLURAL(" and %zu other", " and %zu others", box->count - 1),
                   box->count - 1);
}

static int draw_card(struct canvas *canvas, size_t number, int y)
{
    struct picture *picture = canvas->picture;
    const struct card *card = &picture->cards.items[number];
    int top = y;
    svg_rectangle(&canvas->shapes, line_at(CARD_X, CARD_WIDTH, y), "frame");
    write_card(&canvas->text, card);
    if (card->file_count > 1 && (card->name || !card->is_own))
        out_printf(&canvas->tail, PLURAL(", %zu file", ", %zu files", card->file_count),
                   card->file_count);
    draw_line(canvas, line_at(CARD_X, CARD_WIDTH, top), card->size, "bold");
    OL_EACH (band, &picture->bands) {
        if (band->card != number)
            continue;
        const struct box *box = &picture->boxes.items[band->box];
        struct area line = line_at(CARD_X, CARD_WIDTH, band->card_y = y += LINE_HEIGHT);
        svg_rectangle(&canvas->shapes, line, style_of(box, !card->is_own));
        if (band->count == 1)
            out_bytes(&canvas->text, band->first->name, band->first->name_length);
        else
            out_text(&canvas->text, box->count == 1 ? box->first->name : _("others"));
        if (band->count > 1)
            out_printf(&canvas->tail, " \u00d7%zu", band->count);
        draw_line(canvas, line, band->size, "");
    }
    if (card->dropped_count) {
        struct area line = line_at(CARD_X, CARD_WIDTH, y += LINE_HEIGHT);
        svg_rectangle(&canvas->shapes, line, "absent");
        out_printf(&canvas->text,
                   PLURAL("%zu section left out", "%zu sections left out", card->dropped_count),
                   card->dropped_count);
        draw_line(canvas, line, card->dropped_size, "faint");
    }
    return y + LINE_HEIGHT + GAP;
}

static int draw_in_file(struct canvas *canvas, struct box *box, int y)
{
    struct picture *picture = canvas->picture;
    bool is_stored = box->first->flags & OL_SECTION_STORED;
    struct area line = line_at(FILE_X, FILE_WIDTH, box->file_y = y);
    svg_rectangle(&canvas->shapes, line, is_stored ? style_of(box, false) : "absent");
    write_box(canvas, box);
    out_text(&canvas->tail, is_stored ? "" : _(": not in the file"));
    draw_line(canvas, line, is_stored ? box->size : 0, "bold");
    if (box->first->load_offset) {
        line.y += LINE_HEIGHT;
        svg_rectangle(&canvas->shapes, line, style_of(box, false));
        link_write_load_address(&canvas->text, box->first);
        draw_line(canvas, line, 0, "");
    }
    OL_EACH (band, &picture->bands) {
        if (&picture->boxes.items[band->box] != box)
            continue;
        band->file_y = is_stored &&!box->is_folded ? line.y += LINE_HEIGHT : y;
        if (band->file_y == y)
            continue;
        svg_rectangle(&canvas->shapes, line, style_of(box, true));
        out_spaces(&canvas->text, 2);
        write_card(&canvas->text, &picture->cards.items[band->card]);
        draw_line(canvas, line, band->size, "");
    }
    box->file_height = line.y + LINE_HEIGHT - y;
    return y + box->file_height + GAP;
}

static int draw_in_memory(struct canvas *canvas, struct box *box, int y)
{
    enum { ADDRESS_GAP = 1 };
    struct picture *picture = canvas->picture;
    int lines = 1 + (box->unlisted_symbols != 0), digits = canvas->address_digits;
    OL_EACH (mark, &picture->marks)
        lines += &picture->boxes.items[mark->box] == box;
    box->memory_y = y;
    box->memory_height = lines * LINE_HEIGHT;
    struct area line = line_at(MEMORY_X, MEMORY_WIDTH, y);
    svg_rectangle(&canvas->shapes, (struct area){MEMORY_X, y, MEMORY_WIDTH, box->memory_height},
                  style_of(box, true));
    svg_rectangle(&canvas->shapes, line, style_of(box, false));
    out_printf(&canvas->text, "0x%0*jx ", digits, (uintmax_t)box->first->address);
    write_box(canvas, box);
    draw_line(canvas, line, box->size, "bold");
    int indent = (digits + 2 + ADDRESS_GAP) * CHARACTER_TENTHS / 10;
    struct area rest = line_at(MEMORY_X + indent, MEMORY_WIDTH - indent, y);
    OL_EACH (mark, &picture->marks) {
        if (&picture->boxes.items[mark->box] != box)
            continue;
        mark->y = rest.y = line.y += LINE_HEIGHT;
        out_printf(&canvas->text, "0x%0*jx", digits, (uintmax_t)mark->address);
        draw_line(canvas, line, 0, mark->is_place ? "place" : "");
        out_printf(&canvas->text, mark->is_place ? "  P: %s" : "%s", mark->text);
        draw_line(canvas, rest, mark->size, mark->is_place ? "place" : "");
    }
    if (box->unlisted_symbols) {
        rest.y += LINE_HEIGHT;
        out_printf(
            &canvas->text,
            PLURAL("and %zu smaller symbol", "and %zu smaller symbols", box->unlisted_symbols),
            box->unlisted_symbols);
        draw_line(canvas, rest, 0, "faint");
    }
    return y + box->memory_height;
}

static int draw_segment(struct canvas *canvas, const ol_output_section *section, int y)
{
    if (section->segment) {
        ol_segment segment = ol_outline_segment_of(canvas->picture->outline, section);
        link_write_segment(&canvas->text, segment);
    }
    if (section->region)
        out_printf(&canvas->text, section->segment ? _(", in the region %s") : "%s",
                   section->region->name);
    if (!out_size(&canvas->text))
        return y;
    svg_rectangle(&canvas->shapes, line_at(MEMORY_X, MEMORY_WIDTH, y), "frame");
    draw_line(canvas, line_at(MEMORY_X, MEMORY_WIDTH, y), 0, "");
    return y + LINE_HEIGHT;
}

/* A box with the address that it is sorted by. */
struct turn {
    uint64_t address;
    struct box *box;
};

static int compare_turns(const void *left, const void *right)
{
    const struct turn *a = left, *b = right;
    return a->address != b->address ? OL_COMPARE(a->address, b->address)
                                    : OL_COMPARE(a->box, b->box);
}

/* In the file, boxes go by where they are stored, and one without bytes stays with the one before.
 */
static int draw_boxes(struct canvas *canvas, bool in_memory)
{
    OL_LOCAL OL_VECTOR(struct turn) turns = {0};
    uint64_t address = 0;
    OL_EACH (box, &canvas->picture->boxes) {
        if (in_memory || box->first->flags & OL_SECTION_STORED)
            address = box->first->address + (in_memory ? 0 : box->first->load_offset);
        OL_PUSH(&turns, (struct turn){address, box});
    }
    OL_SORT(&turns, compare_turns);
    int y = canvas->top;
    const ol_output_section *head = NULL;
    OL_EACH (turn, &turns) {
        const ol_output_section *section = turn->box->first;
        if (in_memory && (!head || !picture_are_together(head, section))) {
            y = draw_segment(canvas, section, head ? y + 2 * GAP : y);
            head = section;
        }
        y = (in_memory ? draw_in_memory : draw_in_file)(canvas, turn->box, y);
    }
    return y;
}

static int draw_unloaded(struct canvas *canvas, int y)
{
    size_t count = canvas->picture->unloaded_count;
    if (!count)
        return y;
    svg_rectangle(&canvas->shapes, line_at(FILE_X, FILE_WIDTH, y), "other pale");
    out_printf(&canvas->text, PLURAL("%zu section, not loaded", "%zu sections, not loaded", count),
               count);
    draw_line(canvas, line_at(FILE_X, FILE_WIDTH, y), canvas->picture->unloaded_size, "faint");
    return y + LINE_HEIGHT + GAP;
}

/* What has no bytes in the file narrows to nothing there. */
static void draw_ribbons(struct canvas *canvas)
{
    const struct picture *picture = canvas->picture;
    for (int is_own = false; is_own <= true; is_own++) {
        OL_EACH (band, &picture->bands) {
            const struct box *box = &picture->boxes.items[band->box];
            int inset = box->first->flags & OL_SECTION_STORED ? 2 : LINE_HEIGHT / 2 - 1;
            if (picture->cards.items[band->card].is_own == is_own)
                svg_ribbon(&canvas->shapes,
                           (struct area){CARD_X, band->card_y + 2, CARD_WIDTH, LINE_HEIGHT - 4},
                           (struct area){FILE_X, band->file_y + inset, FILE_WIDTH,
                                         LINE_HEIGHT - 2 * inset},
                           style_of(box, !is_own));
        }
    }
    OL_EACH (box, &picture->boxes) {
        int inset = box->first->flags & OL_SECTION_STORED ? 0 : LINE_HEIGHT / 2 - 1;
        svg_ribbon(
            &canvas->shapes,
            (struct area){FILE_X, box->file_y + inset, FILE_WIDTH, box->file_height - 2 * inset},
            (struct area){MEMORY_X, box->memory_y, MEMORY_WIDTH, box->memory_height},
            style_of(box, false));
    }
}

/* The longer an arrow is, the further out it goes. */
static void draw_arrows(struct canvas *canvas, int height)
{
    enum { LEAST_BULGE = 24 };
    OL_EACH (place, &canvas->picture->marks)
        OL_EACH (target, &canvas->picture->marks)
            if (place->is_place && !target->is_place && target->box == place->target_box &&
                target->address == place->target)
                svg_arrow(&canvas->shapes, MEMORY_X + MEMORY_WIDTH, place->y + LINE_HEIGHT / 2,
                          target->y + LINE_HEIGHT / 2,
                          LEAST_BULGE + ARROW_WIDTH * abs(target->y - place->y) / height);
}

static void draw_heading(struct canvas *canvas, const char *title)
{
    enum { WIDTH = MEMORY_X + MEMORY_WIDTH - MARGIN };
    int y = MARGIN;
    svg_text(&canvas->shapes, MARGIN + PADDING, y, title, "title");
    out_text(&canvas->text, canvas->picture->has_arrows
                                ? _("Not to scale. An arrow goes from the place P of a relocation "
                                    "to what it refers to.")
                                : _("Not to scale."));
    draw_line(canvas, line_at(MARGIN, WIDTH, y += LINE_HEIGHT + PADDING), 0, "faint");
    OL_EACH (region, &canvas->picture->outline->regions) {
        double share =
            region->used < region->length ? (double)region->used / (double)region->length : 1;
        y += LINE_HEIGHT + PADDING;
        svg_rectangle(&canvas->shapes, line_at(CARD_X, CARD_WIDTH, y), "frame");
        svg_rectangle(&canvas->shapes, line_at(CARD_X, (int)(CARD_WIDTH * share), y),
                      region->used > region->length ? "place pale" : "code");
        out_text(&canvas->text, region->name);
        draw_line(canvas, line_at(CARD_X, CARD_WIDTH, y), 0, "bold");
        link_write_use(&canvas->text, region, 0);
        draw_line(canvas, line_at(CARD_X + CARD_WIDTH, WIDTH - CARD_WIDTH, y), 0, "");
    }
    y += 2 * LINE_HEIGHT;
    svg_text(&canvas->shapes, CARD_X + PADDING, y, _("Objects"), "title");
    svg_text(&canvas->shapes, FILE_X + PADDING, y, _("The output file"), "title");
    svg_text(&canvas->shapes, MEMORY_X + PADDING, y, _("Memory"), "title");
    canvas->top = y + LINE_HEIGHT + GAP;
}

void link_draw_layout(struct link_view *view)
{
    ol_outline *outline = view->outline;
    struct picture picture = {
        view, outline, .box_by_output = OL_NEW(&outline->arena, size_t, outline->output_count)};
    bind_textdomain_codeset(PACKAGE, "UTF-8");
    ol_outline_list_symbols(outline);
    picture_fold(&picture);
    picture_mark(&picture);

    OL_LOCAL struct out title = {0};
    struct canvas canvas = {.picture = &picture};
    OL_EACH (box, &picture.boxes)
        canvas.address_digits =
            OL_MAX(canvas.address_digits, digit_count(box->last->address + box->last->size, 16));
    out_sentence(&title, _("%s, as %s lays it out"), basename(view->output_name),
                 outline->map->linker->name);
    draw_heading(&canvas, out_string(&title));
    int bottom = canvas.top;
    for (size_t i = 0; i < picture.cards.count; i++)
        if (picture.cards.items[i].file_count)
            bottom = draw_card(&canvas, i, bottom);
    int file_bottom = draw_unloaded(&canvas, draw_boxes(&canvas, false));
    int memory_bottom = draw_boxes(&canvas, true);
    bottom = OL_MAX(bottom, OL_MAX(file_bottom, memory_bottom)) + MARGIN;
    draw_ribbons(&canvas);
    draw_arrows(&canvas, bottom);
    svg_document(view->out, MEMORY_X + MEMORY_WIDTH + (picture.has_arrows ? ARROW_WIDTH : MARGIN),
                 bottom, out_string(&title), &canvas.shapes);
    out_free(&canvas.shapes);
    out_free(&canvas.text);
    out_free(&canvas.tail);
    free(picture.cards.items);
    free(picture.bands.items);
    free(picture.boxes.items);
    free(picture.marks.items);
}
