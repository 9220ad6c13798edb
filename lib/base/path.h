/* Paths, and the questions about them that only the file system can answer. */
#pragma once

#include "base/arena.h"

#include <limits.h>
#include <string.h>

/* The length of a path up to and with its last slash. */
static inline int ol_directory_length(const char *path)
{
    return (int)(basename(path) - path);
}

/* "." where the path has none. */
const char *ol_directory_of(ol_arena *arena, const char *path);
/* `path`, taken from the directory of `neighbour`. */
const char *ol_path_beside(ol_arena *arena, const char *neighbour, const char *path);
/* These two are NULL where there is no such file. */
const char *ol_real_path(ol_arena *arena, const char *path);
const char *ol_file_in(ol_arena *arena, const char *directory, const char *name);
/* The way from a directory to a path, such as "../lib". NULL where either is not there. */
const char *ol_path_from(ol_arena *arena, const char *directory, const char *path);

/* Anything but a directory. */
bool ol_is_file(const char *path);
bool ol_is_same_file(const char *one, const char *other);
/* The errno with which writing that file would fail, or 0. */
int ol_write_error(const char *path);

/* A path in the making. */
typedef struct ol_path {
    char text[PATH_MAX];
} ol_path;

/* $NAME or ${NAME} in a run path. A list of them ends at a zeroed one. */
typedef struct ol_path_token {
    const char *name, *value;
} ol_path_token;

/* Both are false where the result is too long, and the second also for a token without a value. */
bool ol_path_append(ol_path *path, const char *text, size_t length);
bool ol_path_expand(ol_path *path, const char *text, size_t length, const ol_path_token *tokens);

/* Makes a private directory under TMPDIR, and gives its real path; or else NULL, and `problem`. */
const char *ol_make_private_directory(ol_arena *arena, ol_problem *problem);
void ol_remove_tree(const char *directory);
