/* ol-objdump: headers, symbols, relocations, contents and disassembly of object files. */
#include "objdump/objdump.h"

#include "common/demangling.h"
#include "common/gnu_targets.h"

#include <unistd.h>

enum {
    ADJUST_VMA = OPTION_LONG_ONLY,
    START_ADDRESS,
    STOP_ADDRESS,
    NO_ADDRESSES,
    NO_BYTES,
    BYTES,
    BYTES_PER_LINE,
    COLOUR,
    INLINES,
    JUMPS,
    PREFIX,
    PREFIX_ADDRESSES,
    PREFIX_STRIP,
    RECURSE_LIMIT,
    NO_RECURSE_LIMIT,
    SOURCE_COMMENT,
    SPECIAL_SYMS,
    OTHER,
};

enum { MOST_BYTES_PER_LINE = 256 };

static const struct option_row options[] = {
    {'a', "archive-headers", NULL, N_("show each archive member's mode, size and date")},
    {'f', "file-headers", NULL, N_("show the machine, file flags and entry point")},
    {'p', "private-headers", NULL, N_("show segments, the dynamic section and versions")},
    {'h', "section-headers", NULL, N_("show the sections; also --headers")},
    {'h', "headers", NULL, NULL},
    {'t', "syms", NULL, N_("show the symbols")},
    {'T', "dynamic-syms", NULL, N_("show the dynamic symbols")},
    {'r', "reloc", NULL, N_("show the relocations; with -d, in line")},
    {'R', "dynamic-reloc", NULL, N_("show the dynamic relocations; with -d, in line")},
    {'x', "all-headers", NULL, N_("the same as -a -f -p -h -t -r")},
    {'s', "full-contents", NULL, N_("show the sections' bytes in hex")},
    {'d', "disassemble", "[SYMBOL]", N_("disassemble the code, or only SYMBOL")},
    {'D', "disassemble-all", NULL, N_("disassemble every section")},
    {'S', "source", NULL, N_("disassemble, with the source code in between")},
    {SOURCE_COMMENT, "source-comment", "[TEXT]", N_("the same, with TEXT before each source line")},
    {'l', "line-numbers", NULL, N_("with -d or -r, name source files and lines")},
    {INLINES, "inlines", NULL, N_("with -l, name the callers of inlined code")},
    {'I', "include", "DIR", N_("look for source files in DIR too")},
    {PREFIX, "prefix", "DIR", N_("put DIR before absolute source paths")},
    {PREFIX_STRIP, "prefix-strip", "COUNT", N_("in place of their first COUNT directories")},
    {'j', "section", "NAME", N_("show only this section; may be repeated")},
    {START_ADDRESS, "start-address", "ADDRESS", N_("show nothing before ADDRESS")},
    {STOP_ADDRESS, "stop-address", "ADDRESS", N_("show nothing from ADDRESS on")},
    {ADJUST_VMA, "adjust-vma", "OFFSET", N_("add OFFSET to every section's address")},
    {'b', "target", "FORMAT", N_("with 'binary', read each file as bare bytes")},
    {'m', "architecture", "MACHINE", N_("disassemble for MACHINE, such as i386 or arm")},
    {'E', "endian", "ORDER", N_("disassemble as big or little; also -EB and -EL")},
    {'M', "disassembler-options", "LIST", N_("such as intel, force-thumb or no-aliases")},
    {'z', "disassemble-zeroes", NULL, N_("do not shorten runs of zeros to '...'")},
    {NO_ADDRESSES, "no-addresses", NULL, N_("leave addresses out of the disassembly")},
    {NO_BYTES, "no-show-raw-insn", NULL, N_("leave the instructions' bytes out")},
    {BYTES, "show-raw-insn", NULL, N_("show them (default)")},
    {BYTES_PER_LINE, "insn-width", "COUNT", N_("show COUNT of those bytes on a line")},
    {PREFIX_ADDRESSES, "prefix-addresses", NULL, N_("start each line with its address and label")},
    {JUMPS, "visualize-jumps", "[STYLE]", N_("draw jumps; STYLE is color, extended-color or off")},
    {COLOUR, "disassembler-color", "WHEN", N_("colour the code: on, extended, terminal or off")},
    {'F', "file-offsets", NULL, N_("add each label's offset in the file")},
    {'C', "demangle", "[STYLE]", N_("show C++ and Rust names as in the source")},
    {NO_RECURSE_LIMIT, "no-recurse-limit", NULL, N_("demangle names of over 1,024 bytes too")},
    {RECURSE_LIMIT, "recurse-limit", NULL, N_("leave such names as they are (default)")},
    {SPECIAL_SYMS, "special-syms", NULL, N_("with -t, include mapping symbols")},
    {'w', "wide", NULL, N_("do not fold long lines")},
    {'H', "help", NULL, N_("show this help")},
    {'V', "version", NULL, N_("show the version; also -v")},
    {'v', "version", NULL, NULL},
    {'e', "debugging-tags", NULL, option_unsupported},
    {'G', "stabs", NULL, option_unsupported},
    {'g', "debugging", NULL, option_unsupported},
    {'i', "info", NULL, option_unsupported},
    {'L', "process-links", NULL, option_unsupported},
    {'P', "private", "LIST", option_unsupported},
    {'U', "unicode", "MODE", option_unsupported},
    {'W', "dwarf", "[PARTS]", option_unsupported},
    {OTHER, "ctf", "[SECTION]", option_unsupported},
    {OTHER, "ctf-parent", "NAME", option_unsupported},
    {OTHER, "dwarf-check", NULL, option_unsupported},
    {OTHER, "dwarf-depth", "DEPTH", option_unsupported},
    {OTHER, "dwarf-start", "OFFSET", option_unsupported},
    {OTHER, "file-start-context", NULL, option_unsupported},
    {OTHER, "sframe", "[SECTION]", option_unsupported},
    {OTHER, "show-all-symbols", NULL, option_unsupported},
};

