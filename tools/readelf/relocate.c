/* -R: the library's formulas, with every section at address 0. So S is the symbol's stored value,
 * and P the relocation's offset. */
#include "readelf/relocation_tables.h"

#include "arch/apply.h"

#define TYPES(...) ((const uint16_t[]){__VA_ARGS__, 0})

/* Scripts must see what GNU 2.40 prints, and it applies only these and type 0. On the machines
 * without a row, it applies just those that the library has formulas for. */
static const struct {
    uint16_t machine;
    const uint16_t *types;
} applied[] = {
    {EM_X86_64, TYPES(R_X86_64_64, R_X86_64_PC32, R_X86_64_32, R_X86_64_PC64)},
    {EM_386, TYPES(R_386_32, R_386_PC32)},
    {EM_AARCH64, TYPES(R_AARCH64_P32_ABS32, R_AARCH64_ABS64, R_AARCH64_ABS32, R_AARCH64_PREL64,
                       R_AARCH64_PREL32)},
    {EM_ARM, TYPES(R_ARM_ABS32, R_ARM_REL32)},
    {EM_RISCV, TYPES(R_RISCV_32, R_RISCV_64, R_RISCV_ADD8, R_RISCV_ADD16, R_RISCV_ADD32,
                     R_RISCV_ADD64, R_RISCV_SUB6, R_RISCV_SUB8, R_RISCV_SUB16, R_RISCV_SUB32,
                     R_RISCV_SUB64, R_RISCV_SET6, R_RISCV_SET8, R_RISCV_SET16, R_RISCV_32_PCREL)},
    {EM_LOONGARCH, TYPES(R_LARCH_32, R_LARCH_64, 99 /* R_LARCH_32_PCREL */)},
    {EM_BPF, TYPES(11 /* R_BPF_DATA_32 */)},
};

static bool gnu_applies(uint16_t machine, uint32_t type)
{
    for (size_t i = 0; type && i < OL_COUNT(applied); i++) {
        if (applied[i].machine != machine)
            continue;
        const uint16_t *listed = applied[i].types;
        while (*listed && *listed != type)
            listed++;
        return *listed;
    }
    return true;
}

/* The value of a TLS symbol or of an indirect function is not where a reference leads. */
static bool value_is_address(const GElf_Sym *symbol)
{
    unsigned type = GELF_ST_TYPE(symbol->st_info);
    return type <= STT_SECTION || type == STT_COMMON;
}

enum outcome { APPLIED, LEFT, INVALID };

static enum outcome apply(const struct view *view, const struct relocation_table *table,
                          ol_relocation entry, uint8_t *copy, size_t size)
{
    const ol_elf *elf = &view->elf;
    const ol_reloc_type *type =
        ol_applicable_type(table->arch, table->has_three_types ? entry.type & 0xff : entry.type);
    GElf_Sym symbol = {0};
    if (entry.symbol &&
        !ol_elf_symbol(&table->symbols->symbols, entry.symbol, &symbol, &(uint32_t){0}))
        return INVALID;
    if (!type || !gnu_applies(elf->header.e_machine, type->number) || !value_is_address(&symbol))
        return LEFT;
    ol_header header = {.word_size = elf->word_size, .big_endian = elf->big_endian};
    uint64_t values[OL_LETTER_COUNT] = {
        [OL_LETTER_S] = symbol.st_value, [OL_LETTER_P] = entry.offset};
    return ol_apply(type, &header, &entry, values, copy, size) ? APPLIED : INVALID;
}

void relocate(struct view *view, size_t section, uint8_t *copy, size_t size, bool is_compressed)
{
    struct relocation_table table = empty_relocation_table(view);
    read_relocation_section(view, section, &table);
    size_t left = 0, invalid = 0;
    for (size_t i = 0; i < table.entries.count; i++) {
        enum outcome outcome = apply(view, &table, table.entries.items[i], copy, size);
        left += outcome == LEFT;
        if (outcome == INVALID && !is_compressed && !invalid++)
            report_bad_relocation(view, &table, i);
    }
    const char *name = section_name(view, view->elf.sections[section].sh_info);
    if (is_compressed)
        report_note(view->out, view->file_name,
                    _("section '%s' is compressed, so its relocations do not fit it; add -z"),
                    name);
    else if (left)
        report_note(
            view->out, view->file_name,
            _("in section '%s', -R leaves %zu of %zu relocations unapplied; see reloc-explain"),
            name, left, table.entries.count);
    ol_relocations_free(&table.entries);
}
