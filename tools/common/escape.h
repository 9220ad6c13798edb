/* Names come from untrusted files. They reach the output only through these, so that none can
 * forge a row or drive the terminal. UTF-8 stays readable. */
#pragma once

#include "common/out.h"

enum escaping {
    ESCAPE_CARET, /* ^[ for a control character, as GNU readelf and objdump write it */
    ESCAPE_TEXT,  /* \x1b, also for bytes that are not UTF-8 */
    ESCAPE_TSV,   /* the same, with \t, \n and \\ */
    ESCAPE_JSON,  /* the inside of a string; a byte that is not UTF-8 is read as Latin-1 */
};

/* Returns the number of bytes written. */
size_t out_escaped(struct out *out, const char *text, size_t length, enum escaping escaping);

/* Whether text, or a whole string table, holds only printable ASCII and NULs. */
bool is_plain_ascii(const char *text, size_t size);

/* A name in a GNU-compatible view. */
static inline size_t out_name(struct out *out, const char *name)
{
    return out_escaped(out, name, strlen(name), ESCAPE_CARET);
}

/* A name in a view of objlens's own. */
static inline void out_safe(struct out *out, const char *name)
{
    out_escaped(out, name, strlen(name), ESCAPE_TEXT);
}

/* Formats a sentence that holds names, and escapes all of it, newlines included. */
void out_sentence(struct out *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
void out_vsentence(struct out *out, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* One word of a command that the user may paste into a POSIX shell. */
void out_shell_word(struct out *out, const char *word);

/* The terminal columns that escaped text takes in the user's locale. */
size_t text_columns(const char *text, size_t length);

static inline size_t string_columns(const char *text)
{
    return text_columns(text, strlen(text));
}

static inline size_t out_columns(const struct out *text)
{
    return text_columns(text->start, out_size(text));
}
