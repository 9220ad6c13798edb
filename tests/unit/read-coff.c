#include "image.h"

#include "read/coff/coff.h"

enum shape { PLAIN, BIG, PE32, PE32_PLUS };
enum { CODE = 1, UNWIND, ZEROES, DIRECTIVES, SECTION_COUNT = DIRECTIVES };
/* Symbol numbers; the gaps are auxiliary records. */
enum {
    SOURCE = 0,
    CODE_SYMBOL = 3,
    FUNCTION = 5,
    UNWIND_SYMBOL,
    WEAK = 8,
    SMALL = 10,
    ALIGNED,
    SYMBOL_COUNT
};
enum { SECTION_SIZE = 40, IMAGE_BASE = 0x400000 };

static const char strings[] = ".text$a_long_name\0a_long_name";
enum { SECTION_NAME = 4, FUNCTION_NAME = 22 };

struct coff {
    struct image image;
    enum shape shape;
    size_t symbol_size;
    size_t symbols_offset_at, sections, symbols;
};

static void put_big_header(struct coff *coff)
{
    struct image *image = &coff->image;
    PUT_TEXT(image, "\0\0\xff\xff\2\0\x64\x86\0\0\0\0"
                    "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b\xaf\x20\xfa\xf6\x6a\xa4\xdc\xb8");
    put_field(image, "", 16, '\0');
    put(image, 4, SECTION_COUNT);
    coff->symbols_offset_at = put(image, 4, 0);
    put(image, 4, SYMBOL_COUNT);
}

static void put_header(struct coff *coff)
{
    enum { SIGNATURE = 64, OPTIONAL_SIZE = 112 };
    struct image *image = &coff->image;
    if (coff->shape >= PE32) {
        put_field(image, "MZ", SIGNATURE - 4, '\0');
        put(image, 4, SIGNATURE);
        PUT_TEXT(image, "PE\0\0");
    }
    put(image, 2, coff->shape == PE32 ? OL_COFF_I386 : OL_COFF_AMD64);
    put(image, 2, SECTION_COUNT);
    put(image, 4, 0);
    coff->symbols_offset_at = put(image, 4, 0);
    put(image, 4, SYMBOL_COUNT);
    put(image, 2, coff->shape >= PE32 ? OPTIONAL_SIZE : 0);
    put(image, 2, coff->shape == PE32 ? OL_COFF_DLL : 0);
    if (coff->shape < PE32)
        return;
    size_t optional =
        put_field(image, coff->shape == PE32 ? "\x0b\1" : "\x0b\2", OPTIONAL_SIZE, '\0');
    patch(image, optional + 16, 4, 0x1002);
    patch(image, optional + (coff->shape == PE32 ? 28 : 24), 4, IMAGE_BASE);
    patch(image, optional + 32, 4, 0x1000);
}

static size_t section_at(const struct coff *coff, size_t index)
{
    return coff->sections + (index - 1) * SECTION_SIZE;
}

/* Without `contents`, the section is `size` bytes of zeroes. */
static void set_section(struct coff *coff, size_t index, const char *name, const char *contents,
                        size_t size, uint32_t characteristics)
{
    struct image *image = &coff->image;
    size_t header = section_at(coff, index);
    bool linked = coff->shape >= PE32;
    memcpy(image->bytes.items + header, name, strnlen(name, 8));
    patch(image, header + 8, 4, linked ? size : 0);
    patch(image, header + 12, 4, linked ? 0x1000 * index : 0);
    size_t stored = !linked ? size : contents ? ol_align_up(size, 32) : 0;
    patch(image, header + 16, 4, stored);
    if (contents)
        patch(image, header + 20, 4, put_field(image, contents, stored, '\0'));
    patch(image, header + 36, 4, characteristics);
}

static void put_relocation(struct image *image, uint64_t offset, uint32_t symbol, uint16_t type)
{
    put(image, 4, offset);
    put(image, 4, symbol);
    put(image, 2, type);
}

