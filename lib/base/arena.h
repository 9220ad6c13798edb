/* Memory that is released all at once. A zeroed arena is empty. */
#pragma once

#include "base/memory.h"

typedef struct ol_arena {
    struct ol_arena_block *blocks;
    struct ol_arena_duty *duties;
    char *next;
    size_t left, size;
} ol_arena;

/* Memory is zeroed, and copies end in a NUL. */
void *ol_arena_array(ol_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
char *ol_arena_copy(ol_arena *arena, const void *text, size_t length)
    __attribute__((returns_nonnull));
char *ol_arena_printf(ol_arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
/* NULL for NULL. */
char *ol_arena_string(ol_arena *arena, const char *text);
/* For a record that holds more than the arena's memory: `release` gets it as the arena is freed. */
void *ol_arena_holder(ol_arena *arena, size_t size, void (*release)(void *record))
    __attribute__((returns_nonnull));
/* Containers, up to a NULL, to be freed with the arena, however they have grown by then. */
void ol_arena_keep(ol_arena *arena, void *const *containers);
void ol_arena_free(ol_arena *arena);

#define OL_NEW(arena, type, count) ((type *)ol_arena_array(arena, count, sizeof(type)))
#define OL_KEEP(arena, ...) ol_arena_keep(arena, (void *const[]){__VA_ARGS__, NULL})
#define OL_NEW_HOLDER(arena, type, release) ((type *)ol_arena_holder(arena, sizeof(type), release))
