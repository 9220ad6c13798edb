/* Command lines with @FILE, as GNU's tools and the compiler drivers read them. */
#pragma once

#include "base/arena.h"
#include "base/vector.h"
#include "objlens.h"

/* A zeroed one is empty. `words` is always followed by a NULL, as exec and getopt want. */
typedef struct ol_arguments {
    OL_VECTOR(char *) words;
    const char *failed_file; /* the response file that an error is about */
    const char *marked_file; /* the first with a byte-order mark, which GCC does not expect */
    size_t files_read, bytes_read;
    ol_arena arena;
} ol_arguments;

/* These append copies; the second, up to a NULL. */
void ol_arguments_add(ol_arguments *arguments, const char *word);
void ol_arguments_add_all(ol_arguments *arguments, char *const *words);
/* Appends a word, where "@FILE" stands for the words in FILE, unless there is no such file. */
bool ol_arguments_expand(ol_arguments *arguments, const char *word, ol_error *error);
/* Appends the words of `text`: they are split at white space, with quotes and backslashes. */
bool ol_arguments_split(ol_arguments *arguments, ol_bytes text, ol_error *error);
/* Appends the words of a file of commands, one to a line, such as CMake's link.txt. `*count` is the
 * number of those commands. */
bool ol_arguments_read_commands(ol_arguments *arguments, const char *path, size_t *count,
                                ol_error *error);
bool ol_arguments_have(const ol_arguments *arguments, const char *word);
void ol_arguments_free(ol_arguments *arguments);