static const unsigned views[] = {
    ['a'] = SHOW_ARCHIVE_HEADER,
    ['f'] = SHOW_FILE_HEADER,
    ['p'] = SHOW_PRIVATE_HEADERS,
    ['h'] = SHOW_SECTIONS,
    ['t'] = SHOW_SYMBOLS,
    ['T'] = SHOW_DYNAMIC_SYMBOLS,
    ['r'] = SHOW_RELOCATIONS,
    ['R'] = SHOW_DYNAMIC_RELOCATIONS,
    ['x'] = SHOW_ARCHIVE_HEADER | SHOW_FILE_HEADER | SHOW_PRIVATE_HEADERS | SHOW_SECTIONS |
            SHOW_SYMBOLS | SHOW_RELOCATIONS,
    ['s'] = SHOW_CONTENTS,
    ['d'] = SHOW_DISASSEMBLY,
    ['D'] = SHOW_DISASSEMBLY,
    ['S'] = SHOW_DISASSEMBLY,
    [SOURCE_COMMENT] = SHOW_DISASSEMBLY,
};

static uint64_t parse_offset(const char *text)
{
    uint64_t size = parse_number("--adjust-vma", text + (*text == '-'), 0);
    return *text == '-' ? -size : size;
}

static unsigned parse_width(const char *text)
{
    uint64_t width = parse_number("--insn-width", text, 0);
    if (!width || width > MOST_BYTES_PER_LINE)
        usage_error(_("--insn-width needs a number from 1 to %d"), MOST_BYTES_PER_LINE);
    return (unsigned)width;
}

static enum palette parse_colour(const char *text)
{
    enum { ON_TERMINAL = -1 };
    static const struct choice choices[] = {
        {"off", NO_COLOURS},
        {"terminal", ON_TERMINAL},
        {"on", EIGHT_COLOURS},
        {"color", EIGHT_COLOURS},
        {"colour", EIGHT_COLOURS},
        {"extended", EXTENDED_COLOURS},
        {"extended-color", EXTENDED_COLOURS},
        {"extended-colour", EXTENDED_COLOURS},
        {0},
    };
    int choice = parse_choice("--disassembler-color", text, choices);
    if (choice == ON_TERMINAL)
        return isatty(STDOUT_FILENO) ? EIGHT_COLOURS : NO_COLOURS;
    return (enum palette)choice;
}

static void choose_jumps(struct objdump_settings *settings, const char *style)
{
    static const struct choice styles[] = {
        {"color", EIGHT_COLOURS}, {"extended-color", EXTENDED_COLOURS}, {"off", NO_COLOURS}, {0}};
    settings->jump_palette = style ? parse_choice("--visualize-jumps", style, styles) : NO_COLOURS;
    settings->jumps = !style || settings->jump_palette != NO_COLOURS;
}

/* Commas and spaces both divide the options, and each -M adds to those before. */
static void add_disassembler_options(struct out *list, const char *text)
{
    while (*(text += strspn(text, ", \t"))) {
        size_t length = strcspn(text, ", \t");
        if (out_size(list))
            out_char(list, ',');
        out_bytes(list, text, length);
        text += length;
    }
    out_string(list);
}

