/* link-explain: why a link fails, and how it resolves its symbols. */
#include "common/slips.h"
#include "link-explain/build/build.h"

enum key {
    FINDINGS,
    TRACE = OPTION_LONG_ONLY,
    WHY,
    MEMBERS,
    LAYOUT,
    COST,
    BUILD,
    REPORT,
    LINKED,
    MAP,
    FORMAT,
    NO_DEMANGLE
};
enum { STATUS_FINDINGS = 1, STATUS_TROUBLE = 2, FOR_PEOPLE = -1, PICTURE = -2 };

static const struct option_row options[] = {
    {BUILD, "build", "[all]", N_("run a build; explain its failed links, or all")},
    {REPORT, "report", "FILE", N_("write that here, and not on standard error")},
    {TRACE, "trace", NULL, N_("show, file by file, which names are defined and needed")},
    {WHY, "why", "NAME", N_("show what keeps a symbol in, or why it is out")},
    {MEMBERS, "members", NULL, N_("list the archive members that are pulled in")},
    {LAYOUT, "layout", NULL, N_("show how sections merge and where they go")},
    {COST, "cost", NULL, N_("show what takes the memory, and why")},
    {LINKED, "linked", "OUTPUT", N_("look at this finished link")},
    {MAP, "map", "FILE", N_("the map of that link, from -Wl,-Map=FILE")},
    {FORMAT, "format", "FORMAT", N_("text (default), tsv, json, or svg for --layout")},
    {'a', "all", NULL, N_("shorten no list, and show the toolchain's part too")},
    {'C', "demangle", NULL, N_("show C++ names as in the source (default)")},
    {NO_DEMANGLE, "no-demangle", NULL, N_("show names as the linker sees them")},
    {'h', "help", NULL, N_("show this help")},
    {'V', "version", NULL, N_("show the version")},
};

struct settings {
    enum key question;
    const char *name; /* for --why */
    const char *linked, *map, *report;
    bool has_command, draws, examines_all;
    struct link_view view;
};

static void apply(void *context, int key, const char *argument)
{
    static const struct choice formats[] = {
        {"text", FOR_PEOPLE}, {"tsv", RECORD_TSV}, {"json", RECORD_JSON}, {"svg", PICTURE}, {0}};
    struct settings *settings = context;
    if (key == FORMAT) {
        int format = parse_choice("--format", argument, formats);
        settings->draws = format == PICTURE;
        settings->view.as_records = format > FOR_PEOPLE;
        settings->view.format = format == RECORD_JSON ? RECORD_JSON : RECORD_TSV;
    } else if (key == BUILD) {
        static const struct choice links[] = {{"failed", false}, {"all", true}, {0}};
        settings->view.in_build = true;
        settings->examines_all = argument && parse_choice("--build", argument, links);
    } else if (key == REPORT) {
        settings->report = argument;
    } else if (key == LINKED || key == MAP) {
        *(key == MAP ? &settings->map : &settings->linked) = argument;
    } else if (key == 'a') {
        settings->view.show_all = true;
    } else if (key == 'C' || key == NO_DEMANGLE) {
        settings->view.demangle = key == 'C';
    } else if (settings->question != FINDINGS) {
        usage_error(_("give only one of --trace, --why, --members, --layout and --cost"));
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
    link_report_unread(view, true);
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
    struct link_view *view = &settings->view;
    enum key question = settings->question;
    if (settings->has_command && question >= WHY)
        link_outline_link(view, question != WHY);
    if (question == TRACE)
        link_print_trace(view);
    else if (question == WHY)
        link_print_why(view, settings->name);
    else if (question == LAYOUT && view->outline)
        (settings->draws ? link_draw_layout : link_print_layout)(view);
    else if (question == COST && view->outline)
        link_print_costs(view);
}

/* Returns whether there are findings. */
static bool explain(struct settings *settings)
{
    struct link_view *view = &settings->view;
    enum key question = settings->question;
    if (settings->has_command)
        run_link(view);
    link_report_unread(view, question == TRACE || question == WHY);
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
    } else if (question == FINDINGS ||
               (faults && !view->as_records && !settings->draws && question != WHY)) {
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

static bool examine_link(struct settings *settings, struct operands operands)
{
    /* A layout takes a real link, so for just files it is the one that ld makes of them. */
    settings->has_command = operands.has_dashes || settings->question >= LAYOUT;
    ol_link_options how = {sizeof how,
                           .linker = settings->has_command && !operands.has_dashes ? "ld" : NULL,
                           .members_only = settings->question == MEMBERS};
    settings->view.link =
        settings->has_command
            ? start_link(operands.words, how)
            : ol_allocated(ol_link_from_files((const char *const *)operands.words, &how));
    if (settings->question == FINDINGS && link_explain_refusal(&settings->view))
        return true;
    resolve(&settings->view);
    return settings->question == MEMBERS ? list_members(settings) : explain(settings);
}

static void check_usage(const struct settings *settings, struct operands operands)
{
    if (settings->draws && settings->question != LAYOUT)
        usage_error(_("--format=svg is for --layout"));
    if (settings->view.in_build &&
        (settings->question != FINDINGS || settings->linked || !operands.has_dashes))
        usage_error(_("--build takes a command after --, and no other view"));
    if (settings->report && !settings->view.in_build)
        usage_error(_("--report is for --build"));
    if (!settings->linked != !settings->map)
        usage_error(_("--linked OUTPUT and --map FILE go together"));
    if (settings->linked &&
        (operands.count || (settings->question != WHY && settings->question < LAYOUT)))
        usage_error(_("--linked takes --cost, --layout or --why, and no other file"));
    if (!settings->linked && (!operands.count || (operands.has_dashes && operands.before_dashes)))
        usage_error(_("give either files, or a link command after --"));
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "link-explain",
        .usage = N_("Usage: link-explain [OPTION...] -- LINK-COMMAND...\n"
                    "  or:  link-explain [OPTION...] --build -- BUILD-COMMAND...\n"
                    "  or:  link-explain [OPTION...] FILE...\n"
                    "  or:  link-explain [OPTION...] --linked OUTPUT --map FILE\n"
                    "Say why a link fails, or succeeds wrongly, and how to fix it.\n"
                    "Without --build, the command writes only into a temporary directory.\n"),
        .options = options,
        .option_count = OL_COUNT(options),
        .apply = apply,
        .failure_status = STATUS_TROUBLE,
        .check_slip = refuse_bare_link_line,
    };
    struct settings settings = {.view.demangle = true};
    struct operands operands = start_program(&program, argc, argv, &settings);
    check_usage(&settings, operands);

    struct link_view *view = &settings.view;
    if (view->in_build)
        return watch_build(
            &(struct build){operands.words, settings.examines_all, settings.report, *view});
    struct out out = view->as_records || settings.draws ? out_standard() : out_screen();
    view->out = &out;
    bool found = !settings.linked && examine_link(&settings, operands);
    if (settings.linked && link_outline_files(view, settings.linked, settings.map))
        answer(&settings);
    int status = finish_output(&out);
    if (status || found)
        suggest_compiling(operands);
    free(view->demangled.items);
    ol_outline_free(view->outline);
    ol_link_free(view->link);
    return status || !found ? status : STATUS_FINDINGS;
}
