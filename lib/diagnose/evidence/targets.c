/* Both generators write what is made of what, and the first input of each rule says enough:
 *
 *     build core/libgeometry.a: C_STATIC_LIBRARY_LINKER core/CMakeFiles/geometry.dir/box.c.o
 *       OBJECT_DIR = core/CMakeFiles/geometry.dir
 *     core/CMakeFiles/geometry.dir/box.c.o: /source/core/box.c
 */
#include "diagnose/evidence/targets.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/tree.h"

struct rule {
    const char *target, *output, *input;
    bool compiles;
};

struct ol_targets {
    OL_VECTOR(struct rule) rules;
};

static const char *target_in(ol_context *context, const char *path)
{
    const char *suffix = ol_tree_of(context)->system == OL_BUILD_CMAKE ? ".dir/" : ".p/";
    const char *end = strstr(path, suffix);
    return end ? ol_arena_copy(context->arena, path, (size_t)(end - path) + strlen(suffix) - 1)
               : NULL;
}

/* Ninja escapes with a dollar, and make with a backslash. */
static const char *take_path(ol_text *path, ol_bytes *line)
{
    path->count = 0;
    ol_text_append(path, "", 0);
    while (ol_bytes_start_with(*line, " "))
        *line = ol_skip(*line, 1);
    for (; line->size && !strchr(" :", *line->data); *line = ol_skip(*line, 1)) {
        *line = ol_skip(*line, line->size > 1 && strchr("$\\", *line->data));
        ol_text_append(path, (const char *)line->data, 1);
    }
    return path->items;
}

static const char *from_top(ol_context *context, const char *path)
{
    const char *top = context->tree->top;
    return *path == '/' || ol_same(top, ".") ? ol_arena_string(context->arena, path)
                                             : TEXT(context, "%s/%s", top, path);
}

static bool is_object(const char *path)
{
    return ol_ends_with(path, ".o") || ol_ends_with(path, ".obj");
}

/* `owner` is the target whose Makefile it is; NULL for Ninja. */
static void read_rule(ol_context *context, ol_bytes line, const char *owner)
{
    OL_LOCAL ol_text output = {0}, input = {0};
    take_path(&output, &line);
    const uint8_t *colon = memchr(line.data, ':', line.size);
    if (!colon)
        return;
    line = ol_skip(line, (size_t)(colon - line.data) + 1);
    bool is_phony = !owner && ol_same(take_path(&input, &line), "phony");
    take_path(&input, &line);
    bool compiles = is_object(output.items);
    if (compiles ? target_in(context, input.items) != NULL : !is_object(input.items) || is_phony)
        return;
    const char *target = compiles ? target_in(context, output.items)
                         : owner  ? owner
                                  : TEXT(context, "%s.p", output.items);
    if (target)
        OL_PUSH(&context->targets->rules, (struct rule){target, from_top(context, output.items),
                                                        from_top(context, input.items), compiles});
}

static void read_rules(ol_context *context, const char *path, const char *owner)
{
    static const char directory[] = "  OBJECT_DIR = ";
    const char *lead = owner ? "" : "build ";
    struct ol_targets *targets = context->targets;
    size_t before = 0;
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    for (ol_bytes rest = file ? file->bytes : (ol_bytes){0}; rest.size;) {
        ol_bytes line = ol_take_line(&rest);
        if (line.size && ol_bytes_start_with(line, lead) && !strchr("#\t", *line.data)) {
            before = targets->rules.count;
            read_rule(context, ol_skip(line, strlen(lead)), owner);
        } else if (before < targets->rules.count && ol_bytes_start_with(line, directory)) {
            targets->rules.items[before].target = ol_arena_copy(
                context->arena, line.data + strlen(directory), line.size - strlen(directory));
        }
    }
    ol_file_close(file);
}

/* CMake lists its targets; the directory of one that is gone stays behind. */
static void read_makefiles(ol_context *context)
{
    const char *list = from_top(context, "CMakeFiles/TargetDirectories.txt");
    ol_file *file = ol_file_open_regular(list, &(ol_error){0});
    for (ol_bytes rest = file ? file->bytes : (ol_bytes){0}; rest.size;) {
        ol_bytes line = ol_take_line(&rest);
        const char *directory = ol_arena_copy(context->arena, line.data, line.size);
        const char *owner = ol_path_from(context->arena, context->tree->top, directory);
        if (owner)
            read_rules(context, TEXT(context, "%s/build.make", directory), owner);
    }
    ol_file_close(file);
}

