/* Tells compiler drivers and linkers from other programs, without running them. */
#ifndef COMMON_LINK_PROGRAM_H
#define COMMON_LINK_PROGRAM_H

#include <limits.h>
#include <stdbool.h>

enum link_program { LINK_PROGRAM_OTHER, LINK_DRIVER, LINK_LINKER, LINK_LIBTOOL };

/* By its name, or by that of the file that it is a link to. Ends the program if there is none. */
enum link_program link_program_of(const char *name);
/* For the file at `path` under the name `name`. */
enum link_program link_program_named(const char *name, const char *path);

/* Looks a command up on PATH, and gives its real path. */
bool find_program(const char *name, char real[PATH_MAX]);
/* Whether a name matches the extended regular expression that `start` and `rest` make. */
bool name_matches(const char *name, const char *start, const char *rest);

#endif
