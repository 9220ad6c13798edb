#include "toolchain/run/program.h"

#include "base/memory.h"
#include "toolchain/run/names.h"

#include <fcntl.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool ol_name_matches(const char *name, const char *start, const char *rest)
{
    char pattern[LINE_MAX];
    snprintf(pattern, sizeof pattern, "%s%s", start, rest);
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        ol_out_of_memory();
    bool found = regexec(&compiled, name, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static bool is_script(const char *path)
{
    char start[2];
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool is_binary = read(file, start, sizeof start) == sizeof start && *start == '\177';
    close(file);
    return !is_binary;
}

enum ol_program ol_program_named(const char *name, const char *path)
{
    return ol_program_called(name, is_script(path));
}

bool ol_find_program(const char *name, char real[PATH_MAX])
{
    const char *list = strchr(name, '/') ? "" : getenv("PATH");
    for (const char *at = list ? list : "/bin:/usr/bin";; at++) {
        char path[PATH_MAX];
        int length = (int)strcspn(at, ":");
        if (snprintf(path, sizeof path, "%.*s%s%s", length, at, length ? "/" : "", name) <
                PATH_MAX &&
            access(path, X_OK) == 0 && realpath(path, real))
            return true;
        if (!*(at += length))
            return false;
    }
}

enum ol_program ol_program_of(const char *name, const char *real)
{
    enum ol_program program = ol_program_named(basename(name), real);
    return program ? program : ol_program_named(basename(real), real);
}
