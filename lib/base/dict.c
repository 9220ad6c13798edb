#include "base/dict.h"

#include "base/memory.h"

struct ol_dict_slot {
    const void *key; /* NULL in a free slot */
    size_t length;
    uint32_t hash;
    uint32_t value;
};

/* With one product, a word's top bit could be cancelled by the next word, whatever the seed. */
static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash ^= word;
    hash = hash * UINT64_C(0x9e3779b97f4a7c15) + (hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

uint64_t ol_hash(const void *key, size_t length)
{
    const uint8_t *at = key;
    /* The library's load address is the seed, so that a file cannot bring names that all collide.
     */
    uint64_t hash = length ^ (uintptr_t)ol_hash * UINT64_C(0x9e3779b97f4a7c15);
    for (; length >= 8; at += 8, length -= 8) {
        uint64_t word;
        memcpy(&word, at, 8);
        hash = mix(hash, word);
    }
    return mix(mix(hash, ol_load(at, (unsigned)length, false)), 0);
}

static struct ol_dict_slot *find(const ol_dict *dict, const void *key, size_t length, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        struct ol_dict_slot *slot = &dict->slots[i & (dict->capacity - 1)];
        if (!slot->key ||
            (slot->hash == hash && slot->length == length && memcmp(slot->key, key, length) == 0))
            return slot;
    }
}

static bool has_room(const ol_dict *dict, size_t count)
{
    return 3 * count <= 2 * dict->capacity;
}

void ol_dict_reserve(ol_dict *dict, size_t count)
{
    if (has_room(dict, count))
        return;
    ol_dict larger = {.count = dict->count, .capacity = 32};
    while (!has_room(&larger, count))
        larger.capacity *= 2;
    larger.slots = ol_in_bulk(calloc(larger.capacity, sizeof *larger.slots),
                              larger.capacity * sizeof *larger.slots);
    for (size_t i = 0; i < dict->capacity; i++) {
        const struct ol_dict_slot *slot = &dict->slots[i];
        if (slot->key)
            *find(&larger, slot->key, slot->length, slot->hash) = *slot;
    }
    free(dict->slots);
    *dict = larger;
}

uint32_t ol_dict_get(const ol_dict *dict, const void *key, size_t length)
{
    return dict->count ? find(dict, key, length, (uint32_t)ol_hash(key, length))->value : 0;
}

uint32_t *ol_dict_put(ol_dict *dict, const void *key, size_t length)
{
    if (!has_room(dict, dict->count + 1))
        ol_dict_reserve(dict, dict->count + 1);
    uint32_t hash = (uint32_t)ol_hash(key, length);
    struct ol_dict_slot *slot = find(dict, key, length, hash);
    if (!slot->key) {
        *slot = (struct ol_dict_slot){key, length, hash, 0};
        dict->count++;
    }
    return &slot->value;
}

void ol_dict_free(ol_dict *dict)
{
    free(dict->slots);
    *dict = (ol_dict){0};
}
