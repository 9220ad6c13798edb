/* What is written in memory: the user's symbols and, for a small program, each P and its S. */
#include "link-explain/picture/picture.h"

#include "explain/pointee.h"

enum { FEW_SYMBOLS = 40, LARGEST_SYMBOLS = 5, FEW_ARROWS = 20, FEW_FILES = 8 };

struct tracer {
    struct picture *picture;
    ol_arena *arena;
    ol_symbol_index symbols;
    ol_summarizer summarizer;
    size_t arrows;
};

static const char *lasting_name(struct picture *picture, const char *symbol, const char *suffix)
{
    return ol_arena_printf(&picture->view->outline->arena, "%s%s",
                           link_symbol_name(picture->view, symbol), suffix);
}

static int compare_sizes(const void *left, const void *right)
{
    const struct mark *a = left, *b = right;
    return a->box != b->box     ? OL_COMPARE(a->box, b->box)
           : a->size != b->size ? OL_COMPARE(b->size, a->size)
                                : OL_COMPARE(a->address, b->address);
}

static void mark_symbols(struct picture *picture)
{
    const ol_outline *outline = picture->outline;
    OL_LOCAL ol_placed_symbols found = {0};
    for (size_t i = 0; i < outline->map->sections.count; i++) {
        const ol_output_section *output = outline->sections[i];
        const ol_map_section *section = &outline->map->sections.items[i];
        size_t box = output ? picture->box_by_output[output - outline->outputs] : 0;
        for (size_t k = 0; box && k < section->piece_count; k++) {
            const ol_map_piece *piece = &outline->map->pieces.items[section->first_piece + k];
            if (!ol_outline_is_own(outline, piece))
                continue;
            ol_outline_symbols(outline, output, piece, &found);
            /* Of aliases, the last is the best. */
            OL_EACH (symbol, &found)
                if (symbol + 1 == found.items + found.count || symbol[1].address != symbol->address)
                    OL_PUSH(&picture->marks, (struct mark){box - 1, symbol->address, symbol->size,
                                                           .text = symbol->name});
        }
    }
    OL_SORT(&picture->marks, compare_sizes);
    size_t kept = 0, in_box = 0, box = 0;
    OL_EACH (mark, &picture->marks) {
        in_box = mark->box == box ? in_box + 1 : 1;
        box = mark->box;
        if (picture->marks.count > FEW_SYMBOLS && in_box > LARGEST_SYMBOLS) {
            picture->boxes.items[box].unlisted_symbols++;
            continue;
        }
        mark->text = lasting_name(picture, mark->text, "");
        picture->marks.items[kept++] = *mark;
    }
    picture->marks.count = kept;
}

/* Plus 1. The layout's sections are not the outline's, and overlays share their addresses. */
static size_t box_at(const struct picture *picture, const ol_output_section *hint, uint64_t address)
{
    const ol_outline *outline = picture->outline;
    size_t found = 0;
    for (size_t i = 0; i < outline->output_count; i++) {
        const ol_output_section *output = &outline->outputs[i];
        if (address - output->address < output->size && picture->box_by_output[i] &&
            (!found || (hint && ol_same(hint->name, output->name))))
            found = picture->box_by_output[i];
    }
    return found;
}

/* Where the field leads first, and what that is called. False for none that is in the picture. */
static bool find_target(struct tracer *tracer, const ol_row *row, const ol_explanation *summary,
                        struct mark *target)
{
    const ol_working *working = &row->working;
    ol_pointee pointee = ol_pointee_of(row, &tracer->symbols, ol_row_immediate_size(row));
    const char *suffix = "";
    if (ol_working_knows(working, OL_LETTER_G) && ol_working_knows(working, OL_LETTER_GOT)) {
        target->address = working->values[OL_LETTER_G] + working->values[OL_LETTER_GOT];
        suffix = "@got";
    } else if (ol_working_knows(working, OL_LETTER_L) && row->site.target.has_plt) {
        target->address = working->values[OL_LETTER_L];
        suffix = "@plt";
    } else if (summary->S.is_known) {
        target->address = ol_shifted_address(row, summary->S.value, pointee.shift);
    } else {
        return false;
    }
    OL_LOCAL struct out literal = {0};
    if (pointee.string.data)
        out_literal(&literal, pointee.string);
    target->text = lasting_name(tracer->picture,
                                pointee.string.data ? out_string(&literal)
                                : pointee.symbol    ? pointee.symbol->name
                                                    : summary->symbol,
                                suffix);
    target->box =
        box_at(tracer->picture, *suffix ? NULL : row->site.target.place.output, target->address);
    return target->box--;
}

