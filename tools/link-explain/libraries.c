/* --libraries: each library under the file that first asks for it, and the way to it. */
#include "link-explain/view.h"

#include "base/path.h"

enum { INDENT = 2, DEEPEST = 16 };

static const struct {
    const char *word, *phrase; /* the phrase may take the owner of a run path */
} ways[] = {
    [OL_FOUND_AS_INTERPRETER] = {"interpreter", N_("the interpreter")},
    [OL_FOUND_BY_PATH] = {"path", N_("by its path")},
    [OL_FOUND_IN_RPATH] = {"rpath", N_("RPATH of %s")},
    [OL_FOUND_IN_LIBRARY_PATH] = {"library-path", "LD_LIBRARY_PATH"},
    [OL_FOUND_IN_RUNPATH] = {"runpath", N_("RUNPATH of %s")},
    [OL_FOUND_IN_CACHE] = {"cache", "ld.so.cache"},
    [OL_FOUND_IN_SYSTEM] = {"system", N_("a system directory")},
};

/* The caller frees the list. */
static ol_trials vain_trials(const struct link_view *view, const ol_loaded *file)
{
    ol_trials trials = {0};
    if (!file->is_interpreter)
        ol_loader_trace(view->loader, file->needed_by, file->name, false, &trials);
    trials.count -= trials.count && trials.items[trials.count - 1].outcome >= OL_TRIAL_REFUSED;
    return trials;
}

static void print_records(struct link_view *view)
{
    static const char *const keys[] = {"name",  "path",   "needed_by", "found_by",
                                       "tried", "output", NULL};
    link_print_header(view, keys);
    for (size_t i = 1; i < ol_loader_file_count(view->loader); i++) {
        const ol_loaded *file = ol_loader_file(view->loader, i);
        OL_LOCAL ol_trials trials = vain_trials(view, file);
        OL_LOCAL ol_names tried = {0};
        OL_RESERVE(&tried, 1);
        OL_EACH (trial, &trials)
            OL_PUSH(&tried, trial->path);
        struct record record = record_start(view->out, view->format, keys);
        record_text(&record, file->name);
        record_text(&record, file->path);
        record_text(&record, ol_loader_file(view->loader, file->needed_by)->path);
        record_text(&record, !file->path       ? NULL
                             : file->preloaded ? "preload"
                                               : ways[file->found_by].word);
        record_words(&record, tried.items, tried.count);
        record_text(&record, ol_loader_file(view->loader, 0)->path);
        record_end(&record);
    }
}

static void print_line(struct link_view *view, size_t depth, struct out *text)
{
    out_spaces(view->out, (ptrdiff_t)(INDENT * OL_MIN(depth, DEEPEST)));
    out_hang_further(view->out);
    out_safe(view->out, out_string(text));
    out_char(view->out, '\n');
    out_clear(text);
}

static void word_way(struct out *text, const ol_loaded *file)
{
    out_text(text, " (");
    if (file->preloaded)
        out_text(text, "LD_PRELOAD");
    else if (file->plugin && file->plugin->file == file)
        out_text(text, "dlopen");
    else
        out_printf(text, _(ways[file->found_by].phrase),
                   file->found_through ? basename(file->found_through->path) : "");
    out_char(text, ')');
}

static void print_trials(struct link_view *view, const ol_loaded *file, size_t depth)
{
    static const char *const reasons[] = {
        [OL_TRIAL_DANGLING] = N_("a dangling link"),
        [OL_TRIAL_UNOPENED] = N_("cannot be opened"),
        [OL_TRIAL_FOREIGN] = N_("for another machine"),
        [OL_TRIAL_DOUBTFUL] = N_("only for some processors"),
    };
    OL_LOCAL ol_trials trials = vain_trials(view, file);
    OL_LOCAL struct out list = {0}, text = {0};
    OL_EACH (trial, &trials) {
        int length = ol_directory_length(trial->path);
        out_printf(&list, "%s%.*s", trial == trials.items ? "" : ", ",
                   length ? OL_MAX(length - 1, 1) : 1, length ? trial->path : ".");
        if (OL_LOOKUP(reasons, trial->outcome))
            out_printf(&list, " (%s)", _(reasons[trial->outcome]));
    }
    out_printf(&text, _("not in %s"), out_string(&list));
    if (trials.count)
        print_line(view, depth, &text);
}

static void print_tree(struct link_view *view, const ol_loaded *file, size_t depth, bool *is_shown)
{
    OL_LOCAL struct out text = {0};
    is_shown[file->number] = true;
    out_text(&text, file->name);
    if (file->number && (!file->path || !ol_same(file->path, file->name))) {
        out_text(&text, " => ");
        link_tidy_path(&text, file->path ? file->path : _("not found"));
    }
    if (file->number && file->path)
        word_way(&text, file);
    print_line(view, depth, &text);
    if (file->number)
        print_trials(view, file, depth + 2);
    OL_EACH (need, &file->needs) {
        if (need->file && !is_shown[need->file->number] && need->file->needed_by == file->number &&
            !need->file->is_interpreter && depth < DEEPEST) {
            print_tree(view, need->file, depth + 1, is_shown);
        } else if (view->show_all) {
            out_printf(&text, _("%s (listed elsewhere)"), need->name);
            print_line(view, depth + 1, &text);
        }
    }
}

void link_print_libraries(struct link_view *view)
{
    if (view->as_records) {
        print_records(view);
        return;
    }
    size_t count = ol_loader_file_count(view->loader);
    bool *is_shown = OL_ALLOCATE(bool, count);
    for (size_t i = 0; i < count; i++)
        if (!is_shown[i])
            print_tree(view, ol_loader_file(view->loader, i), i != 0, is_shown);
    free(is_shown);
}
