/* The copies of a library that are tuned for some processors. Before a directory itself, glibc
 * tries its glibc-hwcaps levels and then, in older releases, each choice among the processor's
 * names:
 *
 *     glibc-hwcaps/x86-64-v3, glibc-hwcaps/x86-64-v2, tls/haswell/x86_64, tls/haswell, tls/x86_64,
 *     tls, haswell/x86_64, haswell, x86_64
 *
 * Few systems have any of these, so the release is only looked up once one is found. */
#include "loader/state.h"

#include <sys/stat.h>

enum { FIRST_WITH_LEVELS = 33, LAST_WITH_NAMES = 36 };

static const char levels_directory[] = "glibc-hwcaps";

/* Up to a NULL. Every processor has the first. */
struct names {
    const char *items[1 + sizeof(ol_processor) / sizeof(const char *)];
};

void ol_loader_find_processor(ol_loader *loader, const ol_arch *arch)
{
    if (!arch || loader->is_musl)
        return;
    loader->processor = arch->loader.any_processor;
    loader->knows_processor =
        arch->loader.this_processor && arch->loader.this_processor(&loader->processor);
}

static struct names names_of(const ol_processor *processor)
{
    struct names names = {{"tls"}};
    const char **next = names.items + 1;
    for (const char *const *name = processor->platforms; *name; name++)
        *next++ = *name;
    for (const char *const *name = processor->capabilities; *name; name++)
        *next++ = *name;
    return names;
}

/* NULL where there is no such directory. */
static const char *subdirectory(ol_loader *loader, const char *parent, const char *name)
{
    ol_path path = {""}, resolved;
    struct stat status;
    return ol_loader_may_try(loader) && ol_path_append(&path, parent, strlen(parent)) &&
                   ol_path_append(&path, "/", *parent != '\0') &&
                   ol_path_append(&path, name, strlen(name)) &&
                   ol_loader_resolve(loader, path.text, &resolved) &&
                   stat(resolved.text, &status) == 0 && S_ISDIR(status.st_mode)
               ? ol_arena_string(&loader->arena, path.text)
               : NULL;
}

static void add_levels(ol_loader *loader, const char *directory, ol_directories *variants)
{
    const char *parent = subdirectory(loader, directory, levels_directory), *path;
    if (!parent || ol_loader_glibc_release(loader) < FIRST_WITH_LEVELS)
        return;
    for (const char *const *level = loader->processor.levels; *level; level++)
        if ((path = subdirectory(loader, parent, *level)))
            OL_PUSH(variants, (ol_directory){*level, path, !loader->knows_processor});
}

static void add_named(ol_loader *loader, const char *directory, const struct names *names,
                      size_t first, ol_directories *variants)
{
    for (size_t i = first; names->items[i]; i++) {
        const char *path = subdirectory(loader, directory, names->items[i]);
        if (!path || ol_loader_glibc_release(loader) > LAST_WITH_NAMES)
            continue;
        add_named(loader, path, names, i + 1, variants);
        OL_PUSH(variants, (ol_directory){names->items[i], path, i && !loader->knows_processor});
    }
}

const ol_directories *ol_loader_variants(ol_loader *loader, const char *directory)
{
    uint32_t *number = ol_dict_at(&loader->variants_of, directory);
    if (*number)
        return loader->variant_sets.items[*number - 1];
    ol_directories *variants = OL_NEW(&loader->arena, ol_directories, 1);
    OL_KEEP(&loader->arena, variants);
    OL_PUSH(&loader->variant_sets, variants);
    *number = (uint32_t)loader->variant_sets.count;
    if (!loader->is_musl) {
        struct names names = names_of(&loader->processor);
        add_levels(loader, directory, variants);
        add_named(loader, directory, &names, 0, variants);
    }
    return variants;
}

/* Takes the last directory off the first `*length` bytes, and gives its place in `names`. */
static int take_directory(const char *path, size_t *length, const char *const *names)
{
    const char *slash = memrchr(path, '/', *length);
    if (!slash)
        return OL_UNSUITED;
    ol_bytes last = {(const uint8_t *)slash + 1, (size_t)(path + *length - slash - 1)};
    *length = (size_t)(slash - path);
    for (int i = 0; names[i]; i++)
        if (ol_bytes_are(last, names[i]))
            return i;
    return OL_UNSUITED;
}

/* ldconfig takes an entry's features from the directories that the file is in: one for a level, and
 * else one for each bit. It sorts all but the levels by preference. */
int ol_loader_rank(ol_loader *loader, const struct cache_entry *entry)
{
    enum { LEVEL_BIT = 62, AFTER_LEVELS = OL_COUNT(loader->processor.levels) };
    size_t length = (size_t)OL_MAX(ol_directory_length(entry->path) - 1, 0);
    if (entry->features >> LEVEL_BIT == 1)
        return ol_loader_glibc_release(loader) < FIRST_WITH_LEVELS
                   ? OL_UNSUITED
                   : take_directory(entry->path, &length, loader->processor.levels);
    for (uint64_t bits = entry->features; bits; bits &= bits - 1) {
        struct names names = names_of(&loader->processor);
        if (ol_loader_glibc_release(loader) > LAST_WITH_NAMES ||
            take_directory(entry->path, &length, names.items) == OL_UNSUITED)
            return OL_UNSUITED;
    }
    return AFTER_LEVELS;
}
