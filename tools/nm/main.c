/* ol-nm: list the symbols of object files. */
#include "nm/nm.h"

#include "common/demangling.h"

enum {
    NO_DEMANGLE = OPTION_LONG_ONLY,
    RECURSE_LIMIT,
    NO_RECURSE_LIMIT,
    IFUNC_CHARS,
    SIZE_SORT,
    SPECIAL_SYMS,
    SYNTHETIC,
    QUIET,
    WITH_VERSIONS,
    WITHOUT_VERSIONS,
    PLUGIN,
    OTHER,
};

static const struct option_row options[] = {
    {'A', "print-file-name", NULL, N_("put the file's name on every line; also -o")},
    {'o', NULL, NULL, NULL},
    {'a', "debug-syms", NULL, N_("include file and section symbols")},
    {'B', NULL, NULL, N_("the same as --format=bsd")},
    {'C', "demangle", "[STYLE]", N_("show C++ and Rust names as in the source")},
    {NO_DEMANGLE, "no-demangle", NULL, N_("show names as they are stored (default)")},
    {NO_RECURSE_LIMIT, "no-recurse-limit", NULL, N_("demangle names of over 1,024 bytes too")},
    {RECURSE_LIMIT, "recurse-limit", NULL, N_("leave such names as they are (default)")},
    {NO_RECURSE_LIMIT, "no-recursion-limit", NULL, NULL},
    {RECURSE_LIMIT, "recursion-limit", NULL, NULL},
    {'D', "dynamic", NULL, N_("list the dynamic symbols")},
    {'f', "format", "FORMAT", N_("bsd (default), posix, sysv, just-symbols, tsv or json")},
    {'g', "extern-only", NULL, N_("list only external symbols")},
    {IFUNC_CHARS, "ifunc-chars", "CHARS",
     N_("the letters for global and local indirect functions")},
    {'j', "just-symbols", NULL, N_("the same as --format=just-symbols")},
    {'l', "line-numbers", NULL, N_("add each symbol's source file and line")},
    {'n', "numeric-sort", NULL, N_("sort by address; also -v")},
    {'v', NULL, NULL, NULL},
    {'P', "portability", NULL, N_("the same as --format=posix")},
    {'p', "no-sort", NULL, N_("keep the file's order")},
    {'r', "reverse-sort", NULL, N_("reverse the order")},
    {'S', "print-size", NULL, N_("show sizes")},
    {'s', "print-armap", NULL, N_("show an archive's index")},
    {SIZE_SORT, "size-sort", NULL, N_("sort by size")},
    {SPECIAL_SYMS, "special-syms", NULL, N_("include mapping symbols and assemblers' labels")},
    {SYNTHETIC, "synthetic", NULL, N_("include name@plt for each entry of the PLT")},
    {'t', "radix", "RADIX", N_("write numbers in x (default), d or o")},
    {'U', "defined-only", NULL, N_("list only defined symbols")},
    {'u', "undefined-only", NULL, N_("list only undefined symbols")},
    {'W', "no-weak", NULL, N_("leave out weak symbols")},
    {WITH_VERSIONS, "with-symbol-versions", NULL, N_("show versions after names (default)")},
    {WITHOUT_VERSIONS, "without-symbol-versions", NULL, N_("leave versions out")},
    {QUIET, "quiet", NULL, N_("say nothing about a file without symbols")},
    {PLUGIN, "plugin", "NAME", N_("accepted and not loaded; LTO symbols need none")},
    {'e', NULL, NULL, NULL},
    {'X', NULL, "32_64", NULL},
    {'h', "help", NULL, N_("show this help")},
    {'V', "version", NULL, N_("show the version")},
    {OTHER, "target", "NAME", option_unsupported},
    {OTHER, "unicode", "MODE", option_unsupported},
};