static const struct ol_targets *targets_of(ol_context *context)
{
    if (context->targets)
        return context->targets;
    context->targets = NEW(context, struct ol_targets, 1);
    OL_KEEP(context->arena, &context->targets->rules);
    const ol_tree *tree = ol_tree_of(context);
    if (tree->system != OL_BUILD_CMAKE && tree->system != OL_BUILD_MESON)
        return context->targets;
    read_rules(context, from_top(context, "build.ninja"), NULL);
    if (!context->targets->rules.count)
        read_makefiles(context);
    return context->targets;
}

/* A library is also known by the links to it, which start like its name. An output may not exist.
 */
static bool is_same(ol_context *context, const char *path, const char *other)
{
    if (ol_same(basename(path), basename(other)))
        return ol_is_same_file(ol_directory_of(context->arena, path),
                               ol_directory_of(context->arena, other));
    return strncmp(basename(path), basename(other), strcspn(basename(path), ".")) == 0 &&
           ol_is_same_file(path, other);
}

static const struct rule *rule_making(ol_context *context, const char *path)
{
    const char *file = ol_arena_copy(context->arena, path, strcspn(path, "("));
    OL_EACH (rule, &targets_of(context)->rules)
        if (is_same(context, file, rule->output))
            return rule;
    return NULL;
}

const char *ol_target_making(ol_context *context, const char *path)
{
    const struct rule *rule = path ? rule_making(context, path) : NULL;
    return rule ? rule->target : NULL;
}

/* box.c makes box.c.o, lib_box.c.o, box.o or app-box.o. */
static bool is_named_after(ol_context *context, const char *object, const char *source)
{
    static const char *const sources[] = {"*.[cCsS]", "*.cc", "*.cpp", "*.cxx", NULL};
    if (!ol_matches_any(source, sources))
        return false;
    source = basename(source);
    int stem = (int)(strrchr(source, '.') - source);
    if (!memmem(object, strlen(object), source, (size_t)stem))
        return false;
    const char *const names[] = {TEXT(context, "%s.o", source), TEXT(context, "*_%s.o", source),
                                 TEXT(context, "%.*s.o", stem, source),
                                 TEXT(context, "*-%.*s.o", stem, source), NULL};
    return ol_matches_any(object, names);
}

/* An object outlives its rule when its source is dropped from a target. */
const char *ol_source_of_object(ol_context *context, const char *object)
{
    const struct rule *rule = rule_making(context, object);
    if (rule)
        return rule->compiles ? rule->input : NULL;
    const char *found = NULL;
    size_t count = 0;
    ol_names directories = ol_tree_directories(context);
    OL_EACH (directory, &directories) {
        ol_names paths = ol_list_directory(context, *directory);
        OL_EACH (path, &paths)
            if (is_named_after(context, basename(object), *path) && !count++)
                found = *path;
    }
    return count == 1 ? found : NULL;
}

const char *ol_target_compiling(ol_context *context, const char *source)
{
    OL_EACH (rule, &targets_of(context)->rules)
        if (rule->compiles && is_same(context, source, rule->input))
            return rule->target;
    return NULL;
}

const char *ol_target_near(ol_context *context, const char *source, const char *likely)
{
    const char *directory = ol_directory_of(context->arena, source), *found = NULL;
    const char *name = TEXT(context, "/%s/", basename(directory));
    OL_EACH (rule, &targets_of(context)->rules) {
        if (!rule->compiles || (!strstr(rule->input, name) && !ol_starts_with(rule->input, "..")) ||
            !ol_is_same_file(directory, ol_directory_of(context->arena, rule->input)))
            continue;
        if (ol_same(rule->target, likely))
            return likely;
        /* Of several, any one would be a guess. */
        found = !found || ol_same(found, rule->target) ? rule->target : "";
    }
    return found && *found ? found : NULL;
}

const char *ol_library_of_target(ol_context *context, const char *target)
{
    static const char *const libraries[] = {"*.a", "*.so", "*.so.*", "*.dll", "*.lib", NULL};
    OL_EACH (rule, &targets_of(context)->rules)
        if (!rule->compiles && ol_same(rule->target, target) &&
            ol_matches_any(basename(rule->output), libraries))
            return rule->output;
    return NULL;
}

bool ol_target_only_compiles(ol_context *context, const char *target)
{
    OL_EACH (rule, &targets_of(context)->rules)
        if (!rule->compiles && ol_same(rule->target, target))
            return ol_file_in(context->arena, from_top(context, target), "build.make") &&
                   !ol_file_in(context->arena, from_top(context, target), "link.txt");
    return true;
}
