/* 32-bit ARM and Thumb.
 *
 * Records are REL, so the addend is stored in the field, scattered like the value. PC reads as
 * the instruction's address plus 8 (plus 4 in Thumb code), which the addend makes up for.
 *
 * Bit 0 of a code address, T, says that the code there is Thumb. A call that changes between the
 * two sets must be BLX instead of BL, and the linker makes it so. A plain branch has no such form
 * and needs a stub. */
#include "arch/table.h"

#define CODE_ADDRESS OR(ADD(S, A), T)
#define CODE_FROM(...) OL_OP_SUB, CODE_ADDRESS, __VA_ARGS__

// clang-format off
#define ARM(...) {OL_CONTAINER_DATA, 4, __VA_ARGS__}
#define THUMB(...) {OL_CONTAINER_DATA, 2, __VA_ARGS__}
#define THUMB2(...) {OL_CONTAINER_HALFWORDS, 4, __VA_ARGS__}
// clang-format on
#define ADDS(to) BITS(OL_SIGN_BIT, OL_SIGN_BIT, to)
#define SUBTRACTS(to) BITS(OL_SIGN_BIT - 1, OL_SIGN_BIT - 1, to)

static const ol_field data31 = ARM(.slices = {BITS(30, 0, 0)});
static const ol_field branch = ARM(.alignment = 4, .slices = {BITS(25, 2, 0)});
static const ol_field bl = ARM(.alignment = 4, .opcode_mask = 0xff000000, .opcode = 0xeb000000,
                               .slices = {BITS(25, 2, 0)});
static const ol_field blx = ARM(.alignment = 2, .opcode_mask = 0xfe000000, .opcode = 0xfa000000,
                                .slices = {BITS(25, 2, 0), BITS(1, 1, 24)});
static const ol_field movw = ARM(.slices = {BITS(15, 12, 16), BITS(11, 0, 0)});
static const ol_field movt = ARM(.addend_shift = 16, .slices = {BITS(31, 28, 16), BITS(27, 16, 0)});

/* Up to three instructions build one offset. Each ADD takes its highest 8 bits, and a load takes
 * what is left. These are indexed by how many came before. */
// clang-format off
#define GROUPS(...) {ARM(__VA_ARGS__), ARM(__VA_ARGS__, .group = 1), ARM(__VA_ARGS__, .group = 2)}
// clang-format on
static const ol_field add[] =
    GROUPS(OL_CODING_ROTATED, .slices = {ADDS(23), SUBTRACTS(22), BITS(11, 0, 0)});
static const ol_field load[] = GROUPS(OL_CODING_MAGNITUDE, .slices = {ADDS(23), BITS(11, 0, 0)});
static const ol_field load_pair[] =
    GROUPS(OL_CODING_MAGNITUDE, .slices = {ADDS(23), BITS(7, 4, 8), BITS(3, 0, 0)});
static const ol_field load_float[] =
    GROUPS(OL_CODING_MAGNITUDE, .alignment = 4, .slices = {ADDS(23), BITS(9, 2, 0)});

#define THUMB_BRANCH(...)                                                                     \
    THUMB2(OL_CODING_THUMB_J, __VA_ARGS__,                                                    \
           .slices = {BITS(24, 24, 26), BITS(23, 23, 13), BITS(22, 22, 11), BITS(21, 12, 16), \
                      BITS(11, 1, 0)})
#define THUMB_MOVE(low)                                                                   \
    THUMB2(.addend_shift = (low),                                                         \
           .slices = {BITS((low) + 15, (low) + 12, 16), BITS((low) + 11, (low) + 11, 26), \
                      BITS((low) + 10, (low) + 8, 12), BITS((low) + 7, low, 0)})
#define THUMB_BYTE(low) \
    THUMB(.addend_shift = (low), .unsigned_addend = true, .slices = {BITS((low) + 7, low, 0)})
#define THUMB_FORWARDS(...) THUMB(.unsigned_addend = true, .addend_below_zero = 4, __VA_ARGS__)
#define THUMB_FUTURE(high) \
    THUMB2(.alignment = 2, .slices = {BITS(high, 12, 16), BITS(11, 2, 1), BITS(1, 1, 11)})

enum { THUMB_STAYS = 1 << 12 }; /* the bit that tells BL from BLX */

static const ol_field thumb_branch = THUMB_BRANCH(.alignment = 2);
static const ol_field thumb_bl =
    THUMB_BRANCH(.alignment = 2, .opcode_mask = THUMB_STAYS, .opcode = THUMB_STAYS);
