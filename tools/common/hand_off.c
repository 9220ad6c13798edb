/* The next program may be objlens again: another copy, or a script that runs this one. So each
 * hand-off adds its target to a list in the environment, and no program is tried twice:
 *
 *     PATH=/opt/a:/opt/b:/usr/bin    /opt/a/nm -> /opt/b/nm -> /usr/bin/nm
 */
#include "common/hand_off.h"

#include "base/path.h"
#include "base/vector.h"
#include "common/out.h"

#include <sys/stat.h>
#include <unistd.h>

static const char tried_variable[] = "OBJLENS_HANDED_TO";
static const char this_program[] = "/proc/self/exe";

static char **command; /* NULL where there is to be no hand-off */

static bool is_called(const char *name, const char *wanted)
{
    size_t rest = strlen(name) - strlen(wanted);
    return ol_ends_with(name, wanted) && (!rest || name[rest - 1] == '-');
}

/* The words of such an @FILE are gone once they are read. */
static bool names_piped_arguments(const char *word)
{
    struct stat status;
    return *word == '@' && stat(word + 1, &status) == 0 && !S_ISREG(status.st_mode);
}

void allow_hand_off(char **argv, const char *own_name, const char *gnu_name)
{
    const char *name = basename(*argv);
    command = is_called(name, gnu_name) && !ol_ends_with(name, own_name) ? argv : NULL;
    for (char **word = argv; command && *word; word++)
        if (names_piped_arguments(*word))
            forbid_hand_off();
}

void forbid_hand_off(void)
{
    command = NULL;
}

bool may_hand_off(void)
{
    return command;
}

/* Takes the first directory off `*list`, which is NULL after the last. */
static void take_candidate(const char **list, const char *name, struct out *path)
{
    int length = (int)strcspn(*list, ":");
    out_clear(path);
    out_printf(path, "%.*s/%s", length ? length : 1, length ? *list : ".", name);
    *list = (*list)[length] ? *list + length + 1 : NULL;
}

static void try_program(char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || ol_is_same_file(path, this_program))
        return;
    const char *before = getenv(tried_variable);
    OL_LOCAL struct out identity = {0}, tried = {0};
    out_printf(&identity, "[%jx:%jx]", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (before && strstr(before, out_string(&identity)))
        return;
    out_printf(&tried, "%s%s", before ? before : "", out_string(&identity));
    if (setenv(tried_variable, out_string(&tried), true) != 0)
        return;
    /* GNU's tools find their plugins from this word, and a bare name would lead them back here. */
    char *called = *command;
    *command = path;
    execv(path, command);
    *command = called;
}

void hand_off(void)
{
    const char *whole = getenv("PATH");
    if (!command || !whole)
        return;
    const char *name = basename(*command);
    OL_LOCAL struct out path = {0};
    const char *rest = whole;
    do
        take_candidate(&rest, name, &path);
    while (rest && !ol_is_same_file(out_string(&path), this_program));

    /* One that is called by its path may have no successor, but still someone before it. */
    const char *lists[] = {rest, whole};
    for (size_t i = 0; i < OL_COUNT(lists); i++) {
        while (lists[i]) {
            take_candidate(&lists[i], name, &path);
            out_string(&path);
            try_program(path.start);
        }
    }
    forbid_hand_off();
}
