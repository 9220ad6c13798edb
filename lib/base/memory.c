#include "base/memory.h"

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
