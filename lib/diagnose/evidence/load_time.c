#include "diagnose/evidence/load_time.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/tree.h"
#include "diagnose/report.h"

#include <sys/stat.h>

static void release(void *record)
{
    ol_load_time *process = record;
    OL_EACH (copy, &process->copies)
        ol_object_close(copy->object);
    free(process->copies.items);
    free(process->nearby.items);
    free(process->distant.items);
    ol_object_close(process->program);
}

static bool is_installed(const char *path)
{
    static const char *const places[] = {"/usr/", "/lib",   "/bin/",       "/sbin/",
                                         "/etc/", "/snap/", "/nix/store/", NULL};
    return ol_starts_with_any(path, places) && !ol_starts_with(path, "/usr/local/") &&
           !ol_starts_with(path, "/usr/src/");
}

bool ol_path_is_own(ol_context *context, const char *path)
{
    const char *sysroot = context->process->sysroot;
    const char *real = is_installed(path) ? path : ol_real_path(context->arena, path);
    return !real || !is_installed(real + (ol_starts_with(real, sysroot) ? strlen(sysroot) : 0));
}

bool ol_directory_is_own(ol_context *context, const char *directory)
{
    return ol_path_is_own(context, TEXT(context, "%s/.", directory));
}

bool ol_start_process(ol_context *context, ol_file *program, const ol_layout_options *options,
                      ol_error *error)
{
    ol_load_time *process = context->process = OL_NEW_HOLDER(context->arena, ol_load_time, release);
    const ol_loader_options how = ol_loader_options_from(context->arena, options);
    if (!(process->program = ol_object_open(program, error)) ||
        !(process->loader = ol_loader_open(context->arena, process->program, &how, error)))
        return false;
    process->sysroot = ol_loader_sysroot(process->loader);
    process->count = ol_loader_file_count(process->loader);
    const ol_loaded **files = NEW(context, const ol_loaded *, process->count);
    process->is_own = NEW(context, bool, process->count);
    for (size_t i = 0; i < process->count; i++) {
        files[i] = ol_loader_file(process->loader, i);
        process->is_own[i] = files[i]->path && ol_path_is_own(context, files[i]->path);
    }
    process->files = files;
    return true;
}

ol_trials ol_trials_for(ol_context *context, const ol_loaded *user, const char *name)
{
    ol_trials trials = {0};
    ol_loader_trace(context->process->loader, user->number, name, true, &trials);
    return trials;
}

/* A list of real directories in the making. */
struct places {
    ol_names *list;
    ol_dict seen;
};

static struct places *start_places(ol_context *context, ol_names *list)
{
    struct places *places = NEW(context, struct places, 1);
    places->list = list;
    OL_KEEP(context->arena, &places->seen);
    return places;
}

static void add_directory(ol_context *context, struct places *places, const char *path)
{
    struct stat status;
    const char *real = stat(path, &status) == 0 && S_ISDIR(status.st_mode)
                           ? ol_real_path(context->arena, path)
                           : NULL;
    if (real && ol_dict_add(&places->seen, real) &&
        !ol_stops_at(context, OL_STOP_SUBDIRECTORIES,
                     places->list->count == OL_LIMIT_SUBDIRECTORIES))
        OL_PUSH(places->list, real);
}

static void add_children(ol_context *context, struct places *places, const char *parent)
{
    if (ol_stops_at(context, OL_STOP_SUBDIRECTORIES,
                    places->list->count == OL_LIMIT_SUBDIRECTORIES))
        return;
    ol_names paths = ol_list_directory(context, parent);
    OL_EACH (path, &paths) {
        add_directory(context, places, *path);
        add_directory(context, places, TEXT(context, "%s/.libs", *path));
    }
}

/* A home, /tmp or /opt holds projects that have nothing to do with each other. */
static bool is_crowded(ol_context *context, const char *directory)
{
    const char *real = ol_real_path(context->arena, directory), *home = getenv("HOME");
    return !real || !strchr(real + 1, '/') || (home && ol_same(real, home));
}

static void add_surroundings(ol_context *context, struct places *places, const char *origin)
{
    static const char *const usual[] = {".", "lib", ".libs", "../lib", "../lib64", "../lib32"};
    for (size_t i = 0; i < OL_COUNT(usual); i++)
        add_directory(context, places, TEXT(context, "%s/%s", origin, usual[i]));
    add_children(context, places, TEXT(context, "%s/../lib", origin));
    if (!ol_directory_is_own(context, origin) || is_crowded(context, origin))
        return;
    add_children(context, places, origin);
    /* libtool keeps the real files one level down. */
    const char *above =
        TEXT(context, "%s/..%s", origin, ol_ends_with(origin, "/.libs") ? "/.." : "");
    if (is_crowded(context, above))
        return;
    add_directory(context, places, above);
    add_children(context, places, above);
    while (!is_crowded(context, above = TEXT(context, "%s/..", above)))
        add_directory(context, places, TEXT(context, "%s/lib", above));
}

