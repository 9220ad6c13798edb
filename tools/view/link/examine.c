#include "view/link/examine.h"

#include "base/text.h"
#include "common/error_text.h"

#include <dirent.h>
#include <stdio.h>

static bool is_past_limit(enum ol_error_code code)
{
    return code == OL_ERROR_NESTING_LIMIT || code == OL_ERROR_INCLUSION_LIMIT ||
           code == OL_ERROR_TEXT_LIMIT;
}

void link_refuse_endless_scripts(struct link_view *view)
{
    OL_EACH (mention, &view->replay->mentions) {
        if (is_past_limit(mention->error.code)) {
            report_error(view->out, mention->path, &mention->error);
            exit_failed();
        }
    }
}

static void report_one(struct link_view *view, const char *name, const char *path,
                       const ol_error *error, bool has_linked, bool with_notes)
{
    struct link_run *run = view->run;
    if (!error->code || ol_diagnosis_covers(error, run))
        return;
    /* For a script's syntax, the linker's own message is the better one. */
    bool is_failure =
        !run || (has_linked && !run->succeeded && error->code != OL_ERROR_BAD_SCRIPT &&
                 strstr(out_string(&run->messages), basename(path)));
    if (is_failure) {
        report_error(view->out, name, error);
    } else if (with_notes || run->succeeded) {
        view->has_unread = true;
        struct out text = {0};
        describe_error(&text, error);
        report_note(view->out, name, _("%s; its symbols are left out of this view"),
                    out_string(&text));
        out_free(&text);
    }
}

void link_report_unreadable(struct link_view *view, bool has_linked, bool with_notes)
{
    OL_EACH (mention, &view->replay->mentions)
        report_one(view, mention->path, mention->path, &mention->error, has_linked, with_notes);
    OL_EACH (entry, &view->replay->link->inputs) {
        const ol_link_input *input = *entry;
        report_one(view, input->name, ol_input_on_line(input)->name, &input->error, has_linked,
                   with_notes);
    }
}

bool link_looks_broken(const ol_replay *replay)
{
    const ol_link *link = replay->link;
    bool broken = link->duplicate_count || !ol_replay_is_whole(replay);
    OL_EACH (global, &link->globals)
        broken |= (*global)->state == OL_GLOBAL_UNDEFINED && !ol_linker_provides((*global)->name);
    return broken;
}

bool link_uses_lto(const ol_replay *replay)
{
    OL_EACH (input, &replay->link->objects)
        if ((*input)->code)
            return true;
    return false;
}

void link_replay_lto(const struct link_run *run, ol_replay *replay)
{
    static const char *const kept[] = {"*.ltrans.o", "*.lto.o", "*.lto.o[0-9]*", NULL};
    struct dirent **entries = NULL;
    int count = link_uses_lto(replay) ? scandir(run->folder, &entries, NULL, versionsort) : 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (ol_matches_any(name, kept))
            must(ol_replay_add_compiled(
                replay, must_have(ol_arena_printf(&replay->arena, "%s/%s", run->folder, name)),
                name));
        free(entries[i]);
    }
    free(entries);
}

static void show_line(ol_bytes line, void *context)
{
    char *raw = must_have(strndup((const char *)line.data, line.size));
    struct out text = {0}, safe = {0};
    link_word_linker_text(context, &text, raw);
    out_safe(&safe, out_string(&text));
    fprintf(stderr, "%s\n", out_string(&safe));
    out_free(&safe);
    out_free(&text);
    free(raw);
}

bool link_run_and_warn(struct link_view *view)
{
    link_run_link(view->run);
    ol_outcome outcome = link_run_outcome(view->run);
    view->warning_count = ol_list_warnings(&outcome, show_line, view);
    return outcome.succeeded;
}

void link_find_working_command(const struct link_run *run, const ol_arguments *wrappers,
                               const ol_diagnosis *diagnosis, ol_arguments *mended)
{
    for (unsigned attempt = 0; diagnosis->line_is_whole_fix && attempt < OL_ATTEMPTS; attempt++) {
        OL_EACH (word, &wrappers->words)
            add_word(mended, *word);
        must(ol_diagnosis_mend(diagnosis, &run->command, attempt, mended));
        size_t first = wrappers->words.count;
        if (mended->words.count > first && link_run_try(run, mended->words.items + first))
            return;
        ol_arguments_free(mended);
    }
}
