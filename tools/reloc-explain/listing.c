/* Sends a layout's rows through the filter to a view, and counts them. */
#include "reloc-explain/reloc.h"

#include "base/file.h"
#include "common/error_text.h"
#include "common/escape.h"
#include "common/parallel.h"
#include "common/progress.h"

struct listing {
    struct run *run;
    ol_layout *layout;
};

struct job {
    struct page page;
    const struct view *view; /* NULL under --summary */
    bool is_filtered, shows_all;
    size_t counts[STATUS_COUNT], hidden[STATUS_COUNT];
    unsigned statuses_met;
};

static bool is_fault(enum ol_status status)
{
    return status == OL_STATUS_OVERFLOW || status == OL_STATUS_MISALIGNED ||
           status == OL_STATUS_MISMATCH;
}

static void report_problem(struct out *out, const ol_problem *problem)
{
    OL_LOCAL struct out text = {0};
    describe_problem(&text, problem);
    report(problem->is_warning ? SEVERITY_NOTE : SEVERITY_FAILURE, out, problem->file, "%s",
           out_string(&text));
}

static void take_row(const ol_row *row, void *context)
{
    struct job *job = context;
    enum ol_status status = ol_row_status(row);
    job->statuses_met |= 1U << status;
    if (job->is_filtered && !filter_takes_row(&job->page, row))
        return;
    if (!job->shows_all && !is_fault(status) && status != OL_STATUS_UNDEFINED) {
        job->hidden[status]++;
        return;
    }
    job->counts[status]++;
    if (job->view) {
        ol_explanation summary;
        ol_row_summarize(row, &job->page.summarizer, &summary);
        job->view->row(&job->page, row, &summary);
    }
}

static void list_input(struct out *out, size_t number, void *context)
{
    static const struct view *const views[] = {[VIEW_TABLE] = &table_view,
                                               [VIEW_LONG] = &long_view,
                                               [VIEW_TSV] = &record_view,
                                               [VIEW_JSON] = &record_view};
    const struct listing *listing = context;
    struct run *run = listing->run;
    const struct reloc_settings *settings = run->settings;
    const char *name = listing->layout->inputs.items[number]->name;
    progress_step();
    if (!filter_takes_object(&settings->filter, name))
        return;
    struct job job = {
        .page = {.out = out, .run = run},
        .view = settings->summary ? NULL : views[settings->format],
        .is_filtered = !filter_is_empty(&settings->filter),
        .shows_all =
            run->shown == SHOW_ALL || (run->shown == SHOW_OWN && ol_link_is_own(run->link, name)),
    };
    const char *outer = report_working_on(name);
    ol_problem problem;
    bool ok = ol_explain_rows(listing->layout, number, take_row, &job, &problem);
    if (job.view && job.page.view)
        job.view->finish(&job.page);
    if (!ok)
        report_problem(out, &problem);
    report_working_on(outer);
    for (size_t i = 0; i < STATUS_COUNT; i++) {
        atomic_fetch_add(&run->counts[i], job.counts[i]);
        atomic_fetch_add(&run->hidden[i], job.hidden[i]);
    }
    atomic_fetch_or(&run->statuses_met, job.statuses_met);
    free(job.page.demangled.items);
    out_free(&job.page.note);
    out_free(&job.page.facts);
}

void list_layout(struct out *out, struct run *run, ol_layout *layout)
{
    for (size_t i = 0; i < ol_layout_problem_count(layout); i++) {
        const ol_problem *problem = ol_layout_problem(layout, i);
        /* A pinned section need not be in every member. */
        if (run->mode != MODE_MEMBERS || problem->error.code != OL_ERROR_NO_SUCH_SECTION)
            report_problem(out, problem);
    }
    if (layout->loader_refuses)
        run->would_fail = true;
    uint64_t size = 0;
    OL_EACH (input, &layout->inputs)
        size += (*input)->object->file->bytes.size;
    struct listing listing = {run, layout};
    if (run->mode == MODE_MEMBERS) {
        for (size_t i = 0; i < layout->inputs.count; i++)
            list_input(out, i, &listing);
    } else {
        progress_stage(_("Explaining the files"), layout->inputs.count);
        run_jobs(out, layout->inputs.count, size, list_input, &listing);
    }
    ol_layout_free(layout);
}

static size_t total_of(const atomic_size_t *counts)
{
    size_t total = 0;
    for (size_t i = 0; i < STATUS_COUNT; i++)
        total += counts[i];
    return total;
}

/* "12 ok, 3 relaxed" */
static const char *list_counts(struct out *text, const atomic_size_t *counts)
{
    out_clear(text);
    for (size_t i = 0; i < STATUS_COUNT; i++)
        if (counts[i])
            out_printf(text, "%s%zu %s", out_size(text) ? ", " : "", (size_t)counts[i],
                       ol_status_name(i));
    return out_string(text);
}

static void print_closing_lines(struct out *out, const struct run *run)
{
    size_t shown = total_of(run->counts), hidden = total_of(run->hidden);
    OL_LOCAL struct out text = {0};
    if (!shown && !hidden && out->failed)
        return;
    out_char(out, '\n');
    if (shown)
        out_printf(out, PLURAL("%zu relocation: %s.", "%zu relocations: %s.", shown), shown,
                   list_counts(&text, run->counts));
    else if (run->shown == SHOW_FAULTS)
        out_text(out, _("No relocation is at fault; link-explain can say why the link fails."));
    else if (!filter_is_empty(&run->settings->filter))
        out_text(out, hidden ? _("No relocation of your own files matches.")
                             : _("No relocation matches."));
    else
        out_text(out, hidden ? _("Your own files have no relocations.")
                             : _("There are no relocations."));
    out_char(out, '\n');
    if (hidden) {
        out_printf(out,
                   run->shown == SHOW_FAULTS
                       ? PLURAL("%zu more is not at fault (%s); --all shows it.",
                                "%zu more are not at fault (%s); --all shows them.", hidden)
                       : PLURAL("%zu more is in the toolchain's files (%s); --all shows it.",
                                "%zu more are in the toolchain's files (%s); --all shows them.",
                                hidden),
                   hidden, list_counts(&text, run->hidden));
        out_char(out, '\n');
    }
}

bool finish_listing(struct out *out, const struct run *run)
{
    bool has_faults = false;
    for (size_t i = 0; i < STATUS_COUNT; i++) {
        has_faults |= run->counts[i] && is_fault(i);
        if (run->settings->summary && run->counts[i])
            out_printf(out, "%zu %s\n", (size_t)run->counts[i], ol_status_name(i));
    }
    if (is_for_people(run->settings))
        print_closing_lines(out, run);
    /* Calling a row discarded checks nothing either. */
    if (run->mode == MODE_LINKED &&
        (run->statuses_met & ~(1U << OL_STATUS_DISCARDED)) == 1U << OL_STATUS_UNKNOWN)
        report_failure(out, NULL, _("not one relocation could be checked; --format=long says why"));
    return has_faults;
}
