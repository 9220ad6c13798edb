/* Lazy binding. Until its first call, a slot leads to code that tells the loader the number of a
 * relocation, and the loader binds that one, whichever slot it is for:
 *
 *     jmp *slot(%rip)     the slot holds the address of the next instruction
 *     push $2             so the third record of .rela.plt must be this slot's
 *     jmp header
 *
 * Machines other than x86 go straight to the header, which works the number out from an address. */
#include "layout/linked/lazy.h"

#include "arch/pattern.h"
#include "layout/word.h"
#include "read/elf/loaded.h"
#include "read/elf/object.h"

static void list_misplaced(ol_layout *layout, const ol_elf_dynamic *dynamic,
                           enum ol_elf_loaded_table which, int64_t count_tag)
{
    const ol_elf *elf = ol_object_elf(layout->output);
    uint64_t count = ol_elf_dynamic_value(dynamic, count_tag);
    OL_LOCAL ol_relocations records = {0};
    ol_elf_loaded_relocations table;
    ol_error error;
    if (count && ol_elf_find_relocations(elf, dynamic, which, &table, &error) &&
        (table.encoding == SHT_REL || table.encoding == SHT_RELA))
        ol_elf_relocations_in(elf, table.bytes, table.encoding, &records, &error);
    for (size_t i = 0; i < OL_MIN(count, records.count); i++)
        if (records.items[i].type != layout->arch->relative_type &&
            ol_holding_of(layout->arch, ol_arch_type(layout->arch, records.items[i].type)) !=
                OL_HOLDS_RELATIVE)
            OL_PUSH(&layout->misplaced, records.items[i]);
}

void ol_find_misplaced(ol_layout *layout, const ol_lazy_table *table)
{
    const ol_arch *arch = layout->arch;
    const ol_elf *elf = ol_object_elf(layout->output);
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    if (!elf || !ol_elf_dynamic_of(elf, &dynamic, &(ol_error){0}))
        return;
    list_misplaced(layout, &dynamic, OL_ELF_LOADED_REL, DT_RELCOUNT);
    list_misplaced(layout, &dynamic, OL_ELF_LOADED_RELA, DT_RELACOUNT);
    OL_EACH (record, &table->records)
        if (record->type != arch->jump_slot_type && !ol_arch_is_irelative(arch, record->type) &&
            !ol_arch_is_tlsdesc(arch, record->type))
            OL_PUSH(&layout->misplaced, *record);
    ol_relocations_sort(&layout->misplaced);
}

void ol_lazy_table_of(const ol_layout *layout, ol_lazy_table *table)
{
    const ol_elf *elf = ol_object_elf(layout->output);
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    ol_elf_loaded_relocations plt;
    ol_error error;
    if (!elf || !ol_elf_dynamic_of(elf, &dynamic, &error) ||
        ol_elf_dynamic_find(&dynamic, DT_BIND_NOW) ||
        ol_elf_dynamic_value(&dynamic, DT_FLAGS) & DF_BIND_NOW ||
        ol_elf_dynamic_value(&dynamic, DT_FLAGS_1) & DF_1_NOW ||
        !ol_elf_find_relocations(elf, &dynamic, OL_ELF_LOADED_PLT, &plt, &error) ||
        !ol_elf_relocations_in(elf, plt.bytes, plt.encoding, &table->records, &error))
        return;
    table->record_size = ol_elf_record_size(elf, plt.encoding == SHT_RELA ? ELF_T_RELA : ELF_T_REL);
    table->got = ol_elf_dynamic_value(&dynamic, DT_PLTGOT);
}

/* The number that the code at an address names, if it starts with such an instruction. */
static bool read_number(const ol_layout *layout, const char *const patterns[static 2],
                        uint64_t address, uint64_t *number)
{
    const ol_output_section *output = ol_output_at(layout, address);
    ol_bytes code = output ? ol_output_bytes(output, address) : (ol_bytes){0};
    ol_match match;
    for (size_t i = 0; i < 2; i++) {
        if (ol_pattern_match(patterns[i], code, &(ol_captures){0}, &match)) {
            *number =
                ol_take(&(ol_cursor){.rest = ol_skip(code, match.field_at)}, sizeof(uint32_t));
            return true;
        }
    }
    return false;
}

bool ol_binds_astray(const ol_layout *layout, const ol_lazy_table *table, const ol_plt_entry *entry)
{
    const ol_arch *arch = layout->arch;
    const ol_relocation *record = ol_dynamic_relocation_at(layout, entry->slot);
    const ol_output_section *got = ol_output_at(layout, entry->slot);
    if (!table->records.count || !got || !record || record->type != arch->jump_slot_type)
        return false;
    uint64_t first_stop = ol_output_word(layout, got, entry->slot);
    const ol_output_section *header = ol_output_named(layout, ".plt");
    bool goes_to_header =
        header && (first_stop & ~(uint64_t)arch->symbols.marks_thumb) == header->address;
    uint64_t number;
    if (arch->plt->numberings[0][0]) {
        if (!read_number(layout, arch->plt->numberings[goes_to_header],
                         goes_to_header ? entry->address : first_stop, &number))
            return true;
    } else if (!goes_to_header) {
        return true;
    } else if (arch->plt->header_size) {
        number = (entry->address - header->address - arch->plt->header_size) / entry->size;
    } else {
        number = (entry->slot - table->got) / arch->word_size - arch->plt->reserved_slots;
    }
    if (arch->plt->numbers_are_offsets)
        number /= table->record_size;
    return number >= table->records.count || table->records.items[number].offset != entry->slot;
}
