/* line MESSAGES WORD...: what link-explain reads around a link, without running one. The file
 * MESSAGES stands for what the driver and the linker say, and the words are the linker's. */
#include "link/link.h"
#include "toolchain/regions.h"

static void read_jobs(const char *answer, const ol_arguments *command)
{
    ol_driver_output(command);
    ol_diversion diversion = {.directory = "aside"};
    ol_arguments question = ol_driver_options(command, true);
    if (question.words.count)
        ol_divert_driver(&diversion, &question);
    ol_jobs jobs = ol_jobs_parse(answer);
    OL_EACH (job, &jobs) {
        ol_job_output(job);
        ol_job_source(job, command);
        ol_divert_job(&diversion, &job->arguments);
    }
    ol_jobs_free(&jobs);
    ol_diversion_free(&diversion);
    ol_arguments_free(&question);
}

/* Makes a link look as if it had run, and had written nothing. */
static void diagnose(ol_link *link, const char *messages)
{
    ol_link_line *line = &link->run.line;
    ol_link_line_parse(line);
    ol_link_line_meet_linker(line, messages);
    ol_link_line_output(line);
    ol_arguments_add_all(&link->command.words, line->arguments.words.items);
    ol_arguments_add_all(&link->run.command, line->arguments.words.items);
    link->run.user_output = "a.out";
    link->is_improvised = false;
    link->has_output = link->has_compiled_calls = true;
    for (int succeeded = false; succeeded <= true; succeeded++) {
        link->outcome = (ol_outcome){succeeded, .messages = messages};
        link->messages =
            ol_messages_read(&link->arena, messages,
                             (ol_circumstances){.succeeded = succeeded, .wants_entry = true});
        ol_diagnosis_free(ol_diagnose(link));
    }
    OL_LOCAL ol_map_regions regions = {0};
    if (link->replay)
        ol_regions_declared(&link->replay->rules, &link->arena, &regions);
}

int main(int argc, char **argv)
{
    ol_error error;
    ol_file *file = ol_allocated(ol_file_open(argv[1], &error));
    ol_bytes said = ol_file_bytes(file);
    ol_link *link = ol_allocated(ol_link_from_files((const char *[]){NULL}, NULL));
    const char *messages = ol_arena_copy(&link->arena, said.data, said.size);
    ol_file_close(file);

    ol_arguments *words = &link->run.line.arguments;
    bool ok = true;
    for (int i = 2; ok && i < argc; i++)
        ok = ol_arguments_expand(words, argv[i], &error);
    if (ok && words->words.count) {
        read_jobs(messages, words);
        diagnose(link, messages);
    }
    ol_link_free(link);
    return 0;
}
