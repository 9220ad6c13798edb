/* link-explain: why a link fails, and how it resolves its symbols. */
#include "common/error_text.h"
#include "common/options.h"
#include "link-explain/view.h"

enum key { FINDINGS, TRACE = OPTION_LONG_ONLY, WHY, MEMBERS, LAYOUT, FORMAT, NO_DEMANGLE };
enum { STATUS_FINDINGS = 1, STATUS_TROUBLE = 2, FOR_PEOPLE = -1 };

static const struct option_row options[] = {
    {TRACE, "trace", NULL, N_("show, file by file, which names are defined and needed")},
    {WHY, "why", "NAME", N_("show what brought a symbol or an archive member in")},
    {MEMBERS, "members", NULL, N_("list the archive members that are pulled in")},
    {LAYOUT, "layout", NULL, N_("show how sections merge and where they go")},
    {FORMAT, "format", "FORMAT", N_("text (default), tsv or json")},
    {'a', "all", NULL, N_("shorten no list, and show the toolchain's part too")},
    {'C', "demangle", NULL, N_("show C++ names as in the source (default)")},
    {NO_DEMANGLE, "no-demangle", NULL, N_("show names as the linker sees them")},
    {'h', "help", NULL, N_("show this help")},
    {'V', "version", NULL, N_("show the version")},
};

struct settings {
    enum key question;
    const char *name; /* for --why */
    bool has_command;
    struct link_view view;
};

static void apply(void *context, int key, const char *argument)
{
    static const struct choice formats[] = {
        {"text", FOR_PEOPLE}, {"tsv", RECORD_TSV}, {"json", RECORD_JSON}, {0}};
    struct settings *settings = context;
    if (key == FORMAT) {
        int format = parse_choice("--format", argument, formats);
        settings->view.as_records = format != FOR_PEOPLE;
        settings->view.format = format == RECORD_JSON ? RECORD_JSON : RECORD_TSV;
    } else if (key == 'a') {
        settings->view.show_all = true;
    } else if (key == 'C' || key == NO_DEMANGLE) {
        settings->view.demangle = key == 'C';
    } else if (settings->question != FINDINGS) {
        usage_error(_("give only one of --trace, --why, --members and --layout"));
    } else {
        settings->question = (enum key)key;
        settings->name = argument;
    }
}

static void resolve(struct link_view *view)
{
    view->resolution = ol_link_resolve(view->link);
    check_link(view->link);
}

/* Runs the real link, and passes its warnings on. */
static void run_link(struct link_view *view)
{
    view->outcome = ol_link_run(view->link);
    resolve(view);
    OL_LOCAL struct out text = {0};
    link_word_linker_text(view, &text, view->outcome->warnings);
    show_messages(out_string(&text), NULL, 0);
}

/* A file that only objlens cannot read gets a note if the link succeeds, or `with_notes`. */
static void report_unread(struct link_view *view, bool with_notes)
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

/* The real link is the slow part, so it runs only where the resolution is in doubt. */
static bool list_members(struct settings *settings)
{
    struct link_view *view = &settings->view;
    bool fails = view->resolution->is_in_doubt;
    if (fails && settings->has_command) {
        run_link(view);
        fails = !view->outcome->succeeded;
    }
    fails |= ol_link_is_obstructed(view->link);
    link_print_members(view);
    report_unread(view, true);
    if (fails && !view->out->failed)
        report_note(view->out, NULL, _("the link fails; run again without --members to see why"));
    return fails;
}

static bool links_an_object(const struct link_view *view)
{
    const ol_input_file *file;
    for (size_t i = 0; (file = ol_link_file(view->link, i)); i++)
        if (file->is_linked && file->kind != OL_INPUT_SHARED)
            return true;
    return false;
}

static void answer(struct settings *settings)
{
    if (settings->question == TRACE)
        link_print_trace(&settings->view);
    else if (settings->question == WHY)
        link_print_why(&settings->view, settings->name);
    else if (settings->question == LAYOUT)
        link_print_layout(&settings->view);
}

/* Returns whether there are findings. */
static bool explain(struct settings *settings)
{
    struct link_view *view = &settings->view;
    enum key question = settings->question;
    if (settings->has_command)
        run_link(view);
    report_unread(view, question == TRACE || question == WHY);
    answer(settings);
    if (view->out->failed)
        return false;

    ol_diagnosis *diagnosis = ol_diagnose(view->link);
    check_link(view->link);
    size_t count = ol_diagnosis_finding_count(diagnosis);
    size_t faults = count ? ol_diagnosis_finding(diagnosis, count - 1)->fault : 0;
    if (question == FINDINGS && !faults && !settings->has_command && !links_an_object(view)) {
        report_failure(view->out, NULL,
                       _("nothing was checked, since no object is among these files; reloc-explain "
                         "--summary checks how a linked file loads"));
    } else if (question == FINDINGS || (faults && !view->as_records && question != WHY)) {
        const char *const *mended = ol_diagnosis_mend(diagnosis);
        check_link(view->link);
        out_text(view->out, question == FINDINGS ? "" : "\n");
        link_print_findings(view, diagnosis, mended);
    } else if (faults) {
        report_note(view->out, NULL,
                    PLURAL("the link has %zu fault, which the default view explains",
                           "the link has %zu faults, which the default view explains", faults),
                    faults);
    }
    ol_diagnosis_free(diagnosis);
    return faults;
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "link-explain",
        .usage = N_("Usage: link-explain [OPTION...] -- LINK-COMMAND...\n"
                    "  or:  link-explain [OPTION...] FILE...\n"
                    "Say why a link fails, or succeeds wrongly, and how to fix it.\n"
                    "The command writes only into a temporary directory.\n"),
        .options = options,
        .option_count = OL_COUNT(options),
        .apply = apply,
        .failure_status = STATUS_TROUBLE,
    };
    struct out out = out_standard();
    struct settings settings = {.view = {.out = &out, .demangle = true}};
    struct operands operands = start_program(&program, argc, argv, &settings);
    if (!operands.count || (operands.has_dashes && operands.before_dashes))
        usage_error(_("give either files, or a link command after --"));

    /* A layout takes a real link, so for just files it is the one that ld makes of them. */
    settings.has_command = operands.has_dashes || settings.question == LAYOUT;
    ol_link_options how = {sizeof how,
                           .linker = settings.has_command && !operands.has_dashes ? "ld" : NULL,
                           .members_only = settings.question == MEMBERS};
    settings.view.link =
        settings.has_command
            ? start_link(operands.words, how)
            : ol_allocated(ol_link_from_files((const char *const *)operands.words, &how));
    resolve(&settings.view);

    bool found = settings.question == MEMBERS ? list_members(&settings) : explain(&settings);
    int status = finish_output(&out);
    free(settings.view.demangled.items);
    ol_link_free(settings.view.link);
    return status || !found ? status : STATUS_FINDINGS;
}
