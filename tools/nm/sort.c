/* A three-way quicksort on one 64-bit key at a time: an address or size, then each eight bytes of
 * the name. Only entries that tie go on to the next key, so a common prefix is read just once.
 * Equal entries keep the file's order, even when reversed; those of one size go by address first.
 *
 * In a locale that collates, it sorts copies of the entries that have collate.c's keys for names.
 * strcoll settles their ties, and places the names that have no key. */
#include "nm/nm.h"

#include "base/limits.h"

#include <endian.h>

enum level { LEVEL_DEFINED, LEVEL_NUMBER, LEVEL_NAME };
enum { FEW = 8, MOST_SPLITS = 64 };

struct item {
    uint64_t key;
    const struct nm_entry *entry;
};

/* Items that are equal at every level before this one. */
struct range {
    struct item *items;
    size_t count;
    size_t level;
    unsigned splits; /* made so far at this level; 0 where the keys are not loaded yet */
};

struct sorter {
    const struct nm_settings *settings;
    uint64_t flip; /* all ones to reverse */
    struct item *spare;
    OL_VECTOR(struct range) ranges;
};

static enum level first_level(const struct nm_settings *settings)
{
    return settings->order == NM_BY_NAME ? LEVEL_NAME : LEVEL_DEFINED;
}

static size_t name_offset(size_t level)
{
    return level > LEVEL_NAME ? (level - LEVEL_NAME) * sizeof(uint64_t) : 0;
}

/* Bytes past the name's end count as 0, and are not read. */
static uint64_t name_key(const struct nm_entry *entry, size_t offset)
{
    size_t length = entry->name_length;
    uint64_t key = 0;
    if (length < sizeof key) {
        for (size_t i = 0; i < length; i++)
            key |= (uint64_t)(uint8_t)entry->name[i] << (56 - 8 * i);
        return key;
    }
    /* The last eight bytes that may be read end with the NUL. */
    size_t start = OL_MIN(offset, length + 1 - sizeof key);
    memcpy(&key, entry->name + start, sizeof key);
    return be64toh(key) << 8 * (offset - start);
}

static inline uint64_t key_of(const struct nm_entry *entry, size_t level, enum nm_order order)
{
    if (level >= LEVEL_NAME)
        return name_key(entry, name_offset(level));
    if (level == LEVEL_DEFINED)
        return entry->is_defined;
    return order == NM_BY_SIZE ? entry->size : entry->value;
}

/* The whole order, for items that are equal before `level`. */
static int compare(const struct nm_entry *a, const struct nm_entry *b, size_t level,
                   const struct nm_settings *settings)
{
    int order = 0;
    for (; !order && level < LEVEL_NAME; level++)
        order = OL_COMPARE(key_of(a, level, settings->order), key_of(b, level, settings->order));
    size_t offset = name_offset(level);
    if (!order && a->name && b->name)
        order = strcmp(a->name + offset, b->name + offset);
    if (!order && settings->collation && !ol_same(a->symbol->name, b->symbol->name))
        order = strcoll(a->symbol->name, b->symbol->name);
    if (order)
        return settings->reverse ? OL_COMPARE(0, order) : order;
    bool by_address = settings->order == NM_BY_SIZE && a->value != b->value;
    return by_address ? OL_COMPARE(a->value, b->value) : OL_COMPARE(a, b);
}

static int compare_items(const void *left, const void *right, void *settings)
{
    const struct item *a = left, *b = right;
    return compare(a->entry, b->entry, first_level(settings), settings);
}

static void comparison_sort(struct item *items, size_t count, const struct nm_settings *settings)
{
    qsort_r(items, count, sizeof *items, compare_items, (void *)settings);
}

static void insertion_sort(struct range range, const struct nm_settings *settings)
{
    for (size_t i = 1; i < range.count; i++) {
        struct item item = range.items[i];
        struct item *at = &range.items[i];
        for (; at > range.items && at[-1].key >= item.key; at--) {
            if (at[-1].key == item.key &&
                compare(at[-1].entry, item.entry, range.level, settings) < 0)
                break;
            *at = at[-1];
        }
        *at = item;
    }
}

static uint64_t median_key(struct range range)
{
    uint64_t a = range.items[0].key, b = range.items[range.count / 2].key;
    uint64_t c = range.items[range.count - 1].key;
    return OL_MAX(OL_MIN(a, b), OL_MIN(OL_MAX(a, b), c));
}

static inline void postpone(struct sorter *sorter, struct range range)
{
    if (range.count > 1)
        OL_PUSH(&sorter->ranges, range);
}

