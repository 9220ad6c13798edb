#include "disassembler/memo.h"

#include "base/bytes.h"
#include "common/report.h"

#include <endian.h>

enum {
    BYTES_PER_ENTRY = 32, /* of code */
    FEWEST_BITS = 6,
    MOST_BITS = 13,         /* half a megabyte, which stays in the processor's cache */
    MOST_AARCH64_BITS = 15, /* where a miss costs more */
    LENGTH_BITS = 2,        /* lengths are small, so they get a larger table */
    LENGTH_KEY = 3,
    WORD = 4,
};

void memo_start(struct memo *memo, bool is_aarch64, uint64_t code_size)
{
    unsigned bits = 63U - (unsigned)__builtin_clzll(code_size / BYTES_PER_ENTRY | 1);
    if (bits < FEWEST_BITS)
        return;
    memo->is_aarch64 = is_aarch64;
    memo->bits = OL_MIN(bits, is_aarch64 ? MOST_AARCH64_BITS : MOST_BITS);
    memo->entries = ol_allocated(calloc((size_t)1 << memo->bits, sizeof *memo->entries));
    memo->lengths = ol_allocated(calloc((size_t)1 << (memo->bits + LENGTH_BITS), 1));
}

void memo_free(struct memo *memo)
{
    free(memo->entries);
    free(memo->lengths);
}

/* Up to the first eight bytes, which the caller has checked are there. */
static uint64_t start_of(const uint8_t *code, size_t length)
{
    uint64_t start;
    memcpy(&start, code, sizeof start);
    return le64toh(start) & ol_mask(8 * (unsigned)length);
}

static size_t slot(const uint8_t *code, size_t length, unsigned bits)
{
    return (size_t)(start_of(code, length) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
}

static uint8_t *length_of(const struct memo *memo, const struct memo_key *key)
{
    return &memo->lengths[slot(key->bytes, LENGTH_KEY, memo->bits + LENGTH_BITS)];
}

/* Takes the distance out of an instruction, so that all the calls, say, share an entry. */
static void make_aarch64_key(struct memo_key *key, uint32_t word)
{
    static const struct {
        uint32_t mask, value;
        uint8_t shift, bits; /* of a count of words */
    } forms[] = {
        {0x7c000000, 0x14000000, 0, 26}, /* b, bl */
        {0xff000000, 0x54000000, 5, 19}, /* b.cond */
        {0x7e000000, 0x34000000, 5, 19}, /* cbz, cbnz */
        {0x7e000000, 0x36000000, 5, 14}, /* tbz, tbnz */
        {0x3b000000, 0x18000000, 5, 19}, /* ldr of a literal */
    };
    const uint32_t adr_mask = 0x1f000000, adr = 0x10000000, adr_distance = 0x60ffffe0;
    if ((word & adr_mask) == adr) {
        unsigned page_bits = word >> 31 ? 12 : 0;
        uint64_t distance = (uint64_t)ol_sign_extend((word >> 3 & 0x1ffffc) | (word >> 29 & 3), 21);
        key->origin = ((key->origin >> page_bits) + distance) << page_bits;
        key->lacks_distance = true;
        word &= ~adr_distance;
    }
    for (size_t i = 0; i < OL_COUNT(forms); i++) {
        if ((word & forms[i].mask) == forms[i].value) {
            uint32_t field = (uint32_t)ol_mask(forms[i].bits) << forms[i].shift;
            key->origin +=
                4 * (uint64_t)ol_sign_extend((word & field) >> forms[i].shift, forms[i].bits);
            key->lacks_distance = true;
            word &= ~field;
        }
    }
    uint64_t stored = htole64(word); /* as wide as it will be read, or the processor stalls */
    key->bytes = memcpy(key->word, &stored, sizeof stored);
}

const struct remembered *memo_find(const struct memo *memo, ol_bytes code, uint64_t address,
                                   struct memo_key *key)
{
    *key = (struct memo_key){.origin = address};
    if (!memo->entries || code.size < (memo->is_aarch64 ? WORD : MEMO_BYTES))
        return NULL;
    key->bytes = code.data;
    if (memo->is_aarch64)
        make_aarch64_key(key, (uint32_t)ol_load(code.data, WORD, false));
    size_t length = memo->is_aarch64 ? WORD : *length_of(memo, key);
    if (!length)
        return NULL;
    const struct remembered *entry = &memo->entries[slot(key->bytes, length, memo->bits)];
    bool same = entry->length == length &&
                start_of(entry->bytes, length) == start_of(key->bytes, length) &&
                (length <= 8 || memcmp(entry->bytes, key->bytes, length) == 0);
    return same ? entry : NULL;
}

struct remembered *memo_add(struct memo *memo, const struct memo_key *key, size_t length)
{
    struct remembered *entry = &memo->entries[slot(key->bytes, length, memo->bits)];
    memcpy(entry->bytes, key->bytes, MEMO_BYTES);
    *length_of(memo, key) = entry->length = (uint8_t)length;
    return entry;
}
