/* The names that compiler drivers and linkers go by: a target or vendor, a stem, and a variant.
 *
 *     x86_64-w64-mingw32-  g++     -12-posix
 *                          ld.lld  -19
 *
 * The hook of --build asks in every process of a build, so this is quick, and links with nothing.
 */
#pragma once

#include "toolchain/run/program.h"

/* What follows the first word of `list` at the start of `text`, or NULL. */
static inline const char *ol_after_word(const char *text, const char *list)
{
    for (; *list && *list != ' '; list++)
        if (*text++ != *list)
            return NULL;
    return text;
}

static inline const char *ol_next_word(const char *list)
{
    while (*list && *list++ != ' ')
        continue;
    return list;
}

/* Whether `text` is a word of `list`, and then nothing but what `is_ending` takes. */
static inline bool ol_is_listed(const char *text, const char *list, bool (*is_ending)(const char *))
{
    for (const char *rest; *list; list = ol_next_word(list))
        if ((rest = ol_after_word(text, list)) && (!*rest || (is_ending && is_ending(rest))))
            return true;
    return false;
}

static inline bool ol_is_flavour(const char *text)
{
    return (*text == '-' || *text == '.') &&
           ol_is_listed(text + 1, "posix win32 exe real br_real openmpi mpich", ol_is_flavour);
}

static inline bool ol_is_variant(const char *text)
{
    const char *version = text + (*text == '-' || *text == '.');
    for (const char *at = version; (*at >= '0' && *at <= '9') || (at > version && *at == '.');)
        if (!*++at || ol_is_flavour(at))
            return true;
    return ol_is_flavour(text);
}

/* For a name without its target. cc1 is no version of cc. */
static inline enum ol_program ol_program_of_stem(const char *name)
{
    static const char drivers[] =
        "cc c++ c89 c99 f77 f95 gcc g++ xgcc xg++ gfortran gdc gccgo gm2 gnatgcc flang flang-new "
        "clang clang++ amdclang amdclang++ armclang armclang++ tiarmclang tiarmclang++ icx icpx "
        "ifx mpicc mpiCC mpicxx mpic++ mpif77 mpif90 mpifort";
    static const char linkers[] = "ld ld.bfd ld.gold ld.lld ld.mold ld-new gold mold lld-link";
    return ol_is_listed(name, "cc1", NULL)                ? OL_PROGRAM_OTHER
           : ol_is_listed(name, drivers, ol_is_variant)   ? OL_PROGRAM_DRIVER
           : ol_is_listed(name, linkers, ol_is_variant)   ? OL_PROGRAM_LINKER
           : ol_is_listed(name, "libtool glibtool", NULL) ? OL_PROGRAM_LIBTOOL
                                                          : OL_PROGRAM_OTHER;
}

/* Toolchains have scripts such as musl-gcc and aarch64-linux-android21-clang, but build-gcc is
 * somebody's build. */
static inline enum ol_program ol_program_called(const char *name, bool is_script)
{
    enum ol_program program = ol_program_of_stem(name);
    unsigned parts = 0;
    for (const char *at = name; !program && *at; at++)
        if (*at == '-' && (++parts > 1 || !is_script || ol_after_word(name, "musl-")))
            program = ol_program_of_stem(at + 1);
    return program;
}
