#include "confine.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool confined;

static bool is_inside(const char *path)
{
    static char directory[PATH_MAX];
    if (!*directory && !getcwd(directory, sizeof directory))
        return false;
    size_t length = strlen(directory);
    bool is_below = strncmp(path, directory, length) == 0 && (!path[length] || path[length] == '/');
    /* The dot before a wildcard could match ".." in glob. */
    return (*path != '/' || is_below) && !strstr(path, "..") && !strstr(path, ".*") &&
           !strstr(path, ".?") && !strpbrk(path, "[\\");
}

static bool allows(const char *path)
{
    if (!confined || is_inside(path))
        return true;
    errno = ENOENT;
    return false;
}

/* Defined outright, so that it holds for libdw too. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return allows(path) ? openat(AT_FDCWD, path, flags, mode) : -1;
}

/* local.mk has the linker wrap each of these. */
#define CONFINE(type, name, refusal, parameters, ...)                 \
    type __real_##name parameters;                                    \
    type __wrap_##name parameters;                                    \
    type __wrap_##name parameters                                     \
    {                                                                 \
        return allows(path) ? __real_##name(__VA_ARGS__) : (refusal); \
    }

// clang-format off
CONFINE(int, access, -1, (const char *path, int mode), path, mode)
CONFINE(int, stat, -1, (const char *path, struct stat *status), path, status)
CONFINE(int, lstat, -1, (const char *path, struct stat *status), path, status)
CONFINE(DIR *, opendir, NULL, (const char *path), path)
CONFINE(char *, realpath, NULL, (const char *path, char *real), path, real)
CONFINE(ssize_t, readlink, -1, (const char *path, char *text, size_t size), path, text, size)
CONFINE(int, glob, GLOB_NOMATCH, (const char *path, int flags, void *on_error, glob_t *found),
        path, flags, on_error, found)
// clang-format on
