/* On Windows the output's path can change its addresses, and the real link has a private one.
 *
 * MinGW's driver has GNU ld derive a DLL's base from the path after -o. So an empty DLL is linked
 * under the user's own path, from a private directory, and the real link is given its base.
 * lld-link stores the path of the PDB among the constants, and is told the user's. */
#include "toolchain/run/addresses.h"

#include "base/path.h"
#include "read/coff/image.h"
#include "toolchain/run/jobs.h"

#include <sys/stat.h>

/* The option that asks for it, if no other overrides that. */
static const char *deriving_option(const ol_link_line *line)
{
    const char *option = NULL;
    if (line->linker != &ol_gnu_ld || !ol_link_line_last(line, OL_ITEM_SHARED))
        return NULL;
    OL_EACH (word, &line->arguments.words) {
        const char *name = *word + strspn(*word, "-");
        if (name != *word && ol_starts_with(name, "image-base"))
            return NULL;
        if (name != *word && ol_starts_with(name, "enable-auto-image-base"))
            option = *word;
        else if (name != *word && ol_starts_with(name, "disable-auto-image-base"))
            option = NULL;
    }
    return option;
}

/* A directory from which a relative path can be written, and that it cannot lead out of. */
static const char *make_way_for(ol_real_link *run, const char *path)
{
    char *directory = RUN_TEXT(run, "%s.base", run->directory);
    for (const char *up = path; (up = strstr(up, "..")); up += strlen(".."))
        directory = RUN_TEXT(run, "%s/d", directory);
    char *whole = RUN_TEXT(run, "%s/%s", directory, path);
    for (char *slash = whole + strlen(run->directory); (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        mkdir(whole, S_IRWXU);
        *slash = '/';
    }
    return directory;
}

static void keep_dll_base(ol_real_link *run)
{
    const char *option = deriving_option(&run->line), *path = run->user_output;
    const char *program = run->line.arguments.words.items[0];
    const ol_item *emulation = ol_link_line_last(&run->line, OL_ITEM_EMULATION);
    if (!(run->has_other_base = option) || *path == '/' ||
        (*program != '/' && strchr(program, '/')))
        return;
    const char *words[] = {program,
                           "--shared",
                           option,
                           "/dev/null",
                           "-o",
                           path,
                           emulation ? "-m" : NULL,
                           emulation ? emulation->value : NULL,
                           NULL};
    const char *directory = make_way_for(run, path);
    ol_subprocess_run(run->sandbox, (ol_subprocess){(char *const *)words, run->settings.words.items,
                                                    .directory = directory});
    ol_object *empty = ol_object_at(RUN_TEXT(run, "%s/%s", directory, path));
    if (empty && ol_object_image(empty))
        run->keeping_option =
            RUN_TEXT(run, "--image-base=0x%jx", (uintmax_t)ol_object_image(empty)->image_base);
    run->has_other_base = !run->keeping_option;
    ol_object_close(empty);
}

/* The value of the last /NAME:VALUE, or NULL. */
static const char *value_of(const ol_link_line *line, const char *name)
{
    const char *value = NULL;
    OL_EACH (word, &line->arguments.words)
        if (**word && strchr("/-", **word) && !strncasecmp(*word + 1, name, strlen(name)))
            value = *word + 1 + strlen(name);
    return value;
}

static void keep_pdb_path(ol_real_link *run)
{
    const char *path = value_of(&run->line, "pdb:"), *output = run->user_output;
    const char *here = ol_real_path(&run->sandbox->arena, ".");
    const char *suffix = strrchr(basename(output), '.');
    if (!here || value_of(&run->line, "pdbaltpath:"))
        return;
    if (!path)
        path = RUN_TEXT(run, "%.*s.pdb", (int)(suffix ? (size_t)(suffix - output) : strlen(output)),
                        output);
    while (ol_starts_with(path, "./"))
        path += strlen("./");
    run->keeping_option = *path == '/' ? RUN_TEXT(run, "/pdbaltpath:%s", path)
                                       : RUN_TEXT(run, "/pdbaltpath:%s/%s", here, path);
}

void ol_keep_addresses(ol_real_link *run)
{
    (run->line.linker->is_for_windows ? keep_pdb_path : keep_dll_base)(run);
}
