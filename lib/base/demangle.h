#pragma once

#include "base/vector.h"

enum ol_demangle_flag {
    OL_DEMANGLE_LONG_NAMES = 1 << 0, /* beyond the 1,024 bytes at which GNU's tools give up */
    OL_DEMANGLE_NO_PARAMETERS = 1 << 1,
    OL_DEMANGLE_WHOLE_NAME = 1 << 2, /* leading dots and an @ are part of it */

    /* One of these styles. */
    OL_DEMANGLE_AUTO = 0 << 3, /* C++ and Rust */
    OL_DEMANGLE_CXX = 1 << 3,
    OL_DEMANGLE_RUST = 2 << 3,
    OL_DEMANGLE_JAVA = 3 << 3,
    OL_DEMANGLE_D = 4 << 3,
    OL_DEMANGLE_ADA = 5 << 3, /* puts any other name in <> */
    OL_DEMANGLE_STYLE = 7 << 3,
};

/* Demangles a name into `buffer`, keeping any leading dots and trailing @VERSION.
 * Returns that text, or `name` itself where it is not mangled or is past the limits. */
const char *ol_demangle(const char *name, unsigned flags, ol_text *buffer);

/* Only SIGVTALRM can stop the demangler. These borrow that signal and its timer, and give them
 * back; demangling outside such a pair takes them for good. */
void ol_demangle_begin(void);
void ol_demangle_end(void);

enum ol_demangle_limit {
    OL_DEMANGLE_NAME_TOO_LONG = 1 << 0,
    OL_DEMANGLE_TEXT_TOO_LONG = 1 << 1,
    OL_DEMANGLE_TOO_SLOW = 1 << 2,
};

/* Those that any name has run into, on any thread. */
unsigned ol_demangle_limits_met(void);
