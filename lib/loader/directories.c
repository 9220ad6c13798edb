/* From a list as it is written to the directories that it means. For /opt/bin/prog under glibc:
 *
 *     $ORIGIN/../lib/::/x/$PLATFORM    is    /opt/bin/../lib, the current directory, /x/haswell */
#include "loader/state.h"

bool ol_loader_may_try(ol_loader *loader)
{
    return !loader->error.code &&
           (++loader->tries <= OL_LIMIT_LIBRARY_TRIES ||
            OL_FAIL(&loader->error, OL_ERROR_SEARCH_LIMIT, OL_LIMIT_LIBRARY_TRIES));
}

/* NULL for a token without a value. */
static const char *expanded(ol_loader *loader, const ol_loaded *owner, const char *text,
                            const char *platform)
{
    const ol_path_token tokens[] = {{"ORIGIN", owner ? owner->origin : NULL},
                                    {"LIB", loader->lib},
                                    {"PLATFORM", platform},
                                    {0}};
    ol_path path;
    bool is_absolute = *text == '/';
    text += is_absolute;
    if (!ol_loader_in_root(loader, is_absolute ? "/" : "", &path) ||
        !(owner ? ol_path_expand(&path, text, strlen(text), tokens)
                : ol_path_append(&path, text, strlen(text))))
        return NULL;
    size_t size = strlen(path.text);
    while (size > 1 && path.text[size - 1] == '/')
        size--;
    return ol_arena_copy(&loader->arena, path.text, size);
}

void ol_loader_expand(ol_loader *loader, const ol_loaded *owner, const char *written,
                      ol_directories *directories)
{
    const char *path = expanded(loader, owner, written, NULL);
    const char *const *platform = loader->processor.platforms;
    if (path || !*platform)
        OL_PUSH(directories, (ol_directory){written, .path = path});
    for (; !path && *platform && ol_loader_may_try(loader); platform++)
        OL_PUSH(directories, (ol_directory){written, expanded(loader, owner, written, *platform),
                                            !loader->knows_processor});
}

static const char *separators_of(const ol_loader *loader, enum ol_found_by source)
{
    return loader->is_musl ? ":\n" : source == OL_FOUND_IN_LIBRARY_PATH ? ":;" : ":";
}

/* The loader tries a directory once, however often a list has it. */
static void drop_repeats(ol_directories *directories)
{
    OL_LOCAL ol_dict seen = {0};
    size_t kept = 0;
    OL_EACH (directory, directories)
        if (!directory->path || ol_dict_add(&seen, directory->path))
            directories->items[kept++] = *directory;
    directories->count = kept;
}

/* musl passes over an empty part, and over the whole of a list that it cannot expand. */
void ol_loader_split(ol_loader *loader, const ol_loaded *owner, const char *list,
                     enum ol_found_by source, ol_directories *directories)
{
    if (!list || !*list)
        return;
    bool is_dropped = loader->is_musl && owner && !ol_musl_can_expand(list);
    char *rest = ol_arena_string(&loader->arena, list);
    for (const char *part;
         (part = strsep(&rest, separators_of(loader, source))) && ol_loader_may_try(loader);)
        if (is_dropped || (loader->is_musl && !*part))
            OL_PUSH(directories, (ol_directory){.written = part});
        else
            ol_loader_expand(loader, owner, part, directories);
    drop_repeats(directories);
}
