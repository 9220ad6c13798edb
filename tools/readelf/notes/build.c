/* annobin's notes: how each stretch of code was compiled. */
#include "readelf/notes/notes.h"

enum { WIDE_OWNER_WIDTH = 28, STACK_PROTECTION = 2, PIC = 7 };

static size_t out_attribute_name(struct view *view, const ol_elf_build_attribute *attribute)
{
    static const char *const names[] = {NULL,   "version", "stack prot", "relro",     "stack size",
                                        "tool", "ABI",     "PIC",        "short enum"};
    struct word word;
    out_printf(view->out, "  GA%c", attribute->kind);
    if (attribute->name) {
        size_t most = view->settings->wide ? strlen(attribute->name) : OWNER_WIDTH - strlen("GA*");
        size_t length =
            out_escaped(view->out, attribute->name, strnlen(attribute->name, most), ESCAPE_CARET);
        out_char(view->out, ':');
        return strlen("GA*:") + length;
    }
    const char *name = OL_LOOKUP(names, attribute->id);
    name = name ? format_word(&word, "<%s>", name)
                : format_word(&word, "<unknown:_%d>", attribute->id);
    return strlen("GA*") + out_name(view->out, name);
}

/* NULL for a plain number. */
static const char *value_in_words(const ol_elf_build_attribute *attribute)
{
    static const char *const protections[] = {"off", "on", "all", "strong", "explicit"};
    static const char *const models[] = {"static", "pic", "PIC", "pie", "PIE"};
    if (attribute->kind != '*')
        return attribute->kind == '$' ? attribute->text : attribute->kind == '+' ? "true" : "false";
    if (attribute->id == STACK_PROTECTION)
        return OL_LOOKUP(protections, attribute->number);
    return attribute->id == PIC ? OL_LOOKUP(models, attribute->number) : NULL;
}

void show_build_attribute(struct view *view, const ol_elf_note *note,
                          const ol_elf_build_attribute *attribute, ol_elf_build_attribute *last)
{
    bool wide = view->settings->wide;
    int width = wide ? WIDE_OWNER_WIDTH : OWNER_WIDTH;
    size_t used = out_attribute_name(view, attribute);
    int room = used < (size_t)width ? width - (int)used : wide;
    const char *value = value_in_words(attribute);
    if (value)
        out_column(view, value, -room);
    else if (wide)
        out_printf(view->out, "0x%-*jx", OL_MAX(room - 2, 0), (uintmax_t)attribute->number);
    else
        out_printf(view->out, "0x%0*jx", room, (uintmax_t)attribute->number);
    out_size_and_title(view, note, NULL);

    if (attribute->has_range)
        *last = *attribute;
    out_printf(view->out, "    Applies to region from %#jx", (uintmax_t)last->start);
    if (last->end > last->start)
        out_printf(view->out, " to %#jx", (uintmax_t)last->end);
    out_char(view->out, '\n');
}
