#include "arch/pattern.h"

#include "base/bytes.h"

struct unit {
    const char *digits, *end;
    unsigned digit_bits, bits;
    bool is_neighbour, has_field;
};

static struct unit read_unit(const char *text)
{
    struct unit unit = {.is_neighbour = *text == '~'};
    text += unit.is_neighbour;
    bool prefixed = text[0] == '0' && text[1] == 'x';
    unit.digits = prefixed ? text + 2 : text;
    unsigned count = 0;
    for (unit.end = unit.digits; *unit.end && *unit.end != ' '; unit.end++) {
        count += *unit.end != '\'' && *unit.end != '!';
        unit.has_field |= *unit.end == '_';
    }
    unit.digit_bits = prefixed || count == 2 ? 4 : 1;
    unit.bits = count * unit.digit_bits;
    return unit;
}

static bool capture(ol_captures *captures, unsigned letter, uint8_t value)
{
    if (captures->bound >> letter & 1)
        return captures->values[letter] == value;
    captures->bound |= UINT32_C(1) << letter;
    captures->values[letter] = value;
    return true;
}

static bool match_unit(const struct unit *unit, uint64_t code, ol_captures *captures)
{
    unsigned low = unit->bits;
    uint64_t inversion = 0;
    for (const char *at = unit->digits; at < unit->end;) {
        char digit = *at++;
        if (digit == '!')
            inversion = UINT64_MAX;
        if (digit == '\'' || digit == '!')
            continue;
        bool is_letter = digit >= 'A' && digit <= 'Z';
        unsigned width = unit->digit_bits;
        for (; is_letter && *at == digit; at++)
            width += unit->digit_bits;
        low -= width;
        uint8_t value = (uint8_t)((code ^ inversion) >> low & ol_mask(width));
        inversion = 0;
        if (is_letter ? !capture(captures, (unsigned)(digit - 'A'), value)
                      : digit != '.' && digit != '_' && digit != "0123456789abcdef"[value])
            return false;
    }
    return true;
}

bool ol_pattern_match(const char *pattern, ol_bytes code, ol_captures *captures, ol_match *match)
{
    *match = (ol_match){0};
    bool seen_field = false;
    while (*pattern) {
        struct unit unit = read_unit(pattern);
        unsigned size = unit.bits / 8;
        if (!ol_fits(code, match->size, size) ||
            !match_unit(&unit, ol_load(code.data + match->size, size, captures->big_endian),
                        captures))
            return false;
        if (unit.has_field && !seen_field && !unit.is_neighbour) {
            match->field_at = match->size;
            seen_field = true;
        }
        match->size = (uint8_t)(match->size + size);
        if (!unit.is_neighbour)
            match->own_size = match->size;
        pattern = unit.end + (*unit.end == ' ');
    }
    return true;
}
