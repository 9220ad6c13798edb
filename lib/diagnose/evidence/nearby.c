/* Each tier is surveyed when a rule first needs it, since the farther ones cost more. For
 * `gcc obj/main.o -Llib -lcore`:
 *
 *     shadowed      another libcore.a or libcore.so on the search path
 *     dependency    what libcore.so needs
 *     beside        the files in ., obj and lib
 *     system        libm and the other usual ones first, and then the whole search path
 *     below         the build tree and its sources, or two levels under the current directory */
#include "diagnose/evidence/nearby.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/missing.h"
#include "diagnose/evidence/scripts.h"
#include "diagnose/evidence/survey.h"
#include "diagnose/report.h"

static const char *const usual_libraries[] = {
    "m",   "stdc++", "c++",  "pthread",  "dl",     "rt",   "atomic", "gomp",  "c",
    "gcc", "z",      "util", "quadmath", "resolv", "gcov", "ws2_32", "nosys",
};

const char *ol_library_name(ol_context *context, const char *path)
{
    static const char *const suffixes[] = {".dll.a", ".so", ".a"};
    const char *name = basename(path);
    if (!ol_starts_with(name, "lib"))
        return NULL;
    name += strlen("lib");
    for (size_t i = 0; i < OL_COUNT(suffixes); i++)
        if (ol_ends_with(name, suffixes[i]))
            return TEXT(context, "%.*s", (int)(strlen(name) - strlen(suffixes[i])), name);
    return NULL;
}

const char *ol_release_name(ol_context *context, const char *path)
{
    const char *version = strstr(basename(path), ".so.");
    return ol_library_name(context,
                           version ? TEXT(context, "%.*s.so", (int)(version - path), path) : path);
}

size_t ol_usual_library_rank(const char *name)
{
    for (size_t i = 0; i < OL_COUNT(usual_libraries); i++)
        if (ol_same(name, usual_libraries[i]))
            return i + 1;
    return 0;
}

static bool directory_is_own(ol_context *context, const char *directory)
{
    return ol_link_line_is_own(context->line, TEXT(context, "%s/.", directory));
}

static void add_new(ol_context *context, ol_names *directories, ol_dict *seen,
                    const char *directory)
{
    if (ol_dict_add(seen, directory) &&
        !ol_stops_at(context, OL_STOP_FILES, directories->count == OL_LIMIT_DIRECTORY_ENTRIES))
        OL_PUSH(directories, directory);
}

ol_names ol_nearby_directories(ol_context *context, enum tier tier)
{
    if (tier == TIER_BELOW)
        return ol_tree_directories(context);
    ol_names directories = context->definitions->beside;
    if (directories.count)
        return directories;
    OL_LOCAL ol_dict seen = {0};
    add_new(context, &directories, &seen, ".");
    OL_EACH (spec, &context->replay->specs)
        if (spec->input && ol_input_is_own(context, spec->input))
            add_new(context, &directories, &seen,
                    ol_directory_of(context->arena, spec->input->name));
    OL_EACH (directory, &context->replay->directories)
        if (directory_is_own(context, *directory))
            add_new(context, &directories, &seen, *directory);
    return context->definitions->beside = directories;
}

static void survey_shadowed(ol_context *context)
{
    ol_replay *replay = context->replay;
    OL_EACH (spec, &replay->specs) {
        if (!spec->is_library || !spec->path)
            continue;
        bool found_is_own = ol_link_line_is_own(replay->line, spec->path);
        const char *name;
        for (size_t i = 0; (name = ol_library_file_name(replay, spec->request, i, false)); i++) {
            OL_EACH (directory, &replay->directories) {
                const char *path = ol_file_in(replay->arena, *directory, name);
                /* The system's own static and shared copies differ on purpose. */
                if (path && (found_is_own || ol_link_line_is_own(replay->line, path)))
                    ol_survey_file(
                        context, (struct place){.path = path, .tier = TIER_SHADOWED, .spec = spec});
            }
        }
    }
}

static const char *find_on_path(ol_context *context, const char *list, const char *origin,
                                const char *name)
{
    const char *found = NULL;
    for (const char *at = list; !found && at && *at; at += *at != '\0') {
        size_t length = strcspn(at, ":");
        ol_path directory = {""};
        if (ol_path_expand(&directory, at, length, (ol_path_token[]){{"ORIGIN", origin}, {0}}))
            found = ol_file_in(context->arena, directory.text, name);
        at += length;
    }
    return found;
}

static void survey_dependencies(ol_context *context)
{
    ol_arena *arena = context->arena;
    OL_EACH (entry, &context->resolver->inputs) {
        const ol_link_input *library = *entry;
        for (size_t i = 0; i < library->needed_count; i++) {
            const char *name = library->needed[i];
            const char *origin = ol_directory_of(context->arena, library->name);
            const char *path = strchr(name, '/') ? name : NULL;
            OL_EACH (list, &context->replay->run_paths)
                path = path ? path : find_on_path(context, *list, ".", name);
            path = path ? path : find_on_path(context, library->run_path, origin, name);
            OL_EACH (directory, &context->replay->directories)
                path = path ? path : ol_file_in(arena, *directory, name);
            if (path)
                ol_survey_file(
                    context,
                    (struct place){.path = path, .tier = TIER_DEPENDENCY, .input = library});
        }
    }
}

