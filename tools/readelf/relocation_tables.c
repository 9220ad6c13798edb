#include "readelf/relocation_tables.h"

#include "read/elf/loaded.h"

struct relocation_table empty_relocation_table(const struct view *view)
{
    return (struct relocation_table){
        .arch = view->elf.arch,
        .has_three_types = view->elf.header.e_machine == EM_MIPS && is_64_bit(view),
    };
}

bool read_relocation_section(struct view *view, size_t index, struct relocation_table *table)
{
    const GElf_Shdr *section = &view->elf.sections[index];
    ol_error error;
    table->section = index;
    table->offset = section->sh_offset;
    table->size = section->sh_size;
    table->encoding = section->sh_type;
    table->symbols = linked_symbols(view, index);
    if (ol_elf_relocations(&view->elf, index, &table->entries, &error))
        return true;
    fault(view, &error);
    return table->entries.count;
}

static bool read_loaded(struct view *view, enum ol_elf_loaded_table which,
                        struct relocation_table *table)
{
    static const char *const titles[] = {"REL", "RELA", "RELR", "AUTH_RELR", "PLT"};
    ol_elf_loaded_relocations found;
    ol_error error;
    if (!ol_elf_find_relocations(&view->elf, dynamic_of(view), which, &found, &error) ||
        !ol_elf_relocations_in(&view->elf, found.bytes, found.encoding, &table->entries, &error)) {
        fault(view, &error);
        return false;
    }
    table->title = titles[which];
    table->offset = found.address;
    table->size = found.bytes.size;
    table->encoding = found.encoding;
    table->symbols = loaded_symbols(view);
    return found.bytes.size;
}

size_t each_relocation_table(struct view *view,
                             void (*visit)(struct view *view, const struct relocation_table *table))
{
    const ol_elf *elf = &view->elf;
    bool loaded = view->settings->use_dynamic;
    struct relocation_table table = empty_relocation_table(view);
    size_t count = 0;
    for (int which = 0; loaded && which < OL_ELF_LOADED_TABLE_COUNT; which++) {
        table.entries.count = 0;
        if (read_loaded(view, which, &table) && ++count)
            visit(view, &table);
    }
    for (size_t i = 1; !loaded && i < elf->section_count; i++) {
        if (!ol_elf_holds_relocations(&elf->sections[i]) || !elf->sections[i].sh_size)
            continue;
        count++;
        table.entries.count = 0;
        if (read_relocation_section(view, i, &table))
            visit(view, &table);
    }
    ol_relocations_free(&table.entries);
    return count;
}

bool has_loaded_relocations(struct view *view)
{
    ol_elf_loaded_relocations found;
    for (int which = 0; which < OL_ELF_LOADED_TABLE_COUNT; which++)
        if (!ol_elf_find_relocations(&view->elf, dynamic_of(view), which, &found, &(ol_error){0}) ||
            found.bytes.size)
            return true;
    return false;
}

void report_bad_relocation(struct view *view, const struct relocation_table *table, size_t index)
{
    fault(view, table->section ? &(ol_error){OL_ERROR_BAD_RELOCATION, {table->section, index}}
                               : &(ol_error){.code = OL_ERROR_BAD_DYNAMIC});
}
