/* Sees to it that neither a private directory nor the commands that run there outlive the program,
 * however it ends. */
#pragma once

#include "objlens.h"

#include <signal.h>

/* Sets `directory` and `process_group`. It forks, so it must come before any thread is started and
 * while no output is buffered. */
void supervise(ol_link_options *options);

/* SIGCHLD, and those that end a program, unless they are ignored as under nohup. */
sigset_t signals_to_await(void);
_Noreturn void end_by_signal(int signal);
