/* A fix is a remedy, the target that needs it, and a thing. "Add ../core/libgeometry.a" becomes
 * LINK_TARGET, viewer and geometry, which each build system has its own words for. */
#include "diagnose/fix/build.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/names.h"
#include "diagnose/evidence/nearby.h"
#include "diagnose/evidence/targets.h"
#include "diagnose/evidence/tree.h"

#include <ctype.h>

enum remedy {
    NO_REMEDY,
    LINK_TARGET, /* a library of the same build */
    LINK_NAME,   /* one that -l finds */
    LINK_PATH,
    LINK_WHOLE,
    LINK_OPTION,
    SEARCH,
    ADD_SOURCE,
    ADD_LANGUAGE,
    MAKE_PIC,
    REMEDIES,
};

/* For meson the target is the start of its call, and for Automake that of an assignment. */
static const char *const lines[OL_BUILD_SYSTEMS][REMEDIES] = {
    [OL_BUILD_CMAKE][LINK_TARGET] = "target_link_libraries({target} PRIVATE {thing})",
    [OL_BUILD_CMAKE][LINK_NAME] = "target_link_libraries({target} PRIVATE {thing})",
    [OL_BUILD_CMAKE][LINK_PATH] = "target_link_libraries({target} PRIVATE \"{thing}\")",
    [OL_BUILD_CMAKE][LINK_WHOLE] =
        "target_link_libraries({target} PRIVATE \"$<LINK_LIBRARY:WHOLE_ARCHIVE,{thing}>\")",
    [OL_BUILD_CMAKE][LINK_OPTION] = "target_link_options({target} PRIVATE {thing})",
    [OL_BUILD_CMAKE][SEARCH] = "target_link_directories({target} PRIVATE \"{thing}\")",
    [OL_BUILD_CMAKE][ADD_SOURCE] =
        "target_sources({target} PRIVATE \"${CMAKE_SOURCE_DIR}/{thing}\")",
    [OL_BUILD_CMAKE][ADD_LANGUAGE] = "enable_language({thing})",
    [OL_BUILD_CMAKE][MAKE_PIC] =
        "set_target_properties({target} PROPERTIES POSITION_INDEPENDENT_CODE ON)",

    [OL_BUILD_MESON][LINK_TARGET] = "{target}, ..., link_with: {thing})",
    [OL_BUILD_MESON][LINK_NAME] =
        "{target}, ..., dependencies: meson.get_compiler('c').find_library('{thing}'))",
    [OL_BUILD_MESON][LINK_PATH] = "{target}, ..., link_args: '{thing}')",
    [OL_BUILD_MESON][LINK_WHOLE] = "{target}, ..., link_whole: {thing})",
    [OL_BUILD_MESON][LINK_OPTION] = "{target}, ..., link_args: '{thing}')",
    [OL_BUILD_MESON][SEARCH] = "{target}, ..., link_args: '-L{thing}')",
    [OL_BUILD_MESON][ADD_SOURCE] = "{target}, ..., meson.global_source_root() / '{thing}')",
    [OL_BUILD_MESON][MAKE_PIC] = "{target}, ..., pic: true)",

    [OL_BUILD_AUTOMAKE][LINK_TARGET] = "{target} $(top_builddir)/{thing}",
    [OL_BUILD_AUTOMAKE][LINK_NAME] = "{target} -l{thing}",
    [OL_BUILD_AUTOMAKE][LINK_PATH] = "{target} {thing}",
    [OL_BUILD_AUTOMAKE][LINK_OPTION] = "{target} {thing}",
    [OL_BUILD_AUTOMAKE][SEARCH] = "{target} -L{thing}",
    [OL_BUILD_AUTOMAKE][ADD_SOURCE] = "{target} {thing}",

    [OL_BUILD_CARGO][LINK_NAME] = "println!(\"cargo:rustc-link-lib={thing}\");",
    [OL_BUILD_CARGO][LINK_PATH] = "println!(\"cargo:rustc-link-search={directory}\"); "
                                  "println!(\"cargo:rustc-link-lib={name}\");",
    [OL_BUILD_CARGO][LINK_OPTION] = "println!(\"cargo:rustc-link-arg={thing}\");",
    [OL_BUILD_CARGO][SEARCH] = "println!(\"cargo:rustc-link-search={thing}\");",
};

struct fix {
    enum remedy remedy;
    const char *target, *thing;
};

static const char *without_suffix(ol_context *context, const char *name)
{
    return ol_arena_copy(context->arena, name, (size_t)(strrchr(name, '.') - name));
}

/* meson names the directory after the file: convert.p, libunits.a.p, libunits.so.1.p. */
static const char *meson_library_name(ol_context *context, const char *target)
{
    return ol_release_name(context, without_suffix(context, target));
}

