#include "read/elf/loaded.h"

#include "base/error.h"

#include <limits.h>

struct tags {
    int64_t address, size;
    uint32_t encoding;
};

bool ol_elf_find_relocations(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                             enum ol_elf_loaded_table which, ol_elf_loaded_relocations *table,
                             ol_error *error)
{
    const ol_arch *arch = elf->arch && elf->arch->elf.signed_relr ? elf->arch : NULL;
    const struct tags usual[] = {
        [OL_ELF_LOADED_REL] = {DT_REL, DT_RELSZ, SHT_REL},
        [OL_ELF_LOADED_RELA] = {DT_RELA, DT_RELASZ, SHT_RELA},
        [OL_ELF_LOADED_RELR] = {DT_RELR, DT_RELRSZ, OL_SHT_RELR},
        [OL_ELF_LOADED_SIGNED_RELR] =
            arch ? (struct tags){arch->elf.signed_relr_tag, arch->elf.signed_relr_size_tag,
                                 arch->elf.signed_relr}
                 : (struct tags){0},
        [OL_ELF_LOADED_PLT] = {DT_JMPREL, DT_PLTRELSZ, SHT_RELA},
    };
    static const struct tags android[] = {
        [OL_ELF_LOADED_REL] = {0x6000000f, 0x60000010, OL_SHT_ANDROID_REL},
        [OL_ELF_LOADED_RELA] = {0x60000011, 0x60000012, OL_SHT_ANDROID_RELA},
        [OL_ELF_LOADED_RELR] = {0x6fffe000, 0x6fffe001, OL_SHT_RELR},
    };
    bool is_plt = which == OL_ELF_LOADED_PLT;
    const struct tags *tags = &usual[which];
    if (!tags->encoding) {
        *table = (ol_elf_loaded_relocations){0};
        return true;
    }
    /* Solaris has other uses for Android's numbers. */
    if (which < OL_COUNT(android) && !ol_elf_dynamic_find(dynamic, tags->address) &&
        ol_elf_dynamic_find(dynamic, android[which].address) &&
        elf->header.e_ident[EI_OSABI] != ELFOSABI_SOLARIS)
        tags = &android[which];
    *table = (ol_elf_loaded_relocations){
        .address = ol_elf_dynamic_value(dynamic, tags->address),
        .encoding =
            is_plt && ol_elf_dynamic_value(dynamic, DT_PLTREL) == DT_REL ? SHT_REL : tags->encoding,
    };
    return ol_slice(ol_elf_bytes_at(elf, table->address), 0,
                    ol_elf_dynamic_value(dynamic, tags->size), &table->bytes) ||
           OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
}

/* 0 in a packed table. */
static size_t entry_size(const ol_elf *elf, const ol_elf_loaded_relocations *table)
{
    return table->encoding == SHT_RELA  ? ol_elf_record_size(elf, ELF_T_RELA)
           : table->encoding == SHT_REL ? ol_elf_record_size(elf, ELF_T_REL)
                                        : 0;
}

/* Linkers put the relative relocations first and count them, and they are most of a large file's.
 */
static bool start_symbolic(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                           ol_elf_relocation_walk *rest, ol_error *error)
{
    static const struct {
        enum ol_elf_loaded_table which;
        int64_t relative_count;
    } tables[] = {{OL_ELF_LOADED_REL, DT_RELCOUNT},
                  {OL_ELF_LOADED_RELA, DT_RELACOUNT},
                  {OL_ELF_LOADED_PLT, DT_NULL}};
    ol_elf_loaded_relocations *table = &rest->table;
    for (; !table->bytes.size; rest->next_table++) {
        if (rest->next_table == OL_COUNT(tables) ||
            !ol_elf_find_relocations(elf, dynamic, tables[rest->next_table].which, table, error))
            return false;
        int64_t tag = tables[rest->next_table].relative_count;
        uint64_t count = tag ? ol_elf_dynamic_value(dynamic, tag) : 0;
        table->bytes = ol_skip(table->bytes, ol_extent(0, count, entry_size(elf, table)));
    }
    return true;
}

bool ol_elf_next_symbolic(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                          ol_elf_relocation_walk *rest, ol_relocations *list, ol_error *error)
{
    enum { BATCH = 256 };
    if (!start_symbolic(elf, dynamic, rest, error))
        return false;
    ol_bytes batch = rest->table.bytes;
    size_t size = entry_size(elf, &rest->table);
    if (size)
        batch.size = OL_MIN(batch.size, BATCH * size);
    rest->table.bytes = ol_skip(rest->table.bytes, batch.size);
    list->count = 0;
    return ol_elf_relocations_in(elf, batch, rest->table.encoding, list, error);
}

static bool count_relocated_symbols(const ol_elf *elf, const ol_elf_dynamic *dynamic, size_t *count,
                                    ol_error *error)
{
    OL_LOCAL ol_relocations list = {0};
    ol_elf_loaded_relocations table;
    bool ok = true;
    for (int which = 0; ok && which < OL_ELF_LOADED_TABLE_COUNT; which++)
        ok = ol_elf_find_relocations(elf, dynamic, which, &table, error) &&
             ol_elf_relocations_in(elf, table.bytes, table.encoding, &list, error);
    *count = 1;
    OL_EACH (relocation, &list)
        *count = OL_MAX(*count, (size_t)relocation->symbol + 1);
    return ok;
}

/* No tag gives the count. A hash table does, unless it is GNU's and the file exports nothing; then
 * every symbol is there for a relocation. */
static bool count_symbols(const ol_elf *elf, const ol_elf_dynamic *dynamic, size_t *count,
                          ol_error *error)
{
    OL_LOCAL ol_elf_hash hash = {0};
    int64_t tag = ol_elf_dynamic_find(dynamic, DT_HASH) ? DT_HASH : DT_GNU_HASH;
    bool ok = ol_elf_hash_of(elf, dynamic, tag, &hash, error);
    *count = hash.symbol_count;
    return ok && (*count || count_relocated_symbols(elf, dynamic, count, error));
}

/* `*records` stays NULL without the tag. */
static bool find_table(const ol_elf *elf, const ol_elf_dynamic *dynamic, int64_t tag, Elf_Type type,
                       size_t count, const uint8_t **records)
{
    ol_bytes bytes = ol_elf_dynamic_bytes(elf, dynamic, tag);
    uint64_t size = ol_extent(0, count, ol_elf_record_size(elf, type));
    if (!ol_elf_dynamic_find(dynamic, tag))
        return true;
    *records = bytes.data;
    return size <= INT_MAX && size <= bytes.size;
}

bool ol_elf_loaded_symbols(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                           ol_elf_symbols *symbols, ol_error *error)
{
    *symbols = (ol_elf_symbols){.names = dynamic->strings};
    if (!ol_elf_dynamic_find(dynamic, DT_SYMTAB))
        return true;
    size_t section = ol_elf_find_section(elf, SHT_DYNSYM);
    if (section && elf->sections[section].sh_addr == ol_elf_dynamic_value(dynamic, DT_SYMTAB))
        return ol_elf_symbols_of(elf, section, symbols, error);
    size_t count;
    if (!count_symbols(elf, dynamic, &count, error))
        return false;
    const uint8_t *entries = NULL, *versions = NULL;
    if (!find_table(elf, dynamic, DT_SYMTAB, ELF_T_SYM, count, &entries) ||
        !find_table(elf, dynamic, DT_VERSYM, ELF_T_HALF, count, &versions))
        return OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
    return ol_elf_symbols_in(elf, entries, versions, count, symbols, error);
}
