/* A .drectve section holds options for the linker. A COFF common symbol has no field for its
 * alignment, so MinGW passes that as -aligncomm:"NAME",EXPONENT. */
#include "read/coff/parts.h"

#include "base/dict.h"
#include "base/error.h"
#include "base/text.h"

#include <strings.h>

enum { LARGEST_EXPONENT = 31 };

/* Takes the next option off `text`. Spaces part them, except between quotes. */
static ol_bytes take_option(ol_bytes *text)
{
    size_t size = 0;
    for (bool quoted = false; size < text->size && (quoted || text->data[size] > ' '); size++)
        quoted ^= text->data[size] == '"';
    ol_bytes option = {text->data, size};
    *text = ol_skip(*text, size + 1);
    return option;
}

/* Keeps the name's largest exponent. */
static void note_alignment(ol_dict *exponents, ol_bytes option)
{
    static const char keyword[] = "aligncomm:";
    const uint8_t *comma = option.size ? memrchr(option.data, ',', option.size) : NULL;
    if (!comma || comma <= option.data + sizeof keyword ||
        strncasecmp((const char *)option.data + 1, keyword, strlen(keyword)) != 0)
        return;
    ol_bytes name = ol_skip((ol_bytes){option.data, (size_t)(comma - option.data)}, sizeof keyword);
    if (name.size > 2 && name.data[0] == '"')
        name = (ol_bytes){name.data + 1, name.size - 2};
    uint32_t exponent = 0;
    for (const uint8_t *at = comma + 1; at < option.data + option.size; at++)
        exponent = OL_MIN(10 * exponent + (uint8_t)(*at - '0'), LARGEST_EXPONENT);
    uint32_t *known = ol_dict_put(exponents, name.data, name.size);
    *known = OL_MAX(*known, exponent);
}

bool ol_coff_align_commons(ol_object *object, ol_symbols *symbols, ol_error *error)
{
    ol_bytes text;
    if (!ol_object_contents(object, ol_object_find_section(object, ".drectve"), &text, error))
        return false;
    OL_LOCAL ol_dict exponents = {0};
    for (text = ol_text_start(text); text.size;)
        note_alignment(&exponents, take_option(&text));
    OL_EACH (symbol, symbols) {
        if (symbol->place != OL_SYMBOL_COMMON)
            continue;
        uint32_t exponent = ol_dict_find(&exponents, symbol->name);
        symbol->value = OL_MAX(symbol->value, UINT64_C(1) << exponent);
    }
    return true;
}
