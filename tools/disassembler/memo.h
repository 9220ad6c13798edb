/* Compiled code repeats its instructions, and finding one's text again is several times faster
 * than decoding it. For x86, where no instruction is the start of another. */
#pragma once

#include "objlens.h"

enum { MEMO_BYTES = 12, MEMO_TEXT = 44 };

struct remembered {
    uint8_t bytes[MEMO_BYTES];
    uint8_t length;
    uint8_t text_length;
    bool has_target;  /* which follows the text */
    int32_t distance; /* from the instruction to its target */
    char text[MEMO_TEXT];
};

/* A zeroed one remembers nothing. */
struct memo {
    struct remembered *entries;
    uint8_t *lengths; /* the last one seen, by an instruction's first three bytes */
    unsigned bits;
};

void memo_start(struct memo *memo, uint64_t code_size);
void memo_free(struct memo *memo);

/* The instruction that `code` starts with, or NULL. */
const struct remembered *memo_find(const struct memo *memo, ol_bytes code);
/* The entry for the first `length` bytes of `code`, for the caller to give its text and target.
 * NULL where it is not to be remembered. */
struct remembered *memo_add(struct memo *memo, ol_bytes code, size_t length);
