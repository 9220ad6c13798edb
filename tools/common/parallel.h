/* The one mechanism for threads. */
#pragma once

#include "common/out.h"

typedef void job_function(struct out *out, size_t job, void *context);

/* Runs jobs 0 to count - 1 and returns when all are done. Output, messages and failure reach `out`
 * as if they had run one after another. The earliest unfinished job streams; the later ones wait
 * once they hold a few megabytes between them, so aim for jobs that write well under one.
 *
 * `input_size` is roughly the bytes that all the jobs will read. Little input starts no threads,
 * and neither does a call from a job that already runs beside others. */
void run_jobs(struct out *out, size_t count, uint64_t input_size, job_function *run, void *context);

/* Lets the library run its pairs of steps as jobs. */
void lend_threads(void);

/* The most threads that run_jobs would use. */
size_t thread_limit(void);

/* For report.c: queues a line for standard error behind the current job's output. False where this
 * thread runs no job beside others. */
bool hold_message(const char *line);
