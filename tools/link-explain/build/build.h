/* link-explain --build: runs a build, and explains its links once it has ended. */
#pragma once

#include "link-explain/build/hook.h"
#include "link-explain/view.h"

struct build {
    char *const *words;
    bool examines_all;  /* the links that succeed too */
    const char *report; /* a file, or NULL for standard error */
    struct link_view view;
};

/* watch.c: returns the exit status, unless a signal has ended the build. */
int watch_build(const struct build *build);

/* examine.c. These are for a process of their own, which writes the findings on standard output and
 * exits with the result. */
enum examined { EXAMINED_CLEAN, EXAMINED_FINDINGS, EXAMINED_TROUBLE, EXAMINED_NO_LINK };

/* Takes the link's words, directory and environment from `process`; for 0, the build is the link.
 */
enum examined examine_build_link(const struct build *build, pid_t process, enum link_ending ending);

/* probes.c: whether a command only asks the toolchain something, as configure's do. */
bool is_probe(const char *directory, char *const *words);
