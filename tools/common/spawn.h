/* Runs a compiler or linker in the workshop. */
#ifndef COMMON_SPAWN_H
#define COMMON_SPAWN_H

#include "common/out.h"

struct command {
    char *const *words;
    char *const *settings; /* more NAME=VALUE strings up to a NULL, or NULL */
    const char *folder;    /* to run it in; NULL for the current one */
};

/* Runs it without a shell, under LC_ALL=C and with TMPDIR in the workshop. Appends all that it
 * writes to `output`, and returns whether it succeeded. A command that cannot be started, or that
 * finds no room in the workshop, ends the program. */
bool spawn(const struct command *command, struct out *output);

#endif
