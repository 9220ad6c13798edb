/* The libraries that objects ask for, as after #pragma comment(lib, "m"). In ELF, their names are
 * the strings of a section. They are read after the line, in the mode that it ends in. */
#include "resolve/player.h"

void ol_play_asked_library(ol_player *player, const char *name, const char *key,
                           const ol_link_input *asked_by)
{
    if (!ol_dict_add(&player->libraries_asked, key))
        return;
    ol_item *item = OL_NEW(player->replay->arena, ol_item, 1);
    *item = (ol_item){OL_ITEM_DEFAULT_LIBRARY, .value = name};
    player->item = item;
    ol_play_file(player, item, asked_by);
}

void ol_play_dependent_libraries(ol_player *player)
{
    const ol_link_line *line = player->replay->line;
    const ol_resolver *resolver = player->replay->resolver;
    if (ol_link_line_last(line, OL_ITEM_RELOCATABLE) ||
        ol_link_line_ends_on(line, OL_ITEM_NO_DEPENDENT_LIBRARIES, OL_ITEM_DEPENDENT_LIBRARIES))
        return;
    while (player->requests_read < resolver->requests.count) {
        ol_request request = resolver->requests.items[player->requests_read++];
        for (ol_cursor names = {.rest = request.text}; names.rest.size && !names.failed;) {
            const char *name = ol_take_string(&names);
            if (*name)
                ol_play_asked_library(player, name, name, request.input);
        }
    }
}