static const ol_field thumb_blx = THUMB_BRANCH(.alignment = 4, .opcode_mask = THUMB_STAYS);
static const ol_field thumb_branch19 =
    THUMB2(.alignment = 2, .slices = {BITS(20, 20, 26), BITS(19, 19, 11), BITS(18, 18, 13),
                                      BITS(17, 12, 16), BITS(11, 1, 0)});
static const ol_field thumb_branch11 = THUMB(.alignment = 2, .slices = {BITS(11, 1, 0)});
static const ol_field thumb_branch8 = THUMB(.alignment = 2, .slices = {BITS(8, 1, 0)});
static const ol_field thumb_branch6 =
    THUMB_FORWARDS(.alignment = 2, .slices = {BITS(6, 6, 9), BITS(5, 1, 3)});
static const ol_field thumb_future12 = THUMB_FUTURE(12), thumb_future16 = THUMB_FUTURE(16),
                      thumb_future18 = THUMB_FUTURE(18);
static const ol_field thumb_movw = THUMB_MOVE(0), thumb_movt = THUMB_MOVE(16);
static const ol_field thumb_load5 =
    THUMB(.alignment = 4, .unsigned_addend = true, .slices = {BITS(6, 2, 6)});
static const ol_field thumb_load8 = THUMB_FORWARDS(.alignment = 4, .slices = {BITS(9, 2, 0)});
static const ol_field thumb_load12 =
    THUMB2(OL_CODING_MAGNITUDE, .slices = {ADDS(23), BITS(11, 0, 0)});
static const ol_field thumb_adr =
    THUMB2(OL_CODING_MAGNITUDE, .slices = {SUBTRACTS(23), SUBTRACTS(21), BITS(11, 11, 26),
                                           BITS(10, 8, 12), BITS(7, 0, 0)});
static const ol_field thumb_byte0 = THUMB_BYTE(0), thumb_byte1 = THUMB_BYTE(8),
                      thumb_byte2 = THUMB_BYTE(16), thumb_byte3 = THUMB_BYTE(24);

#define TYPE_ROWS "arch/arm/types.def"
#include "arch/types.h"

static const ol_rewrite rewrites[] = {
#include "arch/arm/rewrites.def"
};

static const ol_stub stubs[] = {
#include "arch/arm/stubs.def"
};

static const ol_reloc_type arm_to_arm = VARIANT(CODE_FROM(P), bl, SIGNED(26), THUNK);
static const ol_reloc_type arm_to_thumb = VARIANT(CODE_FROM(P), blx, SIGNED(26), THUNK);
static const ol_reloc_type thumb_to_thumb = VARIANT(CODE_FROM(P), thumb_bl, SIGNED(25), THUNK);
static const ol_reloc_type thumb_to_arm =
    VARIANT(CODE_FROM(ALIGN4(P)), thumb_blx, SIGNED(25), THUNK);
static const ol_reloc_type arm_stub = VARIANT(CODE_FROM(P), branch, SIGNED(26), STUB);
static const ol_reloc_type thumb_stub = VARIANT(CODE_FROM(P), thumb_branch, SIGNED(25), STUB);
static const ol_reloc_type thumb_stub19 = VARIANT(CODE_FROM(P), thumb_branch19, SIGNED(21), STUB);
static const ol_reloc_type thumb1_to_thumb = VARIANT(CODE_FROM(P), thumb_bl, SIGNED(23), THUNK);
static const ol_reloc_type thumb1_to_arm =
    VARIANT(CODE_FROM(ALIGN4(P)), thumb_blx, SIGNED(23), THUNK);
static const ol_reloc_type thumb_to_trampoline =
    VARIANT(SUB(L, ADD(ALIGN4(P), K(4))), thumb_blx, SIGNED(25), STUB);

/* The first that applies counts. */
static const struct fallback {
    uint8_t lack;
    const ol_reloc_type *wanted, *instead;
} fallbacks[] = {
    {OL_LACKS_BLX, &arm_to_thumb, &arm_stub},
    {OL_LACKS_BLX, &thumb_to_arm, &thumb_stub},
    {OL_LACKS_LONG_THUMB_CALL, &thumb_to_thumb, &thumb1_to_thumb},
    {OL_LACKS_LONG_THUMB_CALL, &thumb_to_arm, &thumb1_to_arm},
};

static uint8_t cpu_lacks(uint64_t cpu)
{
    enum { V5T = 3, V6T2 = 8, V6K = 9 }; /* values of Tag_CPU_arch */
    return (cpu < V5T ? OL_LACKS_BLX : 0) |
           (cpu < V6T2 || cpu == V6K ? OL_LACKS_LONG_THUMB_CALL : 0);
}

