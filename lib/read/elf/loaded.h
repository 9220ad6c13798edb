/* The tables that the dynamic section points to, found as the loader finds them: by address, with
 * no need of section headers. */
#pragma once

#include "read/elf/elf.h"

/* A hash table of either kind, in place. */
typedef struct ol_elf_hash_table {
    const uint8_t *filter; /* NULL in the older kind, which has no Bloom filter */
    uint32_t filter_mask;  /* of a bit's number in the filter */
    uint8_t word_mask;     /* of its number in a word */
    uint8_t byte_order;    /* turns the number of a byte in a word into its place */
    uint8_t shift;
    uint8_t entry_size;
    bool big_endian;
    uint32_t bucket_count, first_hashed;
    ol_bytes buckets, chains;
} ol_elf_hash_table;

/* The one that the loader uses; without buckets where the file has none. */
bool ol_elf_hash_table_of(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                          ol_elf_hash_table *table, ol_error *error);

/* A name to look for. */
typedef struct ol_elf_key {
    const char *name;
    size_t length;
    uint32_t gnu_hash;
    uint32_t sysv_hash; /* 0 until it is needed */
} ol_elf_key;

ol_elf_key ol_elf_key_of(const char *name);

/* Puts in `places` those of the GNU hashes that the table may hold, in order, and counts them. Most
 * files lack most names, and that is found far faster for many names at once. */
size_t ol_elf_hash_sift(const ol_elf_hash_table *table, const uint32_t *hashes, size_t count,
                        uint32_t *places);

/* The symbols that may have a name. */
typedef struct ol_elf_chain {
    const ol_elf_hash_table *table;
    uint32_t hash, next;
    uint32_t steps; /* the walk ends once these are past OL_LIMIT_DEFINITIONS */
} ol_elf_chain;

ol_elf_chain ol_elf_chain_of(const ol_elf_hash_table *table, ol_elf_key *key);
/* 0 after the last. */
uint32_t ol_elf_chain_next(ol_elf_chain *chain);

typedef struct ol_elf_hash {
    OL_VECTOR(uint32_t) chain_lengths; /* one for each bucket */
    size_t symbol_count;               /* 0 where the table does not tell */
} ol_elf_hash;

/* `tag` is DT_HASH or DT_GNU_HASH. The caller frees `chain_lengths.items` either way. */
bool ol_elf_hash_of(const ol_elf *elf, const ol_elf_dynamic *dynamic, int64_t tag,
                    ol_elf_hash *hash, ol_error *error);

enum ol_elf_loaded_table {
    OL_ELF_LOADED_REL,
    OL_ELF_LOADED_RELA,
    OL_ELF_LOADED_RELR,
    OL_ELF_LOADED_SIGNED_RELR,
    OL_ELF_LOADED_PLT,
    OL_ELF_LOADED_TABLE_COUNT,
};

typedef struct ol_elf_loaded_relocations {
    uint64_t address;
    ol_bytes bytes;    /* empty in a file without that table */
    uint32_t encoding; /* for ol_elf_relocations_in */
} ol_elf_loaded_relocations;

bool ol_elf_find_relocations(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                             enum ol_elf_loaded_table which, ol_elf_loaded_relocations *table,
                             ol_error *error);

typedef struct ol_elf_relocation_walk {
    size_t next_table;
    ol_elf_loaded_relocations table;
} ol_elf_relocation_walk;

/* Takes the next few relocations that may name a symbol, and puts them in place of those in `list`.
 * Start with a zeroed `rest`. False after the last, and for an error. */
bool ol_elf_next_symbolic(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                          ol_elf_relocation_walk *rest, ol_relocations *list, ol_error *error);

/* Empty without DT_SYMTAB. */
bool ol_elf_loaded_symbols(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                           ol_elf_symbols *symbols, ol_error *error);
