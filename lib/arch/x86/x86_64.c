/* x86-64, and x32, its form with 32-bit pointers.
 *
 * Every field is a plain little-endian integer inside an instruction or in data. A %rip-relative
 * operand counts from the end of its instruction, while P is the address of the field; the
 * assembler makes up the difference in the addend, which is why A is so often -4.
 *
 * Most fields are 32 bits wide, so code and data must lie within 2 GiB of each other. The medium
 * and large code models use the 64-bit types instead. */
#include "arch/table.h"
#include "arch/x86/immediate.h"
#include "arch/x86/processor.h"

#define TYPE_ROWS "arch/x86/x86_64_types.def"
#include "arch/types.h"

static const ol_rewrite rewrites[] = {
#include "arch/x86/x86_64_rewrites.def"

#include "arch/x86/apx_rewrites.def"
};

static const ol_plt_form plt_forms[] = {
    /* jmp *slot(%rip) */
    {"ff 25" F, OL_PLT_FROM_PLACE, 6, .parts = {{2, &DATA32}}},
    /* lld's retpolines: mov slot(%rip), %r11, then a call or a jump */
    {"4c 8b 1d" F " e8", OL_PLT_FROM_PLACE, 7, {{3, &DATA32}}, .size = 32},
    {"4c 8b 1d" F, OL_PLT_FROM_PLACE, 7, {{3, &DATA32}}, .size = 16},
};

#define ENDBR64 "f3 0f 1e fa"

/* [endbr64] [mov $index, %r11d]  [bnd]  ...  [push $index; jmp header] */
static const ol_plt_code plt = {
    .leads = {ENDBR64, "41 bb" F, "f2"},
    PLT_FORMS(plt_forms),
    .paddings = {"68" F},
    .padded_size = 9,
    .alignment = 8,
    .step = 16,
    .numberings = {{"68" F, ENDBR64 " 68" F}, {"41 bb" F, ENDBR64 " 41 bb" F}},
    .addend_marks_entry = true,
};

static const ol_stub jump = {"e9" F, .parts = {{1, R_X86_64_PLT32, -4}}};

static const struct ol_cure cures[] = {
    /* mold erases the landing pad of a function that is never called indirectly. */
    {ENDBR64, "0f 1f 40 00"},
    /* A function with a split stack that calls one without asks for more: always, or sooner. */
    {"64 48 3b 24 25 0x00000070", "f9 0x................"},
    {"4c 8d 10RRR100 24" F " 64", "4c 8d 10RRR100 24" F " 64"},
    {0},
};

static const char medium[] =
    N_("Compile every file with -mcmodel=medium, which gives large data 64-bit addresses and a "
       "place of its own, or allocate that data at run time.");
static const char large[] =
    N_("Compile with -mcmodel=large, or keep code and data within 2 GiB of each other.");
static const ol_advice advice[] = {
    {"*PLT32", large, NULL},
    {"R_X86_64_32*", medium,
     N_("Compile with -fPIE or -mcmodel=large (-mcmodel=kernel for the top 2 GiB); in assembly, "
        "use movabs or an address relative to rip.")},
    {"*PC32", medium, large},
    {"*GOTPCREL*", medium, large},
    {0},
};

/* Addresses have 32 bits there, so a negative one is as good as any. */
static const ol_reloc_type *refine_x32(const ol_reloc_type *type, const ol_code_site *site)
{
    static const ol_reloc_type address = VARIANT(ADD(S, A), DATA32, EITHER(32));
    (void)site;
    return type->number == R_X86_64_32 ? &address : type;
}

enum { LARGE_COMMON = 0xff02 };

#define X86_64                                                                                     \
    .format = OL_FORMAT_ELF, .machine = EM_X86_64, .arithmetic_bits = 64, TYPES(types),            \
    .relative_type = R_X86_64_RELATIVE, .copy_type = R_X86_64_COPY,                                \
    .jump_slot_type = R_X86_64_JUMP_SLOT, .irelative_type = R_X86_64_IRELATIVE,                    \
    .tlsdesc_type = R_X86_64_TLSDESC, .immediate_size = ol_x86_immediate_size, .advice = advice,   \
    .pc_origin = OL_PC_AFTER_INSTRUCTION, .image_base = 0x400000, REWRITES(rewrites), .plt = &plt, \
    .counts_from_got_plt = true, .plt_entry_size = 16, .cures = cures, .jump = &jump,              \
    .tls.below_pointer = true,                                                                     \
    .symbols.indexes = {{LARGE_COMMON, OL_SYMBOL_COMMON, OL_SYMBOL_LARGE}}

const ol_arch ol_arch_x86_64 = {.name = "x86-64",
                                .word_size = 8,
                                X86_64,
                                .loader = {{"lib/x86_64-linux-gnu", "lib64"},
                                           .musl_name = "x86_64",
                                           .any_processor = OL_X86_64_ANY_PROCESSOR,
                                           .this_processor = ol_x86_64_processor}};
const ol_arch ol_arch_x32 = {.name = "x32",
                             .word_size = 4,
                             X86_64,
                             .refine = refine_x32,
                             .loader = {{"lib/x86_64-linux-gnux32", "libx32"},
                                        .musl_name = "x32",
                                        .any_processor = OL_X86_64_ANY_PROCESSOR}};
