/* A process, running or dumped: its memory, and the files that its loader has put there. */
#pragma once

#include "read/elf/object.h"

#include <sys/types.h>

/* Where a file lies in memory. It may take several. */
typedef struct ol_mapping {
    uint64_t start, end;
    const char *path;
} ol_mapping;

/* The program, or a library. */
typedef struct ol_module {
    const char *name; /* as the loader has it */
    const char *path;
    ol_object *object; /* NULL, with `error`, unless the file is the one that was loaded */
    ol_error error;
    uint64_t base; /* what is added to the file's addresses */
    bool is_interpreter;
    bool is_unconfirmed; /* nothing in memory shows that it is still the same file */
} ol_module;

typedef struct ol_process {
    const char *name; /* for messages */
    uint8_t word_size;
    bool big_endian;
    uint64_t entry, interpreter_base, vdso; /* from the auxiliary vector */
    OL_VECTOR(ol_mapping) mappings;
    OL_VECTOR(ol_module) modules; /* in the loader's order, from the program on */
    /* Returns how many bytes there were at that address. */
    size_t (*read)(struct ol_process *process, uint64_t address, void *into, size_t size);

    /* A running one has the first three, and a core the others. */
    int memory;
    const char *root; /* of its file system */
    bool has_ended;
    ol_file *file;
    ol_elf core;
    ol_error cut; /* what is left of it can be read all the same */
    ol_arena arena;
} ol_process;

/* It lasts as long as `arena`. Either of the next two then opens it. */
ol_process *ol_process_start(ol_arena *arena);
/* live.c: the process goes on running, and is only read. */
bool ol_process_open(ol_process *process, pid_t pid, ol_error *error);
/* core.c */
bool ol_process_open_core(ol_process *process, ol_file *core, ol_error *error);

/* Where else a file may be than at its own path. Both may be NULL. */
typedef struct ol_module_places {
    const char *sysroot;
    const char *const *files; /* each stands for any of the same last name; up to a NULL */
} ol_module_places;

/* modules.c */
bool ol_process_list_modules(ol_process *process, ol_module_places places, ol_problem *problem);
/* The file that is mapped at an address, once the modules are listed; or NULL. */
const char *ol_process_path_at(const ol_process *process, uint64_t address);

/* For the two kinds. */
void ol_process_read_auxv(ol_process *process, ol_bytes auxv);