static void put_relocations(struct coff *coff, size_t count)
{
    struct image *image = &coff->image;
    patch(image, section_at(coff, CODE) + 24, 4, image->bytes.count);
    patch(image, section_at(coff, CODE) + 32, 2, OL_MIN(count, UINT16_MAX));
    if (count >= UINT16_MAX)
        put_relocation(image, count + 1, 0, 0);
    for (size_t i = 0; i < count; i++)
        put_relocation(image, i + 1, WEAK, 4);
}

static size_t put_symbol(struct coff *coff, const char *name, ol_coff_symbol symbol)
{
    struct image *image = &coff->image;
    size_t offset = put_field(image, name, 8, '\0');
    put(image, 4, symbol.value);
    put(image, coff->shape == BIG ? 4 : 2, (uint64_t)symbol.section);
    put(image, 2, symbol.type);
    put(image, 1, symbol.storage_class);
    put(image, 1, symbol.aux_count);
    return offset;
}

static void put_comdat(struct coff *coff, int32_t section, uint16_t associate, uint8_t selection)
{
    put_symbol(coff, ".comdat", (ol_coff_symbol){0, section, 0, OL_CLASS_STATIC, 1});
    size_t aux = put_field(&coff->image, "", coff->symbol_size, '\0');
    patch(&coff->image, aux + 12, 2, associate);
    patch(&coff->image, aux + 14, 1, selection);
}

static void put_symbols(struct coff *coff)
{
    struct image *image = &coff->image;
    coff->symbols =
        put_symbol(coff, ".file", (ol_coff_symbol){0, OL_COFF_DEBUG, 0, OL_CLASS_FILE, 2});
    patch(image, coff->symbols_offset_at, 4, coff->symbols);
    put_field(image, "a name that spans two records.c", 2 * coff->symbol_size, '\0');
    put_comdat(coff, CODE, 0, OL_COMDAT_ANY);
    size_t function = put_symbol(coff, "", (ol_coff_symbol){2, CODE, 0x20, OL_CLASS_EXTERNAL, 0});
    patch(image, function + 4, 4, FUNCTION_NAME);
    put_comdat(coff, UNWIND, CODE, OL_COMDAT_ASSOCIATIVE);
    put_symbol(coff, "exactly8", (ol_coff_symbol){0, 0, 0, OL_CLASS_WEAK_EXTERNAL, 1});
    patch(image, put_field(image, "", coff->symbol_size, '\0'), 4, FUNCTION);
    put_symbol(coff, "small", (ol_coff_symbol){6, 0, 0, OL_CLASS_EXTERNAL, 0});
    put_symbol(coff, "a b", (ol_coff_symbol){6, 0, 0, OL_CLASS_EXTERNAL, 0});
    put(image, 4, 4 + sizeof strings);
    put_bytes(image, strings, sizeof strings);
}

static struct coff build(enum shape shape, size_t relocation_count)
{
    static const char directives[] =
        "\xef\xbb\xbf/ALIGNCOMM:\"a b\",7 -export:small,9 -aligncomm:,";
    struct coff coff = {.shape = shape, .symbol_size = shape == BIG ? 20 : 18};
    (shape == BIG ? put_big_header : put_header)(&coff);
    coff.sections = put_field(&coff.image, "", SECTION_COUNT * SECTION_SIZE, '\0');
    set_section(&coff, CODE, shape == BIG ? "//AAAAAE" : "/4", "code", 4,
                OL_SCN_CNT_CODE | OL_SCN_LNK_COMDAT | OL_SCN_LNK_NRELOC_OVFL |
                    3 << OL_SCN_ALIGN_SHIFT);
    set_section(&coff, UNWIND, ".xdata", "data", 4,
                OL_SCN_CNT_INITIALIZED_DATA | OL_SCN_LNK_COMDAT);
    set_section(&coff, ZEROES, ".bss", NULL, 1 << 20,
                OL_SCN_CNT_UNINITIALIZED_DATA | OL_SCN_MEM_WRITE);
    set_section(&coff, DIRECTIVES, ".drectve", directives, strlen(directives), OL_SCN_LNK_INFO);
    put_relocations(&coff, relocation_count);
    put_symbols(&coff);
    return coff;
}

static void release(struct image *image, ol_object *object)
{
    ol_object_close(object);
    free(image->bytes.items);
}