static void mark_row(const ol_row *row, void *context)
{
    struct tracer *tracer = context;
    struct picture *picture = tracer->picture;
    const ol_site *site = &row->site;
    if (!site->symbol || !site->place.address.is_known || !ol_site_is_loaded(site) ||
        row->partner || !row->before.size || ol_site_is_in_unwind_table(site) ||
        tracer->arrows > FEW_ARROWS)
        return;
    ol_explanation summary;
    ol_row_summarize(row, &tracer->summarizer, &summary);
    struct mark target = {.is_target = true};
    size_t box = box_at(picture, site->place.output, summary.P.value);
    if (!box || !find_target(tracer, row, &summary, &target))
        return;
    tracer->arrows++;
    OL_PUSH(&picture->marks, target);
    OL_PUSH(
        &picture->marks,
        (struct mark){box - 1, summary.P.value,
                      .text = ol_arena_printf(tracer->arena, "%s %s", row->type->name, target.text),
                      .target_box = target.box, .target = target.address, .is_place = true});
}

static void mark_relocations(struct picture *picture)
{
    const ol_outline *outline = picture->outline;
    ol_layout *layout = outline->layout;
    size_t before = picture->marks.count, own = 0;
    OL_EACH (card, &picture->cards)
        own += card->is_own ? card->file_count : 0;
    if (before > FEW_SYMBOLS || own > FEW_FILES || !outline->output || layout->problems.count)
        return;
    struct tracer tracer = {picture, .arena = &picture->view->outline->arena};
    for (size_t i = 0; i < layout->inputs.count && tracer.arrows <= FEW_ARROWS; i++) {
        const ol_input *input = layout->inputs.items[i];
        if (!ol_link_is_own(outline->link, input->name))
            continue;
        ol_index_symbols(&tracer.symbols, input->object, OL_SYMBOLS_STATIC);
        if (!ol_explain_rows(layout, (ol_row_span){.input = i}, mark_row, &tracer,
                             &(ol_problem){0}))
            tracer.arrows = SIZE_MAX;
    }
    free(tracer.symbols.items);
    picture->has_arrows = tracer.arrows && tracer.arrows <= FEW_ARROWS;
    picture->marks.count = picture->has_arrows ? picture->marks.count : before;
}

/* At one address: a symbol, a target that may repeat it, and then a place. */
static int compare_places(const void *left, const void *right)
{
    const struct mark *a = left, *b = right;
    return a->box != b->box             ? OL_COMPARE(a->box, b->box)
           : a->address != b->address   ? OL_COMPARE(a->address, b->address)
           : a->is_place != b->is_place ? OL_COMPARE(a->is_place, b->is_place)
                                        : OL_COMPARE(a->is_target, b->is_target);
}

void picture_mark(struct picture *picture)
{
    mark_symbols(picture);
    mark_relocations(picture);
    OL_SORT(&picture->marks, compare_places);
    size_t kept = 0;
    OL_EACH (mark, &picture->marks) {
        const struct mark *previous = kept ? &picture->marks.items[kept - 1] : NULL;
        if (!mark->is_target || !previous || previous->box != mark->box ||
            previous->address != mark->address)
            picture->marks.items[kept++] = *mark;
    }
    picture->marks.count = kept;
}
