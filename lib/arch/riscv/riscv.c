/* RISC-V.
 *
 * An address takes two instructions: LUI or AUIPC sets the high 20 bits and the next adds a signed
 * 12, so the high part is rounded. The low part of a PC-relative pair counts from the AUIPC, not
 * from itself: its symbol labels the AUIPC, and its value is that of the relocation there.
 *
 * A linker may delete instructions, so even a branch within a function, or the difference of two
 * labels, is left to it. */
#include "arch/table.h"

#define PAIR_REACH BETWEEN(-POWER(31) - 0x800, POWER(31) - 0x801)
// clang-format off
#define CODE(size, ...) {OL_CONTAINER_CODE, size, __VA_ARGS__}
// clang-format on

static const ol_field u_type = CODE(4, OL_CODING_ROUNDED, .slices = {BITS(31, 12, 12)});
static const ol_field i_type = CODE(4, .slices = {BITS(11, 0, 20)});
static const ol_field s_type = CODE(4, .slices = {BITS(11, 5, 25), BITS(4, 0, 7)});
static const ol_field call =
    CODE(8, OL_CODING_ROUNDED, .slices = {BITS(31, 12, 12), BITS(11, 0, 52)});
static const ol_field b_type =
    CODE(4, .alignment = 2,
         .slices = {BITS(12, 12, 31), BITS(11, 11, 7), BITS(10, 5, 25), BITS(4, 1, 8)});
static const ol_field j_type =
    CODE(4, .alignment = 2,
         .slices = {BITS(20, 20, 31), BITS(19, 12, 12), BITS(11, 11, 20), BITS(10, 1, 21)});
static const ol_field cb_type =
    CODE(2, .alignment = 2,
         .slices = {BITS(8, 8, 12), BITS(7, 6, 5), BITS(5, 5, 2), BITS(4, 3, 10), BITS(2, 1, 3)});
static const ol_field ci_type =
    CODE(2, OL_CODING_ROUNDED, .slices = {BITS(17, 17, 12), BITS(16, 12, 2)});
static const ol_field c_li = CODE(2, .slices = {BITS(5, 5, 12), BITS(4, 0, 2)});
static const ol_field cj_type =
    CODE(2, .alignment = 2,
         .slices = {BITS(11, 11, 12), BITS(10, 10, 8), BITS(9, 8, 9), BITS(7, 7, 6), BITS(6, 6, 7),
                    BITS(5, 5, 2), BITS(4, 4, 11), BITS(3, 1, 3)});

#define TYPE_ROWS "arch/riscv/types.def"
#include "arch/types.h"

static const ol_rewrite rewrites[] = {
#include "arch/riscv/rewrites.def"
};

/* auipc t3, high;  ld or lw t3, low(t3);  jalr t1, t3;  nop */
#define T3 "11100"
static const ol_plt_form plt_forms[] = {
    {AUIPC(T3) " ____________" T3 "01." T3 "0000011 0x000e0367", OL_PLT_FROM_PLACE,
     .parts = {{0, &u_type}, {4, &i_type}}, .size = 16},
};
static const ol_plt_code plt = {PLT_FORMS(plt_forms), .step = 4, .header_size = 32};

static const char use_call[] =
    N_("Use call or tail, which reach 2 GiB, instead of jal, j or a branch.");
static const ol_advice advice[] = {
    {"R_RISCV_HI20",
     N_("Compile with -mcmodel=medany: medlow code can address only the lowest and the highest 2 "
        "GiB. In assembly, use la instead of lui."),
     NULL},
    {"*J[AU]*", use_call, NULL},
    {"*BRANCH", use_call, NULL},
    {0},
};

enum { SHT_RISCV_ATTRIBUTES = 0x70000003, EF_RISCV_FLOAT_ABI = 6 };

#define RISCV(bytes)                                                                              \
    .format = OL_FORMAT_ELF, .machine = EM_RISCV, .word_size = (bytes),                           \
    .arithmetic_bits = 8 * (bytes), TYPES(types), .relative_type = R_RISCV_RELATIVE,              \
    .copy_type = R_RISCV_COPY, .jump_slot_type = R_RISCV_JUMP_SLOT,                               \
    .irelative_type = R_RISCV_IRELATIVE, .tlsdesc_type = R_RISCV_TLSDESC, .image_base = 0x10000,  \
    .advice = advice, REWRITES(rewrites), .plt = &plt, .padding_type = R_RISCV_ALIGN,             \
    .descriptor_call_type = R_RISCV_TLSDESC_CALL, .plt_entry_size = 16, .tls.offset_bias = 0x800, \
    .elf = {SHT_RISCV_ATTRIBUTES, .vendor = "riscv"}, .loader.float_abi = EF_RISCV_FLOAT_ABI,     \
    .symbols = {"xd", "xd", .has_suffixes = true, .keeps_labels = true, .keeps_nameless = true}

const ol_arch ol_arch_riscv64 = {
    .name = "RV64",
    RISCV(8),
    .loader.musl_name = "riscv64",
    .loader.directories = {"lib/riscv64-linux-gnu", "lib64/lp64d", "lib64"}};
const ol_arch ol_arch_riscv32 = {
    .name = "RV32", RISCV(4), .loader.directories = {"lib32/ilp32d", "lib32"}};
