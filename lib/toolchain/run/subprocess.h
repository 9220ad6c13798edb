/* Runs a compiler or linker in the sandbox. */
#pragma once

#include "base/pair.h"
#include "toolchain/run/sandbox.h"

typedef struct ol_subprocess {
    char *const *words;
    char *const *settings; /* more NAME=VALUE strings up to a NULL, or NULL */
    const char *directory; /* to run it in; NULL for the current one */
    ol_errand meanwhile;   /* optional: for this process while it would only wait; must return */
} ol_subprocess;

/* The texts last as long as the sandbox. */
typedef struct ol_ending {
    const char *program;
    const char *said; /* on standard output and standard error */
    bool succeeded;
    int signal; /* that ended it, or 0 */
} ol_ending;

/* Without a shell, under LC_ALL=C and with TMPDIR in the sandbox. A program that cannot be started,
 * or that finds no room there, is a failure of the sandbox. */
ol_ending ol_subprocess_run(ol_sandbox *sandbox, ol_subprocess subprocess);