START_TEST(sections)
{
    struct coff coff = build(_i, 0);
    ol_object *object = object_of(&coff.image);
    const ol_section *code = ol_object_section(object, CODE),
                     *zeroes = ol_object_section(object, ZEROES);
    ck_assert_int_eq(ol_object_header(object)->format, OL_FORMAT_COFF);
    ck_assert_uint_eq(ol_object_section_count(object), SECTION_COUNT + 1);
    ck_assert_str_eq(code->name, strings + SECTION_NAME - 4);
    ck_assert_uint_eq(code->size, 4);
    ck_assert_uint_eq(code->flags, OL_SECTION_ALLOC | OL_SECTION_CODE | OL_SECTION_STORED);
    ck_assert_uint_eq(code->alignment, _i < PE32 ? 4 : 0x1000);
    ck_assert_uint_eq(zeroes->flags, OL_SECTION_ALLOC | OL_SECTION_WRITE);
    ck_assert_uint_eq(zeroes->size, 1 << 20);
    ck_assert_str_eq(ol_object_section(object, DIRECTIVES)->name, ".drectve");
    ck_assert(ol_object_section(object, DIRECTIVES)->flags & OL_SECTION_EXCLUDE);
    release(&coff.image, object);
}
END_TEST

START_TEST(symbols)
{
    struct coff coff = build(_i, 0);
    ol_object *object = object_of(&coff.image);
    const ol_symbol *function = static_symbol(object, FUNCTION),
                    *weak = static_symbol(object, WEAK);
    const ol_symbol *small = static_symbol(object, SMALL);
    ck_assert_str_eq(static_symbol(object, SOURCE)->name, "a name that spans two records.c");
    ck_assert_int_eq(static_symbol(object, SOURCE + 2)->kind, OL_KIND_PADDING);
    ck_assert_int_eq(static_symbol(object, CODE_SYMBOL)->kind, OL_KIND_SECTION);
    ck_assert_str_eq(function->name, "a_long_name");
    ck_assert(function->kind == OL_KIND_FUNCTION && function->binding == OL_BIND_GLOBAL);
    ck_assert_uint_eq(function->value, _i < PE32 ? 2 : IMAGE_BASE + 0x1002);
    ck_assert_str_eq(weak->name, "exactly8");
    ck_assert(weak->place == OL_SYMBOL_UNDEFINED && weak->binding == OL_BIND_WEAK);
    ck_assert(weak->flags & OL_SYMBOL_HAS_DEFAULT && weak->value == FUNCTION);
    ck_assert(small->place == OL_SYMBOL_COMMON && small->size == 6 && small->value == 8);
    ck_assert_uint_eq(static_symbol(object, ALIGNED)->value, 128);
    release(&coff.image, object);
}
END_TEST

START_TEST(an_image_has_a_base)
{
    struct coff coff = build(_i, 0);
    ol_object *object = object_of(&coff.image);
    const ol_header *header = ol_object_header(object);
    ck_assert_int_eq(header->kind, _i == PE32 ? OL_OBJECT_SHARED : OL_OBJECT_EXECUTABLE);
    ck_assert_uint_eq(header->word_size, _i == PE32 ? 4 : 8);
    ck_assert_uint_eq(header->entry, IMAGE_BASE + 0x1002);
    ck_assert_uint_eq(ol_object_section(object, ZEROES)->address, IMAGE_BASE + 0x3000);
    ck_assert_str_eq(ol_coff_format_name(object), _i == PE32 ? "pei-i386" : "pei-x86-64");
    release(&coff.image, object);
}
END_TEST

static const size_t relocation_counts[] = {1, UINT16_MAX - 1, UINT16_MAX, UINT16_MAX + 1};

START_TEST(relocations)
{
    size_t count = relocation_counts[_i];
    struct coff coff = build(PLAIN, count);
    ol_object *object = object_of(&coff.image);
    ol_relocations list = {0};
    ol_error error;
    ck_assert(ol_object_relocations(object, CODE, &list, &error));
    ck_assert_uint_eq(list.count, count);
    ck_assert(list.items[0].offset == 1 && list.items[count - 1].offset == count);
    ck_assert(list.items[0].symbol == WEAK && !list.items[0].has_addend);
    ck_assert_str_eq(ol_relocation_name(object, list.items[0].type), "IMAGE_REL_AMD64_REL32");
    ol_relocations_free(&list);
    release(&coff.image, object);
}
END_TEST