static void apply(void *context, int key, const char *argument)
{
    static const struct choice orders[] = {{"big", ORDER_BIG}, {"little", ORDER_LITTLE}, {0}};
    struct objdump_settings *settings = context;
    settings->views |= OL_LOOKUP(views, key);
    // clang-format off
    switch (key) {
    case 'b': settings->reading = parse_target(argument); break;
    case 'E': settings->machine.order = parse_initial("--endian", argument, orders); break;
    case 'm': settings->machine.name = argument; break;
    case 'C': settings->demangle = parse_demangling_style(argument, &settings->demangle_flags); break;
    case 'D': settings->all_sections = true; break;
    case 'd': settings->symbol = argument; break;
    case 'F': settings->file_offsets = true; break;
    case 'I': OL_PUSH(&settings->source_directories, argument); break;
    case 'j': OL_PUSH(&settings->only, (struct section_choice){.name = argument}); break;
    case 'l': settings->line_numbers = true; break;
    case 'M': add_disassembler_options(&settings->disassembler_options, argument); break;
    case 'S': settings->source = true; break;
    case 'w': settings->wide = true; break;
    case 'z': settings->zeroes = true; break;
    case ADJUST_VMA: settings->adjustment = parse_offset(argument); break;
    case BYTES: settings->no_bytes = false; settings->bytes_wanted = true; break;
    case BYTES_PER_LINE: settings->bytes_per_line = parse_width(argument); break;
    case COLOUR: settings->palette = parse_colour(argument); break;
    case INLINES: settings->inlines = true; break;
    case JUMPS: choose_jumps(settings, argument); break;
    case NO_ADDRESSES: settings->no_addresses = true; break;
    case NO_BYTES: settings->no_bytes = true; break;
    case PREFIX: settings->path_prefix = argument; break;
    case PREFIX_ADDRESSES: settings->prefix_addresses = true; break;
    case PREFIX_STRIP: settings->path_strip = parse_number("--prefix-strip", argument, 10); break;
    case NO_RECURSE_LIMIT: settings->demangle_flags |= OL_DEMANGLE_LONG_NAMES; break;
    case RECURSE_LIMIT: settings->demangle_flags &= ~(unsigned)OL_DEMANGLE_LONG_NAMES; break;
    case SOURCE_COMMENT:
        settings->source = true;
        settings->source_prefix = argument ? argument : "# ";
        break;
    case SPECIAL_SYMS: settings->special_symbols = true; break;
    case START_ADDRESS: settings->start = parse_number("--start-address", argument, 0); break;
    case STOP_ADDRESS: settings->stop = parse_number("--stop-address", argument, 0); break;
    }
    // clang-format on
}

/* As with GNU's, it is enough that one of the names is found. */
static void report_missing_sections(struct out *out, const struct objdump_settings *settings)
{
    OL_EACH (choice, &settings->only)
        if (choice->found)
            return;
    OL_EACH (choice, &settings->only)
        report_failure(out, NULL, _("-j names '%s', but no section of that name was shown"),
                       choice->name);
}

static bool lacks_machine(const ol_object *object, const void *context)
{
    const struct objdump_settings *settings = context;
    if (settings->views & SHOW_DISASSEMBLY)
        return disassembler_missing(object);
    return object->header.format == OL_FORMAT_ELF && !object->arch;
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "ol-objdump",
        .stands_in_for = "objdump",
        .usage = N_("Usage: ol-objdump OPTION... [FILE...]\n"
                    "Show what is in object files and archives (a.out by default).\n"),
        .options = options,
        .option_count = OL_COUNT(options),
        .apply = apply,
        .failure_status = 1,
    };
    struct objdump_settings settings = {
        .stop = UINT64_MAX, .source_prefix = "", .reading = OL_READ_IMAGES};
    struct operands files = or_default_file(start_program(&program, argc, argv, &settings));
    if (!settings.views)
        usage_error(_("say what to show, such as -d for code, -h for sections or -x for headers"));
    if (settings.stop <= settings.start && settings.start)
        usage_error(_("--stop-address must be above --start-address"));
    settings.no_bytes |= settings.prefix_addresses && !settings.bytes_wanted;
    assume_machine(&settings.machine);

    struct out out = out_standard();
    struct visitor visitor = {.archive = objdump_archive,
                              .object = objdump_object,
                              .settings = &settings,
                              .reading = settings.reading};
    visitor.lacks = lacks_machine;
    walk_inputs(&out, files, &visitor);
    report_missing_sections(&out, &settings);
    free(settings.only.items);
    free(settings.source_directories.items);
    out_free(&settings.disassembler_options);
    return finish_output(&out);
}
