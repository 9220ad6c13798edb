/* Which inputs of a link are the user's own, and which came with the toolchain. */
#include "toolchain/line.h"

#include "base/path.h"

#include <fnmatch.h>
#include <stdio.h>
#include <unistd.h>

static void remember(ol_link_line *line, ol_dict *set, const char *text, size_t length)
{
    ol_dict_add(set, ol_arena_copy(&line->arguments.arena, text, length));
}

void ol_link_line_add_made(ol_link_line *line, ol_made_object made)
{
    ol_arena *arena = &line->arguments.arena;
    made = (ol_made_object){ol_arena_string(arena, made.path), ol_arena_string(arena, made.source)};
    OL_PUSH(&line->made, made);
    *ol_dict_at(&line->made_by_path, made.path) = (uint32_t)line->made.count;
}

const char *ol_link_line_shown_name(const ol_link_line *line, const char *path)
{
    uint32_t number = ol_dict_find(&line->made_by_path, path);
    return number ? line->made.items[number - 1].source : path;
}

/* A word may be a list, as in -Wl,-Lone,two.o. */
static void remember_paths(ol_link_line *line, const char *list, const char *separator)
{
    for (const char *at = list; at && *at; at += *at != '\0') {
        if (ol_starts_with(at, "-L") || ol_starts_with(at, "-B"))
            at += 2;
        size_t length = strcspn(at, separator);
        remember(line, &line->user_words, at, length);
        if (length > 1 && at[length - 1] == '/')
            remember(line, &line->user_words, at, length - 1);
        at += length;
    }
}

/* Without an arena, since any thread may ask. */
static bool real_directory_of(const char *path, char real[PATH_MAX])
{
    char directory[PATH_MAX];
    return snprintf(directory, PATH_MAX, "%.*s.", ol_directory_length(path), path) < PATH_MAX &&
           realpath(directory, real);
}

void ol_link_line_note_origins(ol_link_line *line, const ol_arguments *command)
{
    remember_paths(line, getenv("LIBRARY_PATH"), ":");
    OL_EACH (word, &command->words)
        remember_paths(line, *word, ol_starts_with(*word, "-Wl,") ? "," : "");
    OL_EACH (item, &line->items) {
        char real[PATH_MAX];
        if ((item->kind != OL_ITEM_DIRECTORY && item->kind != OL_ITEM_FILE) ||
            ol_dict_find(&line->user_words, item->value) ||
            ol_dict_find(&line->made_by_path, item->value))
            continue;
        if (item->kind == OL_ITEM_DIRECTORY ? realpath(item->value, real) != NULL
                                            : real_directory_of(item->value, real))
            remember(line, &line->toolchain_directories, real, strlen(real));
    }
}

static bool is_system_directory(const char *real)
{
    return fnmatch("@(?(/usr)/lib?(32|64|x32)?(/*)|/usr/*-mingw32/lib|*/lib/rustlib/*)", real,
                   FNM_EXTMATCH) == 0;
}

/* A member's name may hold slashes and parentheses too, so the file system has to settle it. */
static void cut_member(char *name)
{
    if (!ol_ends_with(name, ")"))
        return;
    for (char *open = name; (open = strchr(open, '(')); *open++ = '(') {
        *open = '\0';
        if (access(name, F_OK) == 0)
            return;
    }
}

bool ol_link_line_is_own(const ol_link_line *line, const char *name)
{
    char path[PATH_MAX], real[PATH_MAX];
    if (strlen(name) >= sizeof path)
        return true;
    cut_member(memcpy(path, name, strlen(name) + 1));
    return !real_directory_of(path, real) ||
           !(is_system_directory(real) || (ol_dict_find(&line->toolchain_directories, real) &&
                                           !ol_dict_find(&line->user_words, path)));
}
