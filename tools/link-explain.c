/* link-explain: why a link fails, and how it resolves its symbols. */
#include "common/options.h"
#include "view/link/examine.h"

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
    struct link_command command;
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

/* A layout takes a real link, so for just files it is the one that ld makes of them. */
static void enter_ld(struct link_command *command, struct operands files)
{
    ol_arguments words = {0};
    add_word(&words, "ld");
    for (size_t i = 0; i < files.count; i++)
        add_word(&words, files.words[i]);
    link_command_enter(command, words.words.items);
    ol_arguments_free(&words);
}

/* The real link is the slow part, so it runs only where the replay is in doubt. */
static bool list_members(struct link_view *view, ol_replay *replay)
{
    bool in_doubt = link_looks_broken(replay) || (view->run && link_uses_lto(replay));
    bool fails = in_doubt;
    if (view->run && in_doubt) {
        fails = !link_run_and_warn(view);
        link_replay_lto(view->run, replay);
    }
    fails |= view->run && link_run_is_obstructed(view->run);
    link_print_members(view);
    link_report_unreadable(view, in_doubt, true);
    if (fails && !view->out->failed)
        report_note(view->out, NULL, _("the link fails; run again without --members to see why"));
    return fails;
}

static ol_outcome run_link(struct link_view *view, enum key question)
{
    if (!view->run)
        return (ol_outcome){.messages = ""};
    if (!link_run_and_warn(view) &&
        (question == LAYOUT || ol_diagnosis_needs_output(out_string(&view->run->messages))))
        link_run_force(view->run);
    return link_run_outcome(view->run);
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
static bool explain(struct settings *settings, ol_replay *replay)
{
    struct link_view *view = &settings->view;
    enum key question = settings->question;
    ol_outcome outcome = run_link(view, question);
    bool shows_replay = question == TRACE || question == WHY;
    if (view->run && shows_replay)
        link_replay_lto(view->run, replay);
    link_report_unreadable(view, true, shows_replay);
    answer(settings);
    if (view->out->failed)
        return false;

    ol_diagnosis diagnosis;
    ol_arguments mended = {0};
    must(ol_diagnose(replay, &outcome, &diagnosis));
    size_t faults = diagnosis.fault_count;
    if (question == FINDINGS && !faults && !view->run && !replay->link->objects.count) {
        report_failure(view->out, NULL,
                       _("nothing was checked, since no object is among these files; reloc-explain "
                         "--summary checks how a linked file loads"));
    } else if (question == FINDINGS || (faults && !view->as_records && question != WHY)) {
        if (view->run)
            link_find_working_command(view->run, &settings->command.wrappers, &diagnosis, &mended);
        out_text(view->out, question == FINDINGS ? "" : "\n");
        link_print_findings(view, &diagnosis, &mended);
    } else if (faults) {
        report_note(view->out, NULL,
                    PLURAL("the link has %zu fault, which the default view explains",
                           "the link has %zu faults, which the default view explains", faults),
                    faults);
    }
    ol_arguments_free(&mended);
    ol_diagnosis_free(&diagnosis);
    return faults;
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "link-explain",
        .usage = N_("Usage: link-explain [OPTION...] -- LINK-COMMAND...\n"
                    "  or:  link-explain [OPTION...] FILE...\n"
                    "Say why a link fails, or succeeds wrongly, and how to fix it.\n"
                    "The command writes only into a temporary folder.\n"),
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

    struct link_run run = {0};
    if (operands.has_dashes)
        link_command_enter(&settings.command, operands.words);
    else if (settings.question == LAYOUT)
        enter_ld(&settings.command, operands);
    if (settings.command.program)
        link_run_start(&run, &settings.command);
    else
        for (size_t i = 0; i < operands.count; i++)
            must(OL_PUSH(&run.line.items,
                         (ol_item){.kind = OL_ITEM_FILE, .value = operands.words[i]}));
    run.is_improvised = !operands.has_dashes;
    ol_replay replay;
    must(ol_replay_run(&replay, &run.line, settings.question == MEMBERS));
    settings.view.replay = &replay;
    settings.view.run = run.command.words.count ? &run : NULL;
    link_refuse_endless_scripts(&settings.view);

    bool found = settings.question == MEMBERS ? list_members(&settings.view, &replay)
                                              : explain(&settings, &replay);
    int status = finish_output(&out);
    free(settings.view.demangled.items);
    ol_replay_free(&replay);
    link_run_free(&run);
    link_command_free(&settings.command);
    return status || !found ? status : STATUS_FINDINGS;
}