/* Each item is written to all three parts and kept in one: a branch could not be predicted. */
static void split(struct sorter *sorter, struct range range)
{
    uint64_t pivot = median_key(range);
    struct item *equal = sorter->spare, *greater = equal + range.count;
    size_t less_count = 0, greater_count = 0;
    for (size_t i = 0; i < range.count; i++) {
        uint64_t key = range.items[i].key;
        const struct nm_entry *entry = range.items[i].entry;
        struct item *a = &range.items[less_count], *b = &equal[i - less_count - greater_count];
        a->key = b->key = greater[greater_count].key = key;
        a->entry = b->entry = greater[greater_count].entry = entry;
        less_count += key < pivot;
        greater_count += key > pivot;
    }
    size_t equal_count = range.count - less_count - greater_count;
    equal = memcpy(range.items + less_count, equal, equal_count * sizeof *equal);
    greater = memcpy(equal + equal_count, greater, greater_count * sizeof *greater);

    postpone(sorter, (struct range){greater, greater_count, range.level, range.splits + 1});
    postpone(sorter, (struct range){range.items, less_count, range.level, range.splits + 1});
    bool name_ended = range.level >= LEVEL_NAME && !(uint8_t)(pivot ^ sorter->flip);
    if (!name_ended)
        postpone(sorter, (struct range){equal, equal_count, range.level + 1, 0});
    else if (sorter->settings->collation || sorter->settings->order == NM_BY_SIZE)
        comparison_sort(equal, equal_count, sorter->settings);
}

static void load_keys(const struct sorter *sorter, struct range range)
{
    struct item *items = range.items;
    enum nm_order order = sorter->settings->order;
    uint64_t flip = sorter->flip;
    for (size_t i = 0; i < range.count; i++) {
        if (i + 2 * NM_LOOK_AHEAD < range.count) {
            __builtin_prefetch(&items[i + 2 * NM_LOOK_AHEAD].entry->name);
            __builtin_prefetch(items[i + NM_LOOK_AHEAD].entry->name + name_offset(range.level));
        }
        items[i].key = key_of(items[i].entry, range.level, order) ^ flip;
    }
}

static void sort_range(struct sorter *sorter, struct range range)
{
    const struct nm_settings *settings = sorter->settings;
    /* Pivots that stay bad would take quadratic time. */
    if (range.splits > MOST_SPLITS) {
        comparison_sort(range.items, range.count, settings);
        return;
    }
    if (!range.splits)
        load_keys(sorter, range);
    if (range.count <= FEW)
        insertion_sort(range, settings);
    else
        split(sorter, range);
}

/* Copies with keys for names, in one block with those. None gets a key where all would take
 * more than `limit`, as they can when names overlap. */
static struct nm_entry *with_keys(const struct nm_collation *collation, const nm_entries *entries,
                                  size_t limit)
{
    size_t count = entries->count, size = 0;
    OL_EACH (entry, entries)
        size += entry->name_length + 1;
    bool fits = size <= limit;
    struct nm_entry *copies = nm_allocate(1, count * sizeof *copies + (fits ? size : 0));
    char *room = (char *)(copies + count);
    for (size_t i = 0; i < count; i++) {
        const struct nm_entry *entry = &entries->items[i];
        nm_prefetch(entries->items[OL_MIN(i + NM_LOOK_AHEAD, count - 1)].name);
        struct nm_name name = {entry->name, entry->name_length};
        struct nm_name key = fits ? nm_collation_key(collation, name, room) : (struct nm_name){0};
        copies[i] = *entry;
        copies[i].name = key.text;
        copies[i].name_length = key.length;
        room += key.text ? key.length + 1 : 0;
    }
    return copies;
}

void nm_sort(const struct nm_settings *settings, const ol_object *object, nm_entries *entries)
{
    size_t count = entries->count;
    if (settings->order == NM_UNSORTED || count < 2)
        return;
    struct nm_entry *copies =
        settings->collation
            ? with_keys(settings->collation, entries, OL_LIMIT_OVERLAP * object->file->bytes.size)
            : NULL;
    const struct nm_entry *base = copies ? copies : entries->items;
    /* The spare room later takes the entries in their new order. */
    _Static_assert(sizeof(struct nm_entry) >= 2 * sizeof(struct item), "room for two parts");
    struct item *items = nm_allocate(count, sizeof *items);
    void *spare = nm_allocate(count, sizeof(struct nm_entry));
    struct item *keyless = items + count, *const end = keyless, *keyed_end = items;
    for (size_t i = 0; i < count; i++)
        (base[i].name ? keyed_end++ : --keyless)->entry = &base[i];

    struct sorter sorter = {settings, settings->reverse ? UINT64_MAX : 0, spare, {0}};
    postpone(&sorter, (struct range){items, (size_t)(keyed_end - items), first_level(settings), 0});
    while (sorter.ranges.count)
        sort_range(&sorter, sorter.ranges.items[--sorter.ranges.count]);
    comparison_sort(keyless, (size_t)(end - keyless), settings);

    nm_entries sorted = {spare, count, count};
    const struct item *keyed = items;
    for (size_t i = 0; i < count; i++) {
        bool is_keyed = keyless == end ||
                        (keyed < keyed_end && compare_items(keyed, keyless, (void *)settings) < 0);
        sorted.items[i] = entries->items[(is_keyed ? keyed++ : keyless++)->entry - base];
    }
    free(entries->items);
    *entries = sorted;
    free(sorter.ranges.items);
    free(items);
    free(copies);
}
