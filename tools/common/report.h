/* Messages on standard error, each after the output that came before it. */
#pragma once

#include "base/vector.h"
#include "common/out.h"

#include <libintl.h>

#define _(text) gettext(text)
#define N_(text) text
#define PLURAL(one, several, count) ngettext(one, several, count)

/* Names the program for all messages, and gives its exit status for a failure. */
void report_as(const char *program, int failure_status);

/* "PROGRAM: FILE: message", where `file` may be NULL. All but a note set `out->failed`. */
void report_note(struct out *out, const char *file, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_failure(struct out *out, const char *file, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_error(struct out *out, const char *file, const ol_error *error);

_Noreturn void exit_failed(void);
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, with a pointer to --help. */
_Noreturn void usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Allocates nothing, so it serves a signal handler too. `file` may be NULL. */
_Noreturn void fatal_without_memory(const char *file, const char *text);
/* Names the file that this thread works on, in case memory runs out. Returns the one before it. */
const char *report_working_on(const char *file);

/* Flushes and frees `out`, and returns the exit status that goes with it. */
int finish_output(struct out *out);
