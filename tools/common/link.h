/* What both explainers do around a link. */
#pragma once

#include "common/out.h"

/* These end the program where the link cannot be examined. The first takes a command or, with
 * `options.linker`, files. It is subject to the rules of supervise(). */
ol_link *start_link(char *const *words, ol_link_options options);
void check_link(const ol_link *link);
_Noreturn void give_up_on_link(const ol_problem *failure);

/* Appends what a program said and, if a signal ended it, a sentence on that. */
void describe_messages(struct out *out, const char *messages, const char *program, int signal);
/* The same on standard error, escaped. */
void show_messages(const char *messages, const char *program, int signal);
