#include "toolchain/exports.h"

#include "base/text.h"
#include "toolchain/dialect.h"

static ol_bytes after_space(ol_bytes text)
{
    while (text.size && text.data[0] <= ' ')
        text = ol_skip(text, 1);
    return text;
}

/* Without its quotes; empty at a comment. */
static ol_bytes take_word(ol_bytes *line)
{
    size_t quotes = ol_bytes_start_with(*line = after_space(*line), "\"");
    ol_bytes rest = ol_skip(*line, quotes), word = {rest.data, 0};
    while (word.size < rest.size && !strchr(quotes ? "\"" : " \t\r=;", rest.data[word.size]))
        word.size++;
    *line = after_space(ol_skip(rest, word.size + quotes));
    return word;
}

/* NAME [= SYMBOL] [== IMPORTED-NAME] [@ORDINAL] [DATA] */
static ol_item read_export(ol_bytes name, ol_bytes rest, ol_arena *arena)
{
    ol_bytes symbol = {0};
    if (ol_bytes_start_with(rest, "=")) {
        rest = ol_skip(rest, 1);
        symbol = take_word(&rest);
    }
    return (ol_item){OL_ITEM_EXPORT,
                     .value = ol_arena_printf(
                         arena, "%s%s%s", ol_arena_copy(arena, name.data, name.size),
                         symbol.size ? "=" : "", ol_arena_copy(arena, symbol.data, symbol.size))};
}

void ol_exports_parse(ol_bytes text, ol_arena *arena, ol_items *items)
{
    static const char statements[] = " EXPORTS HEAPSIZE LIBRARY NAME SECTIONS STACKSIZE VERSION ";
    bool is_in_exports = false;
    for (text = ol_text_start(text); text.size;) {
        ol_bytes line = ol_take_line(&text), word = take_word(&line);
        if (ol_is_among(statements, (const char *)word.data, word.size)) {
            is_in_exports = ol_bytes_are(word, "EXPORTS");
            word = take_word(&line);
        }
        if (is_in_exports && word.size)
            OL_PUSH(items, read_export(word, line, arena));
    }
}

const char *ol_exported_symbol(ol_arena *arena, const char *value)
{
    const char *name = ol_arena_copy(arena, value, strcspn(value, ",")),
               *equals = strchr(name, '=');
    return !equals ? name : strchr(equals, '.') ? NULL : equals + 1;
}