static const struct interworking {
    uint32_t type;
    const ol_reloc_type *to_arm, *to_thumb; /* NULL where the table's row holds */
} interworking[] = {
    {R_ARM_CALL, &arm_to_arm, &arm_to_thumb}, {R_ARM_THM_CALL, &thumb_to_arm, &thumb_to_thumb},
    {R_ARM_JUMP24, NULL, &arm_stub},          {R_ARM_PC24, NULL, &arm_stub},
    {R_ARM_PLT32, NULL, &arm_stub},           {R_ARM_THM_JUMP24, &thumb_stub, NULL},
    {R_ARM_THM_JUMP19, &thumb_stub19, NULL},
};

/* 0 where the field is not inside the section. */
static uint64_t container_at(const ol_reloc_type *type, const ol_code_site *site)
{
    ol_patch patch;
    ol_header header = {.big_endian = site->big_endian};
    return ol_patch_read(&patch, type->field, &header, ol_skip(site->section, site->offset))
               ? ol_patch_container(&patch)
               : 0;
}

/* Only a function's symbol tells its instruction set. A call to any other stays as it is. */
static const ol_reloc_type *refine_unchanged(const ol_reloc_type *type, const ol_code_site *site)
{
    if (type->number == R_ARM_CALL && (container_at(type, site) & blx.opcode_mask) == blx.opcode)
        return &arm_to_thumb;
    if (type->number == R_ARM_THM_CALL)
        return container_at(type, site) & THUMB_STAYS ? &thumb_to_thumb : &thumb_to_arm;
    return type;
}

static const ol_reloc_type *interwork(const ol_reloc_type *type, const ol_code_site *site)
{
    for (size_t i = 0; i < OL_COUNT(interworking); i++) {
        const struct interworking *rule = &interworking[i];
        if (rule->type != type->number)
            continue;
        if (site->target == OL_TARGET_OTHER)
            return refine_unchanged(type, site);
        const ol_reloc_type *variant =
            site->target == OL_TARGET_THUMB_FUNCTION ? rule->to_thumb : rule->to_arm;
        return variant ? variant : type;
    }
    return type;
}

/* A TLS descriptor's literal counts from where its call returns to, which is 4 bytes on. In Thumb
 * code that address has bit 0 set, and so has the addend. */
static const ol_reloc_type *refine_literal(const ol_reloc_type *type, const ol_code_site *site)
{
    static const ol_reloc_type thumb_literal =
        VARIANT(SUB(SLOT_FROM_P(G_TLSDESC), K(6)), DATA32, ANY_OFFSET);
    return container_at(type, site) & 1 ? &thumb_literal : type;
}

static const ol_reloc_type *refine(const ol_reloc_type *type, const ol_code_site *site)
{
    if (type->number == R_ARM_TLS_GOTDESC)
        return refine_literal(type, site);
    if (type->number == R_ARM_THM_TLS_CALL)
        return container_at(type, site) & THUMB_STAYS ? type : &thumb_to_trampoline;
    type = interwork(type, site);
    for (size_t i = 0; site->cpu_lacks && i < OL_COUNT(fallbacks); i++)
        if (site->cpu_lacks & fallbacks[i].lack && type == fallbacks[i].wanted)
            return fallbacks[i].instead;
    return type;
}

#define ADD_PC "0xe28fc___"
#define ADD_IP " 0xe28cc___"
#define LDR_PC " 0xe5bcf___"
static const ol_field low_half =
    THUMB2(.unsigned_addend = true,
           .slices = {BITS(15, 12, 16), BITS(11, 11, 26), BITS(10, 8, 12), BITS(7, 0, 0)});

static const ol_plt_form plt_forms[] = {
    /* add ip, pc, #a;  add ip, ip, #b...;  ldr pc, [ip, #c]! */
    {ADD_PC LDR_PC, OL_PLT_FROM_PLACE, 8, .parts = {{0, add}, {4, load}}},
    {ADD_PC ADD_IP LDR_PC, OL_PLT_FROM_PLACE, 8, .parts = {{0, add}, {4, add}, {8, load}}},
    {ADD_PC ADD_IP ADD_IP LDR_PC, OL_PLT_FROM_PLACE, 8,
     .parts = {{0, add}, {4, add}, {8, add}, {12, load}}},
    /* ldr ip, [pc, #4];  add ip, ip, pc;  ldr pc, [ip];  .word distance */
    {"0xe59fc004 0xe08cc00f 0xe59cf000" LITERAL, OL_PLT_FROM_PLACE, 12, .parts = {{12, &DATA32}}},
    /* For cores without ARM code:  movw ip, #low;  movt ip, #high;  add ip, pc;  ldr.w pc, [ip] */
    {THUMB_MOVW_MOVT " 0x44fc 0xf8dc 0xf000",
     OL_PLT_FROM_PLACE,
     12,
     {{0, &low_half}, {4, &thumb_movt}},
     .size = 16,
     .is_thumb = true},
};

