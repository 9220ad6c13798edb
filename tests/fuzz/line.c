/* line MESSAGES WORD...: what link-explain reads around a link, without running one. The file
 * MESSAGES stands for what the driver and the linker say, and the words are the linker's. */
#include "base/bytes.h"
#include "common/report.h"
#include "diagnose/diagnose.h"
#include "link/divert.h"
#include "link/driver.h"

static void read_jobs(const char *answer, const ol_arguments *command)
{
    ol_error error;
    ol_jobs jobs = {0};
    ol_arguments question = {0};
    ol_driver_output(command);
    ol_diversion diversion = {.folder = "aside"};
    if (ol_driver_options(command, true, &question, &error) && question.words.count)
        ol_divert_driver(&diversion, &question);
    if (ol_jobs_parse(answer, &jobs, &error))
        OL_EACH (job, &jobs) {
            ol_job_output(job);
            ol_job_source(job, command);
            ol_divert_job(&diversion, &job->arguments);
        }
    ol_jobs_free(&jobs);
    ol_diversion_free(&diversion);
    ol_arguments_free(&question);
}

static void ignore_line(ol_bytes line, void *context)
{
    (void)line, (void)context;
}

static void diagnose(const ol_link_line *line, const char *messages)
{
    ol_replay replay;
    ol_diagnosis diagnosis;
    ol_outcome outcome = {
        .command = &line->arguments, .messages = messages, .user_output = "a.out"};
    must(ol_replay_run(&replay, line, false));
    for (int i = 0; i < 2; i++, outcome.succeeded = true) {
        ol_list_warnings(&outcome, ignore_line, NULL);
        must(ol_diagnose(&replay, &outcome, &diagnosis));
        ol_diagnosis_free(&diagnosis);
    }
    ol_replay_free(&replay);
}

int main(int argc, char **argv)
{
    ol_error error;
    ol_file *file = must_have(ol_file_open(argv[1], &error));
    ol_bytes said = ol_file_bytes(file);
    char *messages = must_have(strndup(said.size ? (const char *)said.data : "", said.size));
    ol_file_close(file);

    ol_link_line line = {0};
    bool ok = true;
    for (int i = 2; ok && i < argc; i++)
        ok = ol_arguments_expand(&line.arguments, argv[i], &error);
    if (ok)
        read_jobs(messages, &line.arguments);
    if (ok && ol_link_line_parse(&line, &error) &&
        ol_link_line_meet_linker(&line, messages, &error))
        diagnose(&line, messages);
    ol_link_line_free(&line);
    free(messages);
    return 0;
}
