#include "image.h"

size_t put_bytes(struct image *image, const void *bytes, size_t size)
{
    size_t offset = image->bytes.count;
    OL_RESERVE(&image->bytes, size + 1);
    memcpy(image->bytes.items + offset, bytes, size);
    image->bytes.count += size;
    return offset;
}

size_t put(struct image *image, unsigned size, uint64_t value)
{
    uint8_t bytes[sizeof value];
    ol_store(bytes, size, image->big_endian, value);
    return put_bytes(image, bytes, size);
}

size_t put_field(struct image *image, const char *text, size_t size, char fill)
{
    size_t offset = put_bytes(image, text, OL_MIN(strlen(text), size));
    while (image->bytes.count < offset + size)
        put_bytes(image, &fill, 1);
    return offset;
}

void patch(struct image *image, size_t offset, unsigned size, uint64_t value)
{
    ck_assert_uint_le(offset + size, image->bytes.count);
    ol_store(image->bytes.items + offset, size, image->big_endian, value);
}

ol_file *file_of(const struct image *image)
{
    ol_error error;
    ol_file *file =
        ol_file_from_memory("image", (ol_bytes){image->bytes.items, image->bytes.count}, &error);
    ck_assert_ptr_nonnull(file);
    return file;
}

ol_object *object_of(const struct image *image)
{
    ol_error error = {0};
    ol_file *file = file_of(image);
    ol_object *object = ol_object_open(file, &error);
    ol_file_close(file);
    ck_assert_int_eq(error.code, OL_ERROR_NONE);
    return object;
}

const ol_symbol *static_symbol(ol_object *object, size_t index)
{
    ol_error error;
    ck_assert(ol_object_load_symbols(object, OL_SYMBOLS_STATIC, &error));
    ck_assert_uint_lt(index, ol_object_symbol_count(object, OL_SYMBOLS_STATIC));
    return ol_object_symbol(object, OL_SYMBOLS_STATIC, index);
}

static bool read_symbols(ol_object *object, enum ol_symbol_table table, ol_error *error)
{
    if (!ol_object_load_symbols(object, table, error))
        return false;
    for (size_t i = 0; i < ol_object_symbol_count(object, table); i++) {
        const ol_symbol *symbol = ol_object_symbol(object, table, i);
        if (symbol->section >= ol_object_section_count(object) || strlen(symbol->name) > UINT16_MAX)
            ck_abort_msg("symbol %zu points outside the file", i);
    }
    return true;
}

static bool read_all(ol_object *object, ol_error *error)
{
    ol_relocations list = {0};
    ol_bytes contents;
    bool ok = read_symbols(object, OL_SYMBOLS_STATIC, error) &&
              read_symbols(object, OL_SYMBOLS_DYNAMIC, error) &&
              ol_object_dynamic_relocations(object, &list, error);
    for (size_t i = 0; ok && i < ol_object_section_count(object); i++)
        ok = ol_object_contents(object, i, &contents, error) &&
             ol_object_relocations(object, i, &list, error);
    ol_relocations_free(&list);
    return ok;
}

enum ol_error_code first_error(const struct image *image)
{
    /* A copy of exactly this size lets a sanitizer see a read past the end. */
    struct image copy = *image;
    copy.bytes.items = malloc(OL_MAX(image->bytes.count, 1));
    if (!copy.bytes.items)
        return OL_ERROR_NO_MEMORY;
    memcpy(copy.bytes.items, image->bytes.items, image->bytes.count);
    ol_error error = {0};
    ol_file *file = file_of(&copy);
    ol_object *object = ol_object_open(file, &error);
    if ((object && read_all(object, &error)) != (error.code == OL_ERROR_NONE))
        ck_abort_msg("the result and the error disagree");
    ol_object_close(object);
    ol_file_close(file);
    free(copy.bytes.items);
    return error.code;
}

void check_damage(const struct image *image)
{
    enum { COPIES = 2000 };
    ck_assert_int_eq(first_error(image), OL_ERROR_NONE);
    for (struct image cut = *image; cut.bytes.count--;)
        ck_assert_msg(first_error(&cut) != OL_ERROR_NONE, "%zu bytes passed", cut.bytes.count);
    for (int i = 0; image->bytes.count && i < COPIES; i++) {
        uint8_t *byte = &image->bytes.items[next_random() % image->bytes.count];
        uint8_t original = *byte;
        *byte = (uint8_t)(i % 2 ? next_random() : 0xff);
        ck_assert_int_ne(first_error(image), OL_ERROR_NO_MEMORY);
        *byte = original;
    }
}
