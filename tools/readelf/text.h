/* What the views' wording shares: tables of names, and GNU's ways of fitting a name in a column. */
#pragma once

#include "readelf/readelf.h"

/* A table of these ends at a NULL text. */
struct name {
    uint32_t value;
    const char *text;
};

/* NULL where the table, which may itself be NULL, lacks the value. */
const char *name_in(const struct name *table, uint64_t value);

/* Room for a name that has to be formatted, such as "LOOS+0x1". */
struct word {
    char text[72];
};

const char *format_word(struct word *word, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Writes the name of each bit that is set, from bit 0 up, with `separator` between them. `names`
 * ends at NULL. Returns the bits that have no name. */
uint64_t out_bit_names(struct out *out, uint64_t bits, const char *const *names,
                       const char *separator);

static inline const char *or_corrupt(const char *name)
{
    return name ? name : "<corrupt>";
}

static inline const char *plural(uint64_t count, const char *one, const char *several)
{
    return count == 1 ? one : several;
}

/* As the settings ask. Valid until the next call. */
const char *demangled(struct view *view, const char *name);

/* A name in a column: demangled, and without -W cut to `width`. A negative width also pads.
 * Returns the length written. */
size_t out_column(struct view *view, const char *name, int width);

/* Never NULL: "<corrupt>" and the like stand for a name that cannot be read. */
const char *section_name(const struct view *view, size_t section);
/* A section's name in a heading or a list, where GNU writes ASCII only and 256 bytes at most. */
void out_section_name(struct view *view, size_t section);

/* At the width of the file's addresses. */
static inline void out_address(struct view *view, uint64_t address)
{
    if (is_64_bit(view))
        out_hex(view->out, address, 16);
    else
        out_hex(view->out, (uint32_t)address, 8);
}

/* %-*.*s */
static inline void out_field(struct out *out, const char *text, int width, size_t most)
{
    size_t length = strnlen(text, most);
    out_bytes(out, text, length);
    out_spaces(out, width - (ptrdiff_t)length);
}
