/* Every row of every machine's table: its field and its range. */
#include "unit.h"

#include "explain/steps.h"

#include <elf.h>

enum { ROUNDS = 200 };

typedef void row_test(const ol_arch *arch, const ol_reloc_type *type);

static void for_each_row(row_test *test)
{
    const ol_arch *arch;
    size_t count = 0;
    for (size_t i = 0; (arch = ol_arch_at(i)); i++) {
        for (uint32_t number = 0; number < arch->type_count; number++) {
            const ol_reloc_type *type = ol_arch_type(arch, number);
            if (type && type->formula.code[0]) {
                test(arch, type);
                count++;
            }
        }
    }
    ck_assert_uint_gt(count, 0);
}

/* ck_assert records each success, which is too slow for loops of this size. */
#define REQUIRE(condition, type, value)                                                  \
    do {                                                                                 \
        if (!(condition))                                                                \
            ck_abort_msg("%s, 0x%jx: %s", (type)->name, (uintmax_t)(value), #condition); \
    } while (0)

static ol_patch random_patch(const ol_arch *arch, const ol_field *field)
{
    uint8_t bytes[OL_FIELD_MAX_SIZE];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)next_random();
    bytes[sizeof bytes - 2] &= 0x7f;
    ol_header header = {.word_size = arch->word_size, .big_endian = next_random() & 1};
    ol_patch patch;
    REQUIRE(ol_patch_read(&patch, field, &header, (ol_bytes){bytes, sizeof bytes}), arch, 0);
    return patch;
}

static uint64_t step_of(const ol_field *field)
{
    return OL_MAX(field->alignment, 1);
}

/* The bits of a value below the field's, which another instruction supplies. */
static uint64_t bits_left_out(const ol_field *field)
{
    unsigned lowest = 64;
    for (const ol_field_slice *slice = field->slices; slice->width; slice++)
        lowest = OL_MIN(lowest, slice->from);
    return ol_mask(lowest);
}

static void keeps_to_its_mask(const ol_arch *arch, const ol_reloc_type *type)
{
    for (int round = 0; round < ROUNDS; round++) {
        ol_patch before = random_patch(arch, type->field), after = before;
        uint64_t value = next_random();
        ol_patch_insert(&after, value);
        uint64_t changed = ol_patch_container(&before) ^ ol_patch_container(&after);
        REQUIRE(!(changed & ~ol_patch_mask(&before)), type, value);
    }
}

START_TEST(patching_leaves_the_other_bits_alone)
{
    for_each_row(keeps_to_its_mask);
}
END_TEST

static void has_disjoint_slices(const ol_arch *arch, const ol_reloc_type *type)
{
    ol_patch patch = random_patch(arch, type->field);
    uint64_t written = type->field->opcode_mask;
    for (const ol_field_slice *slice = type->field->slices; slice->width; slice++) {
        uint64_t bits = ol_mask(slice->width) << slice->to;
        REQUIRE(!(written & bits), type, bits);
        written |= bits;
    }
    REQUIRE(!type->field->size || written == ol_patch_mask(&patch), type, written);
}

START_TEST(slices_lie_apart_and_inside_their_container)
{
    for_each_row(has_disjoint_slices);
}
END_TEST

/* What a field holds, put into other bytes, reads back the same. */
static void round_trips(const ol_arch *arch, const ol_reloc_type *type)
{
    const ol_field *field = type->field;
    for (int round = 0; round < ROUNDS && !field->group; round++) {
        ol_patch patch = random_patch(arch, field);
        ol_patch_insert(&patch, next_random());
        int64_t stored = ol_patch_stored(&patch);
        ol_patch_insert(&patch, next_random());
        ol_patch_insert(&patch, (uint64_t)stored << field->addend_shift);
        REQUIRE(ol_patch_stored(&patch) == stored, type, stored);
    }
}

START_TEST(stored_addends_round_trip)
{
    for_each_row(round_trips);
}
END_TEST

static enum ol_note fault_of(const ol_arch *arch, const ol_reloc_type *type, uint64_t value,
                             ol_patch *patch)
{
    ol_layout layout = {.arch = arch};
    ol_row row = {.layout = &layout,
                  .working = {.type = type, .value = ol_known(value, OL_DERIVED)}};
    enum ol_note fault = ol_insert_value(&row, patch);
    *patch = row.after;
    return fault;
}

static void check_fits(const ol_arch *arch, const ol_reloc_type *type, uint64_t value)
{
    const ol_field *field = type->field;
    ol_patch patch = random_patch(arch, field);
    REQUIRE(fault_of(arch, type, value, &patch) == OL_NOTE_NONE, type, value);

    /* Read back, it may differ in the bits left out, and in whether the top bit is a sign. */
    uint64_t held = (uint64_t)ol_patch_stored(&patch) << field->addend_shift;
    uint64_t slack = bits_left_out(field);
    uint64_t span = UINT64_C(1) << __builtin_popcountll(ol_patch_mask(&patch))
                                << __builtin_popcountll(slack);
    bool sign_is_open = type->range.max >= (int64_t)span / 2 && field->coding == OL_CODING_PLAIN;
    uint64_t lost = sign_is_open ? (value - held) % span : value - held;
    if (field->coding == OL_CODING_ROUNDED || field->coding == OL_CODING_MOVN)
        lost = (int64_t)lost < 0 ? -lost : lost;
    REQUIRE(lost <= slack, type, value);
}

