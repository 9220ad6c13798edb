/* From build/app, the library that was forgotten is in build/core, and the source that was never
 * compiled is not under build at all. Each build system marks the top of its tree, and writes down
 * where the sources are. */
#include "diagnose/evidence/tree.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/report.h"

#include <dirent.h>
#include <fnmatch.h>
#include <sys/stat.h>

enum { LEVELS_WITHOUT_TREE = 2 };

static const struct marks {
    enum ol_build_system system;
    const char *object; /* a marker counts only for a link with an input like this */
    const char *marker, *sources_key;
} marks[] = {
    {OL_BUILD_CMAKE, "*CMakeFiles/*.dir/*", "CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL="},
    {OL_BUILD_MESON, "*.p/*", "meson-logs/meson-log.txt", "Source dir: "},
    {OL_BUILD_CARGO, "*.rcgu.o", "Cargo.toml", NULL},
};

const char *ol_setting_in(ol_context *context, const char *path, const char *key)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    const char *value = NULL;
    for (ol_bytes rest = file ? ol_text_start(file->bytes) : (ol_bytes){0}; !value && rest.size;) {
        ol_bytes line = ol_take_line(&rest);
        if (ol_bytes_start_with(line, key))
            value = ol_arena_copy(context->arena, line.data + strlen(key), line.size - strlen(key));
    }
    ol_file_close(file);
    return value;
}

/* "." and then "..", "../.." and so on; NULL after the root. */
static const char *above(ol_context *context, const char *directory)
{
    const char *parent = ol_same(directory, ".") ? ".." : TEXT(context, "%s/..", directory);
    return ol_real_path(context->arena, parent) && !ol_is_same_file(parent, directory) ? parent
                                                                                       : NULL;
}

static bool has_input_like(const ol_context *context, const char *pattern)
{
    OL_EACH (spec, &context->replay->specs)
        if (fnmatch(pattern, spec->request, 0) == 0)
            return true;
    return false;
}

static bool find_marked(ol_context *context, const struct marks *wanted, ol_tree *tree)
{
    if (!has_input_like(context, wanted->object))
        return false;
    for (const char *top = "."; top; top = above(context, top)) {
        const char *marker = ol_file_in(context->arena, top, wanted->marker);
        if (marker) {
            tree->system = wanted->system;
            tree->top = top;
            tree->sources =
                wanted->sources_key ? ol_setting_in(context, marker, wanted->sources_key) : NULL;
            return true;
        }
    }
    return false;
}

static bool find_configured(ol_context *context, ol_tree *tree)
{
    const char *top = ol_setting_in(context, "Makefile", "top_builddir = ");
    if (!top || !ol_file_in(context->arena, top, "config.status"))
        return false;
    const char *sources = ol_setting_in(context, "Makefile", "srcdir = ");
    if (sources && ol_file_in(context->arena, sources, "Makefile.am"))
        tree->system = OL_BUILD_AUTOMAKE;
    tree->top = top;
    tree->sources = ol_setting_in(context, "Makefile", "top_srcdir = ");
    return true;
}

/* As far up as there are Makefiles, or to where the build was started; but a home is no project. */
static void find_unmarked(ol_context *context, ol_tree *tree)
{
    const char *start = context->link->build_directory, *home = getenv("HOME");
    bool is_recursive = true;
    for (const char *top = ".", *next; top && (next = above(context, top)); top = next) {
        if (home && ol_is_same_file(top, home))
            return;
        is_recursive = is_recursive && ol_file_in(context->arena, top, "Makefile");
        if (is_recursive || (start && ol_is_same_file(top, start)))
            tree->top = top;
    }
}

ol_tree *ol_tree_of(ol_context *context)
{
    if (context->tree)
        return context->tree;
    ol_tree *tree = context->tree = NEW(context, ol_tree, 1);
    OL_KEEP(context->arena, &tree->listing_by_directory, &tree->listings, &tree->directories);
    bool is_settled = !context->command;
    for (size_t i = 0; !is_settled && i < OL_COUNT(marks); i++)
        is_settled = find_marked(context, &marks[i], tree);
    if (!is_settled && !find_configured(context, tree))
        find_unmarked(context, tree);
    tree->sources = tree->sources ? tree->sources : tree->top;
    return tree;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static ol_names read_directory(ol_context *context, const char *directory)
{
    ol_names *paths = NEW(context, ol_names, 1);
    OL_KEEP(context->arena, paths);
    DIR *listing = opendir(directory);
    const char *prefix = ol_same(directory, ".") ? ""
                                                 : TEXT(context, "%s%s", directory,
                                                        ol_ends_with(directory, "/") ? "" : "/");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (*entry->d_name == '.' && !ol_same(entry->d_name, ".libs"))
            continue;
        if (ol_stops_at(context, OL_STOP_FILES, paths->count == OL_LIMIT_DIRECTORY_ENTRIES))
            break;
        OL_PUSH(paths, TEXT(context, "%s%s", prefix, entry->d_name));
    }
    if (listing)
        closedir(listing);
    OL_SORT(paths, compare_names);
    return *paths;
}

ol_names ol_list_directory(ol_context *context, const char *directory)
{
    ol_tree *tree = ol_tree_of(context);
    uint32_t *number = ol_dict_at(&tree->listing_by_directory, directory);
    if (!*number) {
        OL_PUSH(&tree->listings, read_directory(context, directory));
        *number = (uint32_t)tree->listings.count;
    }
    return tree->listings.items[*number - 1];
}

/* What the build systems compile there is for their own probes. */
static bool is_scratch(const char *path)
{
    static const char *const patterns[] = {"*CMakeFiles/[0-9]*.[0-9]*",
                                           "*CMakeFiles/CMakeScratch",
                                           "*meson-private",
                                           "*/incremental",
                                           "*autom4te.cache",
                                           NULL};
    return ol_matches_any(path, patterns);
}

static void add_directory(ol_context *context, ol_dict *seen, const char *path)
{
    ol_names *directories = &context->tree->directories;
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && !is_scratch(path) &&
        ol_dict_add(seen,
                    TEXT(context, "%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)) &&
        !ol_stops_at(context, OL_STOP_SUBDIRECTORIES,
                     directories->count == OL_LIMIT_SUBDIRECTORIES))
        OL_PUSH(directories, path);
}

/* Level by level, so that a limit cuts off the farthest. */
static void add_levels(ol_context *context, ol_dict *seen, const char *top, size_t levels)
{
    const ol_names *directories = &context->tree->directories;
    size_t next = directories->count;
    add_directory(context, seen, top);
    for (size_t end; levels-- && next < (end = directories->count);) {
        for (; next < end && !ol_diagnosis_stopped(context->diagnosis, OL_STOP_SUBDIRECTORIES);
             next++) {
            ol_names paths = ol_list_directory(context, directories->items[next]);
            OL_EACH (path, &paths)
                add_directory(context, seen, *path);
        }
        next = end;
    }
}

ol_names ol_tree_directories(ol_context *context)
{
    ol_tree *tree = ol_tree_of(context);
    if (tree->has_directories)
        return tree->directories;
    tree->has_directories = true;
    OL_LOCAL ol_dict seen = {0};
    add_levels(context, &seen, ".", tree->top ? SIZE_MAX : LEVELS_WITHOUT_TREE);
    if (tree->top) {
        const char *sources = ol_real_path(context->arena, tree->sources);
        add_levels(context, &seen, tree->top, SIZE_MAX);
        add_levels(context, &seen, sources ? sources : ".", SIZE_MAX);
    }
    return tree->directories;
}
