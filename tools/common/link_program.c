#include "common/link_program.h"

#include "common/report.h"

#include <errno.h>
#include <fcntl.h>
#include <regex.h>
#include <stdio.h>
#include <unistd.h>

#define DRIVERS                                                                               \
    "(cc|c\\+\\+|c[89]9|f77|f95|x?gcc|x?g\\+\\+|gfortran|gdc|gccgo|gm2|gnatgcc|flang(-new)?|" \
    "(amd|arm|tiarm)?clang(\\+\\+)?|icx|icpx|ifx|mpi(cc|CC|cxx|c\\+\\+|f77|f90|fort))"
#define LINKERS "(ld(\\.(bfd|gold|lld|mold)|-new)?|gold|mold)"
#define VARIANT "([-.]?[0-9][0-9.]*)?([-.](posix|win32|exe|real|br_real|openmpi|mpich))*$"

bool name_matches(const char *name, const char *start, const char *rest)
{
    struct out pattern = {0};
    out_printf(&pattern, "%s%s", start, rest);
    regex_t compiled;
    must(regcomp(&compiled, out_string(&pattern), REG_EXTENDED | REG_NOSUB) == 0);
    bool found = regexec(&compiled, name, 0, NULL, 0) == 0;
    regfree(&compiled);
    out_free(&pattern);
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

/* Toolchains have scripts such as musl-gcc and aarch64-linux-android21-clang, but build-gcc is
 * somebody's build. */
enum link_program link_program_named(const char *name, const char *path)
{
    const char *start = is_script(path) ? "^(musl-|([^-]+-){2,})?" : "^(.*-)?";
    return name_matches(name, start, DRIVERS VARIANT)   ? LINK_DRIVER
           : name_matches(name, start, LINKERS VARIANT) ? LINK_LINKER
           : name_matches(name, start, "g?libtool$")    ? LINK_LIBTOOL
                                                        : LINK_PROGRAM_OTHER;
}

bool find_program(const char *name, char real[PATH_MAX])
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

enum link_program link_program_of(const char *name)
{
    char real[PATH_MAX];
    if (!find_program(name, real))
        fatal(_("cannot run %s: %s"), name, strerror(errno));
    enum link_program program = link_program_named(basename(name), real);
    return program ? program : link_program_named(basename(real), real);
}
