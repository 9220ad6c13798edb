/* reloc-explain: show S, A, P and the patched value of every relocation. */
#include "reloc-explain/reloc.h"

#include "common/slips.h"

#include <limits.h>
#include <unistd.h>

enum {
    LINKED = OPTION_LONG_ONLY,
    MAP,
    SECTION_START,
    DEFSYM,
    BASE,
    SYSROOT,
    LIBRARY_PATH,
    PRELOAD,
    DLOPEN,
    PID,
    CORE,
    SYMBOL,
    SECTION,
    TYPE,
    STATUS,
    OBJECT,
    AT,
    ALL,
    FORMAT,
    SUMMARY,
    NO_DEMANGLE,
    COLOR,
};

static const struct option_row options[] = {
    {LINKED, "linked", "OUTPUT", N_("check the relocations against this finished link")},
    {MAP, "map", "FILE", N_("the map of that link, from -Wl,-Map=FILE")},
    {SECTION_START, "section-start", "NAME=ADDR", N_("pin an output section of a model link")},
    {DEFSYM, "defsym", "NAME=ADDR", N_("define a symbol in a model link")},
    {BASE, "base", "ADDR", N_("a model's image base, or a program's load address")},
    {SYSROOT, "sysroot", "DIR", N_("look for a program's libraries under this directory")},
    {LIBRARY_PATH, "library-path", "DIRS", N_("stands for LD_LIBRARY_PATH at load time")},
    {PRELOAD, "preload", "FILES", N_("stands for LD_PRELOAD at load time")},
    {DLOPEN, "dlopen", "FILE", N_("a plugin that the program then opens; repeatable")},
    {PID, "pid", "PID", N_("compare load time with the memory of this process")},
    {CORE, "core", "CORE", N_("the same with a core dump")},
    {SYMBOL, "symbol", "PATTERN", N_("show only relocations against these symbols")},
    {SECTION, "section", "PATTERN", N_("show only those in these input sections")},
    {TYPE, "type", "PATTERN", N_("show only those of these types")},
    {STATUS, "status", "PATTERN", N_("show only those with these statuses")},
    {OBJECT, "object", "PATTERN", N_("show only those of these files or members")},
    {AT, "at", "ADDR", N_("say what is at this address, and what wrote it")},
    {ALL, "all", NULL, N_("show the toolchain's and debug rows too")},
    {FORMAT, "format", "FORMAT", N_("table (default), long, tsv or json")},
    {'l', NULL, NULL, N_("show the working; the same as --format=long")},
    {SUMMARY, "summary", NULL, N_("only count the relocations of each status")},
    {'C', "demangle", NULL, N_("show C++ names as in the source (default)")},
    {NO_DEMANGLE, "no-demangle", NULL, N_("show names as the linker sees them")},
    {COLOR, "color", "[WHEN]", N_("auto (default), always or never")},
    {'h', "help", NULL, N_("show this help")},
    {'V', "version", NULL, N_("show the version")},
};

static bool colour_suits_output(void)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && ol_same(terminal, "dumb"));
}

static bool parse_colour(const char *when)
{
    enum { NEVER, ALWAYS, AUTO };
    static const struct choice times[] = {
        {"auto", AUTO}, {"always", ALWAYS}, {"never", NEVER}, {0}};
    int time = when ? parse_choice("--color", when, times) : ALWAYS;
    return time == AUTO ? colour_suits_output() : time;
}

static int parse_pid(const char *text)
{
    uint64_t pid = parse_number("--pid", text, 10);
    if (!pid || pid > INT_MAX)
        usage_error(_("--pid takes the number of a process, not '%s'"), text);
    return (int)pid;
}

/* As for ld, a section's address is hexadecimal even without 0x. */
static void assign(assignment_list *list, const char *option, const char *text, int base)
{
    const char *equals = strrchr(text, '=');
    if (!equals || equals == text)
        usage_error(_("%s takes NAME=ADDR, not '%s'"), option, text);
    ol_assignment assignment = {.value = parse_number(option, equals + 1, base)};
    assignment.name = ol_allocated(strndup(text, (size_t)(equals - text)));
    OL_PUSH(list, assignment);
}

