/* Each file here is one program: it defines `add_tests`, and main.c runs them. */
#pragma once

#include "base/bytes.h"

#include <check.h>

void add_tests(TCase *tests);

/* The same sequence in every run, so that a failure repeats. OBJLENS_SEED picks another. */
uint64_t next_random(void);
