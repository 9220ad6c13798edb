#include "common/link_command.h"

#include "base/limits.h"
#include "common/escape.h"
#include "common/report.h"
#include "common/workshop.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>
#include <wordexp.h>

static void add_all(ol_arguments *arguments, char *const *words)
{
    for (; *words; words++)
        add_word(arguments, *words);
}

static bool is(const char *word, const char *wanted)
{
    return word && strcmp(word, wanted) == 0;
}

/* A wrapper takes its own words, and appends the command that it would run to `inner`. It
 * returns false for a form that is not understood. */
typedef bool unwrapper(struct link_command *command, char *const *words, ol_arguments *inner);

static void enter_folder(const char *folder)
{
    if (chdir(folder) != 0)
        fatal("%s: %s", folder, strerror(errno));
    unsetenv("PWD");
}

static bool unwrap_launcher(struct link_command *command, char *const *words, ol_arguments *inner)
{
    add_word(&command->wrappers, words[0]);
    char real[PATH_MAX];
    if (is(basename(words[0]), "distcc") && words[1] && !find_program(words[1], real))
        add_word(inner, "cc");
    add_all(inner, words + 1);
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

static bool unwrap_env(struct link_command *command, char *const *words, ol_arguments *inner)
{
    char *const *word = words + 1;
    for (const char *value; *word && **word == '-' && !is(word[-1], "--"); word++) {
        if (is(*word, "-") || is(*word, "-i") || is(*word, "--ignore-environment"))
            must(clearenv() == 0);
        else if ((value = take_value(&word, "-u", "--unset")))
            unsetenv(value);
        else if ((value = take_value(&word, "-C", "--chdir")))
            enter_folder(value);
        else if (!is(*word, "--"))
            return false;
    }
    for (const char *equals; *word && (equals = strchr(*word, '=')); word++) {
        char *name = must_have(strndup(*word, (size_t)(equals - *word)));
        must(!*name || setenv(name, equals + 1, true) == 0);
        free(name);
    }
    for (char *const *own = words; word > words + 1 && own < word; own++)
        add_word(&command->wrappers, *own);
    add_all(inner, word);
    return true;
}

static bool unwrap_cmake(struct link_command *command, char *const *words, ol_arguments *inner)
{
    (void)command;
    if (is(words[1], "-E") && is(words[2], "env")) {
        add_all(inner, words + 2);
        return true;
    }
    if (!is(words[1], "-E") || !is(words[2], "cmake_link_script") || !words[3])
        return false;
    size_t count;
    ol_error error;
    if (!ol_arguments_read_commands(inner, words[3], &count, &error)) {
        report_error(&(struct out){0}, words[3], &error);
        exit_failed();
    }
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

static bool take_shell_command(struct link_command *command, char *const *words,
                               ol_arguments *inner)
{
    if (!words[0] || is(words[0], ":") || is(words[0], "true"))
        return true;
    if (inner->words.count)
        return false;
    if (is(words[0], "cd") && words[1] && !words[2]) {
        enter_folder(words[1]);
        add_word(&command->wrappers, "env");
        add_word(&command->wrappers, "-C");
        add_word(&command->wrappers, words[1]);
        return true;
    }
    /* It reads NAME=VALUE as the shell does. */
    add_word(inner, "env");
    add_all(inner, words + is(words[0], "exec"));
    return true;
}

/* One command, as CMake writes it too: `cd app && cc ...` or `: && cc ... && :`. wordexp refuses
 * every other operator, and commands inside words. */
static bool unwrap_script(struct link_command *command, const char *text, ol_arguments *inner)
{
    for (;; text += strlen("&&")) {
        size_t length = command_length(text), end = length;
        while (end && strchr("; \n", text[end - 1]))
            end--;
        char *part = must_have(strndup(text, end));
        wordexp_t expanded;
        bool ok = wordexp(part + strspn(part, " \n"), &expanded, WRDE_NOCMD) == 0;
        free(part);
        if (!ok)
            return false;
        ok = take_shell_command(command, expanded.we_wordv, inner);
        wordfree(&expanded);
        text += length;
        if (!ok || *text != '&')
            return ok && !strchr(text, '\n');
    }
}

static bool unwrap_shell(struct link_command *command, char *const *words, ol_arguments *inner)
{
    bool has_text = false;
    for (words++; *words && **words == '-' && !(*words)[strspn(*words, "-ceux")]; words++)
        has_text |= strchr(*words, 'c') != NULL;
    if (!*words)
        return false;
    if (has_text)
        return !words[1] && unwrap_script(command, *words, inner);
    /* Automake's /bin/bash ../libtool */
    char local[PATH_MAX];
    snprintf(local, sizeof local, "%s%s", strchr(*words, '/') ? "" : "./", *words);
    add_word(inner, local);
    add_all(inner, words + 1);
    return link_program_named(basename(*words), *words) == LINK_LIBTOOL;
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
        if (name_matches(basename(program), "^", wrappers[i].names))
            return wrappers[i].unwrap;
    return NULL;
}

/* libtool's other modes install, delete and run things, and it too runs the program it is given. */
static bool libtool_links(char *const *words)
{
    bool links = false;
    for (words++; *words && (**words == '-' || is(*words, "link")); words++) {
        words += (is(*words, "--tag") || is(*words, "--mode")) && words[1];
        if (ol_starts_with(*words, "--mode=") || is(words[-1], "--mode") || is(*words, "link"))
            links = is(*words, "--mode=link") || is(*words, "link");
    }
    while (*words && unwrapper_for(*words) == unwrap_launcher)
        words++;
    return links && *words && link_program_of(*words) == LINK_DRIVER;
}

static _Noreturn void refuse(const char *program, char *const *words)
{
    struct out text = {0};
    report_note(&text, NULL, _("%s is not run, since this is no link line and could change files"),
                program);
    out_text(&text, _("Give one command of a compiler or linker, as \"make V=1\" or \"ninja -v\" "
                      "prints it.\nA whole build needs --build, which a later version adds:\n"));
    out_text(&text, "  link-explain --build --");
    for (; *words; words++) {
        out_char(&text, ' ');
        out_shell_word(&text, *words);
    }
    fprintf(stderr, "%s\n", out_string(&text));
    exit_failed();
}

static bool unwrap(struct link_command *command)
{
    for (int depth = 0; depth < OL_LIMIT_NESTING; depth++) {
        char *const *words = command->words.words.items;
        unwrapper *unwrap_one = unwrapper_for(words[0]);
        if (!unwrap_one) {
            command->program = link_program_of(words[0]);
            return command->program == LINK_LIBTOOL ? libtool_links(words) : command->program;
        }
        ol_arguments inner = {0};
        if (!unwrap_one(command, words, &inner) || !inner.words.count ||
            *inner.words.items[0] == '-')
            return false;
        ol_arguments_free(&command->words);
        command->words = inner;
    }
    return false;
}

void link_command_enter(struct link_command *command, char *const *words)
{
    /* The folder's place and the language of messages are the tool's own affair. */
    workshop_folder();
    const char *setting = getenv("LANGUAGE");
    char *language = must_have(strdup(setting ? setting : ""));
    *command = (struct link_command){0};
    add_all(&command->words, words);
    bool is_link = unwrap(command);
    must(setenv("LANGUAGE", language, true) == 0);
    free(language);
    if (!is_link)
        refuse(command->words.words.items[0], words);
}

void link_command_free(struct link_command *command)
{
    ol_arguments_free(&command->words);
    ol_arguments_free(&command->wrappers);
}