ol_names ol_load_time_directories(ol_context *context)
{
    const ol_load_time *process = context->process;
    if (process->nearby.count)
        return process->nearby;
    OL_LOCAL ol_dict origins = {0};
    struct places *places = start_places(context, &context->process->nearby);
    for (size_t i = 0; i < process->count; i++) {
        const char *origin = process->files[i]->origin;
        if (origin && (!i || process->is_own[i]) && ol_dict_add(&origins, origin))
            add_surroundings(context, places, origin);
    }
    add_directory(context, places, ".");
    add_directory(context, places, TEXT(context, "%s/usr/local/lib", process->sysroot));
    add_directory(context, places, TEXT(context, "%s/usr/local/lib64", process->sysroot));
    return process->nearby;
}

/* One Python package's library is often another's, as in site-packages/nvidia/cudnn/lib. */
ol_names ol_distant_directories(ol_context *context)
{
    enum { DEPTH = 4 };
    static const char packages[] = "-packages/";
    ol_load_time *process = context->process;
    if (process->distant.count)
        return process->distant;
    struct places *places = start_places(context, &process->distant);
    for (size_t i = 0; i < process->count; i++) {
        const char *path = process->files[i]->path, *end = path ? strstr(path, packages) : NULL;
        if (end)
            add_directory(
                context, places,
                ol_arena_copy(context->arena, path, (size_t)(end - path) + strlen(packages)));
    }
    if (!is_crowded(context, ".") && ol_directory_is_own(context, "."))
        add_directory(context, places, ".");
    for (size_t depth = 0, done = 0; depth < DEPTH; depth++)
        for (size_t end = process->distant.count; done < end; done++)
            add_children(context, places, process->distant.items[done]);
    return process->distant;
}

static void add_copy(ol_context *context, const ol_loaded *library, const char *path)
{
    ol_object *object = path && !ol_is_same_file(path, library->path) ? ol_object_at(path) : NULL;
    if (object && ol_same_machine(&object->header, &library->object->header) &&
        ol_object_load_symbols(object, OL_SYMBOLS_DYNAMIC, &(ol_error){0}))
        OL_PUSH(&context->process->copies, (struct copy){library, path, object});
    else
        ol_object_close(object);
}

/* A library is loaded once for all, so any user's run path may hold the copy that is meant. */
copy_list ol_other_copies(ol_context *context)
{
    ol_load_time *process = context->process;
    ol_names nearby = ol_load_time_directories(context);
    for (size_t i = 0; !process->has_copies && i < process->count; i++) {
        const ol_loaded *user = process->files[i];
        OL_EACH (need, &user->needs) {
            bool is_first = need->file && need->file->needed_by == i;
            if (!need->file || !need->file->object ||
                !(is_first || user->runpath.written || user->rpath.written))
                continue;
            OL_LOCAL ol_trials trials = ol_trials_for(context, user, need->name);
            OL_EACH (trial, &trials)
                if (trial->outcome == OL_TRIAL_TAKEN)
                    add_copy(context, need->file, trial->path);
            for (size_t k = 0; is_first && k < nearby.count; k++)
                add_copy(context, need->file,
                         ol_file_in(context->arena, nearby.items[k], basename(need->name)));
        }
    }
    process->has_copies = true;
    return process->copies;
}

const char *ol_way_of(ol_context *context, enum ol_found_by by, const ol_loaded *owner)
{
    static const char *const ways[] = {
        [OL_FOUND_BY_PATH] = "DT_NEEDED",       [OL_FOUND_IN_LIBRARY_PATH] = "LD_LIBRARY_PATH",
        [OL_FOUND_IN_RPATH] = "RPATH",          [OL_FOUND_IN_RUNPATH] = "RUNPATH",
        [OL_FOUND_IN_CACHE] = "ld.so.cache",    [OL_FOUND_IN_SYSTEM] = "/lib, /usr/lib",
        [OL_FOUND_AS_INTERPRETER] = "PT_INTERP"};
    return owner ? TEXT(context, "%s (%s)", ways[by], basename(owner->path)) : ways[by];
}

const char *ol_run_path_to(ol_context *context, const ol_loaded *user, const char *directory)
{
    const char *way = user->origin ? ol_path_from(context->arena, user->origin, directory) : NULL;
    if (!way || ol_starts_with(way, "../../../") || !ol_directory_is_own(context, directory))
        return directory;
    return ol_same(way, ".") ? "$ORIGIN" : TEXT(context, "$ORIGIN/%s", way);
}

size_t ol_family_length(const ol_loaded *file)
{
    const char *end = file->soname ? strstr(file->soname, ".so.") : NULL;
    return end ? (size_t)(end - file->soname) + strlen(".so.") : 0;
}
