#include "unit.h"

#include "base/arena.h"
#include "base/dict.h"
#include "base/text.h"

#define BYTES(text) ((ol_bytes){(const uint8_t *)(text), sizeof(text) - 1})

START_TEST(ranges_do_not_wrap)
{
    ol_bytes bytes = BYTES("12345678");
    ck_assert(ol_fits(bytes, 8, 0));
    ck_assert(!ol_fits(bytes, 8, 1));
    ck_assert(!ol_fits(bytes, 4, UINT64_MAX - 2));
    ck_assert(!ol_fits(bytes, UINT64_MAX, 2));
    ck_assert_uint_eq(ol_extent(64, UINT64_C(1) << 58, 64), UINT64_MAX);
}
END_TEST

START_TEST(a_cursor_stops_at_the_end)
{
    ol_cursor cursor = {BYTES("\x01\x02\xe5\x8e\x26\x7e"
                              "ab\0c"),
                        true, false};
    ck_assert_uint_eq(ol_take(&cursor, 2), 0x102);
    ck_assert_uint_eq(ol_take_uleb128(&cursor), 624485);
    ck_assert_int_eq(ol_take_sleb128(&cursor), -2);
    ck_assert_str_eq(ol_take_string(&cursor), "ab");
    ck_assert(!cursor.failed);
    ck_assert_str_eq(ol_take_string(&cursor), "");
    ck_assert(cursor.failed);
    ck_assert_uint_eq(ol_take(&cursor, 1), 0);
}
END_TEST

START_TEST(an_unterminated_string_is_outside_its_table)
{
    ol_strings strings = ol_strings_from(BYTES("\0one\0two"));
    ck_assert_str_eq(ol_string_at(strings, 1), "one");
    ck_assert_ptr_null(ol_string_at(strings, 5));
}
END_TEST

START_TEST(a_map_keeps_every_key)
{
    enum { KEYS = 5000 };
    ol_arena arena = {0};
    ol_dict map = {0};
    const char *keys[KEYS];
    for (uint32_t i = 0; i < KEYS; i++) {
        keys[i] = ol_arena_printf(&arena, "%u-%.*s", i, (int)(next_random() % 20),
                                  "a common tail.......");
        *ol_dict_at(&map, keys[i]) = i + 1;
    }
    for (uint32_t i = 0; i < KEYS; i++)
        ck_assert_uint_eq(ol_dict_find(&map, keys[i]), i + 1);
    ck_assert_uint_eq(ol_dict_get(&map, "absent", 6), 0);
    ol_dict_free(&map);
    ol_arena_free(&arena);
}
END_TEST

START_TEST(only_well_formed_utf8_counts)
{
    ck_assert_uint_eq(ol_utf8_length(BYTES("\xc3\xa9!")), 2);
    ck_assert_uint_eq(ol_utf8_length(BYTES("\xf4\x8f\xbf\xbf")), 4);
    ck_assert_uint_eq(ol_utf8_length(BYTES("\xf4\x90\x80\x80")), 0);
    ck_assert_uint_eq(ol_utf8_length(BYTES("\xc0\x8a")), 0);
    ck_assert_uint_eq(ol_utf8_length(BYTES("\xed\xa0\x80")), 0);
    ck_assert_uint_eq(ol_utf8_length(BYTES("\xe9\x96")), 0);
    ck_assert_uint_eq(ol_utf8_length(BYTES("\x80")), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, ranges_do_not_wrap);
    tcase_add_test(tests, a_cursor_stops_at_the_end);
    tcase_add_test(tests, an_unterminated_string_is_outside_its_table);
    tcase_add_test(tests, a_map_keeps_every_key);
    tcase_add_test(tests, only_well_formed_utf8_counts);
}
