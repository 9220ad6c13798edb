/* The parts of a link_run that come before the linker, and how each program is run. */
#ifndef COMMON_LINK_JOBS_H
#define COMMON_LINK_JOBS_H

#include "common/link_run.h"
#include "common/report.h"

/* Text that lasts as long as the run. */
#define RUN_TEXT(run, ...) ((char *)must_have(ol_arena_printf(&(run)->command.arena, __VA_ARGS__)))

/* Where the run writes `output`. */
const char *link_jobs_target(struct link_run *run, const char *output);
/* Asks the driver for its jobs, and runs those before `link_job`. False where it does not get that
 * far, with any reason in `messages`. */
bool link_jobs_compile(struct link_run *run);
/* Appends what a program said to `messages`, with the user's names for private files. If it failed
 * only because it may not write outside the private folder, that ends the program. */
void link_jobs_keep_messages(struct link_run *run, const char *program, bool succeeded,
                             const char *text);

#endif