static enum nm_format parse_format(const char *text)
{
    static const struct choice formats[] = {
        {"bsd", NM_BSD},
        {"posix", NM_POSIX},
        {"sysv", NM_SYSV},
        {"just-symbols", NM_JUST_SYMBOLS},
        {"tsv", NM_TSV},
        {"json", NM_JSON},
        {0},
    };
    /* GNU nm goes by the first letter, which just-symbols has too. */
    return ol_same(text, "json") ? NM_JSON : parse_initial("--format", text, formats);
}

static void apply(void *context, int key, const char *argument)
{
    static const struct choice radixes[] = {{"x", 16}, {"d", 10}, {"o", 8}, {0}};
    static const struct choice word_sizes[] = {{"32_64", 0}, {0}};
    struct nm_settings *settings = context;
    // clang-format off
    switch (key) {
    case 'A': case 'o': settings->file_on_each_line = true; break;
    case 'a': settings->debug_symbols = true; break;
    case 'B': settings->format = NM_BSD; break;
    case 'C': settings->demangle = parse_demangling_style(argument, &settings->demangle_flags); break;
    case 'D': settings->dynamic = true; break;
    case 'f': settings->format = parse_format(argument); break;
    case 'g': settings->external_only = true; break;
    case 'j': settings->format = NM_JUST_SYMBOLS; break;
    case 'l': settings->line_numbers = true; break;
    case 'n': case 'v': settings->order = NM_BY_ADDRESS; break;
    case 'P': settings->format = NM_POSIX; break;
    case 'p': settings->order = NM_UNSORTED; break;
    case 'r': settings->reverse = true; break;
    case 'S': settings->sizes = true; break;
    case 's': settings->archive_index = true; break;
    case 't': settings->radix = (unsigned)parse_initial("--radix", argument, radixes); break;
    case 'U': settings->defined_only = true; settings->undefined_only = false; break;
    case 'u': settings->undefined_only = true; settings->defined_only = false; break;
    case 'W': settings->no_weak = true; break;
    case 'X': parse_choice("-X", argument, word_sizes); break;
    case IFUNC_CHARS: settings->ifunc_letters = argument; break;
    case NO_DEMANGLE: settings->demangle = false; break;
    case NO_RECURSE_LIMIT: settings->demangle_flags |= OL_DEMANGLE_LONG_NAMES; break;
    case RECURSE_LIMIT: settings->demangle_flags &= ~(unsigned)OL_DEMANGLE_LONG_NAMES; break;
    case SIZE_SORT: settings->order = NM_BY_SIZE; break;
    case SPECIAL_SYMS: settings->special_symbols = true; break;
    case SYNTHETIC: settings->synthetic = true; break;
    case QUIET: settings->quiet = true; break;
    case WITH_VERSIONS: settings->hide_versions = false; break;
    case WITHOUT_VERSIONS: settings->hide_versions = true; break;
    }
    // clang-format on
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "ol-nm",
        .stands_in_for = "nm",
        .usage = N_("Usage: ol-nm [OPTION...] [FILE...]\n"
                    "List the symbols of object files and archives (a.out by default).\n"),
        .options = options,
        .option_count = OL_COUNT(options),
        .apply = apply,
        .failure_status = 1,
    };
    struct nm_settings settings = {.radix = 16, .ifunc_letters = ""};
    struct operands files = or_default_file(start_program(&program, argc, argv, &settings));
    settings.collation = nm_collation_new();
    if (settings.archive_index && settings.format >= NM_TSV)
        usage_error(_("an archive's index cannot be shown as TSV or JSON"));
    if (settings.demangle)
        settings.names = nm_names_new();

    struct out out = out_standard();
    if (settings.format >= NM_TSV)
        nm_print_header(&out, &settings);
    if (settings.order == NM_BY_SIZE && settings.undefined_only)
        report_note(&out, NULL, _("undefined symbols have no size, so --size-sort lists none"));
    struct visitor visitor = {.archive = nm_print_archive,
                              .object = nm_print_object,
                              .settings = &settings,
                              .takes_bitcode = true};
    walk_inputs(&out, files, &visitor);
    free(settings.names);
    free(settings.collation);
    return finish_output(&out);
}
