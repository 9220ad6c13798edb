#include "diagnose/evidence/names.h"

#include "base/demangle.h"

const char *ol_replaced(ol_context *context, const char *text, const char *part,
                        const char *replacement)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)); at += strlen(part))
        count++;
    if (!count)
        return text;
    char *result = NEW(context, char, strlen(text) + count * strlen(replacement) + 1),
         *end = result;
    for (const char *at; (at = strstr(text, part)); text = at + strlen(part))
        end = stpcpy(mempcpy(end, text, (size_t)(at - text)), replacement);
    stpcpy(end, text);
    return result;
}

/* Cuts out <...> and [abi:...] in place. An operator's own brackets stay. */
static void strip_brackets(char *text, struct name *name)
{
    static const char operator[] = "operator";
    char *end = text;
    name->stem = text;
    size_t depth = 0;
    for (const char *at = text; *at; at++) {
        if (!depth && end == name->stem && ol_starts_with(at, operator) &&
            strchr("<>-[(", at[strlen(operator)])) {
            size_t length = strlen(operator) + strcspn(at + strlen(operator), " ");
            memmove(end, at, length);
            end += length;
            at += length - 1;
        } else if (*at == '<' || *at == '[') {
            name->is_template |= *at == '<';
            depth++;
        } else if (depth) {
            depth -= *at == '>' || *at == ']';
        } else {
            *end++ = *at;
            if (*at == ':')
                name->stem = end;
        }
    }
    *end = '\0';
}

struct name ol_name_of(ol_context *context, const char *symbol)
{
    struct name name = ol_plain_name(symbol);
    /* 32-bit Windows puts one more underscore first. */
    const char *mangled = symbol + ol_starts_with(symbol, "__Z");
    const char *full = ol_demangle(mangled, OL_DEMANGLE_LONG_NAMES, &context->demangled);
    if (full == mangled)
        return name;
    ol_arena *arena = context->arena;
    name.is_mangled = true;
    name.full = ol_arena_string(arena, full);
    const char *head = ol_demangle(mangled, OL_DEMANGLE_LONG_NAMES | OL_DEMANGLE_NO_PARAMETERS,
                                   &context->demangled);
    const char *start = strstr(name.full, head);
    name.parameters = start ? start + strlen(head) : "";
    char *qualified = ol_arena_string(arena, head);
    strip_brackets(qualified, &name);
    name.qualified = qualified;
    return name;
}
