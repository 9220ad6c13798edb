/* The two hash tables of dynamic symbols. */
#include "read/elf/loaded.h"

#include "base/error.h"

/* Alpha's words have 8 bytes, and so have those of s390x unless lld wrote them. */
static unsigned sysv_word_size(const ol_elf *elf, ol_cursor table)
{
    bool s390x = elf->header.e_machine == EM_S390 && elf->word_size == 8;
    return elf->header.e_machine == EM_ALPHA || (s390x && !ol_take(&table, 4)) ? 8 : 4;
}

/* A bucket holds the first symbol of its chain, and each symbol's link holds the next. */
static bool read_sysv(const ol_elf *elf, ol_cursor table, ol_elf_hash *hash, ol_error *error)
{
    unsigned word = sysv_word_size(elf, table);
    uint64_t bucket_count = ol_take(&table, word);
    uint64_t symbol_count = ol_take(&table, word);
    ol_cursor buckets = ol_elf_cursor(elf, ol_take_bytes(&table, ol_extent(0, bucket_count, word)));
    ol_bytes links = ol_take_bytes(&table, ol_extent(0, symbol_count, word));
    if (table.failed)
        return OL_FAIL(error, OL_ERROR_BAD_HASH_TABLE);
    hash->symbol_count = symbol_count;

    for (uint64_t unvisited = symbol_count; buckets.rest.size;) {
        uint32_t length = 0;
        for (uint64_t symbol = ol_take(&buckets, word); symbol; length++) {
            if (symbol >= symbol_count || !unvisited--)
                return OL_FAIL(error, OL_ERROR_BAD_HASH_TABLE);
            symbol = ol_load(links.data + symbol * word, word, elf->big_endian);
        }
        OL_PUSH(&hash->chain_lengths, length);
    }
    return true;
}

/* A chain is a run of symbols, which ends at the one whose stored hash is odd. */
static bool read_gnu(const ol_elf *elf, ol_cursor table, ol_elf_hash *hash, ol_error *error)
{
    uint64_t bucket_count = ol_take(&table, 4);
    uint64_t first_hashed = ol_take(&table, 4);
    uint64_t filter_words = ol_take(&table, 4);
    ol_take_bytes(&table, 4 + filter_words * elf->word_size);
    ol_cursor buckets = ol_elf_cursor(elf, ol_take_bytes(&table, 4 * bucket_count));
    if (table.failed)
        return OL_FAIL(error, OL_ERROR_BAD_HASH_TABLE);

    for (uint64_t unvisited = table.rest.size / 4; buckets.rest.size;) {
        uint64_t first = ol_take(&buckets, 4);
        uint32_t length = 0;
        ol_cursor hashes = ol_elf_cursor(elf, ol_skip(table.rest, 4 * (first - first_hashed)));
        for (bool ended = !first; !ended; length++) {
            ended = ol_take(&hashes, 4) & 1;
            if (hashes.failed || !unvisited--)
                return OL_FAIL(error, OL_ERROR_BAD_HASH_TABLE);
        }
        hash->symbol_count = OL_MAX(hash->symbol_count, first + length);
        OL_PUSH(&hash->chain_lengths, length);
    }
    return true;
}

bool ol_elf_hash_of(const ol_elf *elf, const ol_elf_dynamic *dynamic, int64_t tag,
                    ol_elf_hash *hash, ol_error *error)
{
    *hash = (ol_elf_hash){0};
    ol_cursor table = ol_elf_cursor(elf, ol_elf_dynamic_bytes(elf, dynamic, tag));
    return !ol_elf_dynamic_find(dynamic, tag) ||
           (tag == DT_HASH ? read_sysv : read_gnu)(elf, table, hash, error);
}
