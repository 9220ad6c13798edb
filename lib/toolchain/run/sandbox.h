/* A private directory, and the programs that are run in it. Where Linux has Landlock, they can
 * write nowhere else. */
#pragma once

#include "base/arena.h"

#include <sys/types.h>

/* A zeroed one is closed, and can hold a failure all the same. */
typedef struct ol_sandbox {
    const char *directory;
    bool owns_directory, is_confined;
    int rules; /* Landlock's */
    pid_t process_group;
    ol_problem failure; /* the first; nothing is run after it */
    ol_arena arena;
} ol_sandbox;

/* Makes a directory of its own if `directory` is NULL. */
bool ol_sandbox_open(ol_sandbox *sandbox, const char *directory, pid_t process_group);
void ol_sandbox_close(ol_sandbox *sandbox);
/* Binds this process, and all that it starts, for good. Safe between fork and exec. */
bool ol_sandbox_enter(const ol_sandbox *sandbox);

/* Both yield false. The first copies the names; the second is about `errno`. */
bool ol_sandbox_fail(ol_sandbox *sandbox, ol_problem failure);
bool ol_sandbox_cannot_write(ol_sandbox *sandbox);

static inline bool ol_sandbox_has_failed(const ol_sandbox *sandbox)
{
    return sandbox->failure.error.code;
}