static const char *meson_call(ol_context *context, const char *target)
{
    const char *library = meson_library_name(context, target);
    return TEXT(context, "%s('%s'",
                !library                       ? "executable"
                : ol_ends_with(target, ".a.p") ? "static_library"
                                               : "shared_library",
                library ? library : without_suffix(context, basename(target)));
}

/* The left side of `units = static_library('units', ...)`, or else the library's own name. */
static const char *meson_variable(ol_context *context, const char *target)
{
    const char *name = meson_library_name(context, target), *variable = name;
    const char *call = TEXT(context, "library('%s'", name ? name : "");
    ol_file *file = ol_file_open_regular(TEXT(context, "%s/%.*smeson.build", context->tree->sources,
                                              ol_directory_length(target), target),
                                         &(ol_error){0});
    for (ol_bytes rest = file ? file->bytes : (ol_bytes){0}; rest.size;) {
        ol_bytes line = ol_take_line(&rest);
        if (!memmem(line.data, line.size, call, strlen(call)))
            continue;
        const char *text = ol_arena_copy(context->arena, line.data, line.size);
        text += strspn(text, " \t");
        if (text[strcspn(text, "=(")] == '=')
            variable = ol_arena_copy(context->arena, text, strcspn(text, " \t="));
    }
    ol_file_close(file);
    return variable;
}

/* libtool's .libs/libframe.so.0.0.0 is made for libframe.la. */
static const char *libtool_name(ol_context *context, const char *path)
{
    const char *name = basename(path), *version = strstr(name, ".so");
    const char *end = version ? version : ol_ends_with(name, ".a") ? strrchr(name, '.') : NULL;
    if (!ol_ends_with(ol_directory_of(context->arena, path), ".libs"))
        return path;
    return TEXT(context, "%.*s%.*s%s", ol_directory_length(path) - (int)strlen(".libs/"), path,
                (int)(end ? (size_t)(end - name) : strlen(name)), name, end ? ".la" : "");
}

static const char *automake_directory(ol_context *context)
{
    return ol_setting_in(context, "Makefile", "srcdir = ");
}

/* Automake refuses += for a variable that is not set, and a program's own hides the common one. */
static const char *automake_assignment(ol_context *context, enum remedy remedy)
{
    char *name = ol_arena_string(context->arena, libtool_name(context, context->output));
    bool is_library = ol_ends_with(name, ".la");
    for (char *at = name; *at; at++)
        *at = (char)(isalnum((unsigned char)*at) || *at == '@' ? *at : '_');
    const char *kind = remedy == ADD_SOURCE                        ? "SOURCES"
                       : remedy == LINK_OPTION || remedy == SEARCH ? "LDFLAGS"
                       : is_library                                ? "LIBADD"
                                                                   : "LDADD";
    const char *variable = TEXT(context, "%s_%s", name, kind);
    if (ol_setting_in(context, TEXT(context, "%s/Makefile.am", automake_directory(context)),
                      variable))
        return TEXT(context, "%s +=", variable);
    const char *common = ol_same(kind, "LDFLAGS")
                             ? "$(AM_LDFLAGS)"
                             : ol_setting_in(context, "Makefile", TEXT(context, "%s = ", variable));
    return TEXT(context, "%s =%s%s", variable, common && *common ? " " : "", common ? common : "");
}

static const char *name_of(ol_context *context, const char *target)
{
    return context->tree->system == OL_BUILD_MESON ? meson_variable(context, target)
                                                   : without_suffix(context, basename(target));
}

/* `option` is how the finding would add the library. */
static struct fix link_to(ol_context *context, const char *path, const char *option)
{
    path = ol_arena_copy(context->arena, path, strcspn(path, "("));
    const char *maker = ol_target_making(context, path);
    const char *inside =
        ol_path_from(context->arena, context->tree->top, libtool_name(context, path));
    if (maker)
        return (struct fix){LINK_TARGET, .thing = name_of(context, maker)};
    if (context->tree->system == OL_BUILD_AUTOMAKE && inside && !ol_starts_with(inside, "../"))
        return (struct fix){LINK_TARGET, .thing = inside};
    if (ol_starts_with(option, "-l"))
        return (struct fix){LINK_NAME, .thing = option + strlen("-l")};
    return *option == '-' ? (struct fix){LINK_OPTION, .thing = option}
                          : (struct fix){LINK_PATH, .thing = ol_real_path(context->arena, path)};
}

/* CMake passes over a source in a language that the project has not enabled. */
static const char *language_lacking(ol_context *context, const char *source)
{
    static const struct {
        const char *name, *sources[5];
    } languages[] = {{"C", {"*.c"}}, {"CXX", {"*.cc", "*.cpp", "*.cxx", "*.C"}}};
    const char *cache = TEXT(context, "%s/CMakeCache.txt", context->tree->top);
    for (size_t i = 0; context->tree->system == OL_BUILD_CMAKE && i < OL_COUNT(languages); i++)
        if (ol_matches_any(source, languages[i].sources) &&
            !ol_setting_in(context, cache, TEXT(context, "CMAKE_%s_FLAGS:", languages[i].name)))
            return languages[i].name;
    return NULL;
}

