/* A hash table from byte strings to numbers. Keys are not copied. A zeroed one is empty. */
#pragma once

#include "base/bytes.h"

typedef struct ol_dict {
    struct ol_dict_slot *slots;
    size_t count, capacity;
} ol_dict;

/* The key's value; 0 where it is absent. */
uint32_t ol_dict_get(const ol_dict *dict, const void *key, size_t length);
/* Where the key's value is kept until the next call; a new key's is 0. */
uint32_t *ol_dict_put(ol_dict *dict, const void *key, size_t length);
/* Makes room for that many keys in all. */
void ol_dict_reserve(ol_dict *dict, size_t count);
void ol_dict_free(ol_dict *dict);

/* The same for keys that end in a NUL. */

static inline uint32_t ol_dict_find(const ol_dict *dict, const char *key)
{
    return ol_dict_get(dict, key, strlen(key));
}

static inline uint32_t *ol_dict_at(ol_dict *dict, const char *key)
{
    return ol_dict_put(dict, key, strlen(key));
}

/* Adds the key to a set, and says whether it was absent. */
static inline bool ol_dict_add(ol_dict *set, const char *key)
{
    return !(*ol_dict_at(set, key))++;
}

uint64_t ol_hash(const void *key, size_t length);
