/* The names that nobody writes: compilers, their runtimes, scripts and generators supply them. */
#pragma once

#include "diagnose/context.h"

/* A library of the toolchain. */
struct runtime {
    const char *name;
    const char *files; /* a pattern for its files' names */
};

/* What does not apply is NULL or 0. */
struct supplied {
    const char *names; /* a pattern, with ksh's extensions */
    const struct runtime *runtime;
    const char *option;  /* the compiler's, that brings the need about */
    const char *off;     /* that takes it away; without one, `option` also links the runtime */
    const char *headers; /* the C library whose headers bring it about */
    const char *example; /* of how a script defines it, which is NAME there */
    enum ol_form form;   /* for a name with a story of its own */
};

/* The compiler's option that links its runtime, or NULL. `supplied` may be NULL. */
static inline const char *ol_runtime_option(const struct supplied *supplied)
{
    return supplied && !supplied->off ? supplied->option : NULL;
}

extern const struct runtime ol_c_library;

/* NULL for a name that is the user's own affair. */
const struct supplied *ol_supplied(const char *symbol);
bool ol_is_runtime(const struct runtime *runtime, const char *path);
/* The file of the line that is this runtime, or NULL. */
const char *ol_runtime_on_line(const ol_context *context, const struct runtime *runtime);
