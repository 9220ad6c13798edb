/* The two hash tables of dynamic symbols. In both, a bucket holds the first symbol of its chain. In
 * the older, each symbol's entry holds the next. In GNU's a chain is a run of symbols, whose
 * entries hold their hashes, and it ends at the first that is odd. */
#include "read/elf/loaded.h"

#include "base/error.h"
#include "base/limits.h"

#include <endian.h>

enum { AT_ONCE = 64 }; /* hashes that are sifted, each with a bit of one word */

/* Alpha's words have 8 bytes, and so have those of s390x unless lld wrote them. */
static uint8_t sysv_word_size(const ol_elf *elf, ol_cursor table)
{
    bool s390x = elf->header.e_machine == EM_S390 && elf->word_size == 8;
    return elf->header.e_machine == EM_ALPHA || (s390x && !ol_take(&table, 4)) ? 8 : 4;
}

static bool open_sysv(const ol_elf *elf, ol_cursor cursor, ol_elf_hash_table *table)
{
    unsigned word = table->entry_size = sysv_word_size(elf, cursor);
    uint64_t bucket_count = ol_take(&cursor, word), symbol_count = ol_take(&cursor, word);
    table->bucket_count = (uint32_t)bucket_count;
    table->buckets = ol_take_bytes(&cursor, ol_extent(0, bucket_count, word));
    table->chains = ol_take_bytes(&cursor, ol_extent(0, symbol_count, word));
    return !cursor.failed;
}

static bool open_gnu(const ol_elf *elf, ol_cursor cursor, ol_elf_hash_table *table)
{
    static const uint8_t no_filter[sizeof(uint64_t)];
    table->entry_size = 4;
    table->bucket_count = (uint32_t)ol_take(&cursor, 4);
    table->first_hashed = (uint32_t)ol_take(&cursor, 4);
    uint64_t filter_size = ol_take(&cursor, 4) * elf->word_size;
    table->shift = ol_take(&cursor, 4) % 32;
    ol_bytes filter = ol_take_bytes(&cursor, filter_size);
    table->filter = filter.size ? filter.data : no_filter;
    table->word_mask = (uint8_t)(8 * elf->word_size - 1);
    table->filter_mask = filter.size ? (uint32_t)(8 * filter.size - 1) : table->word_mask;
    table->byte_order = elf->big_endian ? elf->word_size - 1 : 0;
    table->buckets = ol_take_bytes(&cursor, 4 * (uint64_t)table->bucket_count);
    table->chains = cursor.rest;
    return !cursor.failed;
}

static bool open_table(const ol_elf *elf, const ol_elf_dynamic *dynamic, int64_t tag,
                       ol_elf_hash_table *table, ol_error *error)
{
    ol_cursor cursor = ol_elf_cursor(elf, ol_elf_dynamic_bytes(elf, dynamic, tag));
    *table = (ol_elf_hash_table){.big_endian = elf->big_endian};
    if (!ol_elf_dynamic_find(dynamic, tag) ||
        (tag == DT_HASH ? open_sysv : open_gnu)(elf, cursor, table))
        return true;
    *table = (ol_elf_hash_table){0};
    return OL_FAIL(error, OL_ERROR_BAD_HASH_TABLE);
}

/* False past the end. */
static inline bool entry_at(const ol_elf_hash_table *table, ol_bytes entries, uint32_t index,
                            uint32_t *value)
{
    uint64_t offset = (uint64_t)index * table->entry_size;
    if (!ol_fits(entries, offset, table->entry_size))
        return false;
    memcpy(value, entries.data + offset + (table->big_endian ? table->entry_size - 4 : 0), 4);
    *value = table->big_endian ? be32toh(*value) : le32toh(*value);
    return true;
}

/* Moves on to the next symbol, or to 0, and gives the entry of the one that it leaves. */
static inline bool step(const ol_elf_hash_table *table, uint32_t *symbol, uint32_t *entry)
{
    if (!entry_at(table, table->chains, *symbol - table->first_hashed, entry))
        return false;
    *symbol = !table->filter ? *entry : *entry & 1 ? 0 : *symbol + 1;
    return true;
}

bool ol_elf_hash_of(const ol_elf *elf, const ol_elf_dynamic *dynamic, int64_t tag,
                    ol_elf_hash *hash, ol_error *error)
{
    ol_elf_hash_table table;
    *hash = (ol_elf_hash){0};
    if (!open_table(elf, dynamic, tag, &table, error))
        return false;
    uint64_t unvisited = table.entry_size ? table.chains.size / table.entry_size : 0;
    hash->symbol_count = table.filter ? 0 : unvisited;
    for (uint32_t bucket = 0, symbol, entry;
         bucket < table.bucket_count && entry_at(&table, table.buckets, bucket, &symbol);
         bucket++) {
        uint32_t length = 0;
        for (; symbol; length++) {
            hash->symbol_count = OL_MAX(hash->symbol_count, (size_t)symbol + 1);
            if (!step(&table, &symbol, &entry) || !unvisited--)
                return OL_FAIL(error, OL_ERROR_BAD_HASH_TABLE);
        }
        OL_PUSH(&hash->chain_lengths, length);
    }
    return true;
}