static struct fix add_source(ol_context *context, const char *source, const char *likely)
{
    const ol_tree *tree = context->tree;
    if (!source)
        return (struct fix){NO_REMEDY, NULL, NULL};
    const char *language = language_lacking(context, source);
    if (language)
        return (struct fix){ADD_LANGUAGE, .thing = language};
    const char *owner =
        tree->system == OL_BUILD_CMAKE ? ol_target_compiling(context, source) : NULL;
    if (owner && ol_target_only_compiles(context, owner))
        return (struct fix){LINK_TARGET, .thing = name_of(context, owner)};
    const char *from =
        tree->system == OL_BUILD_AUTOMAKE ? automake_directory(context) : tree->sources;
    bool is_unclaimed = likely && !ol_target_compiling(context, source);
    return (struct fix){ADD_SOURCE, is_unclaimed ? ol_target_near(context, source, likely) : NULL,
                        ol_path_from(context->arena, from, source)};
}

/* Without a target, it is for that of the file which has the need. */
static struct fix fix_for(ol_context *context, const ol_finding *finding, const char *user)
{
    const char *maker;
    switch (finding->form) {
    case OL_ORDER_ARCHIVE:
    case OL_ORDER_CYCLE:
    case OL_ORDER_AS_NEEDED:
    case OL_LIBRARY_LEFT_OFF:
    case OL_LIBRARY_INDIRECT:
        return link_to(context, finding->file, finding->detail);
    case OL_LIBRARY_NOT_BUILT:
        maker = ol_target_compiling(context, finding->file);
        return (struct fix){LINK_TARGET, .thing = name_of(context, maker)};
    case OL_LIBRARY_CXX_RUNTIME:
        return (struct fix){LINK_NAME, .thing = finding->detail + strlen("-l")};
    case OL_LIBRARY_FOR_OPTION:
        return (struct fix){LINK_OPTION, .thing = finding->detail};
    case OL_LIBRARY_OFF_PATH:
        return (struct fix){SEARCH, .thing = ol_real_path(context->arena, finding->other_file)};
    case OL_OBJECT_SOURCE_LEFT_OFF:
        return add_source(context, finding->file, user);
    case OL_OBJECT_LEFT_OFF:
        return add_source(context, ol_source_of_object(context, finding->file), user);
    case OL_PIC_SHARED:
        maker = ol_target_making(context, finding->user);
        return (struct fix){maker ? MAKE_PIC : NO_REMEDY, maker, ""};
    case OL_WEAK_SHADOWS:
    case OL_UNPULLED_CONSTRUCTOR:
    case OL_UNPULLED_SECTION:
    case OL_UNPULLED_WEAK_REFERENCE:
    case OL_UNPULLED_VECTORS:
        maker = ol_target_making(context, finding->other_file);
        return (struct fix){LINK_WHOLE, .thing = maker ? name_of(context, maker) : NULL};
    default:
        return (struct fix){NO_REMEDY, NULL, NULL};
    }
}

static const char *target_text(ol_context *context, const char *target, enum remedy remedy)
{
    switch (context->tree->system) {
    case OL_BUILD_CMAKE:
        return target ? name_of(context, target) : NULL;
    case OL_BUILD_MESON:
        return target ? meson_call(context, target) : NULL;
    case OL_BUILD_AUTOMAKE:
        return automake_assignment(context, remedy);
    default:
        return "";
    }
}

const char *ol_build_fix(ol_context *context, const ol_finding *finding)
{
    enum ol_build_system system = ol_tree_of(context)->system;
    if (!system)
        return NULL;
    const char *link = ol_target_making(context, context->output),
               *user = ol_target_making(context, finding->user);
    user = user ? user : link;
    struct fix fix = fix_for(context, finding, user);
    /* A library passes on the libraries that it needs, but no options. */
    const char *target = fix.target                                            ? fix.target
                         : fix.remedy >= LINK_WHOLE && fix.remedy < ADD_SOURCE ? link
                                                                               : user;
    const char *line = lines[system][fix.remedy];
    if (!line || !fix.thing || !(target = target_text(context, target, fix.remedy)))
        return NULL;
    const char *name = ol_library_name(context, fix.thing);
    if (!name && strstr(line, "{name}"))
        return NULL;
    line = ol_replaced(context, line, "{name}", name ? name : "");
    line = ol_replaced(context, line, "{directory}", ol_directory_of(context->arena, fix.thing));
    return ol_replaced(context, ol_replaced(context, line, "{target}", target), "{thing}",
                       fix.thing);
}
