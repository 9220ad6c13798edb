/* A core dump has no sections. GNU's tools make some of its segments and notes. */
#pragma once

#include "read/elf/object.h"

typedef struct ol_elf_core {
    const char *command;                /* the start of the command line; NULL if not recorded */
    OL_VECTOR(uint64_t) load_addresses; /* by section */
} ol_elf_core;

/* NULL unless the object's sections were made by the function below. */
const ol_elf_core *ol_object_core(const ol_object *object);

/* Gives the object those sections. They may reach past the end of the file. */
bool ol_elf_read_core(ol_object *object, ol_elf_core *core, ol_error *error);
