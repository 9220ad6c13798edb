/* x86-64, and x32, its form with 32-bit pointers.
 *
 * Every field is a plain little-endian integer inside an instruction or in data. A %rip-relative
 * operand counts from the end of its instruction, while P is the address of the field; the
 * assembler makes up the difference in the addend, which is why A is so often -4.
 *
 * Most fields are 32 bits wide, so code and data must lie within 2 GiB of each other. The medium
 * and large code models use the 64-bit types instead. */
#include "arch/table.h"

static const ol_reloc_type *const types[] = {
#include "arch/x86_64.def"
};

static const ol_rewrite rewrites[] = {
#include "arch/x86_64_rewrites.def"

#include "arch/x86_64_apx_rewrites.def"
};

#define X86_64                                                                          \
    .format = OL_FORMAT_ELF, .machine = EM_X86_64, .arithmetic_bits = 64, TYPES(types), \
    .relative_type = 8, .copy_type = 5, .jump_slot_type = 7, .irelative_type = 37,      \
    .tlsdesc_type = 36, .pc_origin = OL_PC_AFTER_INSTRUCTION, .image_base = 0x400000,   \
    REWRITES(rewrites), .counts_from_got_plt = true, .plt_entry_size = 16,              \
    .landing_pad = "f3 0f 1e fa", .erased_pad = "0f 1f 40 00", .tls.below_pointer = true

const ol_arch ol_arch_x86_64 = {.name = "x86-64", .word_size = 8, X86_64};
const ol_arch ol_arch_x32 = {.name = "x32", .word_size = 4, X86_64};
