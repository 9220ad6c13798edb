#include "toolchain/run/command.h"

#include "base/bytes.h"
#include "base/limits.h"

#include <errno.h>
#include <unistd.h>
#include <wordexp.h>

static bool is(const char *word, const char *wanted)
{
    return word && ol_same(word, wanted);
}

/* A wrapper takes its own words, and appends the command that it would run to `inner`. It
 * returns false for a form that is not understood. */
typedef bool unwrapper(ol_command *command, char *const *words, ol_arguments *inner);

static void enter_directory(ol_command *command, const char *directory)
{
    if (chdir(directory) != 0)
        ol_sandbox_fail(command->sandbox,
                        (ol_problem){{OL_ERROR_SYSTEM, {(uint64_t)errno}}, .file = directory});
    unsetenv("PWD");
}

static bool unwrap_launcher(ol_command *command, char *const *words, ol_arguments *inner)
{
    ol_arguments_add(&command->wrappers, words[0]);
    char real[PATH_MAX];
    if (is(basename(words[0]), "distcc") && words[1] && !ol_find_program(words[1], real))
        ol_arguments_add(inner, "cc");
    ol_arguments_add_all(inner, words + 1);
    return true;
}

/* -u NAME, -uNAME, --unset NAME or --unset=NAME */
static const char *take_value(char *const **word, const char *letter, const char *name)
{
    const char *text = **word;
    if ((is(text, letter) || is(text, name)) && (*word)[1])
        return *++*word;
    if (ol_starts_with(text, name) && text[strlen(name)] == '=')
        return text + strlen(name) + 1;
    return ol_starts_with(text, letter) ? text + strlen(letter) : NULL;
}

static bool unwrap_env(ol_command *command, char *const *words, ol_arguments *inner)
{
    char *const *word = words + 1;
    if (!command->may_change_process)
        return false;
    for (const char *value; *word && **word == '-' && !is(word[-1], "--"); word++) {
        if (is(*word, "-") || is(*word, "-i") || is(*word, "--ignore-environment"))
            clearenv();
        else if ((value = take_value(&word, "-u", "--unset")))
            unsetenv(value);
        else if ((value = take_value(&word, "-C", "--chdir")))
            enter_directory(command, value);
        else if (!is(*word, "--"))
            return false;
    }
    for (const char *equals; *word && (equals = strchr(*word, '=')); word++) {
        const char *name = ol_arena_copy(&inner->arena, *word, (size_t)(equals - *word));
        if (*name && setenv(name, equals + 1, true) != 0)
            ol_out_of_memory();
    }
    for (char *const *own = words; word > words + 1 && own < word; own++)
        ol_arguments_add(&command->wrappers, *own);
    ol_arguments_add_all(inner, word);
    return true;
}

static bool unwrap_cmake(ol_command *command, char *const *words, ol_arguments *inner)
{
    if (is(words[1], "-E") && is(words[2], "env")) {
        ol_arguments_add_all(inner, words + 2);
        return true;
    }
    if (!is(words[1], "-E") || !is(words[2], "cmake_link_script") || !words[3])
        return false;
    size_t count;
    ol_error error;
    if (!ol_arguments_read_commands(inner, words[3], &count, &error))
        return ol_sandbox_fail(command->sandbox, (ol_problem){error, .file = words[3]});
    return count == 1;
}

/* Up to the next "&&" or comment outside quotes. */
static size_t command_length(const char *text)
{
    size_t at = 0;
    for (char quote = 0; text[at]; at++) {
        if (!quote && (ol_starts_with(text + at, "&&") || ol_starts_with(text + at, " #")))
            break;
        if (text[at] == '\\' && quote != '\'' && text[at + 1])
            at++;
        else if (text[at] == quote)
            quote = 0;
        else if (!quote && strchr("'\"", text[at]))
            quote = text[at];
    }
    return at;
}

static bool take_shell_command(ol_command *command, char *const *words, ol_arguments *inner)
{
    if (!words[0] || is(words[0], ":") || is(words[0], "true"))
        return true;
    if (inner->words.count)
        return false;
    if (is(words[0], "cd") && words[1] && !words[2]) {
        enter_directory(command, words[1]);
        ol_arguments_add(&command->wrappers, "env");
        ol_arguments_add(&command->wrappers, "-C");
        ol_arguments_add(&command->wrappers, words[1]);
        return true;
    }
    /* It reads NAME=VALUE as the shell does. */
    ol_arguments_add(inner, "env");
    ol_arguments_add_all(inner, words + is(words[0], "exec"));
    return true;
}

