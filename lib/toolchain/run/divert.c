#include "toolchain/run/divert.h"

#include "base/bytes.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>

/* Options whose next word is a file to write. To a driver, -MD stands alone. */
static const char *const driver_before_path[] = {
    "-MJ", "-gen-cdb-fragment-path", "-serialize-diagnostics", "--serialize-diagnostics", NULL};
static const char *const job_before_path[] = {"-MD",
                                              "-MMD",
                                              "-MF",
                                              "--MD",
                                              "-aux-info",
                                              "-dependency-file",
                                              "-dependency-dot",
                                              "-header-include-file",
                                              "-coverage-notes-file",
                                              "-split-dwarf-output",
                                              "-stack-usage-file",
                                              "-opt-record-file",
                                              "-serialize-diagnostic-file",
                                              "-diagnostic-log-file",
                                              NULL};
static const char *const ending_in_path[] = {"-time=*",
                                             "--MD=*",
                                             "-aux-info=*",
                                             "-coverage-notes-file=*",
                                             "-fdeps-file=*",
                                             "-fdump-*=*",
                                             "-fmodule-output=*",
                                             "-fmodules-cache-path=*",
                                             "-fopt-info*=*",
                                             "-foptimization-record-file=*",
                                             "-fproc-stat-report=*",
                                             "-fprofile-note=*",
                                             "-fthin-link-bitcode=*",
                                             "-ftime-trace=*",
                                             "-stats-file=*",
                                             "-a=*",
                                             "-a[cdghilmns]=*",
                                             "-a[cdghlmns][cdghilmns]=*",
                                             "-a[cdghlmns][cdghilmns][cdghilmns]*=*",
                                             NULL};
static const char *const joined_to_path[] = {"-M[FJ]?*", NULL};

static const char *stand_in_for(ol_diversion *diversion, const char *path)
{
    if (!*path || ol_starts_with(path, diversion->directory))
        return path;
    int cause = ol_write_error(path);
    if (cause == EISDIR)
        return diversion->directory;
    if (cause && cause != ENOENT) {
        diversion->left_one = true;
        return path;
    }
    ol_stand_in stand_in = {
        ol_arena_printf(&diversion->arena, "%s.%zu.%sout", diversion->directory,
                        diversion->stand_ins.count, cause ? "absent/" : ""),
        ol_arena_string(&diversion->arena, path),
    };
    OL_PUSH(&diversion->stand_ins, stand_in);
    return stand_in.path;
}

char *ol_divert(ol_diversion *diversion, const char *word, const char *path)
{
    return ol_arena_printf(&diversion->arena, "%.*s%s", (int)(path - word), word,
                           stand_in_for(diversion, path));
}

/* `previous` is the word before. */
static char *divert_word(ol_diversion *diversion, const char *const *before_path,
                         const char *previous, char *word)
{
    const char *path = *word != '-' && ol_matches_any(previous, before_path) ? word
                       : ol_matches_any(word, ending_in_path)                ? strchr(word, '=') + 1
                       : ol_matches_any(word, joined_to_path)                ? word + strlen("-MF")
                                                                             : NULL;
    return path ? ol_divert(diversion, word, path) : word;
}

/* GCC hands the options of -Wa, to the assembler that LTO runs, which is in no job. */
static char *divert_list(ol_diversion *diversion, const char *word)
{
    OL_LOCAL ol_text list = {0};
    char *rest = ol_arena_string(&diversion->arena, word);
    for (char *previous = rest, *part; (part = strsep(&rest, ",")); previous = part) {
        const char *diverted = divert_word(diversion, job_before_path, previous, part);
        ol_text_append(&list, diverted, strlen(diverted));
        ol_text_append(&list, ",", rest != NULL);
    }
    return ol_arena_string(&diversion->arena, list.items);
}

static void divert_words(ol_diversion *diversion, const char *const *before_path,
                         ol_arguments *command)
{
    for (char **word = command->words.items + 1; *word; word++)
        *word = ol_starts_with(*word, "-Wa,")
                    ? divert_list(diversion, *word)
                    : divert_word(diversion, before_path, word[-1], *word);
}

void ol_divert_driver(ol_diversion *diversion, ol_arguments *command)
{
    divert_words(diversion, driver_before_path, command);
}

void ol_divert_job(ol_diversion *diversion, ol_arguments *command)
{
    divert_words(diversion, job_before_path, command);
    /* Unless it is told a place, Clang 14 writes coverage notes into the current directory. */
    if (ol_arguments_have(command, "-cc1") && ol_arguments_have(command, "-ftest-coverage")) {
        ol_arguments_add(command, "-coverage-notes-file");
        ol_arguments_add(command,
                         ol_arena_printf(&diversion->arena, "%s.gcno", diversion->directory));
    }
}

void ol_diversion_free(ol_diversion *diversion)
{
    free(diversion->stand_ins.items);
    ol_arena_free(&diversion->arena);
}
