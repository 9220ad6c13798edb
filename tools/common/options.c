#include "common/options.h"

#include "common/bus_error.h"
#include "common/escape.h"
#include "common/screen.h"
#include "read/arguments.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <locale.h>

enum { HELP_COLUMN = 30 };

const char option_unsupported[] = "";

/* Options and operands point into it until the program ends. */
static ol_arguments command_line;

static bool has_letter(const struct option_row *row)
{
    return row->key < OPTION_LONG_ONLY;
}

static int argument_kind(const struct option_row *row)
{
    return !row->argument            ? no_argument
           : row->argument[0] == '[' ? optional_argument
                                     : required_argument;
}

static void print_help_row(struct out *out, const char *form, const char *help)
{
    size_t column = OL_MIN(HELP_COLUMN, screen_columns() / 2);
    ptrdiff_t gap = (ptrdiff_t)column - (ptrdiff_t)strlen(form);
    out_text(out, form);
    if (gap < 2)
        out_char(out, '\n');
    out_spaces(out, gap < 2 ? (ptrdiff_t)column : gap);
    out_hang(out);
    out_printf(out, "%s\n", _(help));
}

static void print_option(struct out *out, const struct option_row *row)
{
    OL_LOCAL struct out form = {0};
    if (has_letter(row))
        out_printf(&form, "  -%c%s", row->key, row->name ? ", " : "");
    else
        out_spaces(&form, 6);
    if (row->name)
        out_printf(&form, "--%s", row->name);
    if (argument_kind(row) == optional_argument)
        out_printf(&form, "[=%s", row->argument + 1);
    else if (row->argument)
        out_printf(&form, "%c%s", row->name ? '=' : ' ', row->argument);
    print_help_row(out, out_string(&form), row->help);
}

static void print_help(struct out *out, const struct program *program)
{
    out_printf(out, "%s\n", _(program->usage));
    for (size_t i = 0; i < program->option_count; i++)
        if (program->options[i].help && program->options[i].help != option_unsupported)
            print_option(out, &program->options[i]);
    print_help_row(out, "  @FILE", N_("read more arguments from FILE"));
    out_char(out, '\n');
    out_printf(out, _("The manual has more: man %s\n"), program->name);
}

/* libtool looks for the word GNU here, and without it stops exporting weak functions. */
static void print_version(struct out *out, const struct program *program)
{
    out_printf(out, "%s (%s) %s", program->name, PACKAGE_NAME, PACKAGE_VERSION);
    if (program->stands_in_for)
        out_printf(out, ", compatible with GNU %s 2.40", program->stands_in_for);
    out_char(out, '\n');
}

static void apply(const struct program *program, const struct option_row *row, void *settings)
{
    bool help = row->name && ol_same(row->name, "help");
    if (help || (row->name && ol_same(row->name, "version"))) {
        struct out out = out_screen();
        (help ? print_help : print_version)(&out, program);
        exit(finish_output(&out));
    }
    if (row->help == option_unsupported && row->name)
        unsupported(_("--%s is not supported"), row->name);
    if (row->help == option_unsupported)
        unsupported(_("-%c is not supported"), row->key);
    program->apply(settings, row->key, optarg);
}

/* A long option returns OPTION_LONG_ONLY plus its row. A letter takes no optional argument, so
 * that it can be bundled. */
static void build_tables(const struct program *program, struct option *longs, struct out *letters)
{
    for (size_t i = 0; i < program->option_count; i++) {
        const struct option_row *row = &program->options[i];
        if (row->name)
            *longs++ =
                (struct option){row->name, argument_kind(row), NULL, OPTION_LONG_ONLY + (int)i};
        if (has_letter(row))
            out_char(letters, (char)row->key);
        if (has_letter(row) && argument_kind(row) == required_argument)
            out_char(letters, ':');
    }
}

/* `word` is "--NAME" or "--NAME=VALUE", where NAME starts no option or several. */
static _Noreturn void reject_long_option(const struct program *program, const char *word)
{
    int length = (int)strcspn(word, "=");
    struct out meanings = {0};
    for (size_t i = 0; i < program->option_count; i++) {
        const char *name = program->options[i].name;
        if (name && strncmp(name, word + 2, (size_t)length - 2) == 0)
            out_printf(&meanings, "%s--%s", out_size(&meanings) ? ", " : "", name);
    }
    if (out_size(&meanings))
        usage_error(_("option '%.*s' is ambiguous; it could be: %s"), length, word,
                    out_string(&meanings));
    usage_error(_("unrecognized option '%s'"), word);
}

/* getopt's own messages would show a file name that starts with a dash unescaped. */
static _Noreturn void reject_option(const struct program *program, int found)
{
    const char *word = command_line.words.items[optind - 1];
    if (found == ':')
        usage_error(_("option '%s' requires an argument"), word);
    if (optopt >= OPTION_LONG_ONLY)
        usage_error(_("option '--%s' takes no argument"),
                    program->options[optopt - OPTION_LONG_ONLY].name);
    if (optopt)
        usage_error(_("unrecognized option '-%c'"), optopt);
    reject_long_option(program, word);
}

