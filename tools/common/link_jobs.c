/* The driver is only asked for its jobs, which are then run one by one. That way the objects of
 * sources last, the linker's outputs can be diverted on its own line, and a second link does not
 * compile again. */
#include "common/link_jobs.h"

#include "common/modules.h"
#include "common/spawn.h"
#include "common/workshop.h"

#include <unistd.h>

/* The output keeps its own name, which a DLL records. */
const char *link_jobs_target(struct link_run *run, const char *output)
{
    const char *name = basename(output);
    return RUN_TEXT(run, "%s/%s", run->folder, name[strspn(name, ".")] ? name : "a.out");
}

/* The user's name for the private path that `at` starts with, and that path's length. */
static const char *own_name(const struct link_run *run, const char *at, size_t *length)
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
    const char *folder = ol_starts_with(at, run->folder) ? run->folder : workshop_folder();
    *length = strlen(folder) + (at[strlen(folder)] == '/');
    return "";
}

/* Paths in the folder mean nothing to the user, and differ from run to run. */
void link_jobs_keep_messages(struct link_run *run, const char *program, bool succeeded,
                             const char *text)
{
    bool was_denied = !succeeded && workshop_confines() && !run->diversion.left_one &&
                      strstr(text, "Permission denied");
    for (const char *at; (at = strstr(text, workshop_folder()));) {
        size_t length;
        out_bytes(&run->messages, text, (size_t)(at - text));
        out_text(&run->messages, own_name(run, at, &length));
        text = at + length;
    }
    out_text(&run->messages, text);
    if (!was_denied)
        return;
    link_run_show_messages(run);
    fatal(_("%s was denied a file, so the link is not judged. Here it may write only temporary "
            "files; if an option makes it write that one, leave the option out"),
          basename(program));
}

/* Some versions of Clang report an error and still succeed. */
static void collect_errors(const char *answer, struct out *errors)
{
    for (const char *line = answer; *line; line += *line != '\0') {
        size_t length = strcspn(line, "\n");
        if (*line != ' ' && memmem(line, length, " error: ", strlen(" error: ")))
            out_printf(errors, "%.*s\n", (int)length, line);
        line += length;
    }
}

/* Takes over `question`, and replaces the jobs. */
static bool ask(struct link_run *run, ol_arguments *question)
{
    must(ol_divert_driver(&run->diversion, question));
    /* For a library, libtool passes on only the options that it knows. */
    if (run->program == LINK_LIBTOOL)
        add_word(question, "-Xcompiler");
    add_word(question, "-###");
    add_word(question, "-o");
    add_word(question, link_jobs_target(run, run->user_output));
    struct out answer = {0}, errors = {0};
    bool ok = spawn(&(struct command){.words = question->words.items}, &answer);
    ol_jobs_free(&run->jobs);
    must(ol_jobs_parse(out_string(&answer), &run->jobs, &(ol_error){0}));
    collect_errors(out_string(&answer), &errors);
    ok &= !out_size(&errors);
    if (!ok)
        link_jobs_keep_messages(run, question->words.items[0], false,
                                out_string(out_size(&errors) ? &errors : &answer));
    out_free(&answer);
    out_free(&errors);
    ol_arguments_free(question);
    return ok;
}

/* Given a response file, GCC passes one of its own to the linker, and removes it as it ends. */
static bool has_lost_response_file(const struct link_run *run)
{
    OL_EACH (job, &run->jobs)
        OL_EACH (word, &job->arguments.words)
            if (**word == '@' && ol_starts_with(*word + 1, workshop_folder()) &&
                access(*word + 1, F_OK) != 0)
                return true;
    return false;
}

static bool plan(struct link_run *run)
{
    const char *output = ol_driver_output(&run->command);
    run->user_output = output ? output : "a.out";
    ol_arguments all = {0}, usable = {0};
    must(ol_driver_options(&run->command, false, &all, &(ol_error){0}) &&
         ol_driver_options(&run->command, true, &usable, &(ol_error){0}));
    /* What is withheld must still be something that this driver takes. */
    bool ok = (all.words.count == usable.words.count || ask(run, &all)) && ask(run, &usable);
    if (ok && has_lost_response_file(run)) {
        must(ol_driver_options(&run->command, true, &usable, &(ol_error){0}));
        add_word(&usable, "-save-temps=obj");
        ok = ask(run, &usable);
    }
    ol_arguments_free(&all);
    ol_arguments_free(&usable);
    OL_EACH (job, &run->jobs)
        if (ok && ol_is_linker_name(job->arguments.words.items[0]))
            run->link_job = job;
    return run->link_job;
}

static bool run_job(struct link_run *run, ol_job *job)
{
    must(ol_divert_job(&run->diversion, &job->arguments));
    const char *folder = modules_divert(run, job);
    char *const *words = job->arguments.words.items;
    struct out said = {0};
    bool ok = spawn(&(struct command){words, job->settings.words.items, folder}, &said);
    if (!ok)
        link_jobs_keep_messages(run, words[0], false, out_string(&said));
    out_free(&said);
    return ok;
}

bool link_jobs_compile(struct link_run *run)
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
            must(ol_link_line_add_made(&run->line, (ol_made_object){output, source},
                                       &(ol_error){0}));
    }
    return true;
}
