/* Fortran and C++ compilers write module files that later sources of the same command read. */
#pragma once

#include "toolchain/run/run.h"

/* Has a job write its modules into the private directory, and prefer those to the ones that the
 * user's own run would have replaced. Returns the directory to run it in, or NULL for the current
 * one. */
const char *ol_divert_modules(ol_real_link *run, ol_job *job);
