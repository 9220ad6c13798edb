/* Text: in files that people edit, and in names that may hold any byte. */
#pragma once

#include "base/vector.h"

/* `bytes` without the byte-order mark that some editors put first. */
ol_bytes ol_text_start(ol_bytes bytes);

/* The length of the well-formed UTF-8 character that `bytes` starts with; 0 if there is none. */
size_t ol_utf8_length(ol_bytes bytes);

/* The bytes before the first NUL, if they read as text; otherwise its `data` is NULL. */
ol_bytes ol_text_at(ol_bytes bytes);

/* Takes the first line off `rest`, and returns it without its newline. */
ol_bytes ol_take_line(ol_bytes *rest);

/* Keeps a NUL after the text. */
void ol_text_append(ol_text *text, const char *more, size_t length);

/* Whether `text` starts with any of the prefixes, or matches any of the shell patterns, up to a
 * NULL. */
bool ol_starts_with_any(const char *text, const char *const *prefixes);
bool ol_matches_any(const char *text, const char *const *patterns);