/* How many groups there are once one byte of a symbol record is changed; -1 for an error. */
static int groups_after(enum shape shape, size_t record, size_t offset, uint8_t value)
{
    struct coff coff = build(shape, 0);
    patch(&coff.image, coff.symbols + record * coff.symbol_size + offset, 1, value);
    ol_object *object = object_of(&coff.image);
    ol_groups groups = {0};
    ol_error error;
    int count = ol_object_groups(object, &groups, &error) ? (int)groups.count : -1;
    if (count == 1) {
        ck_assert_str_eq(groups.items[0].signature, "a_long_name");
        ck_assert_uint_eq(groups.items[0].count, 2);
        ck_assert(groups.items[0].sections[0] == CODE && groups.items[0].sections[1] == UNWIND);
    }
    free(groups.items);
    release(&coff.image, object);
    return count;
}

START_TEST(comdat)
{
    ck_assert_int_eq(groups_after(_i, CODE_SYMBOL + 1, 14, OL_COMDAT_LARGEST), 1);
    ck_assert_int_eq(groups_after(_i, CODE_SYMBOL + 1, 14, OL_COMDAT_NO_DUPLICATES), 0);
    ck_assert_int_eq(groups_after(_i, FUNCTION, _i == BIG ? 18 : 16, OL_CLASS_STATIC), 0);
    ck_assert_int_eq(groups_after(_i, UNWIND_SYMBOL + 1, 12, UNWIND), -1);
    ck_assert_int_eq(groups_after(_i, UNWIND_SYMBOL + 1, 12, SECTION_COUNT + 1), -1);
}
END_TEST

START_TEST(damage)
{
    struct coff coff = build(_i, _i < PE32 ? 2 : 0);
    check_damage(&coff.image);
    patch(&coff.image, coff.symbols + FUNCTION * coff.symbol_size + 12, 2, SECTION_COUNT + 1);
    ck_assert_int_eq(first_error(&coff.image), OL_ERROR_BAD_SYMBOL);
    release(&coff.image, NULL);
}
END_TEST

/* Types 0, 1 and 2 import code, data and a constant. */
START_TEST(a_short_import_member)
{
    static const char names[] = "beep\0sound.dll";
    struct image image = {0};
    PUT_TEXT(&image, "\0\0\xff\xff\0\0\x64\xaa\0\0\0\0");
    put(&image, 4, sizeof names);
    put(&image, 2, 0);
    put(&image, 2, 1 << 2 | (unsigned)_i);
    put_bytes(&image, names, sizeof names);
    ol_object *object = object_of(&image);
    ck_assert_uint_eq(ol_object_header(object)->machine, OL_COFF_ARM64);
    ck_assert_str_eq(static_symbol(object, 0)->name, "__imp_beep");
    ck_assert_uint_eq(ol_object_symbol_count(object, OL_SYMBOLS_STATIC), _i == 1 ? 1 : 2);
    if (_i != 1) {
        const ol_symbol *plain = static_symbol(object, 1);
        ck_assert_str_eq(plain->name, "beep");
        ck_assert_str_eq(ol_object_section(object, plain->section)->name,
                         _i ? ".idata$5" : ".text");
    }
    check_damage(&image);
    release(&image, object);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sections, PLAIN, PE32_PLUS + 1);
    tcase_add_loop_test(tests, symbols, PLAIN, PE32_PLUS + 1);
    tcase_add_loop_test(tests, an_image_has_a_base, PE32, PE32_PLUS + 1);
    tcase_add_loop_test(tests, relocations, 0, OL_COUNT(relocation_counts));
    tcase_add_loop_test(tests, comdat, PLAIN, BIG + 1);
    tcase_add_loop_test(tests, damage, PLAIN, PE32_PLUS + 1);
    tcase_add_loop_test(tests, a_short_import_member, 0, 3);
}
