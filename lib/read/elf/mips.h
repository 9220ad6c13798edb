/* What only MIPS files have. */
#pragma once

#include "read/elf/elf.h"

enum { OL_SHT_MIPS_ABIFLAGS = 0x7000002a, OL_MIPS_GP_OFFSET = 0x7ff0 };

bool ol_elf_mips_abi_flags(const ol_elf *elf, size_t section, Elf_MIPS_ABIFlags_v0 *flags,
                           ol_error *error);

/* The loader fills a MIPS GOT without relocations: reserved slots come first, then local ones,
 * then one for each dynamic symbol from `first_symbol` on. A file may have no slots. */
typedef struct ol_mips_got {
    uint64_t address;
    ol_bytes slots;
    size_t reserved_end, local_end, count;
    size_t first_symbol;
} ol_mips_got;

/* In a file without a dynamic section, that is .got. */
bool ol_elf_mips_got(const ol_elf *elf, const ol_elf_dynamic *dynamic, ol_mips_got *got,
                     ol_error *error);
/* After the reserved slots, each is for one of the relocations appended to `list`. */
bool ol_elf_mips_plt_got(const ol_elf *elf, const ol_elf_dynamic *dynamic, ol_mips_got *got,
                         ol_relocations *list, ol_error *error);

static inline uint64_t ol_mips_got_slot(const ol_elf *elf, const ol_mips_got *got, size_t slot)
{
    return ol_load(got->slots.data + slot * elf->word_size, elf->word_size, elf->big_endian);
}
