#include "common/slips.h"

#include "base/path.h"
#include "base/text.h"
#include "common/screen.h"

/* The driver for the sources among some words, or NULL. Each here also takes those below it. */
static const char *driver_for(char *const *words)
{
    static const struct {
        const char *driver, *sources[6];
    } languages[] = {
        {"gfortran", {"*.[fF]", "*.[fF][09][0358]"}},
        {"g++", {"*.cc", "*.cpp", "*.cxx", "*.c++", "*.C"}},
        {"gcc", {"*.[csS]"}},
    };
    for (size_t i = 0; i < OL_COUNT(languages); i++)
        for (char *const *word = words; *word; word++)
            if (ol_matches_any(*word, languages[i].sources) && ol_is_file(*word))
                return languages[i].driver;
    return NULL;
}

/* `driver` may be NULL. */
static void suggest(char *const *line, size_t first, const char *driver)
{
    OL_LOCAL ol_names command = {0};
    for (size_t i = 0; i <= first || line[i - 1]; i++) {
        if (i == first)
            OL_PUSH(&command, "--");
        if (i == first && driver)
            OL_PUSH(&command, driver);
        OL_PUSH(&command, line[i]);
    }
    print_command(command.items);
}

enum ol_program program_on_path(const char *word)
{
    char real[PATH_MAX];
    return ol_find_program(word, real) ? ol_program_of(word, real) : OL_PROGRAM_OTHER;
}

/* A driver or a linker is also a program that can be examined, but not beside sources or -o. */
void refuse_bare_link_line(char *const *line, size_t first)
{
    char *const *words = line + first;
    char real[PATH_MAX];
    bool is_command = *words && !ol_is_file(*words) && ol_find_program(*words, real);
    bool names_output = false, names_toolchain = false;
    for (char *const *word = words; *word; word++) {
        names_output |= ol_same(*word, "-o");
        names_toolchain |= is_command && !ol_is_file(*word) && program_on_path(*word);
    }
    const char *driver = *words && ol_is_file(*words) ? driver_for(words) : NULL;
    names_toolchain |= (driver || names_output) && program_on_path(*words);
    if (!names_toolchain && !names_output)
        return;
    report_note(&(struct out){0}, NULL, _("a link line must follow \"--\". Did you mean:"));
    suggest(line, first, names_toolchain ? NULL : driver ? driver : "gcc");
    exit_failed();
}

void suggest_compiling(struct operands operands)
{
    const char *driver = operands.has_dashes ? NULL : driver_for(operands.words);
    if (!driver)
        return;
    report_note(&(struct out){0}, NULL, _("a source has to be compiled first. Did you mean:"));
    suggest(operands.line, (size_t)(operands.words - operands.line), driver);
}
