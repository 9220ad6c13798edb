/* Errors are data; the tools put them into words. */
#pragma once

#include "base/arena.h"

#include <errno.h>

static inline bool ol_set_error(ol_error *error, ol_error value)
{
    *error = value;
    return false;
}

/* Records an error with up to three details and yields false: return OL_FAIL(error, code, 1, 2). */
#define OL_FAIL(error, ...) ol_set_error(error, OL_ERROR_VALUE(__VA_ARGS__, 0, 0, 0, 0))
#define OL_ERROR_VALUE(code, a, b, c, ...) ((ol_error){code, {a, b, c}})

/* Where an error would otherwise be put down to a file, or passed over. */
static inline void ol_pass_on_no_memory(const ol_error *error)
{
    if (error->code == OL_ERROR_NO_MEMORY)
        ol_out_of_memory();
}

static inline bool ol_error_is_absence(const ol_error *error)
{
    return error->code == OL_ERROR_SYSTEM && error->detail[0] == ENOENT;
}

static inline bool ol_error_is_kind(const ol_error *error, enum ol_file_kind kind)
{
    return error->code == OL_ERROR_WRONG_KIND && error->detail[0] == kind;
}

/* The same problem, with names that last as long as `arena`. */
static inline ol_problem ol_problem_copy(ol_arena *arena, ol_problem problem)
{
    problem.file = ol_arena_string(arena, problem.file);
    problem.other_file = ol_arena_string(arena, problem.other_file);
    problem.subject = ol_arena_string(arena, problem.subject);
    return problem;
}