/* [bx pc; nop]  ...  [lld's padding] */
static const ol_plt_code plt = {
    .leads = {"0x4778 0x...."},
    .leads_are_thumb = true,
    PLT_FORMS(plt_forms),
    .paddings = {"0xd4d4d4d4"},
    .padded_size = 16,
    .step = 4,
    .reserved_slots = 3,
};

static const ol_advice advice[] = {
    {"R_ARM_THM_JUMP*",
     N_("Use bl, or b.w where the processor has it, or load the address into a register and use "
        "bx."),
     NULL},
    {0},
};

enum { SHT_ARM_EXIDX = 0x70000001, SHT_ARM_ATTRIBUTES = 0x70000003 };
enum { EF_ARM_ABI_FLOAT_SOFT = 0x200, EF_ARM_ABI_FLOAT_HARD = 0x400, EF_ARM_BE8 = 0x800000 };

/* LDR from PC plus a distance, in Thumb's two sizes and in ARM's. */
static bool find_load(ol_bytes code, uint64_t *offset)
{
    enum { REACH = 0x1008, HALF = 2, FULL = 4 };
    for (uint64_t at = *offset; *offset - at < REACH && at >= HALF && ol_fits(code, at, HALF);) {
        at -= HALF;
        uint64_t word = ol_load(code.data + at, FULL, false), thumb_pc = (at + FULL) & ~UINT64_C(3);
        if (((word & 0xf800) == 0x4800 && thumb_pc + FULL * (word & 0xff) == *offset) ||
            ((word & 0xffff) == 0xf8df && thumb_pc + (word >> 16 & 0xfff) == *offset) ||
            ((word & 0x0fff0000) == 0x059f0000 && at % FULL == 0 &&
             at + FULL + FULL + (word & 0xfff) == *offset)) {
            *offset = at;
            return true;
        }
    }
    return false;
}

const ol_arch ol_arch_arm = {
    .name = "ARM",
    .format = OL_FORMAT_ELF,
    .machine = EM_ARM,
    .word_size = 4,
    .arithmetic_bits = 32,
    TYPES(types),
    .relative_type = R_ARM_RELATIVE,
    .copy_type = R_ARM_COPY,
    .jump_slot_type = R_ARM_JUMP_SLOT,
    .irelative_type = R_ARM_IRELATIVE,
    .tlsdesc_type = R_ARM_TLS_DESC,
    .refine = refine,
    .cpu_lacks = cpu_lacks,
    REWRITES(rewrites),
    STUBS(stubs),
    .plt = &plt,
    .advice = advice,
    /* add r0, lr, r0; ldr r1, [r0, #4]; bx r1 */
    .descriptor_trampoline = "0xe08e0000 0xe5901004 0xe12fff11",
    .veneer_branches = {&stubs[0], &stubs[1]},
    .diverts_at_page_end = true,
    .pc_origin = OL_PC_TWO_INSTRUCTIONS_ON,
    .find_load = find_load,
    .got_origin_is_open = true,
    .skips_weak_calls = true,
    .image_base = 0x10000,
    .plt_entry_size = 12,
    .tls.control_size = 8,
    .symbols = {.mapping = "atd",
                .reserved = "abcdefghijklmnopqrstuvwxyz",
                .marks_thumb = true,
                .body_prefix = "__acle_se_"},
    .elf = {.attributes = SHT_ARM_ATTRIBUTES,
            .vendor = "aeabi",
            .unwind_index = SHT_ARM_EXIDX,
            .swapped_code = EF_ARM_BE8},
    .loader = {{"lib/arm-linux-gnueabihf", "lib/arm-linux-gnueabi"},
               EF_ARM_ABI_FLOAT_HARD | EF_ARM_ABI_FLOAT_SOFT,
               .float_abi_is_optional = true,
               .musl_name = "armhf",
               .any_processor = {.platforms = {"v8l", "v7l", "v6l", "v5l"},
                                 .capabilities = {"neon", "vfp"}}},
};
