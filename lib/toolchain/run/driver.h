/* What GCC or Clang would run for a command, as they print it for -###. */
#pragma once

#include "read/arguments.h"

typedef struct ol_job {
    ol_arguments arguments;
    ol_arguments settings; /* NAME=VALUE */
} ol_job;

typedef OL_VECTOR(ol_job) ol_jobs;

/* A driver's command without its -o and, if it `withholds`, without the options that get in
 * the way of running its jobs in a private directory. */
ol_arguments ol_driver_options(const ol_arguments *command, bool withholds);
/* What a driver's command names with -o, or NULL. */
const char *ol_driver_output(const ol_arguments *command);

ol_jobs ol_jobs_parse(const char *answer);
void ol_jobs_free(ol_jobs *jobs);

/* The value of its -o, or NULL. */
const char *ol_job_output(const ol_job *job);
/* The word of `command` that the job reads as its source, or NULL. */
const char *ol_job_source(const ol_job *job, const ol_arguments *command);
