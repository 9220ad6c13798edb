#include "common/report.h"

#include "base/demangle.h"
#include "base/limits.h"
#include "common/error_text.h"
#include "common/escape.h"
#include "common/parallel.h"
#include "common/screen.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static const char *program_name = "objlens";
static int program_failure = EXIT_FAILURE;
static _Thread_local const char *current_file;

static void out_of_memory(void)
{
    fatal_without_memory(current_file, _("out of memory"));
}

void report_as(const char *program, int failure_status)
{
    program_name = program;
    program_failure = failure_status;
    ol_set_last_resort(out_of_memory);
}

/* Several threads may run into the same fault; one of them tells of it. */
static void begin_last_words(void)
{
    static atomic_flag taken = ATOMIC_FLAG_INIT;
    static _Thread_local bool mine;
    while (!mine && atomic_flag_test_and_set(&taken))
        pause();
    mine = true;
}

void report(enum severity severity, struct out *out, const char *file, const char *format, ...)
{
    if (severity == SEVERITY_FATAL)
        begin_last_words();
    OL_LOCAL struct out line = {0};
    out_printf(&line, "%s: ", program_name);
    if (file)
        out_sentence(&line, "%s: ", file);
    va_list arguments;
    va_start(arguments, format);
    out_vsentence(&line, format, arguments);
    va_end(arguments);
    out_char(&line, '\n');
    if (out) {
        out_flush(out);
        out->failed |= severity == SEVERITY_FAILURE;
    }
    if (!out || !hold_message(out_string(&line)))
        print_message(out_string(&line));
}

void exit_for_help(void)
{
    fprintf(stderr, _("Try '%s --help' for more information.\n"), program_name);
    exit_failed();
}

void report_error(struct out *out, const char *file, const ol_error *error)
{
    OL_LOCAL struct out text = {0};
    describe_error(&text, error);
    report_failure(out, file, "%s", out_string(&text));
}

/* Nothing is buffered outside `struct out`, and other threads may still be running. */
void exit_failed(void)
{
    _exit(program_failure);
}

const char *report_working_on(const char *file)
{
    const char *before = current_file;
    current_file = file;
    return before;
}

void fatal_without_memory(const char *file, const char *text)
{
    enum { LONGEST_PART = 1024, LONGEST_ESCAPE = 4, PARTS = 3 };
    begin_last_words();
    char room[PARTS * (LONGEST_ESCAPE * LONGEST_PART + sizeof ": ")];
    struct out line = {.start = room, .next = room, .end = room + sizeof room};
    const char *parts[PARTS] = {program_name, file, text};
    for (size_t i = 0; i < PARTS; i++) {
        if (!parts[i])
            continue;
        out_escaped(&line, parts[i], strnlen(parts[i], LONGEST_PART), ESCAPE_TEXT);
        out_text(&line, i + 1 < PARTS ? ": " : "\n");
    }
    (void)!write(STDERR_FILENO, line.start, out_size(&line));
    exit_failed();
}

static void note_demangling_limits(struct out *out)
{
    unsigned met = ol_demangle_limits_met();
    if (met & OL_DEMANGLE_NAME_TOO_LONG)
        report_note(out, NULL, _("names longer than the limit of %d bytes were left mangled"),
                    OL_LIMIT_MANGLED_NAME);
    if (met & OL_DEMANGLE_TEXT_TOO_LONG)
        report_note(out, NULL,
                    _("names that would expand past the limit of %d bytes were left mangled"),
                    OL_LIMIT_DEMANGLED_NAME);
    if (met & OL_DEMANGLE_TOO_SLOW)
        report_note(out, NULL,
                    _("names that took longer than the limit of %d ms were left mangled, as is "
                      "every name after %d such"),
                    OL_LIMIT_DEMANGLE_MILLISECONDS, OL_LIMIT_SLOW_NAMES);
}

int finish_output(struct out *out)
{
    note_demangling_limits(out);
    out_finish(out);
    return out->failed ? program_failure : EXIT_SUCCESS;
}
