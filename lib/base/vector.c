#include "base/vector.h"

#include "base/bytes.h"

void *ol_vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t wanted = OL_MAX(needed, 2 * *capacity + 8);
    void *grown = ol_in_bulk(reallocarray(items, wanted, item_size), wanted * item_size);
    *capacity = wanted;
    return grown;
}
