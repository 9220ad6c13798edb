/* The two languages of linkers' lines: GNU's, in options.c, and Microsoft's, in link_options.c. */
#pragma once

#include "toolchain/line.h"

/* An option with a value: up to three words, of which the middle one has the value. */
typedef struct ol_spelling {
    const char *before, *prefix, *suffix, *after;
} ol_spelling;

/* Lists end at a NULL. */
typedef struct ol_dialect {
    /* The item that starts at that word. */
    ol_item (*read_item)(const ol_linker *linker, char *const *words, size_t index);
    const char *option_variables[3]; /* of the environment; their words come first on the line */
    const char *directory_variable;  /* its list, with semicolons, is searched last */
    const char *default_output;      /* NULL where that is named after the first input */

    /* For a run. */
    const char *question[3]; /* makes it say which linker it is */
    ol_spelling output, map;
    const char *no_demangling;
    const char *forcing[3]; /* an output in spite of errors */

    /* For advice. */
    ol_spelling directory, library, whole_archive;
} ol_dialect;

extern const ol_dialect ol_gnu_dialect, ol_link_dialect;

/* The middle word. */
const char *ol_spelled(ol_arena *arena, ol_spelling spelling, const char *value);
void ol_spell(ol_arguments *words, ol_spelling spelling, const char *value);

/* Whether a keyword is in a list such as " l library ", which may be NULL. */
bool ol_is_among(const char *names, const char *name, size_t length);
