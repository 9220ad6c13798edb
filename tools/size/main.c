/* ol-size: show how large the sections of object files are. */
#include "size/size.h"

#include "common/gnu_targets.h"

enum { FORMAT = OPTION_LONG_ONLY, RADIX, COMMON, TARGET };

static const struct option_row options[] = {
    {'A', NULL, NULL, N_("list every section; the same as --format=sysv")},
    {'B', NULL, NULL, N_("count constants as text; --format=berkeley (default)")},
    {'G', NULL, NULL, N_("count constants as data; --format=gnu")},
    {FORMAT, "format", "FORMAT", N_("berkeley, sysv or gnu; or tsv or json, with -A, -B or -G")},
    {'d', NULL, NULL, N_("write decimal numbers (default)")},
    {'o', NULL, NULL, N_("write octal numbers")},
    {'x', NULL, NULL, N_("write hexadecimal numbers")},
    {RADIX, "radix", "RADIX", N_("10, 8 or 16")},
    {'t', "totals", NULL, N_("add up all files")},
    {COMMON, "common", NULL, N_("count common symbols too")},
    {TARGET, "target", "FORMAT", N_("with 'binary', read each file as bare bytes")},
    {'h', "help", NULL, N_("show this help")},
    {'H', "help", NULL, NULL},
    {'V', "version", NULL, N_("show the version")},
    {'v', "version", NULL, NULL},
};

/* TSV and JSON say how to write the figures, and leave which ones to the other formats. */
static void set_format(struct size_settings *settings, const char *text)
{
    enum { TSV = SIZE_GNU + 1, JSON };
    static const struct choice formats[] = {{"berkeley", SIZE_BERKELEY},
                                            {"sysv", SIZE_SYSV},
                                            {"gnu", SIZE_GNU},
                                            {"tsv", TSV},
                                            {"json", JSON},
                                            {0}};
    int format = parse_initial("--format", text, formats);
    if (format < TSV) {
        settings->format = format;
        return;
    }
    settings->as_rows = true;
    settings->row_format = format == TSV ? RECORD_TSV : RECORD_JSON;
}

static void apply(void *context, int key, const char *argument)
{
    static const struct choice radixes[] = {{"10", 10}, {"8", 8}, {"16", 16}, {0}};
    struct size_settings *settings = context;
    // clang-format off
    switch (key) {
    case 'A': settings->format = SIZE_SYSV; break;
    case 'B': settings->format = SIZE_BERKELEY; break;
    case 'G': settings->format = SIZE_GNU; break;
    case 'd': settings->radix = 10; break;
    case 'o': settings->radix = 8; break;
    case 'x': settings->radix = 16; break;
    case 't': settings->totals = true; break;
    case FORMAT: set_format(settings, argument); break;
    case RADIX: settings->radix = (unsigned)parse_choice("--radix", argument, radixes); break;
    case COMMON: settings->common = true; break;
    case TARGET: settings->reading = parse_target(argument); break;
    }
    // clang-format on
}

int main(int argc, char **argv)
{
    static const struct program program = {
        .name = "ol-size",
        .stands_in_for = "size",
        .usage = N_("Usage: ol-size [OPTION...] [FILE...]\n"
                    "Show how large the sections of object files are (a.out by default).\n"),
        .options = options,
        .option_count = OL_COUNT(options),
        .apply = apply,
        .failure_status = 1,
    };
    struct size_totals sums = {0};
    struct size_settings settings = {.radix = 10, .reading = OL_READ_IMAGES, .sums = &sums};
    struct operands files = or_default_file(start_program(&program, argc, argv, &settings));

    struct out out = size_output(&settings);
    struct visitor visitor = {.object = size_print_object,
                              .settings = &settings,
                              .reading = settings.reading,
                              .skims = settings.format != SIZE_SYSV};
    walk_inputs(&out, files, &visitor);
    if (settings.totals)
        size_print_totals(&out, &settings);
    return finish_output(&out);
}