static const struct option_row *row_for(const struct program *program, int found)
{
    if (found >= OPTION_LONG_ONLY)
        return &program->options[found - OPTION_LONG_ONLY];
    for (size_t i = 0; i < program->option_count; i++)
        if (program->options[i].key == found)
            return &program->options[i];
    reject_option(program, found);
}

/* With "+", getopt stops at the first operand. */
static size_t first_operand(int count, const char *letters, const struct option *longs)
{
    while (getopt_long(count, command_line.words.items, letters, longs, NULL) != -1)
        continue;
    size_t first = (size_t)optind;
    optind = 0;
    return first;
}

/* No other program writes TSV or JSON. --format may follow the option that would be handed off,
 * so it takes a pass of its own; with "-", getopt moves no word. */
static bool asks_for_rows(const struct program *program, const char *letters,
                          const struct option *longs)
{
    OL_LOCAL struct out in_order = {0};
    out_printf(&in_order, "-%s", letters);
    bool asks = false;
    for (int found; (found = getopt_long((int)command_line.words.count, command_line.words.items,
                                         out_string(&in_order), longs, NULL)) != -1;) {
        /* Below the letters are operands and mistakes. */
        const char *name = found >= 'A' ? row_for(program, found)->name : NULL;
        if (name && ol_same(name, "format"))
            asks = strcasecmp(optarg, "tsv") == 0 || strcasecmp(optarg, "json") == 0;
    }
    optind = 0;
    return asks;
}

static void apply_options(const struct program *program, bool has_dashes, void *settings)
{
    int count = (int)command_line.words.count;
    struct option *longs = OL_ALLOCATE(struct option, program->option_count + 1);
    OL_LOCAL struct out letters = {0};
    out_text(&letters, "+:");
    build_tables(program, longs, &letters);
    if (may_hand_off() && asks_for_rows(program, out_string(&letters) + 1, longs))
        forbid_hand_off();
    if (program->check_slip && !has_dashes)
        program->check_slip(command_line.words.items,
                            first_operand(count, out_string(&letters), longs));
    for (int found; (found = getopt_long(count, command_line.words.items, out_string(&letters) + 1,
                                         longs, NULL)) != -1;)
        apply(program, row_for(program, found), settings);
    free(longs);
}

static void add_argument(const char *word, bool expand)
{
    ol_error error;
    if (!expand)
        ol_arguments_add(&command_line, word);
    if (!expand || ol_arguments_expand(&command_line, word, &error))
        return;
    struct out nothing = {0};
    report_error(&nothing, command_line.failed_file, &error);
    exit_failed();
}

struct operands start_program(const struct program *program, int argc, char **argv, void *settings)
{
    setlocale(LC_ALL, "");
    bindtextdomain(PACKAGE, LOCALEDIR);
    textdomain(PACKAGE);
    report_as(program->name, program->failure_status);
    catch_bus_errors();
    if (program->stands_in_for && argc)
        allow_hand_off(argv, program->name, program->stands_in_for);

    /* A fuzzer starts the program many times in one process. */
    ol_arguments_free(&command_line);
    optind = 0;
    add_argument(program->name, false);
    int next = 1;
    for (; next < argc && !ol_same(argv[next], "--"); next++)
        add_argument(argv[next], true);
    apply_options(program, next < argc, settings);

    struct operands operands = {
        .before_dashes = command_line.words.count - (size_t)optind,
        .has_dashes = next < argc,
    };
    while (++next < argc)
        add_argument(argv[next], false);
    operands.line = command_line.words.items;
    operands.words = operands.line + optind;
    operands.count = command_line.words.count - (size_t)optind;
    return operands;
}

struct operands or_default_file(struct operands operands)
{
    static char name[] = "a.out";
    static char *const words[] = {name, NULL};
    return operands.count ? operands : (struct operands){.words = words, .count = 1};
}

int parse_choice(const char *option, const char *text, const struct choice *choices)
{
    for (const struct choice *choice = choices; choice->name; choice++)
        if (strcasecmp(choice->name, text) == 0)
            return choice->value;
    struct out valid = {0};
    for (const struct choice *choice = choices; choice->name; choice++)
        out_printf(&valid, "%s%s", choice == choices ? "" : ", ", choice->name);
    usage_error(_("%s does not take '%s'; it takes one of: %s"), option, text, out_string(&valid));
}

int parse_initial(const char *option, const char *text, const struct choice *choices)
{
    for (const struct choice *choice = choices; choice->name; choice++)
        if (strncasecmp(choice->name, text, 1) == 0)
            return choice->value;
    return parse_choice(option, text, choices);
}

uint64_t parse_number(const char *option, const char *text, int base)
{
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, base);
    if (errno || *end || !isxdigit((unsigned char)*text))
        usage_error(_("%s needs a number of at most 64 bits, not '%s'"), option, text);
    return number;
}