bool ol_is_linkable(const char *path)
{
    static const char *const names[] = {"*.o", "*.obj", "*.a", "*.lib", "*.so", "*.so.*", NULL};
    return ol_matches_any(basename(path), names);
}

/* Zip files, Windows shares and some checkouts store a symbolic link as the name of its target. */
const char *ol_lost_link_target(ol_context *context, const char *path)
{
    const char *text = ol_text_of(context->arena, path);
    size_t length = strcspn(text, " \r\n");
    const char *name = ol_arena_copy(context->arena, text, length);
    return !text[length + strspn(text + length, "\r\n")] && ol_is_linkable(name) ? name : NULL;
}

bool ol_is_placeholder(ol_context *context, const char *path)
{
    return ol_starts_with(ol_text_of(context->arena, path), "version https://git-lfs");
}

static void survey_directories(ol_context *context, enum tier tier)
{
    /* The last run's output is no input. */
    const char *output = context->link->run.user_output;
    ol_names directories = ol_nearby_directories(context, tier);
    size_t left = OL_LIMIT_DIRECTORY_ENTRIES;
    OL_EACH (directory, &directories) {
        ol_names paths = ol_list_directory(context, *directory);
        OL_EACH (path, &paths) {
            if (!ol_is_linkable(*path) ||
                (output && ol_starts_with(basename(*path), basename(output)) &&
                 strstr(basename(output), ".")))
                continue;
            if (ol_stops_at(context, OL_STOP_FILES, !left--))
                return;
            ol_survey_file(context, (struct place){.path = *path, .tier = tier, .is_own = true});
        }
    }
}

static bool all_are_found(ol_context *context)
{
    OL_EACH (missing, &context->missing->all) {
        const struct definition *definition = ol_definitions_named(context, missing->symbol);
        while (definition && !definition->is_exported)
            definition = definition->next_by_name;
        if (!definition)
            return false;
    }
    return true;
}

/* A package's libraries may be named by their paths, in a directory that is on no search path. */
static void survey_siblings(ol_context *context, ol_dict *tried)
{
    OL_EACH (spec, &context->replay->specs) {
        const ol_link_input *input = spec->input;
        if (!input || spec->is_library || spec->script || ol_input_is_own(context, input) ||
            !ol_is_written(context, spec))
            continue;
        const char *suffix = input->kind == OL_INPUT_ARCHIVE ? ".a" : ".so";
        const char *directory = ol_directory_of(context->arena, input->name);
        if (!ol_dict_add(tried, TEXT(context, "%s/*%s", directory, suffix)))
            continue;
        ol_names paths = ol_list_directory(context, directory);
        OL_EACH (path, &paths)
            if (ol_ends_with(*path, suffix))
                ol_survey_file(context, (struct place){.path = *path, .tier = TIER_SYSTEM});
    }
}

/* A system has hundreds of libraries, so the usual ones get the first chance. */
static void survey_system(ol_context *context)
{
    ol_replay *replay = context->replay;
    bool is_static = false;
    OL_EACH (spec, &replay->specs)
        is_static = spec->is_library ? spec->is_static : is_static;
    for (size_t i = 0; i < OL_COUNT(usual_libraries); i++) {
        ol_input_spec wish = {
            .request = usual_libraries[i], .is_library = true, .is_static = is_static};
        ol_replay_locate(replay, &wish, true);
        if (wish.path)
            ol_survey_file(context, (struct place){.path = wish.path, .tier = TIER_SYSTEM});
    }
    if (all_are_found(context))
        return;
    OL_LOCAL ol_dict tried = {0};
    survey_siblings(context, &tried);
    OL_EACH (directory, &replay->directories) {
        const char *real = ol_real_path(context->arena, *directory);
        if (!real || !ol_dict_add(&tried, real))
            continue;
        ol_names paths = ol_list_directory(context, real);
        OL_EACH (path, &paths) {
            ol_input_spec wish = {.request = ol_library_name(context, *path),
                                  .is_library = true,
                                  .is_static = is_static};
            if (!wish.request || !ol_dict_add(&tried, wish.request))
                continue;
            ol_replay_locate(replay, &wish, true);
            if (wish.path)
                ol_survey_file(context, (struct place){.path = wish.path, .tier = TIER_SYSTEM});
        }
    }
}

void ol_survey_nearby(ol_context *context, enum tier tier)
{
    if (!ol_enter_tier(context, tier))
        return;
    if (tier == TIER_SHADOWED)
        survey_shadowed(context);
    else if (tier == TIER_DEPENDENCY)
        survey_dependencies(context);
    else if (tier == TIER_SYSTEM)
        survey_system(context);
    else
        survey_directories(context, tier);
}
