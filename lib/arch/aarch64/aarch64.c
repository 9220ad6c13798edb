/* AArch64.
 *
 * An instruction has 32 bits, too few for an address, so one takes two: ADRP finds the 4 KiB page,
 * up to 4 GiB away, and an ADD, a load or a store supplies the low 12 bits. BL reaches 128 MiB;
 * past that the linker adds a thunk. Instructions are little-endian even where data is not. */
#include "arch/aarch64/fields.h"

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

#define TYPE_ROWS "arch/aarch64/types.def"
#include "arch/types.h"

static const ol_field add_pair = {OL_CONTAINER_CODE, 8,
                                  .slices = {BITS(23, 12, 10), BITS(11, 0, 42)}};

#define ANY "0x........"
#define NOP "0xd503201f"
#define RD "DDDDD"
#define X0 "00000"
#define ANY_REGISTER "....."
#define ADR(rd) "0__10000___________________" rd
#define LDR(rd) "1111100101____________....." rd
#define LDR_LITERAL(rd) "01011000___________________" rd
#define MOVZ_HIGH(rd) "11010010101________________" rd
#define MOVK_LOW(rd) "11110010100________________" rd
#define BRANCH26 "L00101__________________________"

static const ol_rewrite rewrites[] = {
#include "arch/aarch64/rewrites.def"
};

static const ol_stub stubs[] = {
#include "arch/aarch64/stubs.def"
};

/* adrp x16, slot;  ldr x17, [x16, #low];  [add x16, ...]  [autia1716]  br x17. ILP32 loads w17. */
// clang-format off
#define PLT_FORM(size, field, between)                                     \
    {ADRP(X16) " 1" size "11100101____________1000010001" between " 0xd61f0220", \
     OL_PLT_FROM_PAGE, .parts = {{0, &adrp}, {4, &(field)}}}
// clang-format on
#define PLT_FORMS_OF(size, field)                              \
    PLT_FORM(size, field, ""), PLT_FORM(size, field, " " ANY), \
        PLT_FORM(size, field, " " ANY " " ANY)

static const ol_plt_form plt_forms[] = {
    /* After stp x16, x30, the header goes on like an entry. */
    {"0xa9bf7bf0 " ANY, .origin = OL_PLT_NO_ENTRY},
    PLT_FORMS_OF("1", load64),
    PLT_FORMS_OF("0", load32),
};

/* [bti c]  ...  [nop or brk...] */
static const ol_plt_code plt = {
    .leads = {"0xd503245f"},
    PLT_FORMS(plt_forms),
    .paddings = {NOP, "11010100001................00000"},
    .padded_size = 24,
    .step = 4,
    .reserved_slots = 3,
};

static const char use_adrp[] = N_(
    "Take the address with adrp and add with :lo12:, which reach 4 GiB; in C, use -mcmodel=small.");
static const ol_advice advice[] = {
    {"*_PREL_LO*", use_adrp, NULL},
    {"R_AARCH64_GOT_LD_PREL19", use_adrp, NULL},
    {"R_AARCH64_ADR_*",
     N_("Compile with -mcmodel=large and -fno-pie, or allocate the large data at run time."), NULL},
    {"R_AARCH64_LD64_GOTPAGE_LO15",
     N_("Compile with -fPIC instead of -fpic, which allows a larger GOT."), NULL},
    {"*BR1[49]",
     N_("Branch on the opposite condition around a plain b, which reaches much farther."), NULL},
    {0},
};

#define SYMBOLS .symbols = {.mapping = "xd", .reserved = "xdfmp"}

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
    .signed_relative_type = R_AARCH64_AUTH_RELATIVE,
    .signed_irelative_type = R_AARCH64_AUTH_IRELATIVE,
    .signed_tlsdesc_type = R_AARCH64_AUTH_TLSDESC,
    REWRITES(rewrites),
    STUBS(stubs),
    .plt = &plt,
    .advice = advice,
    .jump = &stubs[0],
    .veneer_branches = {&stubs[0]},
    .skips_weak_calls = true,
    .weak_is_place = true,
    .image_base = 0x400000,
    .plt_entry_size = 16,
    .tls.control_size = 16,
    SYMBOLS,
    .elf = {.signed_relr = 0x70000004,
            .signed_relr_tag = 0x70000012,
            .signed_relr_size_tag = 0x70000011},
    .loader = {{"lib/aarch64-linux-gnu", "lib64"},
               .musl_name = "aarch64",
               .any_processor = {.platforms = {"aarch64"}, .capabilities = {"atomics"}}},
};

/* ILP32 is known by name only. */
enum { P32_ABS32 = 1, P32_RELATIVE = 183 };
static const ol_reloc_type *const ilp32_types[] = {
#include "arch/aarch64/ilp32_types.def"
};

static const ol_reloc_type ilp32_data[] = {KEEPS(R_AARCH64_NONE), ABSOLUTE(P32_ABS32, DATA32), {0}};

const ol_arch ol_arch_aarch64_ilp32 = {NAMES("AArch64 ILP32", EM_AARCH64, 4, ilp32_types),
                                       .relative_type = P32_RELATIVE, .plt = &plt, SYMBOLS,
                                       .data_types = ilp32_data};
