#include "link-explain/build/build.h"

#include "base/path.h"
#include "base/text.h"

/* The directories and files of autoconf, CMake, meson, waf, SCons, FFmpeg, Kbuild and cc-rs. */
static bool is_scratch(const char *path)
{
    static const char *const places[] = {"*CMakeFiles/CMakeScratch*",
                                         "*CMakeFiles/CMakeTmp*",
                                         "*CMakeFiles/[0-9]*/CompilerId*",
                                         "*CMakeFiles/_CMakeLTOTest*",
                                         "*meson-private*",
                                         "*/.conf_check_*",
                                         "*.sconf_temp/*",
                                         "*/ffconf.*",
                                         "*.tmp_[0-9]*/tmp",
                                         NULL};
    static const char *const files[] = {"conftest",   "conftest.*",   "conftest[0-9]*",
                                        "cmTC_?????", "flag_check.c", NULL};
    return ol_matches_any(path, places) || ol_matches_any(basename(path), files);
}

static bool may_be_input(const char *word)
{
    static const char *const inputs[] = {"[!-]*.[oa]", "[!-]*.obj", "-l?*", "@?*", NULL};
    return ol_matches_any(word, inputs) || ol_is_file(word);
}

bool is_probe(const char *directory, char *const *words)
{
    bool has_input = false;
    for (words++; *words; words++) {
        bool is_output = ol_same(words[-1], "-o");
        if (is_scratch(*words) || ol_same(*words, "-") ||
            (ol_same(*words, "/dev/null") && (is_output || *words[-1] != '-')))
            return true;
        has_input |= !is_output && may_be_input(*words);
    }
    return !has_input || is_scratch(directory);
}
