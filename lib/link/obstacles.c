/* What stops the user's own run, but not one whose words and outputs were prepared. */
#include "link/link.h"

#include "base/path.h"

#include <errno.h>
#include <sys/stat.h>

/* A partial link may well add to its own input. */
static bool is_input(const ol_link_line *line, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        ol_link_line_last(line, OL_ITEM_RELOCATABLE))
        return false;
    OL_EACH (item, &line->items)
        if (item->kind == OL_ITEM_FILE &&
            ol_is_same_file(path, ol_link_line_shown_name(line, item->value)))
            return true;
    return false;
}

/* Of the drivers, Clang skips a byte-order mark, and GCC, which runs collect2, does not. */
static const char *marked_file(const ol_real_link *run)
{
    const ol_link_line *line = &run->line;
    bool is_skipped = run->link_job ? !ol_ends_with(line->arguments.words.items[0], "collect2")
                                    : line->linker->skips_byte_order_mark;
    const char *marked = is_skipped ? NULL : run->command.marked_file;
    return marked || line->linker->skips_byte_order_mark ? marked : line->arguments.marked_file;
}

size_t ol_link_obstacles(const ol_link *link, ol_finding obstacles[static OL_OBSTACLES])
{
    if (!ol_link_has_command(link))
        return 0;
    size_t count = 0;
    const ol_link_line *line = &link->run.line;
    const char *marked = marked_file(&link->run), *output = link->run.user_output;
    if (marked)
        obstacles[count++] = (ol_finding){OL_UNEXPLAINED_MARK, .file = marked};
    int cause = ol_write_error(output);
    if (cause || is_input(line, output))
        obstacles[count++] = (ol_finding){cause ? OL_UNEXPLAINED_OUTPUT : OL_UNEXPLAINED_OVERWRITE,
                                          .file = output, .number = (uint64_t)cause};
    /* A map's name may also be a pattern, or standard output. */
    const ol_item *map = ol_link_line_last(line, OL_ITEM_MAP);
    cause = map && !strchr(map->value, '%') && !ol_same(map->value, "-")
                ? ol_write_error(map->value)
                : 0;
    if (cause && (cause != EISDIR || !line->linker->takes_directory_for_map))
        obstacles[count++] =
            (ol_finding){OL_UNEXPLAINED_OUTPUT, .file = map->value, .number = (uint64_t)cause};
    return count;
}

bool ol_link_is_obstructed(ol_link *link)
{
    OL_LINK_ENTER(link, false);
    return ol_link_line_of(link) && ol_link_obstacles(link, (ol_finding[OL_OBSTACLES]){{0}});
}
