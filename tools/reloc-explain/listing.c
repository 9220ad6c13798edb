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
    OL_VECTOR(ol_row_span) spans;
};

struct job {
    struct page page;
    const struct view *view; /* NULL under --summary */
    bool is_filtered, shows_all, shows_debug;
    size_t counts[HEAP_COUNT][STATUS_COUNT];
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

static enum heap heap_of(const struct job *job, const ol_row *row, enum ol_status status)
{
    if (is_fault(status))
        return LISTED;
    if (!job->shows_all && status != OL_STATUS_UNDEFINED)
        return HIDDEN;
    return !job->shows_debug && ol_site_section(&row->site)->flags & OL_SECTION_DEBUG ? DEBUG
                                                                                      : LISTED;
}

static void take_row(const ol_row *row, void *context)
{
    struct job *job = context;
    enum ol_status status = ol_row_status(row);
    job->statuses_met |= 1U << status;
    if (job->is_filtered && !filter_takes_row(&job->page, row))
        return;
    enum heap heap = heap_of(job, row, status);
    job->counts[heap][status]++;
    if (job->view && heap == LISTED) {
        ol_explanation summary;
        ol_row_summarize(row, &job->page.summarizer, &summary);
        job->view->row(&job->page, row, &summary);
    }
}

void free_page(struct page *page)
{
    free(page->demangled.items);
    free(page->symbols.items);
    out_free(&page->note);
    out_free(&page->facts);
    out_free(&page->scratch);
}

static void list_span(struct out *out, size_t number, void *context)
{
    static const struct view *const views[] = {[VIEW_TABLE] = &table_view,
                                               [VIEW_LONG] = &long_view,
                                               [VIEW_TSV] = &record_view,
                                               [VIEW_JSON] = &record_view};
    const struct listing *listing = context;
    struct run *run = listing->run;
    const struct reloc_settings *settings = run->settings;
    ol_row_span span = listing->spans.items[number];
    const char *name = listing->layout->inputs.items[span.input]->name;
    if (!span.from)
        progress_step();
    if (!filter_takes_object(&settings->filter, name))
        return;
    struct job job = {
        .page = {.out = out, .run = run},
        .view = settings->summary ? NULL : views[settings->format],
        .is_filtered = !filter_is_empty(&settings->filter),
        .shows_all =
            run->shown == SHOW_ALL || (run->shown == SHOW_OWN && ol_link_is_own(run->link, name)),
        .shows_debug = !is_for_people(settings) || settings->all || settings->filter.sections.count,
    };
    const char *outer = report_working_on(name);
    ol_problem problem;
    bool ok = ol_explain_rows(listing->layout, span, take_row, &job, &problem);
    if (job.view && job.page.view)
        job.view->finish(&job.page);
    if (!ok)
        report_problem(out, &problem);
    report_working_on(outer);
    for (enum heap heap = LISTED; heap < HEAP_COUNT; heap++)
        for (size_t i = 0; i < STATUS_COUNT; i++)
            if (job.counts[heap][i])
                atomic_fetch_add(&run->counts[heap][i], job.counts[heap][i]);
    atomic_fetch_or(&run->statuses_met, job.statuses_met);
    free_page(&job.page);
}

/* A view for people lays a whole input out at once. */
static void add_spans(struct listing *listing, size_t input)
{
    const ol_layout *layout = listing->layout;
    bool divides = layout->kind->cut && !is_for_people(listing->run->settings);
    ol_row_span span = {.input = input};
    for (size_t i = 0; divides && (span.to = layout->kind->cut(layout->inputs.items[input], i));
         i++) {
        OL_PUSH(&listing->spans, span);
        span.from = span.to;
    }
    span.to = span.from ? UINT64_MAX : 0;
    OL_PUSH(&listing->spans, span);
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
    if (is_for_people(run->settings) && run->mode != MODE_MEMBERS)
        print_addresses(out, run, layout);
    uint64_t size = 0;
    struct listing listing = {run, .layout = layout};
    for (size_t i = 0; i < layout->inputs.count; i++) {
        size += layout->inputs.items[i]->object->file->bytes.size;
        add_spans(&listing, i);
    }
    if (run->mode == MODE_MEMBERS) {
        for (size_t i = 0; i < listing.spans.count; i++)
            list_span(out, i, &listing);
    } else {
        progress_stage(_("Explaining the files"), layout->inputs.count);
        run_jobs(out, listing.spans.count, size, list_span, &listing);
    }
    free(listing.spans.items);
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

static const char *why_none(const struct run *run, size_t hidden, size_t debug)
{
    if (run->shown == SHOW_FAULTS)
        return _("No relocation is at fault; link-explain can say why the link fails.");
    if (debug)
        return _("No relocation is left to show.");
    if (!filter_is_empty(&run->settings->filter))
        return hidden ? _("No relocation of your own files matches.") : _("No relocation matches.");
    return hidden ? _("Your own files have no relocations.") : _("There are no relocations.");
}

static void print_closing_lines(struct out *out, const struct run *run)
{
    size_t shown = total_of(run->counts[LISTED]), hidden = total_of(run->counts[HIDDEN]);
    size_t debug = total_of(run->counts[DEBUG]);
    OL_LOCAL struct out text = {0};
    if (!shown && !hidden && !debug && out->failed)
        return;
    out_char(out, '\n');
    if (run->has_restated)
        out_printf(out, "%s\n",
                   _("* The record counts from the section; -l shows its own S and A."));
    if (shown)
        out_printf(out, PLURAL("%zu relocation: %s.", "%zu relocations: %s.", shown), shown,
                   list_counts(&text, run->counts[LISTED]));
    else
        out_text(out, why_none(run, hidden, debug));
    out_char(out, '\n');
    if (debug) {
        out_printf(out,
                   PLURAL("%zu more is in debug information (%s); --all shows it.",
                          "%zu more are in debug information (%s); --all shows them.", debug),
                   debug, list_counts(&text, run->counts[DEBUG]));
        out_char(out, '\n');
    }
    if (hidden) {
        out_printf(out,
                   run->shown == SHOW_FAULTS
                       ? PLURAL("%zu more is not at fault (%s); --all shows it.",
                                "%zu more are not at fault (%s); --all shows them.", hidden)
                       : PLURAL("%zu more is in the toolchain's files (%s); --all shows it.",
                                "%zu more are in the toolchain's files (%s); --all shows them.",
                                hidden),
                   hidden, list_counts(&text, run->counts[HIDDEN]));
        out_char(out, '\n');
    }
}

bool finish_listing(struct out *out, const struct run *run)
{
    bool has_faults = false;
    for (size_t i = 0; i < STATUS_COUNT; i++) {
        size_t count = run->counts[LISTED][i];
        has_faults |= count && is_fault(i);
        if (run->settings->summary && count)
            out_printf(out, "%zu %s\n", count, ol_status_name(i));
    }
    if (is_for_people(run->settings))
        print_closing_lines(out, run);
    /* Calling a row discarded checks nothing either. */
    if ((run->mode == MODE_LINKED || run->settings->pid || run->settings->core) &&
        (run->statuses_met & ~(1U << OL_STATUS_DISCARDED)) == 1U << OL_STATUS_UNKNOWN)
        report_failure(out, NULL, _("not one relocation could be checked; --format=long says why"));
    return has_faults;
}
