/* AArch64.
 *
 * An instruction has 32 bits, too few for an address, so one takes two: ADRP finds the 4 KiB page,
 * up to 4 GiB away, and an ADD, a load or a store supplies the low 12 bits. BL reaches 128 MiB;
 * past that the linker adds a thunk. Instructions are little-endian even where data is not. */
#include "arch/aarch64_fields.h"

#define MOVE(group) A64(.slices = {BITS(16 * (group) + 15, 16 * (group), 5)})
/* The linker also picks the instruction: MOVZ for a value that is not negative, else MOVN. */
#define MOVN(high, low) \
    A64(OL_CODING_MOVN, .slices = {BITS(high, low, 5), BITS(OL_SIGN_BIT, OL_SIGN_BIT, 30)})

static const ol_field move0 = MOVE(0), move1 = MOVE(1), move2 = MOVE(2), move3 = MOVE(3);
static const ol_field movn0 = MOVN(15, 0), movn1 = MOVN(31, 16), movn2 = MOVN(47, 32);
/* The sign takes the place of bit 63, which is 0 in either instruction. */
static const ol_field movn3 = A64(OL_CODING_MOVN, .opcode_mask = 1 << 20,
                                  .slices = {BITS(62, 48, 5), BITS(OL_SIGN_BIT, OL_SIGN_BIT, 30)});
static const ol_field load15 =
    A64(.alignment = 8, .unsigned_addend = true, .slices = {BITS(14, 3, 10)});
/* The high half says how to sign the pointer. */
static const ol_field to_sign = {OL_CONTAINER_DATA, 8, .slices = {BITS(31, 0, 0)}};

static const ol_reloc_type *const types[] = {
#include "arch/aarch64.def"
};

static const ol_field add_pair = {OL_CONTAINER_CODE, 8,
                                  .slices = {BITS(23, 12, 10), BITS(11, 0, 42)}};

#define ANY "0x........"
#define NOP "0xd503201f"
#define RD "DDDDD"
#define X0 "00000"
#define ANY_REGISTER "....."
#define ADRP(rd) "1__10000___________________" rd
#define ADR(rd) "0__10000___________________" rd
#define ADD_LOW(rd) "1001000100____________....." rd
#define LDR(rd) "1111100101____________....." rd
#define LDR_LITERAL(rd) "01011000___________________" rd
#define MOVZ_HIGH(rd) "11010010101________________" rd
#define MOVK_LOW(rd) "11110010100________________" rd
#define BRANCH26 "L00101__________________________"

static const ol_rewrite rewrites[] = {
#include "arch/aarch64_rewrites.def"
};

static const ol_stub stubs[] = {
#include "arch/aarch64_stubs.def"
};

const ol_arch ol_arch_aarch64 = {
    .name = "AArch64",
    .format = OL_FORMAT_ELF,
    .machine = EM_AARCH64,
    .word_size = 8,
    .arithmetic_bits = 64,
    TYPES(types),
    .relative_type = R_AARCH64_RELATIVE,
    .copy_type = R_AARCH64_COPY,
    .jump_slot_type = R_AARCH64_JUMP_SLOT,
    .irelative_type = R_AARCH64_IRELATIVE,
    .tlsdesc_type = R_AARCH64_TLSDESC,
    .signed_relative_type = 1041,
    .signed_irelative_type = 1044,
    .signed_tlsdesc_type = 1043,
    REWRITES(rewrites),
    STUBS(stubs),
    .veneer_branch = &stubs[0],
    .skips_weak_calls = true,
    .weak_is_place = true,
    .image_base = 0x400000,
    .plt_entry_size = 16,
    .tls.control_size = 16,
};
