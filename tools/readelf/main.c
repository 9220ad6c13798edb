/* ol-readelf: show the records of ELF files. */
#include "readelf/readelf.h"

#include "common/demangling.h"
#include "object/object.h"

#include <ctype.h>

enum {
    DYN_SYMS = OPTION_LONG_ONLY,
    SEGMENTS,
    SECTIONS,
    SYMBOLS,
    NO_DEMANGLE,
    RECURSE_LIMIT,
    NO_RECURSE_LIMIT,
    FORMAT,
    SYM_BASE,
    OTHER,
};

static const struct option_row options[] = {
    {'a', "all", NULL, N_("the same as -h -S -g -l -d -r -u -s -I -V -n -A")},
    {'e', "headers", NULL, N_("the same as -h -S -l")},
    {'h', "file-header", NULL, N_("show the file header")},
    {'S', "section-headers", NULL, N_("show the sections; also --sections")},
    {SECTIONS, "sections", NULL, NULL},
    {'t', "section-details", NULL, N_("show the sections with their flags in words")},
    {'g', "section-groups", NULL, N_("show the groups of sections")},
    {'l', "program-headers", NULL, N_("show the segments; also --segments")},
    {SEGMENTS, "segments", NULL, NULL},
    {'d', "dynamic", NULL, N_("show the dynamic section")},
    {'r', "relocs", NULL, N_("show the relocations")},
    {'u', "unwind", NULL, N_("show ARM's unwind tables")},
    {'s', "syms", NULL, N_("show the symbol tables; also --symbols")},
    {SYMBOLS, "symbols", NULL, NULL},
    {DYN_SYMS, "dyn-syms", NULL, N_("show the dynamic symbols")},
    {'I', "histogram", NULL, N_("show how long the hash tables' chains are")},
    {'V', "version-info", NULL, N_("show the symbol versions")},
    {'n', "notes", NULL, N_("show the notes")},
    {'A', "arch-specific", NULL, N_("show the build attributes")},
    {'x', "hex-dump", "SECTION", N_("show a section, given by name or number, as bytes")},
    {'R', "relocated-dump", "SECTION", N_("show a section as bytes, with relocations applied")},
    {'p', "string-dump", "SECTION", N_("show a section as strings")},
    {'c', "archive-index", NULL, N_("show an archive's index")},
    {'D', "use-dynamic", NULL, N_("find symbols and relocations as the loader does")},
    {'z', "decompress", NULL, N_("decompress sections for -x, -R and -p")},
    {'W', "wide", NULL, N_("show whole names, past 80 columns")},
    {'T', "silent-truncation", NULL, N_("cut long names without adding [...]")},
    {SYM_BASE, "sym-base", "[BASE]", N_("write the sizes of symbols in base 8, 10 or 16")},
    {'C', "demangle", "[STYLE]", N_("show C++ and Rust names as in the source")},
    {NO_DEMANGLE, "no-demangle", NULL, N_("show names as they are stored (default)")},
    {NO_RECURSE_LIMIT, "no-recurse-limit", NULL, N_("demangle names of over 1,024 bytes too")},
    {RECURSE_LIMIT, "recurse-limit", NULL, N_("leave such names as they are (default)")},
    {FORMAT, "format", "FORMAT", N_("gnu (default); or tsv or json, for one of -S, -s and -r")},
    {'H', "help", NULL, N_("show this help")},
    {'v', "version", NULL, N_("show the version")},
    {'w', "debug-dump", "[WHAT]", option_unsupported},
    {'L', "lint", NULL, option_unsupported},
    {'P', "process-links", NULL, option_unsupported},
    {'U', "unicode", "MODE", option_unsupported},
    {OTHER, "enable-checks", NULL, option_unsupported},
    {OTHER, "lto-syms", NULL, option_unsupported},
    {OTHER, "dwarf-depth", "N", option_unsupported},
    {OTHER, "dwarf-start", "N", option_unsupported},
    {OTHER, "dwarf-check", NULL, option_unsupported},
    {OTHER, "ctf", "SECTION", option_unsupported},
    {OTHER, "ctf-parent", "NAME", option_unsupported},
    {OTHER, "ctf-symbols", "SECTION", option_unsupported},
    {OTHER, "ctf-strings", "SECTION", option_unsupported},
    {OTHER, "sframe", "[SECTION]", option_unsupported},
};

