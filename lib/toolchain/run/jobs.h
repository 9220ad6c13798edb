/* The parts of a real link that come before the linker. */
#pragma once

#include "toolchain/run/run.h"

/* Text that lasts as long as the run. */
#define RUN_TEXT(run, ...) ol_arena_printf(&(run)->command.arena, __VA_ARGS__)

/* Where the run writes `output`. */
const char *ol_private_target(ol_real_link *run, const char *output);
/* Asks the driver for its jobs, and runs those before `link_job`. False where it does not get that
 * far, with any reason in `ending`. */
bool ol_run_jobs(ol_real_link *run);
/* Sets `run->ending`, with the user's names for private files. If the program failed only because
 * it may not write outside the sandbox, that fails too. */
void ol_keep_ending(ol_real_link *run, ol_ending ending);
