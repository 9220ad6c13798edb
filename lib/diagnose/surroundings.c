/* What stops the user's own run, but not one whose words and outputs were prepared. */
#include "diagnose/inquiry.h"

#include "link/divert.h"

#include <errno.h>
#include <sys/stat.h>

/* A partial link may well add to its own input. */
static bool is_input(const ol_link_line *line, const char *path)
{
    struct stat output, input;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode) ||
        ol_link_line_last(line, OL_ITEM_RELOCATABLE))
        return false;
    OL_EACH (item, &line->items)
        if (item->kind == OL_ITEM_FILE &&
            stat(ol_link_line_shown_name(line, item->value), &input) == 0 &&
            input.st_dev == output.st_dev && input.st_ino == output.st_ino)
            return true;
    return false;
}

static const char *marked_file(const ol_link_line *line, const ol_outcome *outcome)
{
    bool is_llvm = outcome->has_driver ? !ends_with(line->arguments.words.items[0], "collect2")
                                       : line->linker == OL_LINKER_LLD;
    const char *marked = is_llvm ? NULL : outcome->command->marked_file;
    return marked || line->linker == OL_LINKER_LLD ? marked : line->arguments.marked_file;
}

size_t ol_find_obstacles(const ol_link_line *line, const ol_outcome *outcome,
                         ol_finding obstacles[static OL_OBSTACLES])
{
    size_t count = 0;
    const char *marked = marked_file(line, outcome), *output = outcome->user_output;
    if (marked)
        obstacles[count++] = (ol_finding){OL_UNEXPLAINED_MARK, .file = marked};
    int cause = ol_write_error(output);
    if (cause || is_input(line, output))
        obstacles[count++] = (ol_finding){cause ? OL_UNEXPLAINED_OUTPUT : OL_UNEXPLAINED_OVERWRITE,
                                          .file = output, .number = (uint64_t)cause};
    /* GNU ld makes a map's name from a folder, or from a pattern. */
    const ol_item *map = ol_link_line_last(line, OL_ITEM_MAP);
    cause =
        map && !strchr(map->value, '%') && !same(map->value, "-") ? ol_write_error(map->value) : 0;
    if (cause && (cause != EISDIR || line->linker != OL_LINKER_BFD))
        obstacles[count++] =
            (ol_finding){OL_UNEXPLAINED_OUTPUT, .file = map->value, .number = (uint64_t)cause};
    return count;
}

void ol_check_surroundings(struct inquiry *inquiry)
{
    ol_finding obstacles[OL_OBSTACLES];
    size_t count = ol_find_obstacles(inquiry->replay->line, inquiry->outcome, obstacles);
    for (size_t i = 0; i < count; i++) {
        ol_report(inquiry, obstacles[i], NULL);
        inquiry->diagnosis->findings.items[inquiry->diagnosis->findings.count - 1].is_warning =
            false;
    }
}