static const uint32_t views_by_key[] = {
    ['a'] = SHOW_ALL,
    ['e'] = SHOW_HEADER | SHOW_SECTIONS | SHOW_SEGMENTS,
    ['h'] = SHOW_HEADER,
    ['S'] = SHOW_SECTIONS,
    [SECTIONS] = SHOW_SECTIONS,
    ['t'] = SHOW_SECTIONS,
    ['g'] = SHOW_GROUPS,
    ['l'] = SHOW_SEGMENTS,
    [SEGMENTS] = SHOW_SEGMENTS,
    ['d'] = SHOW_DYNAMIC,
    ['r'] = SHOW_RELOCATIONS,
    ['u'] = SHOW_UNWIND,
    ['s'] = SHOW_SYMBOLS,
    [SYMBOLS] = SHOW_SYMBOLS,
    [DYN_SYMS] = SHOW_DYNAMIC_SYMBOLS,
    ['I'] = SHOW_HISTOGRAMS,
    ['V'] = SHOW_VERSIONS,
    ['n'] = SHOW_NOTES,
    ['A'] = SHOW_ATTRIBUTES,
    ['x'] = SHOW_DUMPS,
    ['R'] = SHOW_DUMPS,
    ['p'] = SHOW_DUMPS,
    ['c'] = SHOW_ARCHIVE_INDEX,
};

static void add_dump(struct readelf_settings *settings, const char *section, enum dump_form form)
{
    char *end;
    uint64_t number = strtoull(section, &end, 0);
    bool by_number = isdigit((unsigned char)*section) && !*end;
    OL_PUSH(&settings->dumps, (struct dump){by_number ? NULL : section, number, form});
}

static unsigned parse_base(const char *text)
{
    static const struct choice bases[] = {{"0", 0}, {"8", 8}, {"10", 10}, {"16", 16}, {0}};
    return text ? (unsigned)parse_choice("--sym-base", text, bases) : 0;
}

static void apply(void *context, int key, const char *argument)
{
    static const struct choice formats[] = {
        {"gnu", FORMAT_GNU}, {"tsv", FORMAT_TSV}, {"json", FORMAT_JSON}, {0}};
    struct readelf_settings *settings = context;
    settings->views |= OL_LOOKUP(views_by_key, key);
    // clang-format off
    switch (key) {
    case 'C': settings->demangle = parse_demangling_style(argument, &settings->demangle_flags); break;
    case 'D': settings->use_dynamic = true; break;
    case 'p': add_dump(settings, argument, AS_STRINGS); break;
    case 'R': add_dump(settings, argument, AS_RELOCATED_HEX); break;
    case 'T': settings->silent_truncation = true; break;
    case 't': settings->section_details = true; break;
    case 'W': settings->wide = true; break;
    case 'x': add_dump(settings, argument, AS_HEX); break;
    case 'z': settings->decompress = true; break;
    case FORMAT: settings->format = parse_choice("--format", argument, formats); break;
    case NO_DEMANGLE: settings->demangle = false; break;
    case SYM_BASE: settings->size_base = parse_base(argument); break;
    case NO_RECURSE_LIMIT: settings->demangle_flags |= OL_DEMANGLE_LONG_NAMES; break;
    case RECURSE_LIMIT: settings->demangle_flags &= ~(unsigned)OL_DEMANGLE_LONG_NAMES; break;
    }
    // clang-format on
}

/* Its flags and types would be shown as numbers. */
static bool lacks_machine(const ol_object *object, const void *settings)
{
    (void)settings;
    return object->header.format == OL_FORMAT_ELF && !object->arch;
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "ol-readelf",
        .stands_in_for = "readelf",
        .usage = N_("Usage: ol-readelf OPTION... FILE...\n"
                    "Show the records of ELF files, and of those in archives.\n"),
        .options = options,
        .option_count = OL_COUNT(options),
        .apply = apply,
        .failure_status = 1,
    };
    struct readelf_settings settings = {0};
    struct operands files = start_program(&program, argc, argv, &settings);
    if (!settings.views)
        usage_error(_("say what to show, such as -h for the header or -a for everything"));
    if (!files.count)
        usage_error(_("no file is named"));

    struct out out = out_standard();
    if (settings.format != FORMAT_GNU)
        start_records(&out, &settings);
    struct visitor visitor = {
        .archive = show_archive, .file = show_file, .settings = &settings, .lacks = lacks_machine};
    walk_inputs(&out, files, &visitor);
    free(settings.dumps.items);
    return finish_output(&out);
}
