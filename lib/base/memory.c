#include "base/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

static _Thread_local ol_guard *innermost __attribute__((tls_model("initial-exec")));
static void (*last_resort)(void);

ol_guard *ol_guard_enter(ol_guard *guard, ol_error *error)
{
    guard->outer = innermost;
    guard->error = error;
    return innermost = guard;
}

void ol_guard_leave(const ol_guard *guard)
{
    innermost = guard->outer;
}

void ol_set_last_resort(void (*end)(void))
{
    last_resort = end;
}

void ol_out_of_memory(void)
{
    ol_guard *guard = innermost;
    if (!guard) {
        last_resort();
        __builtin_unreachable();
    }
    ol_guard_leave(guard);
    if (guard->error)
        *guard->error = (ol_error){.code = OL_ERROR_NO_MEMORY};
    longjmp(guard->target, 1);
}

void *ol_in_bulk(void *memory, size_t size)
{
    enum { HUGE_PAGE = 2 << 20 };
    char *start = ol_allocated(memory);
    if (size < HUGE_PAGE)
        return start;
    /* The whole of a block's own mapping, since realloc cannot move one that is split. */
    size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    madvise(start - into_page, malloc_usable_size(start) + into_page, MADV_HUGEPAGE);
    return start;
}
