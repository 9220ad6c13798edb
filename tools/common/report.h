/* Messages on standard error, each after the output that came before it. */
#pragma once

#include "base/vector.h"
#include "common/hand_off.h"
#include "common/out.h"

#include <libintl.h>

#define _(text) gettext(text)
#define N_(text) text
#define PLURAL(one, several, count) ngettext(one, several, count)

/* Names the program for all messages, and gives its exit status for a failure. */
void report_as(const char *program, int failure_status);

enum severity { SEVERITY_NOTE, SEVERITY_FAILURE, SEVERITY_FATAL };

/* "PROGRAM: FILE: message", where `file` may be NULL. All but a note set `out->failed`. */
void report(enum severity severity, struct out *out, const char *file, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
#define report_note(...) report(SEVERITY_NOTE, __VA_ARGS__)
#define report_failure(...) report(SEVERITY_FAILURE, __VA_ARGS__)
void report_error(struct out *out, const char *file, const ol_error *error);

_Noreturn void exit_failed(void);
_Noreturn void exit_for_help(void);
#define fatal(...) (report(SEVERITY_FATAL, NULL, NULL, __VA_ARGS__), exit_failed())
/* For an option or a value that the tool lacks. GNU's may have it, so this tries the hand-off. */
#define unsupported(...) (hand_off(), fatal(__VA_ARGS__))
/* The same, with a pointer to --help. */
#define usage_error(...) \
    (hand_off(), report(SEVERITY_FATAL, NULL, NULL, __VA_ARGS__), exit_for_help())
/* Allocates nothing, so it serves a signal handler too. `file` may be NULL. */
_Noreturn void fatal_without_memory(const char *file, const char *text);
/* Names the file that this thread works on, in case memory runs out. Returns the one before it. */
const char *report_working_on(const char *file);

/* Flushes and frees `out`, and returns the exit status that goes with it. */
int finish_output(struct out *out);
