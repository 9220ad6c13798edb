#include "base/path.h"

#include "base/bytes.h"

#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

const char *ol_directory_of(ol_arena *arena, const char *path)
{
    int length = ol_directory_length(path);
    return length ? ol_arena_copy(arena, path, (size_t)OL_MAX(length - 1, 1)) : ".";
}

const char *ol_path_beside(ol_arena *arena, const char *neighbour, const char *path)
{
    int length = *path == '/' ? 0 : ol_directory_length(neighbour);
    return ol_arena_printf(arena, "%.*s%s", length, neighbour, path);
}

const char *ol_real_path(ol_arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? ol_arena_string(arena, real) : NULL;
}

const char *ol_file_in(ol_arena *arena, const char *directory, const char *name)
{
    char path[PATH_MAX];
    const char *slash = ol_ends_with(directory, "/") ? "" : "/";
    return snprintf(path, sizeof path, "%s%s%s", directory, slash, name) < PATH_MAX &&
                   ol_is_file(path)
               ? ol_arena_string(arena, path)
               : NULL;
}

const char *ol_path_from(ol_arena *arena, const char *directory, const char *path)
{
    const char *from = ol_real_path(arena, directory), *way = "";
    if (!from || !(path = ol_real_path(arena, path)))
        return NULL;
    for (; from[1] && !(ol_starts_with(path, from) && strchr("/", path[strlen(from)]));
         from = ol_directory_of(arena, from))
        way = ol_arena_printf(arena, "%s../", way);
    path += strlen(from) + (path[strlen(from)] == '/');
    if (*path)
        return ol_arena_printf(arena, "%s%s", way, path);
    return *way ? ol_arena_copy(arena, way, strlen(way) - 1) : ".";
}

bool ol_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool ol_is_same_file(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

int ol_write_error(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return EISDIR;
    char directory[PATH_MAX];
    if (snprintf(directory, sizeof directory, "%.*s.", ol_directory_length(path), path) >= PATH_MAX)
        return ENAMETOOLONG;
    return access(path, W_OK) == 0 || access(directory, W_OK) == 0 ? 0 : errno;
}

bool ol_path_append(ol_path *path, const char *text, size_t length)
{
    size_t size = strlen(path->text);
    if (length >= PATH_MAX - size)
        return false;
    *(char *)mempcpy(path->text + size, text, length) = '\0';
    return true;
}

/* The length of $NAME or ${NAME} at `text`, or 0. */
static size_t token_length(const char *text, const char *name)
{
    size_t braces = text[1] == '{';
    if (*text != '$' || !ol_starts_with(text + 1 + braces, name))
        return 0;
    size_t size = 1 + braces + strlen(name);
    if (braces)
        return text[size] == '}' ? size + 1 : 0;
    return isalnum((unsigned char)text[size]) || text[size] == '_' ? 0 : size;
}

bool ol_path_expand(ol_path *path, const char *text, size_t length, const ol_path_token *tokens)
{
    for (const char *end = text + length, *next; text < end; text = next) {
        const ol_path_token *token = tokens;
        while (token->name && !token_length(text, token->name))
            token++;
        next = token->name ? text + token_length(text, token->name)
                           : memchr(text + 1, '$', (size_t)(end - text - 1));
        next = next ? next : end;
        if (token->name ? !token->value || !ol_path_append(path, token->value, strlen(token->value))
                        : !ol_path_append(path, text, (size_t)(next - text)))
            return false;
    }
    return true;
}

const char *ol_make_private_directory(ol_arena *arena, ol_problem *problem)
{
    const char *setting = getenv("TMPDIR"), *parent = setting && *setting ? setting : P_tmpdir;
    const char *real = ol_real_path(arena, parent);
    char *directory =
        real ? ol_arena_printf(arena, "%s/objlens-XXXXXX", real[1] ? real : "") : NULL;
    if (directory && mkdtemp(directory))
        return directory;
    *problem = (ol_problem){{OL_ERROR_NO_PRIVATE_DIRECTORY, {(uint64_t)errno}}, .subject = parent};
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void ol_remove_tree(const char *directory)
{
    enum { OPEN_DIRECTORIES = 16 };
    nftw(directory, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
