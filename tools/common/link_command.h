/* Finds the compiler driver or linker in what follows "--". Wrappers are understood and never run,
 * since they could do anything:
 *
 *     sh -c 'cd app && LIBRARY_PATH=lib ccache gcc main.o -lcore'
 *
 * moves this process into app, sets its LIBRARY_PATH, and leaves `gcc main.o -lcore` to run. */
#ifndef COMMON_LINK_COMMAND_H
#define COMMON_LINK_COMMAND_H

#include "common/link_program.h"
#include "common/report.h"
#include "read/arguments.h"

struct link_command {
    enum link_program program;
    ol_arguments words; /* from the program on */
    /* What must stand before a corrected line for it to run in the same way:
     * env -C app env LIBRARY_PATH=lib ccache */
    ol_arguments wrappers;
};

/* Ends the program if `words` are no link line. Call it before any thread is started, and while no
 * output is buffered. */
void link_command_enter(struct link_command *command, char *const *words);
void link_command_free(struct link_command *command);

static inline void add_word(ol_arguments *arguments, const char *word)
{
    must(ol_arguments_add(arguments, word, &(ol_error){0}));
}

#endif
