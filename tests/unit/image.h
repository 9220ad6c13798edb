/* Files that the readers' tests write byte by byte, and open through the public API. */
#pragma once

#include "unit.h"

#include "base/vector.h"

struct image {
    OL_VECTOR(uint8_t) bytes;
    bool big_endian;
};

/* These append, and return the offset at which they wrote. */
size_t put(struct image *image, unsigned size, uint64_t value);
size_t put_bytes(struct image *image, const void *bytes, size_t size);
/* `text` cut or filled to `size` bytes. */
size_t put_field(struct image *image, const char *text, size_t size, char fill);
#define PUT_TEXT(image, text) put_bytes(image, text, sizeof(text) - 1)

void patch(struct image *image, size_t offset, unsigned size, uint64_t value);

/* The image must outlive what these return. */
ol_file *file_of(const struct image *image);
ol_object *object_of(const struct image *image);
const ol_symbol *static_symbol(ol_object *object, size_t index);

/* The first error from opening the image and reading all of it; OL_ERROR_NONE without one. */
enum ol_error_code first_error(const struct image *image);
/* Every prefix must be refused, and no damaged copy may make a reader stray. */
void check_damage(const struct image *image);
