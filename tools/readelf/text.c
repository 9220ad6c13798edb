#include "readelf/text.h"

#include <stdio.h>

enum { LONGEST_SECTION_TITLE = 256, DELETE = 0x7f };

const char *name_in(const struct name *table, uint64_t value)
{
    for (; table && table->text; table++)
        if (table->value == value)
            return table->text;
    return NULL;
}

const char *format_word(struct word *word, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word->text, sizeof word->text, format, arguments);
    va_end(arguments);
    return word->text;
}

uint64_t out_bit_names(struct out *out, uint64_t bits, const char *const *names,
                       const char *separator)
{
    const char *before = "";
    for (uint64_t bit = 1; *names; names++, bit <<= 1) {
        if (!(bits & bit))
            continue;
        out_text(out, before);
        out_text(out, *names);
        before = separator;
        bits &= ~bit;
    }
    return bits;
}

/* Unlike GNU nm, readelf leaves a name alone that has a prefix or a version in it. */
const char *demangled(struct view *view, const char *name)
{
    if (!view->settings->demangle)
        return name;
    return ol_demangle(name, view->settings->demangle_flags | OL_DEMANGLE_WHOLE_NAME,
                       &view->demangled);
}

/* GNU decides on the dots by the name's length before demangling. */
static size_t out_cut(struct view *view, const char *name, size_t width)
{
    static const char dots[] = "[...]";
    bool has_dots = !view->settings->silent_truncation && strnlen(name, width + 1) > width;
    size_t room = has_dots ? width - OL_MIN(width, strlen(dots)) : width;
    name = demangled(view, name);

    /* Four more bytes complete any character that the cut falls in. */
    out_clear(&view->scratch);
    out_escaped(&view->scratch, name, strnlen(name, room + 4), ESCAPE_CARET);
    size_t length = OL_MIN(out_size(&view->scratch), room);
    out_bytes(view->out, out_string(&view->scratch), length);
    if (has_dots)
        out_text(view->out, dots);
    return length + (has_dots ? strlen(dots) : 0);
}

size_t out_column(struct view *view, const char *name, int width)
{
    if (!width)
        return 0;
    size_t length = view->settings->wide ? out_name(view->out, demangled(view, name))
                                         : out_cut(view, name, (size_t)abs(width));
    out_spaces(view->out, -width - (ptrdiff_t)length);
    return length;
}

const char *section_name(const struct view *view, size_t section)
{
    return view->elf.section_names.size ? or_corrupt(ol_elf_section_name(&view->elf, section))
                                        : "<no-strings>";
}

void out_section_name(struct view *view, size_t section)
{
    const char *name = section_name(view, section);
    size_t length = strnlen(name, LONGEST_SECTION_TITLE);
    if (is_plain_ascii(name, length)) {
        out_bytes(view->out, name, length);
        return;
    }
    for (size_t room = LONGEST_SECTION_TITLE; *name; name++) {
        uint8_t byte = (uint8_t)*name;
        size_t size = byte > DELETE ? 4 : byte < ' ' || byte == DELETE ? 2 : 1;
        if (size > room)
            break;
        room -= size;
        if (byte > DELETE)
            out_printf(view->out, "<%02X>", byte);
        else
            out_escaped(view->out, name, 1, ESCAPE_CARET);
    }
}