static void apply(void *context, int key, const char *argument)
{
    static const struct choice formats[] = {
        {"table", VIEW_TABLE}, {"long", VIEW_LONG}, {"tsv", VIEW_TSV}, {"json", VIEW_JSON}, {0}};
    struct reloc_settings *settings = context;
    struct filter *filter = &settings->filter;
    // clang-format off
    switch (key) {
    case LINKED: settings->linked = argument; break;
    case MAP: settings->map = argument; break;
    case SECTION_START: assign(&settings->section_starts, "--section-start", argument, 16); break;
    case DEFSYM: assign(&settings->symbols, "--defsym", argument, 0); break;
    case BASE: settings->base = parse_number("--base", argument, 16); settings->has_base = true; break;
    case SYSROOT: settings->sysroot = argument; break;
    case LIBRARY_PATH: settings->library_path = argument; break;
    case PRELOAD: settings->preload = argument; break;
    case DLOPEN: OL_PUSH(&settings->plugins, argument); break;
    case PID: settings->pid = parse_pid(argument); break;
    case CORE: settings->core = argument; break;
    case SYMBOL: OL_PUSH(&filter->symbols, argument); break;
    case SECTION: OL_PUSH(&filter->sections, argument); break;
    case TYPE: OL_PUSH(&filter->types, argument); break;
    case OBJECT: OL_PUSH(&filter->objects, argument); break;
    case STATUS: filter->statuses |= parse_statuses(argument); break;
    case AT: OL_PUSH(&filter->addresses, parse_number("--at", argument, 16)); break;
    case ALL: settings->all = true; break;
    case FORMAT: settings->format = parse_choice("--format", argument, formats); break;
    case 'l': settings->format = VIEW_LONG; break;
    case SUMMARY: settings->summary = true; break;
    case 'C': case NO_DEMANGLE: settings->demangle = key == 'C'; settings->has_demangle = true; break;
    case COLOR: settings->colour = parse_colour(argument); break;
    }
    // clang-format on
}

static void free_assignments(assignment_list *list)
{
    OL_EACH (assignment, list)
        free((char *)assignment->name);
    free(list->items);
}

static void free_settings(struct reloc_settings *settings)
{
    const struct filter *filter = &settings->filter;
    free_assignments(&settings->section_starts);
    free_assignments(&settings->symbols);
    free(settings->plugins.items);
    free(filter->symbols.items);
    free(filter->sections.items);
    free(filter->types.items);
    free(filter->objects.items);
    free(filter->addresses.items);
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "reloc-explain",
        .usage = N_("Usage: reloc-explain [OPTION...] OBJECT...        a model link\n"
                    "       reloc-explain [OPTION...] -- COMMAND...    your own link line\n"
                    "       reloc-explain [OPTION...] --linked OUTPUT [--map FILE] [OBJECT...]\n"
                    "       reloc-explain [OPTION...] PROGRAM          load time\n"
                    "       reloc-explain [OPTION...] --pid=PID|--core=CORE [LIBRARY...]\n"
                    "Show S, A, P and the patched value of every relocation.\n"),
        .options = options,
        .option_count = OL_COUNT(options),
        .apply = apply,
        .failure_status = 2,
        .check_slip = refuse_bare_link_line,
    };
    struct reloc_settings settings = {.colour = colour_suits_output()};
    struct operands operands = start_program(&program, argc, argv, &settings);

    if (!settings.has_demangle)
        settings.demangle = is_for_people(&settings);

    struct out out = is_for_people(&settings) ? out_screen() : out_standard();
    bool has_faults = explain_operands(&out, &settings, operands);
    int status = finish_output(&out);
    if (status && !settings.linked && !settings.pid && !settings.core)
        suggest_compiling(operands);
    free_settings(&settings);
    return status ? status : has_faults;
}
