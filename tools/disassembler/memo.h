/* Compiled code repeats its instructions, and finding one's text again is several times faster
 * than decoding it. For x86, where no instruction is the start of another, and for AArch64. */
#pragma once

#include "objlens.h"

enum { MEMO_BYTES = 12, MEMO_TEXT = 44 };

struct remembered {
    uint8_t bytes[MEMO_BYTES];
    uint8_t length;
    uint8_t text_length;
    uint8_t target_column; /* where in the text the target goes; 0 without one */
    bool is_branch;
    int32_t distance; /* from the key's origin to the target */
    char text[MEMO_TEXT];
};

/* What an instruction is known by. */
struct memo_key {
    const uint8_t *bytes; /* MEMO_BYTES of them; NULL where it cannot be remembered */
    uint64_t origin;
    bool lacks_distance; /* so `origin` is the target itself */
    uint8_t word[MEMO_BYTES];
};

/* A zeroed one remembers nothing. */
struct memo {
    struct remembered *entries;
    uint8_t *lengths; /* the last one seen, by an instruction's first three bytes */
    unsigned bits;
    bool is_aarch64;
};

void memo_start(struct memo *memo, bool is_aarch64, uint64_t code_size);
void memo_free(struct memo *memo);

/* Makes the key for the instruction that `code` starts with, and returns its entry or NULL. */
const struct remembered *memo_find(const struct memo *memo, ol_bytes code, uint64_t address,
                                   struct memo_key *key);
/* The entry for an instruction of up to MEMO_BYTES, for the caller to give its text and target. */
struct remembered *memo_add(struct memo *memo, const struct memo_key *key, size_t length);
