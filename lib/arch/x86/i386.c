/* i386.
 *
 * Records are REL: the addend is whatever the field holds. Data has no PC-relative addressing, so
 * position-independent code first loads the GOT's address into a register (R_386_GOTPC) and then
 * reaches everything at an offset from there. */
#include "arch/table.h"
#include "arch/x86/processor.h"

#define TYPE_ROWS "arch/x86/i386_types.def"
#include "arch/types.h"

static const ol_rewrite rewrites[] = {
#include "arch/x86/i386_rewrites.def"
};

static const ol_plt_form plt_forms[] = {
    /* jmp *slot, and jmp *slot(%ebx) */
    {"ff 25" F, OL_PLT_FROM_ZERO, .parts = {{2, &DATA32}}},
    {"ff a3" F, OL_PLT_FROM_GOT, .parts = {{2, &DATA32}}},
    /* lld's retpolines: push %eax; mov slot, %eax; call */
    {"50 a1" F " e8", OL_PLT_FROM_ZERO, .parts = {{2, &DATA32}}, .size = 32},
    {"50 8b 83" F " e8", OL_PLT_FROM_GOT, .parts = {{3, &DATA32}}, .size = 32},
};

#define ENDBR32 "f3 0f 1e fb"

/* [endbr32]  [mov $index, %ecx]  [bnd]  ...  [push $index; jmp header]
 * mold gives itself away by a header that saves %ecx, or by int3 as padding. */
static const ol_plt_code plt = {
    .leads = {ENDBR32, "b9" F, "f2"},
    PLT_FORMS(plt_forms),
    .paddings = {"68" F},
    .padded_size = 9,
    .alignment = 8,
    .step = 16,
    .numberings = {{"68" F, ENDBR32 " 68" F}, {"b9" F, ENDBR32 " b9" F}},
    .numbers_are_offsets = true,
    .from_got = {"51", "ff a3" F " cc", ENDBR32 " 51", ENDBR32 " ff a3" F " cc",
                 ENDBR32 F F " .. .. .. cc"},
};

/* A function with a split stack that calls one without asks for more: always, or sooner. */
static const struct ol_cure cures[] = {{"65 3b 25 0x00000030", "f9 0x............"},
                                       {"8d 100RR100 24" F " 65 3b", "8d 100RR100 24" F " 65 3b"},
                                       {0}};

/* Without a base register to hold the GOT's address, the field must be the slot's own address. */
static const ol_reloc_type *refine(const ol_reloc_type *type, const ol_code_site *site)
{
    static const ol_reloc_type absolute_slot = VARIANT(SLOT(G), DATA32, ANY_ADDRESS);
    enum { MODRM_ADDRESSING = 0xc7, NO_BASE = 0x05 };

    bool uses_slot = type->number == R_386_GOT32 || type->number == R_386_GOT32X;
    if (uses_slot && site->is_code && site->offset > 0 &&
        (site->section.data[site->offset - 1] & MODRM_ADDRESSING) == NO_BASE)
        return &absolute_slot;
    return type;
}

const ol_arch ol_arch_i386 = {
    .name = "i386",
    .format = OL_FORMAT_ELF,
    .machine = EM_386,
    .word_size = 4,
    .arithmetic_bits = 32,
    TYPES(types),
    .relative_type = R_386_RELATIVE,
    .copy_type = R_386_COPY,
    .jump_slot_type = R_386_JUMP_SLOT,
    .irelative_type = R_386_IRELATIVE,
    .tlsdesc_type = R_386_TLS_DESC,
    .refine = refine,
    REWRITES(rewrites),
    .plt = &plt,
    .cures = cures,
    .counts_from_got_plt = true,
    .pc_origin = OL_PC_AFTER_INSTRUCTION,
    .image_base = 0x8048000,
    .plt_entry_size = 16,
    .tls.below_pointer = true,
    .loader = {{"lib/i386-linux-gnu", "lib32"},
               .musl_name = "i386",
               .any_processor = {.platforms = {"i686", "i586"}, .capabilities = {"sse2"}},
               .this_processor = ol_i386_processor},
};