static void has_two_edges(const ol_arch *arch, const ol_reloc_type *type)
{
    if (!type->range.checked)
        return;
    uint64_t step = step_of(type->field);
    uint64_t lowest = ((uint64_t)type->range.min + step - 1) & -step;
    uint64_t highest = (uint64_t)type->range.max & -step;
    check_fits(arch, type, lowest);
    check_fits(arch, type, highest);
    for (int round = 0; round < ROUNDS; round++)
        check_fits(arch, type, lowest + (next_random() % (highest - lowest) & -step));

    REQUIRE(ol_range_excess(type->range, (uint64_t)type->range.min - 3) == 3, type, lowest);
    REQUIRE(ol_range_excess(type->range, (uint64_t)type->range.max + 5) == 5, type, highest);
    bool wraps = arch->arithmetic_bits == 32 && highest - lowest >= UINT32_MAX;
    enum ol_note outside = wraps ? OL_NOTE_NONE : OL_NOTE_OVERFLOW;
    ol_patch patch = random_patch(arch, type->field);
    REQUIRE(fault_of(arch, type, lowest - step, &patch) == outside, type, lowest);
    REQUIRE(fault_of(arch, type, highest + step, &patch) == outside, type, highest);
}

START_TEST(all_of_a_range_fits_and_nothing_past_it)
{
    for_each_row(has_two_edges);
}
END_TEST

static void needs_its_alignment(const ol_arch *arch, const ol_reloc_type *type)
{
    ol_patch patch = random_patch(arch, type->field);
    for (uint64_t value = 1; value < type->field->alignment; value++)
        REQUIRE(fault_of(arch, type, value, &patch) == OL_NOTE_MISALIGNED, type, value);
}

START_TEST(low_bits_that_would_be_lost_are_a_fault)
{
    for_each_row(needs_its_alignment);
}
END_TEST

static const ol_reloc_type *arm_row(uint32_t number)
{
    return ol_arch_type(ol_arch_find(OL_FORMAT_ELF, EM_ARM, 4), number);
}

START_TEST(a_group_of_arm_instructions_adds_up)
{
    enum { THREE_BYTES_AND_A_LOAD = 28 };
    const ol_arch *arch = ol_arch_find(OL_FORMAT_ELF, EM_ARM, 4);
    const uint32_t group[] = {R_ARM_ALU_PC_G0_NC, R_ARM_ALU_PC_G1_NC, R_ARM_LDR_PC_G2};
    for (int round = 0; round < ROUNDS; round++) {
        int64_t value = ol_sign_extend(next_random(), 1 + next_random() % THREE_BYTES_AND_A_LOAD);
        int64_t sum = 0;
        for (size_t i = 0; i < OL_COUNT(group); i++) {
            ol_patch patch = random_patch(arch, arm_row(group[i])->field);
            ck_assert_int_eq(fault_of(arch, arm_row(group[i]), (uint64_t)value, &patch),
                             OL_NOTE_NONE);
            sum += ol_patch_stored(&patch);
        }
        ck_assert_int_eq(sum, value);
    }
    ol_patch patch = random_patch(arch, arm_row(R_ARM_LDR_PC_G2)->field);
    ck_assert_int_eq(fault_of(arch, arm_row(R_ARM_LDR_PC_G2), 0x3fffffff, &patch), OL_NOTE_INEXACT);
}
END_TEST

START_TEST(a_forward_thumb_field_stores_minus_four_as_its_highest_value)
{
    static const struct {
        uint32_t type;
        uint8_t code[2];
        int64_t addend;
    } cases[] = {
        {R_ARM_THM_PC8, {0xff, 0x48}, -4},
        {R_ARM_THM_PC8, {0xfe, 0x48}, 1016},
        {R_ARM_THM_JUMP6, {0xf0, 0xb3}, -4},
        {R_ARM_THM_JUMP6, {0xe8, 0xb3}, 122},
    };
    for (size_t i = 0; i < OL_COUNT(cases); i++) {
        ol_patch patch;
        ck_assert(ol_patch_read(&patch, arm_row(cases[i].type)->field, &(ol_header){0},
                                (ol_bytes){cases[i].code, 2}));
        ck_assert_int_eq(ol_patch_stored(&patch), cases[i].addend);
    }
}
END_TEST

static void is_not_read_past_the_end(const ol_arch *arch, const ol_reloc_type *type)
{
    static const uint8_t unending[OL_FIELD_MAX_SIZE] = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    ol_patch patch = random_patch(arch, type->field);
    ol_header header = {.word_size = arch->word_size};
    ol_bytes cut = {unending, patch.size - 1U};
    REQUIRE(!ol_patch_read(&patch, type->field, &header, cut), type, cut.size);
}

START_TEST(a_field_that_is_cut_short_is_refused)
{
    for_each_row(is_not_read_past_the_end);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, patching_leaves_the_other_bits_alone);
    tcase_add_test(tests, slices_lie_apart_and_inside_their_container);
    tcase_add_test(tests, stored_addends_round_trip);
    tcase_add_test(tests, all_of_a_range_fits_and_nothing_past_it);
    tcase_add_test(tests, low_bits_that_would_be_lost_are_a_fault);
    tcase_add_test(tests, a_group_of_arm_instructions_adds_up);
    tcase_add_test(tests, a_forward_thumb_field_stores_minus_four_as_its_highest_value);
    tcase_add_test(tests, a_field_that_is_cut_short_is_refused);
}
