/* Files that are not on the line, but perhaps should be. */
#include "diagnose/inquiry.h"

#include "base/limits.h"

#include <dirent.h>
#include <limits.h>
#include <sys/stat.h>

static const char *const usual_libraries[] = {
    "m",   "stdc++", "c++",  "pthread",  "dl",     "rt",   "atomic", "gomp",  "c",
    "gcc", "z",      "util", "quadmath", "resolv", "gcov", "ws2_32", "nosys",
};

const char *ol_library_name(struct inquiry *inquiry, const char *path)
{
    static const char *const suffixes[] = {".dll.a", ".so", ".a"};
    const char *name = basename(path);
    if (!ol_starts_with(name, "lib"))
        return NULL;
    name += strlen("lib");
    for (size_t i = 0; i < OL_COUNT(suffixes); i++)
        if (ends_with(name, suffixes[i]))
            return TEXT(inquiry, "%.*s", (int)(strlen(name) - strlen(suffixes[i])), name);
    return NULL;
}

size_t ol_usual_library_rank(const char *name)
{
    for (size_t i = 0; i < OL_COUNT(usual_libraries); i++)
        if (same(name, usual_libraries[i]))
            return i + 1;
    return 0;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The list grows in the arena, so that nobody has to free it. */
static void add_limited(struct inquiry *inquiry, ol_names *list, const char *name)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        const char **larger = NEW(inquiry, const char *, list->capacity);
        for (size_t i = 0; i < list->count; i++)
            larger[i] = list->items[i];
        list->items = larger;
    }
    if (!ol_stops_at(inquiry, OL_STOP_FILES, list->count == OL_LIMIT_FOLDER_ENTRIES))
        list->items[list->count++] = name;
}

ol_names ol_list_folder(struct inquiry *inquiry, const char *folder)
{
    ol_names paths = {0};
    DIR *listing = opendir(folder);
    const char *prefix =
        same(folder, ".") ? "" : TEXT(inquiry, "%s%s", folder, ends_with(folder, "/") ? "" : "/");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (*entry->d_name == '.')
            continue;
        if (ol_stops_at(inquiry, OL_STOP_FILES, paths.count == OL_LIMIT_FOLDER_ENTRIES))
            break;
        add_limited(inquiry, &paths, TEXT(inquiry, "%s%s", prefix, entry->d_name));
    }
    if (listing)
        closedir(listing);
    OL_SORT(&paths, compare_names);
    return paths;
}

static void add_subfolders(struct inquiry *inquiry, ol_names *folders, const char *parent)
{
    ol_names paths = ol_list_folder(inquiry, parent);
    OL_EACH (path, &paths) {
        struct stat status;
        if (lstat(*path, &status) != 0 || !S_ISDIR(status.st_mode))
            continue;
        if (ol_stops_at(inquiry, OL_STOP_SUBFOLDERS, folders->count == OL_LIMIT_SUBFOLDERS))
            return;
        add_limited(inquiry, folders, *path);
    }
}

static bool folder_is_own(struct inquiry *inquiry, const char *folder)
{
    return ol_link_line_is_own(inquiry->replay->line, TEXT(inquiry, "%s/.", folder));
}

static void add_new(struct inquiry *inquiry, ol_names *folders, ol_map *seen, const char *folder)
{
    if (ol_inquiry_is_new(inquiry, seen, folder))
        add_limited(inquiry, folders, folder);
}

ol_names ol_nearby_folders(struct inquiry *inquiry, enum reach reach)
{
    ol_names folders = {0};
    if (reach == REACH_BELOW) {
        add_subfolders(inquiry, &folders, ".");
        for (size_t i = 0, children = folders.count; i < children; i++)
            add_subfolders(inquiry, &folders, folders.items[i]);
        return folders;
    }
    ol_map seen = {0};
    add_new(inquiry, &folders, &seen, ".");
    OL_EACH (mention, &inquiry->replay->mentions)
        if (mention->input && ol_input_is_own(inquiry, mention->input))
            add_new(inquiry, &folders, &seen, ol_inquiry_folder(inquiry, mention->input->name));
    OL_EACH (folder, &inquiry->replay->folders)
        if (folder_is_own(inquiry, *folder))
            add_new(inquiry, &folders, &seen, *folder);
    ol_map_free(&seen);
    return folders;
}

static void survey_shadowed(struct inquiry *inquiry)
{
    ol_replay *replay = inquiry->replay;
    OL_EACH (mention, &replay->mentions) {
        if (!mention->is_library || !mention->path)
            continue;
        bool found_is_own = ol_link_line_is_own(replay->line, mention->path);
        const char *name;
        for (size_t i = 0; (name = ol_library_file_name(replay, mention->request, i, false)); i++) {
            OL_EACH (folder, &replay->folders) {
                const char *path = ol_path_in(&replay->arena, *folder, name);
                /* The system's own static and shared copies differ on purpose. */
                if (path && (found_is_own || ol_link_line_is_own(replay->line, path)))
                    ol_survey_file(
                        inquiry,
                        (struct place){.path = path, .reach = REACH_SHADOWED, .mention = mention});
            }
        }
    }
}

static const char *find_on_path(struct inquiry *inquiry, const char *list, const char *origin,
                                const char *name)
{
    const char *found = NULL;
    for (const char *at = list; !found && at && *at; at += *at != '\0') {
        size_t length = strcspn(at, ":");
        const char *folder =
            ol_replaced(inquiry, TEXT(inquiry, "%.*s", (int)length, at), "$ORIGIN", origin);
        found = ol_path_in(&inquiry->diagnosis->arena, folder, name);
        at += length;
    }
    return found;
}

