/* Keeps the paths that a fuzzed file names inside the current directory. */
#pragma once

#include <stdbool.h>

/* While this is set, nothing else seems to exist. */
extern bool confined;
