/* The default view: each fault once for people, or a record for each finding. */
#include "link-explain/view.h"

#include "common/error_text.h"
#include "link-explain/sentences.h"

#include <locale.h>

enum { INDENT = 2, LISTED = 5, SHORT_COMMAND = 400 };

static const char *const keys[] = {
    "cause",  "severity",  "symbol",         "message",      "fix",  "command",
    "fault",  "used_by",   "file",           "source",       "line", "directory",
    "output", "build_fix", "defined_source", "defined_line", NULL};

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static void record_site(struct record *record, ol_use_site site)
{
    record_text(record, site.source);
    if (site.source)
        record_count(record, site.line);
    else
        record_null(record);
}

static void print_record(struct link_view *view, const ol_finding *finding,
                         const char *const *mended)
{
    struct record record = record_start(view->out, view->format, keys);
    OL_LOCAL struct out text = {0};
    record_word(&record, finding->cause);
    record_word(&record, finding->is_warning ? "warning" : "error");
    record_text(&record, finding->symbol);
    /* What scripts read is the same in every locale. */
    locale_t untranslated = ol_allocated(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    locale_t usual = uselocale(untranslated);
    link_word_message(view, &text, finding);
    record_text(&record, out_string(&text));
    out_clear(&text);
    link_word_fix(view, &text, finding);
    record_text(&record, out_string(&text));
    uselocale(usual);
    freelocale(untranslated);
    record_words(&record, mended, count_words(mended));
    record_count(&record, finding->fault);
    record_text(&record, finding->user);
    record_text(&record, finding->file);
    record_site(&record, finding->site);
    record_text(&record, finding->directory);
    record_text(&record, finding->output);
    record_text(&record, finding->build_fix);
    record_site(&record, finding->definition);
    record_end(&record);
}

static void print_paragraph(struct out *out, const char *label, const char *raw)
{
    out_printf(out, "%*s%s%s", INDENT, "", label, *label ? " " : "");
    out_hang(out);
    out_safe(out, raw);
    out_char(out, '\n');
}

static void print_quotation(struct out *out, const char *text)
{
    for (; *text; text += *text != '\0') {
        size_t length = strcspn(text, "\n");
        out_text(out, "  | ");
        out_hang(out);
        out_escaped(out, text, length, ESCAPE_TEXT);
        out_char(out, '\n');
        text += length;
    }
}

static void print_site(struct link_view *view, const char *label, ol_use_site site)
{
    OL_LOCAL struct out text = {0};
    const char *function = site.function ? link_symbol_name(view, site.function) : NULL;
    if (site.source && function)
        out_printf(&text, _("%s:%u, in %s"), site.source, (unsigned)site.line, function);
    else if (site.source)
        out_printf(&text, "%s:%u", site.source, (unsigned)site.line);
    else if (function)
        out_printf(&text, _("in %s"), function);
    if (out_size(&text))
        print_paragraph(view->out, label, out_string(&text));
}

static void print_others(struct link_view *view, const ol_diagnosis *diagnosis, size_t first,
                         size_t count)
{
    const ol_finding *head = ol_diagnosis_finding(diagnosis, first);
    bool is_partial = ol_diagnosis_stopped(diagnosis, OL_STOP_RELOCATIONS) &&
                      head->form >= OL_PIC_SHARED && head->form <= OL_MISALIGNED;
    const char *label = _("Also:");
    OL_LOCAL struct out text = {0}, blank = {0};
    out_spaces(&blank, (ptrdiff_t)string_columns(label));
    size_t listed = view->show_all ? count : OL_MIN(count, 1 + LISTED);
    for (size_t i = 1; i < listed; i++, label = out_string(&blank)) {
        const ol_finding *finding = ol_diagnosis_finding(diagnosis, first + i);
        bool has_own_file = finding->file && (!head->file || !ol_same(finding->file, head->file)) &&
                            (finding->is_warning || !finding->user);
        out_clear(&text);
        if (!finding->symbol || has_own_file)
            link_tidy_path(&text, finding->file ? finding->file : finding->detail);
        if (finding->symbol)
            out_printf(&text, has_own_file ? ": %s" : "%s",
                       link_symbol_name(view, finding->symbol));
        print_paragraph(view->out, label, out_string(&text));
    }
    if (listed < count) {
        out_clear(&text);
        size_t rest = count - listed;
        out_printf(&text,
                   is_partial ? PLURAL("and at least %zu more", "and at least %zu more", rest)
                              : PLURAL("and %zu more", "and %zu more", rest),
                   rest);
        print_paragraph(view->out, label, out_string(&text));
    }
}

static void print_fault(struct link_view *view, const ol_diagnosis *diagnosis, size_t first,
                        size_t count)
{
    const ol_finding *head = ol_diagnosis_finding(diagnosis, first);
    struct out *out = view->out;
    OL_LOCAL struct out text = {0};
    out_printf(out, "%s: %s\n", head->is_warning ? _("warning") : _("error"), head->cause);
    link_word_message(view, &text, head);
    if (head->form == OL_UNEXPLAINED)
        print_quotation(out, out_string(&text));
    else
        print_paragraph(out, "", out_string(&text));
    print_site(view, _("Used:"), head->site);
    print_site(view, _("Defined:"), head->other_definition);
    print_site(view, _("Defined:"), head->definition);
    print_others(view, diagnosis, first, count);
    out_clear(&text);
    link_word_fix(view, &text, head);
    print_paragraph(out, _("Fix:"), out_string(&text));
    if (head->build_fix)
        print_paragraph(out, _("Write:"), head->build_fix);
}

static void print_all_well(struct link_view *view)
{
    const char *linker = view->resolution->linker;
    if (!view->outcome)
        out_text(view->out,
                 _("These files define every name that their objects need, each once.\n"));
    else if (view->has_unread)
        out_printf(view->out,
                   _("The link succeeds with %s, but not all of its files could be checked.\n"),
                   linker);
    else if (view->outcome->warning_count)
        out_printf(view->out, _("The link succeeds with %s, but not without warnings.\n"), linker);
    else
        out_printf(view->out, _("The link succeeds with %s, and nothing in it looks wrong.\n"),
                   linker);
}

/* What the findings do not cover. Among records, there is room for it only on standard error. */
static void print_reservations(struct link_view *view, const ol_diagnosis *diagnosis)
{
    OL_LOCAL struct out text = {0};
    const char *gap = ol_diagnosis_finding_count(diagnosis) ? "\n" : "";
    bool is_told[STOP_COUNT] = {0};
    const ol_finding *finding;
    for (size_t i = 0; (finding = ol_diagnosis_finding(diagnosis, i)); i++)
        is_told[finding->stop] |= finding->form == OL_UNDEFINED_SEARCH_STOPPED;
    for (int stop = 0; stop < STOP_COUNT; stop++) {
        if (is_told[stop] || !ol_diagnosis_stopped(diagnosis, stop))
            continue;
        out_clear(&text);
        link_word_stop(&text, stop);
        if (view->as_records || (view->in_build && !*gap)) {
            report_note(view->out, NULL, "%s", out_string(&text));
            continue;
        }
        out_text(view->out, gap);
        print_paragraph(view->out, _("Note:"), out_string(&text));
    }
    size_t count = view->outcome ? view->outcome->warning_count : 0;
    if (count && !view->as_records && !view->in_build) {
        out_text(view->out, gap);
        out_printf(view->out,
                   PLURAL("The linker gives %zu warning, which is on standard error.\n",
                          "The linker gives %zu warnings, which are on standard error.\n", count),
                   count);
    }
}

void link_print_findings_header(struct out *out, enum record_format format)
{
    record_header(out, format, keys);
}

/* A build writes its own commands, which can fill screens. */
static bool is_worth_showing(const struct link_view *view, const ol_diagnosis *diagnosis,
                             const char *const *mended)
{
    if (!mended || !view->in_build || view->show_all)
        return mended;
    size_t length = 0;
    for (; *mended; mended++)
        length += strlen(*mended) + 1;
    return length <= SHORT_COMMAND && !ol_diagnosis_finding(diagnosis, 0)->build_fix;
}

void link_print_findings(struct link_view *view, const ol_diagnosis *diagnosis,
                         const char *const *mended)
{
    struct out *out = view->out;
    size_t count = ol_diagnosis_finding_count(diagnosis);
    if (view->as_records) {
        link_print_header(view, keys);
        for (size_t i = 0; i < count; i++)
            print_record(view, ol_diagnosis_finding(diagnosis, i), mended);
        print_reservations(view, diagnosis);
        return;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && ol_diagnosis_finding(diagnosis, end)->fault ==
                                  ol_diagnosis_finding(diagnosis, first)->fault)
            end++;
        out_text(out, first ? "\n" : "");
        print_fault(view, diagnosis, first, end - first);
    }
    if (!count && !view->in_build)
        print_all_well(view);
    print_reservations(view, diagnosis);
    if (!is_worth_showing(view, diagnosis, mended))
        return;
    out_printf(out, "\n%s\n", _("This command was tried, and it links:"));
    out_command(out, mended, screen_columns());
}

