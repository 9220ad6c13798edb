#include "disassembler/memo.h"

#include "common/report.h"

#include <endian.h>

enum {
    BYTES_PER_ENTRY = 32, /* of code */
    FEWEST_BITS = 6,
    MOST_BITS = 13,  /* half a megabyte, which stays in the processor's cache */
    LENGTH_BITS = 2, /* lengths are small, so they get a larger table */
    LENGTH_KEY = 3,
};

void memo_start(struct memo *memo, uint64_t code_size)
{
    unsigned bits = 63U - (unsigned)__builtin_clzll(code_size / BYTES_PER_ENTRY | 1);
    if (bits < FEWEST_BITS)
        return;
    memo->bits = OL_MIN(bits, MOST_BITS);
    memo->entries = ol_allocated(calloc((size_t)1 << memo->bits, sizeof *memo->entries));
    memo->lengths = ol_allocated(calloc((size_t)1 << (memo->bits + LENGTH_BITS), 1));
}

void memo_free(struct memo *memo)
{
    free(memo->entries);
    free(memo->lengths);
}

/* Hashes up to the first eight bytes, which the caller has checked are there. */
static size_t slot(const uint8_t *code, size_t length, unsigned bits)
{
    uint64_t start;
    memcpy(&start, code, sizeof start);
    uint64_t key = le64toh(start) & ol_mask(8 * (unsigned)length);
    return (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
}

static uint8_t *length_of(const struct memo *memo, ol_bytes code)
{
    if (!memo->entries || code.size < MEMO_BYTES)
        return NULL;
    return &memo->lengths[slot(code.data, LENGTH_KEY, memo->bits + LENGTH_BITS)];
}

const struct remembered *memo_find(const struct memo *memo, ol_bytes code)
{
    const uint8_t *length = length_of(memo, code);
    if (!length || !*length)
        return NULL;
    const struct remembered *entry = &memo->entries[slot(code.data, *length, memo->bits)];
    return entry->length == *length && memcmp(entry->bytes, code.data, *length) == 0 ? entry : NULL;
}

struct remembered *memo_add(struct memo *memo, ol_bytes code, size_t length)
{
    uint8_t *known = length_of(memo, code);
    if (!known || length > MEMO_BYTES)
        return NULL;
    struct remembered *entry = &memo->entries[slot(code.data, length, memo->bits)];
    memcpy(entry->bytes, code.data, MEMO_BYTES);
    *known = entry->length = (uint8_t)length;
    return entry;
}
