/* Finds the compiler driver or linker in a command. Wrappers are understood and never run,
 * since they could do anything:
 *
 *     sh -c 'cd app && LIBRARY_PATH=lib ccache gcc main.o -lcore'
 *
 * moves this process into app, sets its LIBRARY_PATH, and leaves `gcc main.o -lcore` to run. */
#pragma once

#include "read/arguments.h"
#include "toolchain/run/program.h"
#include "toolchain/run/sandbox.h"

typedef struct ol_command {
    ol_sandbox *sandbox;
    bool may_change_process;
    enum ol_program program;
    ol_arguments words; /* from the program on */
    /* What must stand before a corrected line for it to run in the same way:
     * env -C app env LIBRARY_PATH=lib ccache */
    ol_arguments wrappers;
} ol_command;

/* Takes the wrappers off `words`. Where what is left is no link line, the sandbox fails. */
bool ol_command_unwrap(ol_command *command);
void ol_command_free(ol_command *command);
