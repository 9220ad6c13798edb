/* A line on standard error that says what a long run is doing. It appears only on a terminal, and
 * only after a second without output. */
#pragma once

#include "common/out.h"

/* Starts a thread. The line is taken away whenever `out`, the standard output, is written. */
void progress_start(struct out *out);
/* `text` must last; NULL takes the line away. With a `total`, the line also counts the steps done.
 */
void progress_stage(const char *text, size_t total);
/* Any thread may call it. */
void progress_step(void);
void progress_stop(struct out *out);
