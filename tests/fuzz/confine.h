/* Keeps the paths that a fuzzed file names inside the current directory. */
#ifndef FUZZ_CONFINE_H
#define FUZZ_CONFINE_H

#include <stdbool.h>

/* While this is set, nothing else seems to exist. */
extern bool confined;

#endif
