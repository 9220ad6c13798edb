/* Tells compiler drivers and linkers from other programs, without running them. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

enum ol_program { OL_PROGRAM_OTHER, OL_PROGRAM_DRIVER, OL_PROGRAM_LINKER, OL_PROGRAM_LIBTOOL };

/* By its name, or by that of `real`, the file that it is a link to. */
enum ol_program ol_program_of(const char *name, const char *real);
/* For the file at `path` under the name `name`. */
enum ol_program ol_program_named(const char *name, const char *path);

/* Looks a command up on PATH, and gives its real path. */
bool ol_find_program(const char *name, char real[PATH_MAX]);
/* Whether a name matches the extended regular expression that `start` and `rest` make. */
bool ol_name_matches(const char *name, const char *start, const char *rest);
