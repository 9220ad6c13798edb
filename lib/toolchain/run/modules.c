/* Both compilers replace a module by renaming, so they never write through a symbolic link. A
 * private directory of links to the user's files therefore reads like the original, until a job
 * replaces one of them. */
#include "toolchain/run/modules.h"

#include "base/path.h"
#include "toolchain/run/jobs.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool make_directory(ol_real_link *run, const char *path)
{
    bool is_new = mkdir(path, S_IRWXU) == 0;
    if (!is_new && errno != EEXIST)
        ol_sandbox_cannot_write(run->sandbox);
    return is_new;
}

/* `from` is absolute. What `into` has already stays. */
static void link_entries(ol_real_link *run, const char *from, const char *into)
{
    DIR *listing = opendir(from);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (symlink(RUN_TEXT(run, "%s/%s", from, entry->d_name),
                    RUN_TEXT(run, "%s/%s", into, entry->d_name)) != 0 &&
            errno != EEXIST)
            ol_sandbox_cannot_write(run->sandbox);
    closedir(listing);
}

/* The directories above are there too, for paths that start with "..". */
static const char *mirror_current_directory(ol_real_link *run, const char *root)
{
    char current[PATH_MAX];
    if (!getcwd(current, sizeof current)) {
        ol_sandbox_fail(run->sandbox,
                        (ol_problem){{OL_ERROR_SYSTEM, {(uint64_t)errno}}, .file = "."});
        return NULL;
    }
    const char *mirror = RUN_TEXT(run, "%s%s", root, current);
    if (!make_directory(run, root))
        return mirror;
    for (const char *end = current;;) {
        const char *from = RUN_TEXT(run, "%.*s/", (int)(end - current), current);
        const char *next = *end ? strchrnul(end + 1, '/') : end;
        make_directory(run, RUN_TEXT(run, "%s%.*s", root, (int)(next - current), current));
        link_entries(run, from, RUN_TEXT(run, "%s%s", root, from));
        if (!*end)
            return mirror;
        end = next;
    }
}

static void add_first(ol_arguments *arguments, const char *word)
{
    ol_arguments_add(arguments, word);
    char **words = arguments->words.items, *last = words[arguments->words.count - 1];
    memmove(words + 2, words + 1, (arguments->words.count - 2) * sizeof *words);
    words[1] = last;
}

/* gfortran looks in the current directory, then beside the source, and then where options say. */
static const char *divert_fortran(ol_real_link *run, ol_job *job, const char *modules)
{
    const char *written = ".", *source = ol_job_source(job, &run->command);
    OL_EACH (word, &job->arguments.words) {
        if (!ol_starts_with(*word, "-J"))
            continue;
        bool is_last = word + 1 == job->arguments.words.items + job->arguments.words.count;
        written = (*word)[2] || is_last ? *word + 2 : word[1];
        if (ol_write_error(RUN_TEXT(run, "%s/.mod", written)))
            return NULL;
        (*word)[1] = 'I';
    }
    if (!ol_is_same_file(written, ".") &&
        !(source && ol_is_same_file(written, ol_directory_of(&run->command.arena, source)))) {
        make_directory(run, modules);
        add_first(&job->arguments, RUN_TEXT(run, "-J%s", modules));
        return NULL;
    }
    const char *root = RUN_TEXT(run, "%s.mirror", run->directory);
    add_first(&job->arguments, RUN_TEXT(run, "-fdebug-prefix-map=%s=", root));
    return mirror_current_directory(run, root);
}

static void divert_cxx(ol_real_link *run, ol_job *job, const char *modules)
{
    bool has_mapper = getenv("CXX_MODULE_MAPPER");
    OL_EACH (word, &job->arguments.words)
        has_mapper |= ol_starts_with(*word, "-fmodule-mapper=");
    if (has_mapper || !(ol_arguments_have(&job->arguments, "-fmodules-ts") ||
                        ol_arguments_have(&job->arguments, "-fmodules")))
        return;
    char cache[PATH_MAX];
    if (make_directory(run, modules) && realpath("gcm.cache", cache))
        link_entries(run, cache, modules);
    ol_arguments_add(&job->arguments,
                     RUN_TEXT(run, "-fmodule-mapper=|@g++-mapper-server -r%s", modules));
}

const char *ol_divert_modules(ol_real_link *run, ol_job *job)
{
    const char *program = basename(job->arguments.words.items[0]);
    if (ol_same(program, "f951"))
        return divert_fortran(run, job, RUN_TEXT(run, "%s.mod", run->directory));
    if (ol_same(program, "cc1plus"))
        divert_cxx(run, job, RUN_TEXT(run, "%s.gcm", run->directory));
    return NULL;
}
