/* The matcher of machine code, and the tables that are written for it. */
#include "unit.h"

#include "arch/rewrite.h"

#include <ctype.h>

#define CODE(text) ((ol_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static bool matches(const char *pattern, ol_bytes code)
{
    return ol_pattern_match(pattern, code, &(ol_captures){0}, &(ol_match){0});
}

START_TEST(units_are_little_endian_numbers)
{
    ck_assert(matches("48 0x1234 1010'0101", CODE("\x48\x34\x12\xa5 and more")));
    ck_assert(!matches("0x1234", CODE("\x12\x34")));
    ck_assert(!matches("1010'0101", CODE("\xa4")));
    ck_assert(matches("4. 0x__3_", CODE("\x4c\x30\xff")));
    ck_assert(!matches("48 ..", CODE("\x48")));
}
END_TEST

START_TEST(a_letter_keeps_its_value)
{
    ol_captures captures = {0};
    ol_match match;
    ck_assert(ol_pattern_match("00RRR101", CODE("\x1d"), &captures, &match));
    ck_assert(ol_pattern_match("11000RRR", CODE("\xc3"), &captures, &match));
    ck_assert(!ol_pattern_match("11000RRR", CODE("\xc2"), &captures, &match));
    ck_assert(ol_pattern_match("11000!RRR", CODE("\xc4"), &captures, &match));
    ck_assert(!ol_pattern_match("11000!RRR", CODE("\xc3"), &captures, &match));
}
END_TEST

START_TEST(a_match_finds_the_field_and_the_neighbours)
{
    ol_match match;
    ck_assert(ol_pattern_match("48 8d 0x____ ~e8 ~0x____", CODE("\x48\x8d..\xe8.."),
                               &(ol_captures){0}, &match));
    ck_assert_uint_eq(match.field_at, 2);
    ck_assert_uint_eq(match.own_size, 4);
    ck_assert_uint_eq(match.size, 7);
}
END_TEST

/* Code that fits a pattern: random where it has a hole, and 0 for each letter. */
struct sample {
    uint8_t bytes[UINT8_MAX];
    size_t size;
};

static void add_unit(struct sample *sample, const char *unit, size_t length)
{
    const char *end = unit + length;
    unit += *unit == '~';
    bool has_prefix = ol_starts_with(unit, "0x");
    unsigned digit_bits = has_prefix || end - unit == 2 ? 4 : 1, bits = 0, run = 0;
    uint64_t value = 0;
    bool is_inverted = false;
    for (const char *at = unit + (has_prefix ? 2 : 0); at < end; at++) {
        if (at > unit && at[-1] != *at)
            is_inverted = at[-1] == '!';
        if (*at == '\'' || *at == '!')
            continue;
        uint64_t digit = isupper(*at)        ? is_inverted
                         : strchr("._", *at) ? next_random() & ol_mask(digit_bits)
                         : isdigit(*at)      ? (uint64_t)*at - '0'
                         : isxdigit(*at)     ? (uint64_t)*at - 'a' + 10
                                             : UINT64_MAX;
        run = isupper(*at) ? (run && at[-1] == *at ? run : 0) + digit_bits : 0;
        ck_assert_msg(digit <= ol_mask(digit_bits) && run <= 8, "bad digit in %s", unit);
        value = value << digit_bits | digit;
        bits += digit_bits;
    }
    ck_assert_msg(bits && bits % 8 == 0 && bits <= 64, "%u bits in %s", bits, unit);
    ck_assert_uint_le(sample->size + bits / 8, sizeof sample->bytes);
    ol_store(sample->bytes + sample->size, bits / 8, false, value);
    sample->size += bits / 8;
}

static ol_match check_pattern(const char *pattern)
{
    struct sample sample = {0};
    for (const char *unit = pattern; *unit; unit += *unit == ' ') {
        size_t length = strcspn(unit, " ");
        add_unit(&sample, unit, length);
        unit += length;
    }
    ol_match match;
    ck_assert_msg(
        ol_pattern_match(pattern, (ol_bytes){sample.bytes, sample.size}, &(ol_captures){0}, &match),
        "%s", pattern);
    ck_assert_uint_eq(match.size, sample.size);
    ck_assert(!sample.size || !matches(pattern, (ol_bytes){sample.bytes, sample.size - 1}));
    return match;
}

static void check_rewrite(const ol_arch *arch, size_t index)
{
    const ol_rewrite *rewrite = &arch->rewrites[index];
    ol_match before = check_pattern(rewrite->before), after = check_pattern(rewrite->after);
    ck_assert_uint_le(rewrite->lead, OL_REWRITE_MAX_LEAD);
    ck_assert_uint_le(OL_MAX(before.size, after.size), OL_REWRITE_MAX_SIZE);
    ck_assert_msg(after.field_at + rewrite->row.field->size <= after.own_size,
                  "the field is not inside %s", rewrite->after);
    for (size_t i = 0; i < OL_COUNT(rewrite->types) && rewrite->types[i]; i++) {
        ck_assert_ptr_nonnull(ol_arch_type(arch, rewrite->types[i]));
        ol_rewrite_set set = ol_rewrites_of(arch, rewrite->types[i]);
        ck_assert_ptr_nonnull(memchr(set.items, (int)index, set.count));
    }
}

static void check_stub(const ol_arch *arch, const ol_stub *stub)
{
    ol_match match = check_pattern(stub->pattern);
    for (size_t i = 0; i < OL_COUNT(stub->parts) && stub->parts[i].type; i++) {
        const ol_reloc_type *type = ol_arch_type(arch, stub->parts[i].type);
        ck_assert_msg(type && type->field &&
                          stub->parts[i].offset + type->field->size <= match.size,
                      "a part is not inside %s", stub->pattern);
    }
}

START_TEST(the_tables_are_well_formed)
{
    const ol_arch *arch;
    for (size_t i = 0; (arch = ol_arch_at(i)); i++) {
        ck_assert_uint_le(arch->rewrite_count, UINT8_MAX);
        for (size_t k = 0; k < arch->rewrite_count; k++)
            check_rewrite(arch, k);
        for (size_t k = 0; k < arch->stub_count; k++)
            check_stub(arch, &arch->stubs[k]);
        if (arch->descriptor_trampoline)
            check_pattern(arch->descriptor_trampoline);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, units_are_little_endian_numbers);
    tcase_add_test(tests, a_letter_keeps_its_value);
    tcase_add_test(tests, a_match_finds_the_field_and_the_neighbours);
    tcase_add_test(tests, the_tables_are_well_formed);
}