static void survey_dependencies(struct inquiry *inquiry)
{
    ol_arena *arena = &inquiry->diagnosis->arena;
    OL_EACH (entry, &inquiry->link->inputs) {
        const ol_link_input *library = *entry;
        for (size_t i = 0; i < library->needed_count; i++) {
            const char *name = library->needed[i];
            const char *origin = ol_inquiry_folder(inquiry, library->name);
            const char *path = strchr(name, '/') ? name : NULL;
            OL_EACH (list, &inquiry->replay->run_paths)
                path = path ? path : find_on_path(inquiry, *list, ".", name);
            path = path ? path : find_on_path(inquiry, library->run_path, origin, name);
            OL_EACH (folder, &inquiry->replay->folders)
                path = path ? path : ol_path_in(arena, *folder, name);
            if (path)
                ol_survey_file(
                    inquiry,
                    (struct place){.path = path, .reach = REACH_DEPENDENCY, .input = library});
        }
    }
}

static bool is_linkable(const char *path)
{
    static const char *const suffixes[] = {".o", ".obj", ".a", ".lib", ".so"};
    for (size_t i = 0; i < OL_COUNT(suffixes); i++)
        if (ends_with(path, suffixes[i]))
            return true;
    return strstr(basename(path), ".so.");
}

static void survey_folders(struct inquiry *inquiry, enum reach reach)
{
    /* The last run's output is no input. */
    const char *output = inquiry->outcome->user_output;
    ol_names folders = ol_nearby_folders(inquiry, reach);
    size_t left = OL_LIMIT_FOLDER_ENTRIES;
    OL_EACH (folder, &folders) {
        ol_names paths = ol_list_folder(inquiry, *folder);
        OL_EACH (path, &paths) {
            if (!is_linkable(*path) ||
                (output && ol_starts_with(basename(*path), basename(output)) &&
                 strstr(basename(output), ".")))
                continue;
            if (ol_stops_at(inquiry, OL_STOP_FILES, !left--))
                return;
            ol_survey_file(inquiry, (struct place){.path = *path, .reach = reach, .is_own = true});
        }
    }
}

static bool all_are_sighted(struct inquiry *inquiry)
{
    OL_EACH (missing, &inquiry->missing) {
        const struct sighting *sighting = ol_sightings_named(inquiry, missing->symbol);
        while (sighting && !sighting->is_exported)
            sighting = sighting->next_by_name;
        if (!sighting)
            return false;
    }
    return true;
}

/* A package's libraries may be named by their paths, in a folder that is on no search path. */
static void survey_siblings(struct inquiry *inquiry, ol_map *tried)
{
    OL_EACH (mention, &inquiry->replay->mentions) {
        const ol_link_input *input = mention->input;
        if (!input || mention->is_library || mention->script || ol_input_is_own(inquiry, input) ||
            !ol_is_written(inquiry, mention))
            continue;
        const char *suffix = input->kind == OL_INPUT_ARCHIVE ? ".a" : ".so";
        const char *folder = ol_inquiry_folder(inquiry, input->name);
        if (!ol_inquiry_is_new(inquiry, tried, TEXT(inquiry, "%s/*%s", folder, suffix)))
            continue;
        ol_names paths = ol_list_folder(inquiry, folder);
        OL_EACH (path, &paths)
            if (ends_with(*path, suffix))
                ol_survey_file(inquiry, (struct place){.path = *path, .reach = REACH_SYSTEM});
    }
}

/* A system has hundreds of libraries, so the usual ones get the first chance. */
static void survey_system(struct inquiry *inquiry)
{
    ol_replay *replay = inquiry->replay;
    bool is_static = false;
    OL_EACH (mention, &replay->mentions)
        is_static = mention->is_library ? mention->is_static : is_static;
    for (size_t i = 0; i < OL_COUNT(usual_libraries); i++) {
        ol_mention wish = {
            .request = usual_libraries[i], .is_library = true, .is_static = is_static};
        ol_replay_locate(replay, &wish, true);
        if (wish.path)
            ol_survey_file(inquiry, (struct place){.path = wish.path, .reach = REACH_SYSTEM});
    }
    if (all_are_sighted(inquiry))
        return;
    ol_map tried = {0};
    survey_siblings(inquiry, &tried);
    OL_EACH (folder, &replay->folders) {
        char real[PATH_MAX];
        if (!realpath(*folder, real) ||
            !ol_inquiry_is_new(inquiry, &tried, TEXT(inquiry, "%s", real)))
            continue;
        ol_names paths = ol_list_folder(inquiry, real);
        OL_EACH (path, &paths) {
            ol_mention wish = {.request = ol_library_name(inquiry, *path),
                               .is_library = true,
                               .is_static = is_static};
            if (!wish.request || !ol_inquiry_is_new(inquiry, &tried, wish.request))
                continue;
            ol_replay_locate(replay, &wish, true);
            if (wish.path)
                ol_survey_file(inquiry, (struct place){.path = wish.path, .reach = REACH_SYSTEM});
        }
    }
    ol_map_free(&tried);
}

void ol_survey_nearby(struct inquiry *inquiry, enum reach reach)
{
    if (inquiry->surveyed_reaches & 1U << reach)
        return;
    inquiry->surveyed_reaches |= 1U << reach;
    if (reach == REACH_SHADOWED)
        survey_shadowed(inquiry);
    else if (reach == REACH_DEPENDENCY)
        survey_dependencies(inquiry);
    else if (reach == REACH_SYSTEM)
        survey_system(inquiry);
    else
        survey_folders(inquiry, reach);
}
