/* Growable arrays. A zeroed one is empty; free(vector.items) releases it. */
#pragma once

#include "base/memory.h"

#define OL_VECTOR(type)          \
    struct {                     \
        __typeof__(type) *items; \
        size_t count, capacity;  \
    }

typedef OL_VECTOR(const char *) ol_names;
typedef OL_VECTOR(char) ol_text;

/* Returns `items`, moved if need be. */
void *ol_vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

/* Makes room for `more` items. */
#define OL_RESERVE(vector, more)                                           \
    ((vector)->items && (more) <= (vector)->capacity - (vector)->count     \
         ? (void)0                                                         \
         : (void)((vector)->items =                                        \
                      ol_vector_grow((vector)->items, &(vector)->capacity, \
                                     (vector)->count + (more), sizeof *(vector)->items)))

#define OL_PUSH(vector, ...)                                                  \
    (OL_RESERVE(vector, 1), (vector)->items[(vector)->count] = (__VA_ARGS__), \
     (void)(vector)->count++)

/* OL_EACH (item, &vector) points `item` at each element in turn. */
#define OL_EACH(item, vector)                                    \
    for (__typeof__(*(vector)->items) *(item) = (vector)->items; \
         (item) && (item) < (vector)->items + (vector)->count; (item)++)

#define OL_SORT(vector, compare)                                                                 \
    ((vector)->count ? qsort((vector)->items, (vector)->count, sizeof *(vector)->items, compare) \
                     : (void)0)

/* How many elements pass `test`, in an array where they all come before those that fail. */
#define OL_PARTITION(array, count, item, test)                      \
    __extension__({                                                 \
        size_t low_ = 0;                                            \
        for (size_t high_ = (count); low_ < high_;) {               \
            size_t middle_ = low_ + (high_ - low_) / 2;             \
            const __typeof__(*(array)) *(item) = &(array)[middle_]; \
            if (test)                                               \
                low_ = middle_ + 1;                                 \
            else                                                    \
                high_ = middle_;                                    \
        }                                                           \
        low_;                                                       \
    })
