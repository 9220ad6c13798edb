/* What the command line asks for. */
#pragma once

#include "common/options.h"
#include "link-explain/view.h"

enum key {
    FINDINGS,
    TRACE = OPTION_LONG_ONLY,
    WHY,
    MEMBERS,
    LAYOUT,
    COST,
    LIBRARIES,
    BUILD,
    REPORT,
    LINKED,
    MAP,
    SYSROOT,
    LIBRARY_PATH,
    PRELOAD,
    DLOPEN,
    FORMAT,
    NO_DEMANGLE
};

struct settings {
    enum key question;
    const char *name; /* for --why */
    const char *linked, *map, *report;
    bool has_command, draws, examines_all;
    ol_layout_options loading;
    ol_names plugins;
    const char *load_option; /* the last that was given, or NULL */
    struct link_view view;
};

/* These return whether there are findings. */

/* linking.c: a command or files; or with --linked, a finished link. */
bool examine_link(struct settings *settings, struct operands operands);

/* loading.c */
bool are_linked_files(char *const *paths);
bool examine_loading(struct settings *settings, char *const *paths);
