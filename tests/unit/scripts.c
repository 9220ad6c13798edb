#include "unit.h"

#include "base/text.h"
#include "toolchain/expression.h"
#include "toolchain/regions.h"
#include "toolchain/script.h"

static void parse(const char *script, ol_arena *arena, ol_items *items)
{
    ol_bytes text = {(const uint8_t *)script, strlen(script)};
    ck_assert(ol_script_parse(text, arena, items, &(ol_error){0}));
}

static const char *const scripts[][2] = {
    {"MEMORY { a (rx) : ORIGIN = 0x100, LENGTH = 1K /* } */ b(!w):org=ORIGIN(a)+LENGTH(a),l=2m }",
     "a 100 400;b 500 200000;"},
    {"x = 3; x = DEFINED(x) ? x : 9; MEMORY { a : o = (1 << 4) | x, l = 2 + x * 4 - 8 / 2 }",
     "a 13 a;"},
    {"MEMORY { a : o = DEFINED(x) ? x : 9, l = 1 }", "a 9 1;"},
    /* What cannot be worked out is left out, and not guessed. */
    {"MEMORY { a : o = unknown, l = 1 b : o = 2, l = 010 c : o = 3, l = 1 / 0 d : o = 4, l = 5 }",
     "d 4 5;"},
    {"x = 1 == 2; y = 7 % 4; MEMORY { a : o = x, l = 1 b : o = y, l = 1 c : o = 1, l = 9 % 2 }",
     ""},
    {"x = 1; x += 1; MEMORY { a : o = x, l = 1 }", ""},
    {"SECTIONS { .a : { KEEP (*(.x .y*)) *(.z) KEEP(*crt0.o(SORT(.c.*))) KEEP(lib.o) } }",
     "KEEP * .x;KEEP * .y*;KEEP *crt0.o .c.*;KEEP lib.o *;"},
    {"SECTIONS { .a : { KEEP(SORT(*)(EXCLUDE_FILE (*end.o) .c)) } /DISCARD/ : { *(.n) a.o(.m) } .b "
     ": { *(.b) } }",
     "KEEP * .c;DROP * .n;DROP a.o .m;"},
};

START_TEST(regions_and_patterns_are_read)
{
    ol_arena arena = {0};
    OL_LOCAL ol_items items = {0};
    OL_LOCAL ol_map_regions regions = {0};
    parse(scripts[_i][0], &arena, &items);
    ol_regions_declared(&items, &arena, &regions);
    const char *found = "";
    OL_EACH (region, &regions)
        found = ol_arena_printf(&arena, "%s%s %jx %jx;", found, region->name,
                                (uintmax_t)region->origin, (uintmax_t)region->length);
    OL_EACH (item, &items)
        if (item->kind == OL_ITEM_KEEP || item->kind == OL_ITEM_DROP)
            found = ol_arena_printf(&arena, "%s%s %s;", found,
                                    item->kind == OL_ITEM_KEEP ? "KEEP" : "DROP", item->value);
    ck_assert_str_eq(found, scripts[_i][1]);
    ol_arena_free(&arena);
}
END_TEST

static const char *const uses[][2] = {
    {"x = a+b /* c */ * MAX(\"d e\", 0x1f) ; y = ADDR(.f-g) + SIZEOF_HEADERS + h;", "a;b;d e;h;"},
    {"x = a == b ? c : DEFINED(d); x <<= e; ASSERT(f >= 1, \"g\")", "a;b;c;e;f;"},
    {"MEMORY { a (rx) : ORIGIN = b, LENGTH = 1K c : o = ORIGIN(a), l = 2 }", "b;"},
    {"SECTIONS { a b (NOLOAD) : { *(c) LONG(d) . += e; } >f AT> g :h =0 i : { } j: AT(k) { } }",
     "b;d;e;k;"},
};

START_TEST(expressions_use_symbols)
{
    ol_arena arena = {0};
    OL_LOCAL ol_items items = {0};
    OL_LOCAL ol_names symbols = {0};
    parse(uses[_i][0], &arena, &items);
    OL_EACH (item, &items)
        if (item->expression)
            ol_expression_symbols(item->expression, NULL, &arena, &symbols);
    const char *found = "";
    OL_EACH (symbol, &symbols)
        found = ol_arena_printf(&arena, "%s%s;", found, *symbol);
    ck_assert_str_eq(found, uses[_i][1]);
    ol_arena_free(&arena);
}
END_TEST

static const char *const repeated[] = {"(", "a?", "a+", "a = ", "ASSERT(", "!", "a == ", "a "};

/* Quadratic time would run into the limit, and recursion out of stack. */
START_TEST(long_expressions_end)
{
    ol_arena arena = {0};
    OL_LOCAL ol_items items = {0};
    OL_LOCAL ol_text text = {0};
    ol_text_append(&text, "SECTIONS { x = ", strlen("SECTIONS { x = "));
    for (int i = 0; i < 100000; i++)
        ol_text_append(&text, repeated[_i], strlen(repeated[_i]));
    parse(text.items, &arena, &items);
    ol_arena_free(&arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, expressions_use_symbols, 0, OL_COUNT(uses));
    tcase_add_loop_test(tests, long_expressions_end, 0, OL_COUNT(repeated));
    tcase_add_loop_test(tests, regions_and_patterns_are_read, 0, OL_COUNT(scripts));
}
