/* Where the loader looks for a library. For one that libmid.so needs, which prog has loaded:
 *
 *     glibc    the RPATH of libmid.so and of prog, LD_LIBRARY_PATH, the RUNPATH of libmid.so,
 *              the cache, the system's directories
 *     musl     LD_LIBRARY_PATH, either run path of libmid.so and of prog, the system's directories
 *
 * Loading and tracing take the same walk. Each function says whether that is over. */
#include "loader/state.h"

#include <sys/stat.h>

struct search {
    ol_loader *loader;
    const char *name;
    struct found *found;
    bool as_interpreter;
    enum ol_found_by source;
    const ol_loaded *owner;
    bool has_ended;
    bool skips_list; /* the loader has given up on the rest of this source */

    ol_trials *trials; /* only of a trace */
    bool goes_on;
};

static bool is_link(const ol_loader *loader, const char *path)
{
    ol_path directory = {""}, resolved;
    struct stat status;
    const char *name = basename(path);
    return ol_path_append(&directory, path, (size_t)(name - path)) &&
           ol_loader_resolve(loader, directory.text, &resolved) &&
           ol_path_append(&resolved, "/", name != path) &&
           ol_path_append(&resolved, name, strlen(name)) && lstat(resolved.text, &status) == 0 &&
           S_ISLNK(status.st_mode);
}

static void record(const struct search *search)
{
    ol_trial trial = search->found->trial;
    trial.path = ol_arena_string(&search->loader->arena, search->found->asked.text);
    trial.is_hidden = search->has_ended || search->skips_list;
    if (trial.outcome == OL_TRIAL_ABSENT && is_link(search->loader, trial.path))
        trial.outcome = OL_TRIAL_DANGLING;
    OL_PUSH(search->trials, trial);
}

/* Tries `found->asked`. */
static bool try_file(struct search *search, bool is_doubtful)
{
    ol_loader *loader = search->loader;
    struct found *found = search->found;
    ol_trial *trial = &found->trial;
    if (!ol_loader_may_try(loader))
        return true;
    *trial = (ol_trial){.source = search->source, .owner = search->owner};
    if (ol_loader_resolve(loader, found->asked.text, &found->path))
        ol_loader_examine(loader, search->as_interpreter, found);
    if (is_doubtful && trial->outcome >= OL_TRIAL_REFUSED) {
        trial->outcome = OL_TRIAL_DOUBTFUL;
        if (!found->rival)
            found->rival = ol_arena_string(&loader->arena, found->asked.text);
    }
    if (search->trials)
        record(search);
    if (search->trials || is_doubtful) {
        ol_object_close(found->object);
        found->object = NULL;
    }
    search->has_ended |= trial->outcome >= OL_TRIAL_REFUSED && !search->skips_list;
    return search->has_ended && !search->goes_on;
}

static bool try_name_in(struct search *search, const char *directory, bool is_doubtful)
{
    ol_path *path = &search->found->asked;
    *path->text = '\0';
    return ol_path_append(path, directory, strlen(directory)) &&
           ol_path_append(path, "/", *directory && !ol_same(directory, "/")) &&
           ol_path_append(path, search->name, strlen(search->name)) &&
           try_file(search, is_doubtful);
}

/* glibc gives up on a list at a file that is a loop of links. Older releases also do at a relative
 * path that is no directory, which they take on trust. */
static bool ends_list(const struct search *search, const char *directory)
{
    enum { LAST_TO_TRUST = 36 };
    const ol_trial *trial = &search->found->trial;
    struct stat status;
    if (search->loader->is_musl || trial->outcome != OL_TRIAL_UNOPENED ||
        trial->error.detail[0] == EACCES)
        return false;
    return (stat(directory, &status) == 0 && S_ISDIR(status.st_mode)) ||
           (*directory != '/' && ol_loader_glibc_release(search->loader) <= LAST_TO_TRUST);
}

static bool try_directory(struct search *search, const ol_directory *directory)
{
    if (!directory->path)
        return !ol_loader_may_try(search->loader);
    const ol_directories *variants = ol_loader_variants(search->loader, directory->path);
    OL_EACH (variant, variants)
        if (try_name_in(search, variant->path, variant->is_doubtful || directory->is_doubtful))
            return true;
    if (try_name_in(search, directory->path, directory->is_doubtful))
        return true;
    search->skips_list |= ends_list(search, directory->path);
    return false;
}

static void turn_to(struct search *search, enum ol_found_by source, const ol_loaded *owner)
{
    search->source = source;
    search->owner = owner;
    search->skips_list = false;
}

static bool try_list(struct search *search, const ol_directories *list, enum ol_found_by source,
                     const ol_loaded *owner)
{
    turn_to(search, source, owner);
    OL_EACH (directory, list)
        if ((!search->skips_list || search->goes_on) && try_directory(search, directory))
            return true;
    return false;
}

static bool try_run_path(struct search *search, const ol_loaded *owner)
{
    return owner->runpath.written
               ? try_list(search, &owner->runpath.directories, OL_FOUND_IN_RUNPATH, owner)
               : try_list(search, &owner->rpath.directories, OL_FOUND_IN_RPATH, owner);
}

/* A file inherits from each file that led to it. Under glibc, only an RPATH is passed on. */
static bool try_inherited(struct search *search, const struct library *parent)
{
    for (const struct library *owner = parent; owner; owner = owner->parent)
        if ((search->loader->is_musl || !owner->loaded.runpath.written) &&
            try_run_path(search, &owner->loaded))
            return true;
    return false;
}

