/* Scripts compute their regions, so this knows as much of their expressions as that takes:
 *
 *     BOOT = DEFINED(BOOT) ? BOOT : 16K;
 *     MEMORY { FLASH (rx) : ORIGIN = 0x08000000 + BOOT, LENGTH = 1M - BOOT }
 *
 * Whatever else an expression holds leaves it without a value, and its region out. */
#include "toolchain/regions.h"

#include "base/limits.h"

#include <ctype.h>

struct value {
    uint64_t number;
    bool is_known;
};

struct reader {
    const char *at;
    unsigned depth;
    ol_dict constant_by_name, region_by_name; /* to a place in their list, plus 1 */
    OL_VECTOR(struct value) constants;
    ol_map_regions *regions;
};

static void skip_blanks(struct reader *reader)
{
    for (const char *end;; reader->at = end + strlen("*/")) {
        reader->at += strspn(reader->at, " \t\r\n\f");
        if (!ol_starts_with(reader->at, "/*") || !(end = strstr(reader->at + strlen("/*"), "*/")))
            return;
    }
}

static bool take(struct reader *reader, const char *sign)
{
    skip_blanks(reader);
    bool found = ol_starts_with(reader->at, sign);
    reader->at += found ? strlen(sign) : 0;
    return found;
}

static ol_bytes take_word(struct reader *reader)
{
    skip_blanks(reader);
    const char *start = reader->at;
    while (isalnum((unsigned char)*reader->at) || (*reader->at && strchr("_.$", *reader->at)))
        reader->at++;
    return (ol_bytes){(const uint8_t *)start, (size_t)(reader->at - start)};
}

/* Linkers disagree on whether a leading 0 means octal. */
static struct value number_in(ol_bytes word)
{
    const char *text = (const char *)word.data;
    char *end;
    uint64_t number = strtoull(text, &end, 0);
    unsigned shift = tolower(*end) == 'k' ? 10 : tolower(*end) == 'm' ? 20 : 0;
    bool is_octal = number && text[0] == '0' && isdigit((unsigned char)text[1]);
    return (struct value){number << shift, !is_octal && end + !!shift == text + word.size};
}

static struct value take_expression(struct reader *reader);

static struct value take_operand(struct reader *reader)
{
    if (take(reader, "(")) {
        struct value inside = take_expression(reader);
        return take(reader, ")") ? inside : (struct value){0};
    }
    ol_bytes word = take_word(reader);
    if (word.size && isdigit(word.data[0]))
        return number_in(word);
    bool is_call = take(reader, "(");
    ol_bytes name = is_call ? take_word(reader) : word;
    uint32_t constant = ol_dict_get(&reader->constant_by_name, name.data, name.size);
    uint32_t region = ol_dict_get(&reader->region_by_name, name.data, name.size);
    if (!is_call)
        return constant ? reader->constants.items[constant - 1] : (struct value){0};
    if (!take(reader, ")"))
        return (struct value){0};
    if (ol_bytes_are(word, "DEFINED"))
        return (struct value){constant != 0, true};
    if (region && ol_bytes_are(word, "ORIGIN"))
        return (struct value){reader->regions->items[region - 1].origin, true};
    if (region && ol_bytes_are(word, "LENGTH"))
        return (struct value){reader->regions->items[region - 1].length, true};
    return (struct value){0};
}

static struct value operate(char sign, struct value left, struct value right)
{
    uint64_t a = left.number, b = right.number;
    bool is_known = left.is_known && right.is_known;
    // clang-format off
    switch (sign) {
    case '|': return (struct value){a | b, is_known};
    case '&': return (struct value){a & b, is_known};
    case '<': return (struct value){a << b % 64, is_known};
    case '>': return (struct value){a >> b % 64, is_known};
    case '+': return (struct value){a + b, is_known};
    case '-': return (struct value){a - b, is_known};
    case '*': return (struct value){a * b, is_known};
    default: return (struct value){b ? a / b : 0, is_known && b};
    }
    // clang-format on
}

static struct value take_terms(struct reader *reader, size_t level)
{
    /* From the loosest to the tightest. */
    static const char *const signs[][2] = {
        {"|", "|"}, {"&", "&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/"}};
    if (level == OL_COUNT(signs))
        return take_operand(reader);
    struct value value = take_terms(reader, level + 1);
    while (take(reader, signs[level][0]) || take(reader, signs[level][1])) {
        char sign = reader->at[-1];
        value = operate(sign, value, take_terms(reader, level + 1));
    }
    return value;
}

static struct value take_expression(struct reader *reader)
{
    if (reader->depth >= OL_LIMIT_NESTING)
        return (struct value){0};
    reader->depth++;
    struct value value = take_terms(reader, 0);
    if (take(reader, "?")) {
        struct value then = take_expression(reader);
        bool is_whole = take(reader, ":");
        struct value otherwise = take_expression(reader);
        value = !value.is_known || !is_whole ? (struct value){0} : value.number ? then : otherwise;
    }
    reader->depth--;
    return value;
}

static void read_assignment(struct reader *reader)
{
    ol_bytes name = take_word(reader);
    struct value value = take(reader, "=") ? take_expression(reader) : (struct value){0};
    skip_blanks(reader);
    value.is_known &= !*reader->at;
    OL_PUSH(&reader->constants, value);
    *ol_dict_put(&reader->constant_by_name, name.data, name.size) =
        (uint32_t)reader->constants.count;
}

/* "ORIGIN = 0x1000," where what follows is the end or a word. */
static struct value take_attribute(struct reader *reader)
{
    take_word(reader);
    struct value value = take(reader, "=") ? take_expression(reader) : (struct value){0};
    take(reader, ",");
    skip_blanks(reader);
    value.is_known &= !*reader->at || *reader->at == '_' || isalpha((unsigned char)*reader->at);
    return value;
}

static void read_memory(struct reader *reader, ol_arena *arena)
{
    for (ol_bytes name; (name = take_word(reader)).size;) {
        if (take(reader, "("))
            reader->at += strcspn(reader->at, ":");
        if (!take(reader, ":"))
            return;
        struct value origin = take_attribute(reader);
        struct value length = take_attribute(reader);
        if (!origin.is_known || !length.is_known)
            continue;
        OL_PUSH(reader->regions, (ol_map_region){ol_arena_copy(arena, name.data, name.size),
                                                 origin.number, length.number});
        *ol_dict_put(&reader->region_by_name, name.data, name.size) =
            (uint32_t)reader->regions->count;
    }
}

void ol_regions_declared(const ol_items *rules, ol_arena *arena, ol_map_regions *regions)
{
    struct reader reader = {.regions = regions};
    OL_EACH (rule, rules) {
        reader.at = rule->value;
        if (rule->kind == OL_ITEM_VALUE)
            read_assignment(&reader);
        else if (rule->kind == OL_ITEM_MEMORY)
            read_memory(&reader, arena);
    }
    free(reader.constants.items);
    ol_dict_free(&reader.constant_by_name);
    ol_dict_free(&reader.region_by_name);
}
