/* The build that a link is part of, as far as the files around it show one. */
#pragma once

#include "diagnose/context.h"

enum ol_build_system {
    OL_BUILD_OTHER,
    OL_BUILD_CMAKE,
    OL_BUILD_MESON,
    OL_BUILD_AUTOMAKE,
    OL_BUILD_CARGO,
    OL_BUILD_SYSTEMS,
};

typedef struct ol_tree {
    enum ol_build_system system;
    const char *top;     /* of the build tree, from the link's directory; NULL outside any */
    const char *sources; /* the top of the source tree, which may be the same */

    /* The rest is tree.c's own. */
    ol_dict listing_by_directory;
    OL_VECTOR(ol_names) listings;
    ol_names directories;
    bool has_directories;
} ol_tree;

ol_tree *ol_tree_of(ol_context *context);
/* Those of both trees, nearest first; outside any, two levels under the current one. */
ol_names ol_tree_directories(ol_context *context);
/* The paths in a directory, sorted, and no more than the limit. Neither list is the caller's. */
ol_names ol_list_directory(ol_context *context, const char *directory);
/* What follows `key` at the start of a line of that file, or NULL. */
const char *ol_setting_in(ol_context *context, const char *path, const char *key);