static bool is_in_system_directory(const ol_loader *loader, const char *path)
{
    const char *rest = path + (ol_starts_with(path, "/usr/") ? strlen("/usr") : 0);
    size_t size = strlen(loader->lib);
    return ol_starts_with(rest, "/lib/") ||
           (*rest == '/' && ol_starts_with(rest + 1, loader->lib) && rest[1 + size] == '/');
}

struct choice {
    const struct cache_entry *entry;
    int rank;
};

static int compare_choices(const void *left, const void *right)
{
    const struct choice *a = left, *b = right;
    return a->rank != b->rank ? OL_COMPARE(a->rank, b->rank) : OL_COMPARE(a->entry, b->entry);
}

/* The loader tries only the best entry of its own kind, even if that file is gone. Here the files
 * tell which kind that is. */
static bool try_cache(struct search *search, bool skips_system)
{
    ol_loader *loader = search->loader;
    OL_LOCAL OL_VECTOR(struct choice) choices = {0};
    OL_EACH (entry, &loader->cache)
        if (ol_same(entry->name, search->name) && ol_loader_may_try(loader) &&
            !(skips_system && is_in_system_directory(loader, entry->path)))
            OL_PUSH(&choices, (struct choice){entry, ol_loader_rank(loader, entry)});
    OL_SORT(&choices, compare_choices);
    turn_to(search, OL_FOUND_IN_CACHE, NULL);
    const struct cache_entry *tried = NULL;
    OL_EACH (choice, &choices) {
        const struct cache_entry *entry = choice->entry;
        bool is_doubtful = entry->features && !loader->knows_processor;
        search->skips_list = tried && tried->kind == entry->kind;
        if (choice->rank == OL_UNSUITED || (search->skips_list && !search->goes_on) ||
            !ol_loader_in_root(loader, entry->path, &search->found->asked))
            continue;
        if (try_file(search, is_doubtful))
            return true;
        if (!is_doubtful && search->found->trial.outcome != OL_TRIAL_FOREIGN)
            tried = entry;
    }
    return false;
}

static bool try_configured(struct search *search, bool skips_system)
{
    const ol_loader *loader = search->loader;
    turn_to(search, OL_FOUND_IN_CACHE, NULL);
    OL_EACH (directory, &loader->configured)
        if (!(skips_system && is_in_system_directory(loader, directory->written)) &&
            try_directory(search, directory))
            return true;
    return false;
}

static bool try_as_glibc(struct search *search, const struct library *parent)
{
    const ol_loader *loader = search->loader;
    bool has_runpath = parent->loaded.runpath.written;
    bool skips_system = parent->skips_system_directories;
    return (!has_runpath && try_inherited(search, parent)) ||
           try_list(search, &loader->library_path, OL_FOUND_IN_LIBRARY_PATH, NULL) ||
           (has_runpath && try_run_path(search, &parent->loaded)) ||
           try_cache(search, skips_system) || try_configured(search, skips_system) ||
           (!skips_system && try_list(search, &loader->system, OL_FOUND_IN_SYSTEM, NULL));
}

static bool try_as_musl(struct search *search, const struct library *parent)
{
    const ol_loader *loader = search->loader;
    return try_list(search, &loader->library_path, OL_FOUND_IN_LIBRARY_PATH, NULL) ||
           try_inherited(search, parent) ||
           try_list(search, &loader->system, OL_FOUND_IN_SYSTEM, NULL);
}

/* `owner` is NULL where the path has no tokens. */
static bool try_path(struct search *search, const ol_loaded *owner)
{
    OL_LOCAL ol_directories paths = {0};
    ol_loader_expand(search->loader, owner, search->name, &paths);
    turn_to(search, search->as_interpreter ? OL_FOUND_AS_INTERPRETER : OL_FOUND_BY_PATH, NULL);
    OL_EACH (path, &paths) {
        *search->found->asked.text = '\0';
        if (path->path && ol_path_append(&search->found->asked, path->path, strlen(path->path)) &&
            try_file(search, path->is_doubtful))
            return true;
    }
    return false;
}

/* Says whether it has ended at a file. */
static bool walk(struct search *search, const struct library *parent)
{
    bool is_musl = search->loader->is_musl;
    search->found->object = NULL;
    search->found->rival = NULL;
    search->found->trial = (ol_trial){0};
    if (search->as_interpreter || strchr(search->name, '/'))
        try_path(search, search->as_interpreter || is_musl ? NULL : &parent->loaded);
    else
        (is_musl ? try_as_musl : try_as_glibc)(search, parent);
    return search->has_ended;
}

bool ol_loader_search(ol_loader *loader, const struct library *parent, const char *name,
                      struct found *found)
{
    return walk(&(struct search){loader, name, .found = found}, parent);
}

bool ol_loader_search_exactly(ol_loader *loader, const char *path, struct found *found)
{
    return walk(&(struct search){loader, path, found, .as_interpreter = true}, NULL);
}

void ol_loader_trace(ol_loader *loader, size_t file, const char *name, bool goes_on,
                     ol_trials *trials)
{
    const struct library *interpreter = loader->interpreter;
    bool as_interpreter = interpreter && (ol_same(name, interpreter->loaded.name) ||
                                          (loader->is_musl && ol_musl_is_libc(name)));
    struct found found;
    loader->tries = 0;
    walk(&(struct search){loader, as_interpreter ? interpreter->loaded.name : name, &found,
                          as_interpreter, .trials = trials, .goes_on = goes_on},
         loader->listed.items[file]);
    loader->error = (ol_error){0};
}