bool ol_elf_hash_table_of(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                          ol_elf_hash_table *table, ol_error *error)
{
    int64_t tag = ol_elf_dynamic_find(dynamic, DT_GNU_HASH) ? DT_GNU_HASH : DT_HASH;
    return open_table(elf, dynamic, tag, table, error);
}

/* The hash is 33 times that of all but the last byte, plus that byte. C++ names are long, and four
 * bytes at a time need not wait for one another. */
ol_elf_key ol_elf_key_of(const char *name)
{
    enum { SEED = 5381, K = 33 };
    size_t length = strlen(name);
    const uint8_t *at = (const uint8_t *)name, *end = at + length;
    uint32_t hash = SEED;
    for (; end - at >= 4; at += 4)
        hash = hash * (K * K * K * K) + (uint32_t)(((at[0] * K + at[1]) * K + at[2]) * K + at[3]);
    for (; at < end; at++)
        hash = hash * K + *at;
    return (ol_elf_key){name, length, .gnu_hash = hash};
}

static inline unsigned filter_bit(const ol_elf_hash_table *table, uint32_t bit)
{
    return table->filter[bit / 8 ^ table->byte_order] >> bit % 8 & 1;
}

static inline uint32_t first_in_bucket(const ol_elf_hash_table *table, uint32_t hash)
{
    uint32_t symbol = 0;
    entry_at(table, table->buckets, hash % table->bucket_count, &symbol);
    return symbol;
}

/* A long chain gets the benefit of the doubt. */
static inline bool chain_may_hold(const ol_elf_hash_table *table, uint32_t symbol, uint32_t hash)
{
    enum { MOST_STEPS = 16 };
    uint32_t entry;
    for (unsigned i = 0; i < MOST_STEPS && symbol && step(table, &symbol, &entry); i++)
        if ((entry ^ hash) <= 1)
            return true;
    return symbol;
}

/* A name sets two bits in one word of the filter. This gives a bit for each hash, so that it has no
 * branch to guess wrongly, and no load that waits for a store. */
static uint64_t filter(const ol_elf_hash_table *table, const uint32_t *hashes, size_t count)
{
    uint64_t first_set = 0, both_set = 0;
    while (count--)
        first_set = first_set << 1 | filter_bit(table, hashes[count] & table->filter_mask);
    for (; first_set; first_set &= first_set - 1) {
        uint32_t hash = hashes[__builtin_ctzll(first_set)];
        uint32_t word = hash & table->filter_mask & ~(uint32_t)table->word_mask;
        uint64_t is_set = filter_bit(table, word | (hash >> table->shift & table->word_mask));
        both_set |= is_set << __builtin_ctzll(first_set);
    }
    return both_set;
}

/* Clears the bits of those that pass the filter by chance. All the chains are fetched first. */
static uint64_t confirm(const ol_elf_hash_table *table, const uint32_t *hashes, uint64_t passed)
{
    uint32_t firsts[AT_ONCE];
    for (uint64_t left = passed; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        firsts[i] = first_in_bucket(table, hashes[i]);
        __builtin_prefetch(
            ol_skip(table->chains, 4 * (uint64_t)(firsts[i] - table->first_hashed)).data);
    }
    for (uint64_t left = passed; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        passed ^= (uint64_t)!chain_may_hold(table, firsts[i], hashes[i]) << i;
    }
    return passed;
}

size_t ol_elf_hash_sift(const ol_elf_hash_table *table, const uint32_t *hashes, size_t count,
                        uint32_t *places)
{
    size_t held = 0;
    for (uint32_t done = 0; table->bucket_count && done < count; done += AT_ONCE) {
        unsigned some = (unsigned)OL_MIN(count - done, AT_ONCE);
        uint64_t bits = table->filter
                            ? confirm(table, hashes + done, filter(table, hashes + done, some))
                            : ol_mask(some);
        for (; bits; bits &= bits - 1)
            places[held++] = done + (uint32_t)__builtin_ctzll(bits);
    }
    return held;
}

ol_elf_chain ol_elf_chain_of(const ol_elf_hash_table *table, ol_elf_key *key)
{
    if (!table->filter && !key->sysv_hash)
        key->sysv_hash = (uint32_t)elf_hash(key->name);
    uint32_t hash = table->filter ? key->gnu_hash : key->sysv_hash;
    return (ol_elf_chain){table, hash,
                          .next = table->bucket_count ? first_in_bucket(table, hash) : 0};
}

uint32_t ol_elf_chain_next(ol_elf_chain *chain)
{
    for (uint32_t symbol, entry; (symbol = chain->next) && ++chain->steps <= OL_LIMIT_DEFINITIONS &&
                                 step(chain->table, &chain->next, &entry);)
        if (!chain->table->filter || (entry ^ chain->hash) <= 1)
            return symbol;
    return 0;
}
