/* The driver is only asked for its jobs, which are then run one by one. That way the objects of
 * sources last, the linker's outputs can be diverted on its own line, and a second link does not
 * compile again. */
#include "toolchain/run/jobs.h"

#include "base/text.h"
#include "toolchain/run/modules.h"

#include <unistd.h>

/* The output keeps its own name, which a DLL records. */
const char *ol_private_target(ol_real_link *run, const char *output)
{
    const char *name = basename(output);
    return RUN_TEXT(run, "%s/%s", run->directory, name[strspn(name, ".")] ? name : "a.out");
}

/* The user's name for the private path that `at` starts with, and that path's length. */
static const char *own_name(const ol_real_link *run, const char *at, size_t *length)
{
    static const char name_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.";
    if (run->target && ol_starts_with(at, run->target) &&
        !strspn(at + strlen(run->target), name_characters)) {
        *length = strlen(run->target);
        return run->user_output;
    }
    OL_EACH (made, &run->line.made) {
        *length = strlen(made->path);
        if (ol_starts_with(at, made->path))
            return made->source;
    }
    OL_EACH (stand_in, &run->diversion.stand_ins) {
        *length = strlen(stand_in->path);
        if (ol_starts_with(at, stand_in->path))
            return stand_in->original;
    }
    const char *directory =
        ol_starts_with(at, run->directory) ? run->directory : run->sandbox->directory;
    *length = strlen(directory) + (at[strlen(directory)] == '/');
    return "";
}

/* Paths in the directory mean nothing to the user, and differ from run to run. */
void ol_keep_ending(ol_real_link *run, ol_ending ending)
{
    const char *text = ending.said;
    OL_LOCAL ol_text kept = {0};
    for (const char *at; (at = strstr(text, run->sandbox->directory));) {
        size_t length;
        const char *name = own_name(run, at, &length);
        ol_text_append(&kept, text, (size_t)(at - text));
        ol_text_append(&kept, name, strlen(name));
        text = at + length;
    }
    run->ending = ending;
    if (kept.items)
        run->ending.said = RUN_TEXT(run, "%s%s", kept.items, text);
    if (!ending.succeeded && run->sandbox->is_confined && !run->diversion.left_one &&
        strstr(ending.said, "Permission denied"))
        ol_sandbox_fail(run->sandbox, (ol_problem){{.code = OL_ERROR_DENIED},
                                                   basename(ending.program),
                                                   .subject = run->ending.said});
}

/* Some versions of Clang report an error and still succeed. */
static void keep_only_errors(ol_real_link *run, ol_ending *ending)
{
    OL_LOCAL ol_text errors = {0};
    for (const char *line = ending->said; *line; line += *line != '\0') {
        size_t length = strcspn(line, "\n");
        if (*line != ' ' && memmem(line, length, " error: ", strlen(" error: "))) {
            ol_text_append(&errors, line, length);
            ol_text_append(&errors, "\n", 1);
        }
        line += length;
    }
    if (errors.count)
        *ending = (ol_ending){ending->program, .said = RUN_TEXT(run, "%s", errors.items)};
}

/* Takes over `question`, and replaces the jobs. */
static bool ask(ol_real_link *run, ol_arguments *question, char *const *settings)
{
    ol_divert_driver(&run->diversion, question);
    /* For a library, libtool passes on only the options that it knows. */
    if (run->program == OL_PROGRAM_LIBTOOL)
        ol_arguments_add(question, "-Xcompiler");
    ol_arguments_add(question, "-###");
    ol_arguments_add(question, "-o");
    ol_arguments_add(question, ol_private_target(run, run->user_output));
    ol_ending ending = ol_subprocess_run(
        run->sandbox, (ol_subprocess){question->words.items, .settings = settings});
    ol_arguments_free(question);
    ol_jobs_free(&run->jobs);
    run->jobs = ol_jobs_parse(ending.said);
    keep_only_errors(run, &ending);
    if (!ending.succeeded)
        ol_keep_ending(run, ending);
    return ending.succeeded;
}

/* Whether a job names a private file, after `lead`, that is gone again. */
static bool has_lost_file(const ol_real_link *run, const char *lead, const char *suffix)
{
    OL_EACH (job, &run->jobs)
        OL_EACH (word, &job->arguments.words)
            if (ol_starts_with(*word, lead) && ol_ends_with(*word, suffix) &&
                ol_starts_with(*word + strlen(lead), run->sandbox->directory) &&
                access(*word + strlen(lead), F_OK) != 0)
                return true;
    return false;
}

static bool plan(ol_real_link *run)
{
    const char *output = ol_driver_output(&run->command);
    run->user_output = output ? output : "a.out";
    ol_arguments all = ol_driver_options(&run->command, false);
    ol_arguments usable = ol_driver_options(&run->command, true);
    /* What is withheld must still be something that this driver takes. */
    bool ok =
        (all.words.count == usable.words.count || ask(run, &all, NULL)) && ask(run, &usable, NULL);
    /* Given a response file, GCC passes one of its own to the linker, and removes it as it ends. */
    if (ok && has_lost_file(run, "@", "")) {
        usable = ol_driver_options(&run->command, true);
        ol_arguments_add(&usable, "-save-temps=obj");
        ok = ask(run, &usable, NULL);
    }
    /* libtool does the same with the table of symbols that it compiles for -dlopen. */
    if (ok && run->program == OL_PROGRAM_LIBTOOL && has_lost_file(run, "", "S.o")) {
        usable = ol_driver_options(&run->command, true);
        ok = ask(run, &usable, (char *[]){RUN_TEXT(run, "RM=: -f"), NULL});
    }
    ol_arguments_free(&all);
    ol_arguments_free(&usable);
    OL_EACH (job, &run->jobs)
        if (ok && ol_is_linker_name(job->arguments.words.items[0]))
            run->link_job = job;
    return run->link_job;
}

static bool run_job(ol_real_link *run, ol_job *job)
{
    ol_divert_job(&run->diversion, &job->arguments);
    const char *directory = ol_divert_modules(run, job);
    ol_ending ending = ol_subprocess_run(run->sandbox, (ol_subprocess){job->arguments.words.items,
                                                                       job->settings.words.items,
                                                                       .directory = directory});
    if (!ending.succeeded)
        ol_keep_ending(run, ending);
    return ending.succeeded;
}

bool ol_run_jobs(ol_real_link *run)
{
    if (!plan(run))
        return false;
    const char *source = NULL;
    for (ol_job *job = run->jobs.items; job < run->link_job; job++) {
        if (!run_job(run, job))
            return false;
        const char *read = ol_job_source(job, &run->command), *output = ol_job_output(job);
        source = read ? read : source;
        if (source && output)
            ol_link_line_add_made(&run->line, (ol_made_object){output, source});
    }
    return true;
}
