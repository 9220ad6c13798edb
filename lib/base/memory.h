/* The one way to run out of memory. No allocator here returns without it: it jumps to the innermost
 * guard of its thread instead. So only the functions of objlens.h deal with the case, each once:
 *
 *     bool ol_object_relocations(ol_object *object, ..., ol_error *error)
 *     {
 *         OL_ON_NO_MEMORY (error)
 *             return false;
 *         ...
 *
 * The jump frees nothing. What belongs to a handle goes when that is closed, and what only a local
 * variable held is lost. Code that holds a lock needs a guard of its own. */
#pragma once

#include "objlens.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

typedef struct ol_guard {
    jmp_buf target;
    struct ol_guard *outer;
    ol_error *error;
} ol_guard;

ol_guard *ol_guard_enter(ol_guard *guard, ol_error *error);
void ol_guard_leave(const ol_guard *guard);

/* Guards the rest of the block. After a jump it sets `error`, which may be NULL, and runs the
 * statement that follows, which must leave the block. */
#define OL_ON_NO_MEMORY(error)                                \
    ol_guard guard_ __attribute__((cleanup(ol_guard_leave))); \
    if (setjmp(ol_guard_enter(&guard_, error)->target))

_Noreturn void ol_out_of_memory(void);
/* For the tools, which also allocate outside any guard. `end` does not return. */
void ol_set_last_resort(void (*end)(void));

/* For what the C library allocates: ol_allocated(strdup(name)). */
__attribute__((returns_nonnull)) static inline void *ol_allocated(void *memory)
{
    if (!memory)
        ol_out_of_memory();
    return memory;
}

/* The same, and asks for huge pages where the block is large enough, which saves a fifth of the
 * time for a large table. Memory that fills bit by bit gains nothing by them. */
void *ol_in_bulk(void *memory, size_t size) __attribute__((returns_nonnull));

/* A container is a vector, a dict, or any other record that starts with the pointer to all its
 * memory. A local one is freed at the end of its block: OL_LOCAL ol_dict seen = {0}; */
static inline void ol_container_free(void *container)
{
    void *memory;
    memcpy(&memory, container, sizeof memory);
    free(memory);
}

#define OL_LOCAL __attribute__((cleanup(ol_container_free)))

/* Zeroed, and for free() to release. */
#define OL_ALLOCATE(type, count) ((type *)ol_allocated(calloc(count, sizeof(type))))