bool link_explain_refusal(struct link_view *view)
{
    ol_diagnosis *diagnosis = ol_link_resolve(view->link) ? NULL : ol_diagnose(view->link);
    bool has_findings = diagnosis;
    if (has_findings)
        link_print_findings(view, diagnosis, NULL);
    ol_diagnosis_free(diagnosis);
    return has_findings;
}

void link_report_unread(struct link_view *view, bool with_notes)
{
    const ol_problem *problem;
    for (size_t i = 0; (problem = ol_link_problem(view->link, i)); i++) {
        if (!problem->is_warning) {
            report_error(view->out, problem->file, &problem->error);
        } else if (with_notes || view->outcome->succeeded) {
            view->has_unread = true;
            OL_LOCAL struct out text = {0};
            describe_error(&text, &problem->error);
            report_note(view->out, problem->file, _("%s; its symbols are left out of this view"),
                        out_string(&text));
        }
    }
}

void link_note_faults(struct link_view *view, const ol_diagnosis *diagnosis)
{
    size_t count = ol_diagnosis_finding_count(diagnosis);
    const ol_finding *last = ol_diagnosis_finding(diagnosis, count - 1);
    report_note(view->out, view->loader ? last->output : NULL,
                view->loader
                    ? PLURAL("has %zu fault, which the default view explains",
                             "has %zu faults, which the default view explains", last->fault)
                    : PLURAL("the link has %zu fault, which the default view explains",
                             "the link has %zu faults, which the default view explains",
                             last->fault),
                last->fault);
}
