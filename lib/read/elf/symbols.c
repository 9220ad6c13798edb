#include "read/elf/elf.h"

#include "base/error.h"
#include "base/names.h"

#include <limits.h>

static bool records_of(const ol_elf *elf, size_t section, Elf_Type type, ol_bytes *bytes,
                       size_t *count, ol_error *error)
{
    size_t size = ol_elf_record_size(elf, type);
    if (!ol_elf_table_bytes(elf, section, bytes, error))
        return false;
    if (bytes->size > INT_MAX || bytes->size % size)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
    *count = bytes->size / size;
    return true;
}

/* The section of that type whose sh_link is `section`; 0 where there is none. */
static size_t companion(const ol_elf *elf, size_t section, uint32_t type)
{
    for (size_t i = 1; i < elf->section_count; i++)
        if (elf->sections[i].sh_type == type && elf->sections[i].sh_link == section)
            return i;
    return 0;
}

/* In place, and so from the last to the first. */
static void widen_symbols(GElf_Sym *entries, size_t count)
{
    for (Elf32_Sym narrow; count--;) {
        memcpy(&narrow, (char *)entries + count * sizeof narrow, sizeof narrow);
        entries[count] = (GElf_Sym){narrow.st_name,  narrow.st_info,  narrow.st_other,
                                    narrow.st_shndx, narrow.st_value, narrow.st_size};
    }
}

bool ol_elf_symbol_in(const ol_elf *elf, ol_bytes table, uint32_t index, GElf_Sym *symbol)
{
    bool is_wide = elf->word_size == 8;
    uint64_t size = is_wide ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
    if (!ol_fits(table, index * size, size))
        return false;
    /* For one record, a call of libelf costs more than all else that a lookup does with it. */
    if (is_wide && elf->big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        memcpy(symbol, table.data + index * size, sizeof *symbol);
    else
        ol_elf_translate(elf, ELF_T_SYM, table.data + index * size, 1, symbol);
    if (!is_wide)
        widen_symbols(symbol, 1);
    return true;
}

static const char *name_of(const void *table, size_t index)
{
    const ol_elf_symbols *symbols = table;
    return ol_string_at(symbols->names, symbols->entries[index].st_name);
}

bool ol_elf_symbols_in(const ol_elf *elf, const uint8_t *entries, const uint8_t *versions,
                       size_t count, ol_elf_symbols *symbols, ol_error *error)
{
    symbols->entries = ol_elf_translated(elf, ELF_T_SYM, entries, count, sizeof(GElf_Sym));
    if (elf->word_size == 4)
        widen_symbols(symbols->entries, count);
    if (!ol_names_fit(symbols->names, elf->image.size, symbols, count, name_of, error))
        return false;
    symbols->count = count;
    if (versions)
        symbols->versions = ol_elf_translated(elf, ELF_T_HALF, versions,
                                              symbols->version_count = count, sizeof(GElf_Versym));
    return true;
}

bool ol_elf_symbols_of(const ol_elf *elf, size_t section, ol_elf_symbols *symbols, ol_error *error)
{
    *symbols = (ol_elf_symbols){0};
    ol_bytes bytes;
    size_t count;
    if (!records_of(elf, section, ELF_T_SYM, &bytes, &count, error))
        return false;
    if (!count)
        return true;
    bool dynamic = elf->sections[section].sh_type == SHT_DYNSYM;
    if (!dynamic && elf->sections[section].sh_type != SHT_SYMTAB)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
    /* Without their names, the entries can still be listed. */
    bool has_names = ol_elf_linked_strings(elf, section, &symbols->names, error);
    if (!ol_elf_symbols_in(elf, bytes.data, NULL, count, symbols, error) || !has_names)
        return false;
    size_t indexes = companion(elf, section, SHT_SYMTAB_SHNDX);
    if (indexes && !records_of(elf, indexes, ELF_T_WORD, &bytes, &symbols->extended_count, error))
        return false;
    symbols->extended_indexes =
        ol_elf_translated(elf, ELF_T_WORD, bytes.data, symbols->extended_count, sizeof(GElf_Word));
    size_t versions = dynamic ? companion(elf, section, SHT_GNU_versym) : 0;
    if (versions && !records_of(elf, versions, ELF_T_HALF, &bytes, &symbols->version_count, error))
        return false;
    symbols->versions =
        ol_elf_translated(elf, ELF_T_HALF, bytes.data, symbols->version_count, sizeof(GElf_Versym));
    return true;
}

void ol_elf_symbols_free(ol_elf_symbols *symbols)
{
    free(symbols->entries);
    free(symbols->extended_indexes);
    free(symbols->versions);
    *symbols = (ol_elf_symbols){0};
}
