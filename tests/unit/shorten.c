#include "unit.h"

#include "common/escape.h"
#include "common/shorten.h"

static const char method[] = "void std::vector<std::pair<int, int>, std::allocator<std::pair<int, "
                             "int> > >::emplace_back<int>(int&&)";

static const struct {
    const char *name;
    size_t columns;
    const char *wanted;
} names[] = {
    {method, 200, method},
    {method, 80, "std::vector<std::pair<...>, std::allocator<...> >::emplace_back<int>(int&&)"},
    {method, 45, "std::vector<...>::emplace_back<...>(int&&)"},
    {method, 30, "...::emplace_back<...>(...)"},
    {"std::basic_ostream<char, std::char_traits<char> >::operator<<(int)", 40,
     "std::ostream::operator<<(int)"},
    {"bool operator< <Key<long> >(Key<long> const&, Key<long> const&)", 24, "operator< <...>(...)"},
    {"Outer::Inner::operator()(char const*, unsigned long) const", 36,
     "Outer::Inner::operator()(...) const"},
    {"vtable for outer::inner::Listener", 26, "vtable for ...::Listener"},
    {"a_long_name_in_plain_old_c", 15, "a_long_n...d_c"},
    {"\"no::scope (in a string)\"", 15, "\"no::sco...g)\""},
};

START_TEST(a_name_loses_what_says_least)
{
    OL_LOCAL struct out out = {0};
    size_t used = out_short_name(&out, names[_i].name, names[_i].columns);
    ck_assert_str_eq(out_string(&out), names[_i].wanted);
    ck_assert_uint_eq(used, out_size(&out));
}
END_TEST

START_TEST(a_path_keeps_its_file_and_member)
{
    OL_LOCAL struct out out = {0};
    out_short_path(&out, "build/deep/down/libx.a(src/y.o)", 25);
    ck_assert_str_eq(out_string(&out), ".../down/libx.a(src/y.o)");
}
END_TEST

START_TEST(anything_fits_and_stays_text)
{
    static const char *const parts[] = {
        "<",    ">",    "(",        ")",    "::",          " ",      "/",    "operator",
        "name", "\033", "\xc3\xa9", "\xff", "vtable for ", "._Z1fv", "[abi:"};
    OL_LOCAL struct out name = {0}, out = {0};
    for (int round = 0; round < 5000; round++) {
        out_clear(&name);
        for (size_t left = next_random() % 20; left; left--)
            out_text(&name, parts[next_random() % OL_COUNT(parts)]);
        size_t columns = 12 + next_random() % 30;
        out_clear(&out);
        size_t used = round % 2 ? out_short_path(&out, out_string(&name), columns)
                                : out_short_section(&out, out_string(&name), true, columns);
        ck_assert_uint_le(used, columns);
        ck_assert_uint_eq(used, text_columns(out_string(&out), out_size(&out)));
        ck_assert_ptr_null(strpbrk(out_string(&out), "\033\xff"));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_name_loses_what_says_least, 0, OL_COUNT(names));
    tcase_add_test(tests, a_path_keeps_its_file_and_member);
    tcase_add_test(tests, anything_fits_and_stays_text);
}
