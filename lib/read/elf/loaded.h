/* The tables that the dynamic section points to, found as the loader finds them: by address, with
 * no need of section headers. */
#pragma once

#include "read/elf/elf.h"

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

/* Empty without DT_SYMTAB. */
bool ol_elf_loaded_symbols(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                           ol_elf_symbols *symbols, ol_error *error);
