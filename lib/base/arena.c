#include "base/arena.h"

#include "base/bytes.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

/* Blocks are shared, and grow with the arena. */
enum { SMALLEST_BLOCK = 4000, LARGEST_BLOCK = 16 << 20 };

/* AddressSanitizer sees an overrun only at the end of a block. */
#ifdef __has_feature
enum { SEPARATE_BLOCKS = __has_feature(address_sanitizer) };
#else
enum { SEPARATE_BLOCKS = false };
#endif

struct ol_arena_block {
    struct ol_arena_block *previous;
    max_align_t memory[];
};

struct ol_arena_duty {
    struct ol_arena_duty *previous;
    void (*release)(void *record);
    void *record;
};

static char *add_block(ol_arena *arena, size_t size, bool is_shared)
{
    struct ol_arena_block *block = ol_allocated(calloc(1, sizeof *block + size));
    if (!is_shared)
        ol_in_bulk(block, size);
    arena->size += size;
    block->previous = arena->blocks;
    arena->blocks = block;
    return (char *)block->memory;
}

void *ol_arena_array(ol_arena *arena, size_t count, size_t size)
{
    uint64_t total = ol_extent(0, count, size);
    if (total > PTRDIFF_MAX / 2)
        ol_out_of_memory();
    if (SEPARATE_BLOCKS)
        return add_block(arena, total, false);
    total = ol_align_up(OL_MAX(total, 1), alignof(uint64_t));
    if (total > arena->left) {
        size_t block_size = OL_MAX(SMALLEST_BLOCK, OL_MIN(arena->size / 2, LARGEST_BLOCK));
        if (total > block_size / 4)
            return add_block(arena, total, false);
        arena->next = add_block(arena, block_size, true);
        arena->left = block_size;
    }
    arena->left -= total;
    arena->next += total;
    return arena->next - total;
}

char *ol_arena_copy(ol_arena *arena, const void *text, size_t length)
{
    char *copy = OL_NEW(arena, char, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *ol_arena_string(ol_arena *arena, const char *text)
{
    return text ? ol_arena_copy(arena, text, strlen(text)) : NULL;
}

char *ol_arena_printf(ol_arena *arena, const char *format, ...)
{
    va_list arguments;
    char *text;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        ol_out_of_memory();
    char *copy = ol_arena_copy(arena, text, (size_t)length);
    free(text);
    return copy;
}

static void *defer(ol_arena *arena, void (*release)(void *record), void *record)
{
    struct ol_arena_duty *duty = OL_NEW(arena, struct ol_arena_duty, 1);
    *duty = (struct ol_arena_duty){arena->duties, release, record};
    arena->duties = duty;
    return record;
}

void *ol_arena_holder(ol_arena *arena, size_t size, void (*release)(void *record))
{
    return defer(arena, release, ol_arena_array(arena, 1, size));
}

void ol_arena_keep(ol_arena *arena, void *const *containers)
{
    for (; *containers; containers++)
        defer(arena, ol_container_free, *containers);
}

void ol_arena_free(ol_arena *arena)
{
    for (const struct ol_arena_duty *duty = arena->duties; duty; duty = duty->previous)
        duty->release(duty->record);
    while (arena->blocks) {
        struct ol_arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        free(block);
    }
    *arena = (ol_arena){0};
}
