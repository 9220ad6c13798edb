/* Linux's Landlock, with which a process gives up writing anywhere but in one folder. */
#ifndef COMMON_LANDLOCK_H
#define COMMON_LANDLOCK_H

#include <stdbool.h>

/* Returns the rules as a file descriptor, or -1 where the kernel has no Landlock. */
int landlock_rules(const char *writable_folder);
/* Binds this process, and all that it starts, for good. Safe between fork and exec. */
bool landlock_enter(int rules);

#endif