/* One command, as CMake writes it too: `cd app && cc ...` or `: && cc ... && :`. wordexp refuses
 * every other operator, and commands inside words. */
static bool unwrap_script(ol_command *command, const char *text, ol_arguments *inner)
{
    for (;; text += strlen("&&")) {
        size_t length = command_length(text), end = length;
        while (end && strchr("; \n", text[end - 1]))
            end--;
        const char *part = ol_arena_copy(&inner->arena, text, end);
        wordexp_t expanded;
        if (wordexp(part + strspn(part, " \n"), &expanded, WRDE_NOCMD) != 0)
            return false;
        bool ok = take_shell_command(command, expanded.we_wordv, inner);
        wordfree(&expanded);
        text += length;
        if (!ok || *text != '&')
            return ok && !strchr(text, '\n');
    }
}

static bool unwrap_shell(ol_command *command, char *const *words, ol_arguments *inner)
{
    bool has_text = false;
    for (words++; *words && **words == '-' && !(*words)[strspn(*words, "-ceux")]; words++)
        has_text |= strchr(*words, 'c') != NULL;
    if (!*words)
        return false;
    if (has_text)
        return !words[1] && command->may_change_process && unwrap_script(command, *words, inner);
    /* Automake's /bin/bash ../libtool */
    ol_arguments_add(
        inner, ol_arena_printf(&inner->arena, "%s%s", strchr(*words, '/') ? "" : "./", *words));
    ol_arguments_add_all(inner, words + 1);
    return ol_program_named(basename(*words), *words) == OL_PROGRAM_LIBTOOL;
}

static unwrapper *unwrapper_for(const char *program)
{
    static const struct {
        const char *names;
        unwrapper *unwrap;
    } wrappers[] = {
        {"env$", unwrap_env},
        {"(ccache|sccache|buildcache|distcc|icecc|nice|nohup|time)$", unwrap_launcher},
        {"cmake3?$", unwrap_cmake},
        {"(ba|da|a|k|z)?sh$", unwrap_shell},
    };
    for (size_t i = 0; i < OL_COUNT(wrappers); i++)
        if (ol_name_matches(basename(program), "^", wrappers[i].names))
            return wrappers[i].unwrap;
    return NULL;
}

static enum ol_program program_of(ol_command *command, const char *name)
{
    char real[PATH_MAX];
    if (ol_find_program(name, real))
        return ol_program_of(name, real);
    ol_sandbox_fail(command->sandbox,
                    (ol_problem){{OL_ERROR_CANNOT_RUN, {(uint64_t)errno}}, .file = name});
    return OL_PROGRAM_OTHER;
}

/* libtool's other modes install, delete and run things, and it too runs the program it is given. */
static bool libtool_links(ol_command *command, char *const *words)
{
    bool links = false;
    for (words++; *words && (**words == '-' || is(*words, "link")); words++) {
        words += (is(*words, "--tag") || is(*words, "--mode")) && words[1];
        if (ol_starts_with(*words, "--mode=") || is(words[-1], "--mode") || is(*words, "link"))
            links = is(*words, "--mode=link") || is(*words, "link");
    }
    while (*words && unwrapper_for(*words) == unwrap_launcher)
        words++;
    return links && *words && program_of(command, *words) == OL_PROGRAM_DRIVER;
}

static bool unwrap(ol_command *command)
{
    for (int depth = 0; depth < OL_LIMIT_NESTING; depth++) {
        char *const *words = command->words.words.items;
        unwrapper *unwrap_one = unwrapper_for(words[0]);
        if (!unwrap_one) {
            command->program = program_of(command, words[0]);
            return command->program == OL_PROGRAM_LIBTOOL ? libtool_links(command, words)
                                                          : command->program;
        }
        ol_arguments inner = {0};
        bool is_understood =
            unwrap_one(command, words, &inner) && inner.words.count && *inner.words.items[0] != '-';
        ol_arguments_free(is_understood ? &command->words : &inner);
        if (!is_understood)
            return false;
        command->words = inner;
    }
    return false;
}

bool ol_command_unwrap(ol_command *command)
{
    if (!command->words.words.count)
        ol_arguments_add(&command->words, "");
    if (!unwrap(command))
        ol_sandbox_fail(command->sandbox, (ol_problem){{.code = OL_ERROR_NOT_A_LINK},
                                                       .file = command->words.words.items[0]});
    return !ol_sandbox_has_failed(command->sandbox);
}

void ol_command_free(ol_command *command)
{
    ol_arguments_free(&command->words);
    ol_arguments_free(&command->wrappers);
}
