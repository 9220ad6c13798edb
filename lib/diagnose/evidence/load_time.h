/* A program as the loader would put it together, and the files that it might have used instead. */
#pragma once

#include "diagnose/context.h"
#include "loader/loader.h"

/* Another file with the name of a library that is loaded. */
struct copy {
    const ol_loaded *of;
    const char *path;
    ol_object *object; /* with its dynamic symbols */
};

typedef OL_VECTOR(struct copy) copy_list;

typedef struct ol_load_time {
    ol_object *program;
    ol_loader *loader;
    const char *sysroot; /* a real path, or "" */
    const ol_loaded *const *files;
    size_t count;
    bool *is_own; /* by file */

    /* The rest is process.c's own. */
    ol_names nearby, distant;
    copy_list copies;
    bool has_copies;
} ol_load_time;

/* Sets `context->process`. */
bool ol_start_process(ol_context *context, ol_file *program, const ol_layout_options *options,
                      ol_error *error);
/* False for a file that came with the system. */
bool ol_path_is_own(ol_context *context, const char *path);
bool ol_directory_is_own(ol_context *context, const char *directory);
/* Every path that the search for a library tries or could go on to. The caller frees the list. */
ol_trials ol_trials_for(ol_context *context, const ol_loaded *user, const char *name);
/* Real directories around the program and its own libraries, where others tend to be installed. */
ol_names ol_load_time_directories(ol_context *context);
/* Those well below the current one, for a library that is nowhere else. */
ol_names ol_distant_directories(ol_context *context);
/* Those that the search would reach next, and those nearby. */
copy_list ol_other_copies(ol_context *context);
/* "RUNPATH (bin/tool)", "LD_LIBRARY_PATH" and so on. */
const char *ol_way_of(ol_context *context, enum ol_found_by by, const ol_loaded *owner);
/* The run path that would lead a file to a directory: "$ORIGIN/../lib". */
const char *ol_run_path_to(ol_context *context, const ol_loaded *user, const char *directory);
/* That of "libcoord.so." in the soname libcoord.so.19; 0 for one without a number. */
size_t ol_family_length(const ol_loaded *file);
