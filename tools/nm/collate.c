/* Sort keys that agree with strcoll. It compares level by level, and the first level sees only the
 * letters: in English, "_Foo_2" is f, o, o, 2. A key has one byte for each of those, its rank among
 * the first-level weights of ASCII. Names whose keys differ sort as the keys do; case and
 * punctuation are left to strcoll.
 *
 * strxfrm is slow, and does not tell which characters contract into one letter, as "ch" does in
 * Czech. So the weights come from the tables that localedef compiled. */
#include "nm/nm.h"

#include "base/bytes.h"

#include <langinfo.h>

enum { ASCII = 128, FORWARD = 1, RULE_SHIFT = 24, MOST_ELEMENTS = 1024 };
enum { RANK = 0xff, NEEDS_CARE = 1 << 8, COUNTS_SHIFT = 9 };

/* What has one weight: a character, with any that follow it in a contraction. */
struct element {
    ol_bytes following, weight;
    uint8_t rank; /* 0 where the first level ignores it */
    bool has_key;
};

struct nm_collation {
    /* For a byte on its own: the rank, NEEDS_CARE, and on top whether there is a rank. */
    uint16_t bytes[UINT8_MAX + 1];
    /* A character's elements end at the next one's start, and the first that matches counts. */
    uint16_t starts[ASCII + 1];
    struct element elements[MOST_ELEMENTS];
};

static uint32_t level_count(void)
{
    union {
        char *text;
        uint32_t number;
    } item = {nl_langinfo(_NL_COLLATE_NRULES)};
    return item.number;
}

static const uint8_t *table(nl_item item)
{
    return (const uint8_t *)nl_langinfo(item);
}

static int32_t number_at(const uint8_t *place)
{
    int32_t number;
    memcpy(&number, place, sizeof number);
    return number;
}

static bool reads_forward(uint32_t rule)
{
    return table(_NL_COLLATE_RULESETS)[(size_t)rule * level_count()] == FORWARD;
}

/* `number` holds the rule, and the place of the weights, each of which starts with its length. */
static struct element element_of(int32_t number, ol_bytes following)
{
    const uint8_t *weight = table(_NL_COLLATE_WEIGHTMB) + (number & ol_mask(RULE_SHIFT));
    return (struct element){following,
                            {weight + 1, *weight},
                            .has_key = reads_forward(0) && reads_forward(number >> RULE_SHIFT)};
}

/* Where a character may start a contraction, its number is negative and leads to a list. An item is
 * a number, a length and the bytes that follow; or, for a negative number, the first and the last
 * of a range of such bytes. The last item has length 0. Returns how many elements there are. */
static size_t read_elements(uint8_t character, struct element *elements, size_t room)
{
    int32_t number = number_at(table(_NL_COLLATE_TABLEMB) + character * sizeof number);
    size_t count = 0;
    for (const uint8_t *at = number < 0 ? table(_NL_COLLATE_EXTRAMB) - number : NULL; at;) {
        number = number_at(at);
        ol_bytes following = {at + sizeof number + 1, at[sizeof number]};
        if (!following.size)
            break;
        at += ol_align_up(sizeof number + 1 + (number < 0 ? 2 : 1) * following.size, sizeof number);
        if (following.data[0] >= ASCII)
            continue;
        /* With no elements, no name that has this character gets a key. */
        if (count + 1 >= room)
            return 0;
        /* Those of a range differ only in the last byte. */
        following.size -= number < 0;
        elements[count++] =
            number < 0 ? (struct element){.following = following} : element_of(number, following);
    }
    if (count < room)
        elements[count++] = element_of(number, (ol_bytes){0});
    return count;
}

static int compare_common_part(ol_bytes a, ol_bytes b)
{
    return memcmp(a.data, b.data, OL_MIN(a.size, b.size));
}

static int by_weight(const void *left, const void *right)
{
    const struct element *a = *(struct element *const *)left, *b = *(struct element *const *)right;
    int order = compare_common_part(a->weight, b->weight);
    return order ? order : OL_COMPARE(a->weight.size, b->weight.size);
}

static void rank(struct element *elements, size_t count)
{
    OL_LOCAL OL_VECTOR(struct element *) letters = {0};
    for (size_t i = 0; i < count; i++)
        if (elements[i].has_key && elements[i].weight.size)
            OL_PUSH(&letters, &elements[i]);
    OL_SORT(&letters, by_weight);
    ol_bytes last = {0};
    unsigned number = 0;
    for (size_t i = 0; i < letters.count; i++) {
        struct element *letter = letters.items[i];
        if (!number || compare_common_part(last, letter->weight) != 0) {
            last = letter->weight;
            number++;
        }
        letter->rank = (uint8_t)number;
        /* A weight that only extends another stands for several letters. */
        letter->has_key = letter->weight.size == last.size && number <= RANK;
    }
}

struct nm_collation *nm_collation_new(void)
{
    if (!level_count())
        return NULL;
    struct nm_collation *collation = OL_ALLOCATE(struct nm_collation, 1);
    uint16_t *starts = collation->starts;
    for (unsigned c = 1; c < ASCII; c++)
        starts[c + 1] = starts[c] + read_elements(c, &collation->elements[starts[c]],
                                                  MOST_ELEMENTS - starts[c]);
    rank(collation->elements, starts[ASCII]);
    for (unsigned c = 0; c <= UINT8_MAX; c++) {
        const struct element *only =
            c < ASCII && starts[c + 1] - starts[c] == 1 ? &collation->elements[starts[c]] : NULL;
        collation->bytes[c] =
            only && only->has_key ? only->rank | (only->rank != 0) << COUNTS_SHIFT : NEEDS_CARE;
    }
    return collation;
}

static const struct element *element_at(const struct nm_collation *collation, ol_bytes text)
{
    uint8_t first = text.data[0];
    for (size_t i = collation->starts[first]; i < collation->starts[first + 1]; i++) {
        ol_bytes following = collation->elements[i].following;
        size_t same = 0;
        while (same < following.size && following.data[same] == text.data[same + 1])
            same++;
        if (same == following.size)
            return &collation->elements[i];
    }
    return NULL;
}

static struct nm_name careful_key(const struct nm_collation *collation, ol_bytes text, char *room)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] >= ASCII)
            return (struct nm_name){0};
    size_t length = 0;
    while (text.size) {
        const struct element *element = element_at(collation, text);
        if (!element || !element->has_key)
            return (struct nm_name){0};
        room[length] = (char)element->rank;
        length += element->rank != 0;
        text = ol_skip(text, 1 + element->following.size);
    }
    room[length] = '\0';
    return (struct nm_name){room, length};
}

struct nm_name nm_collation_key(const struct nm_collation *collation, struct nm_name name,
                                char *room)
{
    ol_bytes text = {(const uint8_t *)name.text, name.length};
    size_t length = 0;
    unsigned seen = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < text.size; i++) {
        unsigned byte = collation->bytes[text.data[i]];
        room[length] = (char)(byte & RANK);
        length += byte >> COUNTS_SHIFT;
        seen |= byte;
    }
    room[length] = '\0';
    return seen & NEEDS_CARE ? careful_key(collation, text, room) : (struct nm_name){room, length};
}
