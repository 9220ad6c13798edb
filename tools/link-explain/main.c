/* link-explain: why a link fails, and how it resolves its symbols. */
#include "common/slips.h"
#include "link-explain/build/build.h"
#include "link-explain/settings.h"

enum { STATUS_FINDINGS = 1, STATUS_TROUBLE = 2, FOR_PEOPLE = -1, PICTURE = -2 };

static const struct option_row options[] = {
    {BUILD, "build", "[all]", N_("run a build; explain its failed links, or all")},
    {REPORT, "report", "FILE", N_("write the report here, not on standard error")},
    {TRACE, "trace", NULL, N_("show, file by file, which names are defined and needed")},
    {WHY, "why", "NAME", N_("show what keeps a symbol in, or why it is out")},
    {MEMBERS, "members", NULL, N_("list the archive members that are pulled in")},
    {LAYOUT, "layout", NULL, N_("show how sections merge and where they go")},
    {COST, "cost", NULL, N_("show what takes the memory, and why")},
    {LIBRARIES, "libraries", NULL, N_("show a program's libraries, and how each is found")},
    {DLOPEN, "dlopen", "FILE", N_("a plugin that the program then opens; repeatable")},
    {SYSROOT, "sysroot", "DIR", N_("look for a program's libraries under this directory")},
    {LIBRARY_PATH, "library-path", "DIRS", N_("stands for LD_LIBRARY_PATH at load time")},
    {PRELOAD, "preload", "FILES", N_("stands for LD_PRELOAD at load time")},
    {LINKED, "linked", "OUTPUT", N_("look at this finished link")},
    {MAP, "map", "FILE", N_("the map of that link, from -Wl,-Map=FILE")},
    {FORMAT, "format", "FORMAT", N_("text (default), tsv, json, or svg for --layout")},
    {'a', "all", NULL, N_("shorten no list, and show the toolchain's part too")},
    {'C', "demangle", NULL, N_("show C++ names as in the source (default)")},
    {NO_DEMANGLE, "no-demangle", NULL, N_("show names as the linker sees them")},
    {'h', "help", NULL, N_("show this help")},
    {'V', "version", NULL, N_("show the version")},
};

static void apply_load_option(struct settings *settings, int key, const char *argument)
{
    static const char *const names[] = {"--sysroot", "--library-path", "--preload", "--dlopen"};
    ol_layout_options *loading = &settings->loading;
    settings->load_option = names[key - SYSROOT];
    if (key == DLOPEN)
        OL_PUSH(&settings->plugins, argument);
    else
        *(key == SYSROOT   ? &loading->sysroot
          : key == PRELOAD ? &loading->preload
                           : &loading->library_path) = argument;
}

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
    } else if (key >= SYSROOT && key <= DLOPEN) {
        apply_load_option(settings, key, argument);
    } else if (key == 'a') {
        settings->view.show_all = true;
    } else if (key == 'C' || key == NO_DEMANGLE) {
        settings->view.demangle = key == 'C';
    } else if (settings->question != FINDINGS) {
        usage_error(
            _("give only one of --trace, --why, --members, --layout, --cost and --libraries"));
    } else {
        settings->question = (enum key)key;
        settings->name = argument;
    }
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
        (operands.count ||
         (settings->question != WHY && settings->question != LAYOUT && settings->question != COST)))
        usage_error(_("--linked takes --cost, --layout or --why, and no other file"));
    if (!settings->linked && (!operands.count || (operands.has_dashes && operands.before_dashes)))
        usage_error(_("give either files, or a link command after --"));
}

static bool is_about_loading(const struct settings *settings, struct operands operands)
{
    const char *option = settings->question == LIBRARIES ? "--libraries" : settings->load_option;
    bool may_be = !operands.has_dashes && !settings->linked &&
                  (settings->question == FINDINGS || settings->question == WHY ||
                   settings->question == LIBRARIES);
    if (option && !may_be)
        usage_error(_("%s is for load time, which takes a linked program or library"), option);
    return may_be && (option || are_linked_files(operands.words));
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "link-explain",
        .usage = N_("Usage: link-explain [OPTION...] -- LINK-COMMAND...\n"
                    "  or:  link-explain [OPTION...] --build -- BUILD-COMMAND...\n"
                    "  or:  link-explain [OPTION...] PROGRAM...\n"
                    "  or:  link-explain [OPTION...] FILE...\n"
                    "  or:  link-explain [OPTION...] --linked OUTPUT --map FILE\n"
                    "Say why a link fails or a program will not start, and how to fix it.\n"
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
    bool loads = is_about_loading(&settings, operands);

    struct link_view *view = &settings.view;
    if (view->in_build)
        return watch_build(
            &(struct build){operands.words, settings.examines_all, settings.report, *view});
    struct out out = view->as_records || settings.draws ? out_standard() : out_screen();
    view->out = &out;
    bool found =
        loads ? examine_loading(&settings, operands.words) : examine_link(&settings, operands);
    int status = finish_output(&out);
    if (status || found)
        suggest_compiling(operands);
    free(settings.plugins.items);
    free(view->demangled.items);
    ol_outline_free(view->outline);
    ol_link_free(view->link);
    return status || !found ? status : STATUS_FINDINGS;
}
