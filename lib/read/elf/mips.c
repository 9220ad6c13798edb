#include "read/elf/mips.h"

#include "base/error.h"
#include "read/elf/loaded.h"

enum { RESERVED_SLOTS = 2 };

bool ol_elf_mips_abi_flags(const ol_elf *elf, size_t section, Elf_MIPS_ABIFlags_v0 *flags,
                           ol_error *error)
{
    ol_cursor cursor = {.big_endian = elf->big_endian};
    if (!ol_elf_section_bytes(elf, section, &cursor.rest, error))
        return false;
    flags->version = (uint16_t)ol_take(&cursor, 2);
    flags->isa_level = (uint8_t)ol_take(&cursor, 1);
    flags->isa_rev = (uint8_t)ol_take(&cursor, 1);
    flags->gpr_size = (uint8_t)ol_take(&cursor, 1);
    flags->cpr1_size = (uint8_t)ol_take(&cursor, 1);
    flags->cpr2_size = (uint8_t)ol_take(&cursor, 1);
    flags->fp_abi = (uint8_t)ol_take(&cursor, 1);
    flags->isa_ext = (uint32_t)ol_take(&cursor, 4);
    flags->ases = (uint32_t)ol_take(&cursor, 4);
    flags->flags1 = (uint32_t)ol_take(&cursor, 4);
    flags->flags2 = (uint32_t)ol_take(&cursor, 4);
    return !cursor.failed || OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
}

/* GNU's loader claims the second slot too, where its top bit is set. */
static bool has_module_slot(const ol_elf *elf, const ol_mips_got *got)
{
    return got->local_end >= RESERVED_SLOTS &&
           ol_sign_extend(ol_mips_got_slot(elf, got, 1), 8U * elf->word_size) < 0;
}

static bool read_static_got(const ol_elf *elf, ol_mips_got *got, ol_error *error)
{
    for (size_t i = 1; i < elf->section_count; i++) {
        const char *name = ol_elf_section_name(elf, i);
        if (!name || !ol_same(name, ".got"))
            continue;
        if (!ol_elf_section_bytes(elf, i, &got->slots, error))
            return false;
        got->address = elf->sections[i].sh_addr;
        got->count = got->local_end = got->slots.size / elf->word_size;
        if (has_module_slot(elf, got) && !ol_mips_got_slot(elf, got, 0))
            got->reserved_end = RESERVED_SLOTS;
        break;
    }
    return true;
}

static bool find_slots(const ol_elf *elf, uint64_t address, uint64_t count, ol_mips_got *got,
                       ol_error *error)
{
    if (!ol_slice(ol_elf_bytes_at(elf, address), 0, ol_extent(0, count, elf->word_size),
                  &got->slots))
        return OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
    got->address = address;
    got->count = count;
    return true;
}

bool ol_elf_mips_got(const ol_elf *elf, const ol_elf_dynamic *dynamic, ol_mips_got *got,
                     ol_error *error)
{
    *got = (ol_mips_got){.first_symbol = ol_elf_dynamic_value(dynamic, DT_MIPS_GOTSYM)};
    if (!dynamic->entries.count)
        return read_static_got(elf, got, error);
    uint64_t address = ol_elf_dynamic_value(dynamic, DT_PLTGOT);
    uint64_t locals = ol_elf_dynamic_value(dynamic, DT_MIPS_LOCAL_GOTNO);
    uint64_t globals = ol_elf_dynamic_value(dynamic, DT_MIPS_SYMTABNO) - got->first_symbol;
    if (!address || !locals)
        return true;
    if (!find_slots(elf, address, ol_extent(locals, globals, 1), got, error))
        return false;
    got->local_end = locals;
    got->reserved_end = has_module_slot(elf, got) ? RESERVED_SLOTS : 1;
    return true;
}

bool ol_elf_mips_plt_got(const ol_elf *elf, const ol_elf_dynamic *dynamic, ol_mips_got *got,
                         ol_relocations *list, ol_error *error)
{
    uint64_t address = ol_elf_dynamic_value(dynamic, DT_MIPS_PLTGOT);
    ol_elf_loaded_relocations table;
    *got = (ol_mips_got){.reserved_end = RESERVED_SLOTS, .local_end = RESERVED_SLOTS};
    return !address ||
           (ol_elf_find_relocations(elf, dynamic, OL_ELF_LOADED_PLT, &table, error) &&
            ol_elf_relocations_in(elf, table.bytes, table.encoding, list, error) &&
            (!list->count || find_slots(elf, address, RESERVED_SLOTS + list->count, got, error)));
}
