#include "link-explain/dropped.h"

static const char *const headings[] = {
    [OL_FATE_COLLECTED] = N_("Dropped by --gc-sections, since nothing that stays refers to them"),
    [OL_FATE_DISCARDED] = N_("Discarded by the linker script"),
    [OL_FATE_DUPLICATE] = N_("Left out, since another file's copy stays"),
    [OL_FATE_FOLDED] = N_("Folded into identical sections"),
    [OL_FATE_LEFT_OUT] = N_("Left out"),
};

dropped_list link_list_dropped(struct link_view *view)
{
    ol_outline *outline = view->outline;
    const ol_graph *graph = link_graph(view, true, false);
    dropped_list list = {0};
    if (graph) {
        OL_EACH (node, &graph->nodes)
            if (node->index && node->size && node->fate > OL_FATE_MERGED &&
                !ol_starts_with(node->section, ".note"))
                OL_PUSH(&list, (struct dropped){node->file->name, node->section, node->name,
                                                node->size, node->fate, node->file->is_own});
        return list;
    }
    OL_EACH (piece, &outline->map->discarded)
        if (piece->size)
            OL_PUSH(&list, (struct dropped){outline->map->files.items[piece->file].name,
                                            ol_arena_printf(&outline->arena, "%.*s",
                                                            (int)piece->name_length, piece->name),
                                            NULL, piece->size, OL_FATE_LEFT_OUT,
                                            outline->is_own[piece->file]});
    return list;
}

static void print_one(struct link_view *view, const struct dropped *dropped)
{
    enum { SIZE_COLUMNS = 10, GAP = 2 };
    struct out *out = view->out;
    out_decimal(out, dropped->size, SIZE_COLUMNS);
    out_spaces(out, GAP);
    out_hang(out);
    size_t used = SIZE_COLUMNS + GAP;
    used += link_print_path(out, dropped->file, screen_room(used) / 2) + GAP;
    out_spaces(out, GAP);
    link_print_section(view, out, dropped->section, screen_room(used));
    if (dropped->symbol && !ol_ends_with(dropped->section, dropped->symbol)) {
        out_spaces(out, GAP);
        link_print_symbol(view, out, dropped->symbol, screen_room(SIZE_COLUMNS + GAP));
    }
    out_char(out, '\n');
}

void link_print_dropped(struct link_view *view)
{
    OL_LOCAL dropped_list list = link_list_dropped(view);
    size_t own = 0;
    OL_EACH (dropped, &list)
        own += dropped->is_own;
    if (own && !view->show_all)
        out_printf(view->out,
                   PLURAL("%zu section of your own files was left out; --all names it.\n",
                          "%zu sections of your own files were left out; --all names them.\n", own),
                   own);
    for (enum ol_fate fate = OL_FATE_COLLECTED; view->show_all && fate < OL_COUNT(headings);
         fate++) {
        size_t count = 0;
        for (int is_own = true; is_own >= false; is_own--) {
            OL_EACH (dropped, &list) {
                if (dropped->fate != fate || dropped->is_own != is_own)
                    continue;
                if (!count++)
                    out_printf(view->out, "\n%s\n", _(headings[fate]));
                print_one(view, dropped);
            }
        }
    }
}
