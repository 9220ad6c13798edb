/* Fortran and C++ compilers write module files that later sources of the same command read. */
#ifndef COMMON_MODULES_H
#define COMMON_MODULES_H

#include "common/link_run.h"

/* Has a job write its modules into the private folder, and prefer those to the ones that the user's
 * own run would have replaced. Returns the folder to run it in, or NULL for the current one. */
const char *modules_divert(struct link_run *run, ol_job *job);

#endif
