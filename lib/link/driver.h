/* What GCC or Clang would run for a command, as they print it for -###. */
#ifndef OL_LINK_DRIVER_H
#define OL_LINK_DRIVER_H

#include "link/line.h"

typedef struct ol_job {
    ol_arguments arguments;
    ol_arguments settings; /* NAME=VALUE, the latest first */
} ol_job;

typedef OL_VECTOR(ol_job) ol_jobs;

/* Appends a driver's command without its -o and, if it `withholds`, without the options that get in
 * the way of running its jobs in a private folder. */
bool ol_driver_options(const ol_arguments *command, bool withholds, ol_arguments *options,
                       ol_error *error);
/* What a driver's command names with -o, or NULL. */
const char *ol_driver_output(const ol_arguments *command);

bool ol_jobs_parse(const char *answer, ol_jobs *jobs, ol_error *error);
void ol_jobs_free(ol_jobs *jobs);

/* The value of its -o, or NULL. */
const char *ol_job_output(const ol_job *job);
/* The word of `command` that the job reads as its source, or NULL. */
const char *ol_job_source(const ol_job *job, const ol_arguments *command);

#endif
