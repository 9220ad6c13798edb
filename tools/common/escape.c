#include "common/escape.h"

#include "base/text.h"

#include <wchar.h>

enum { DELETE = 0x7f, C1_LEAD = 0xc2, C1_END = 0xa0 };

typedef uint8_t block __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

static bool is_plain(uint8_t byte, enum escaping escaping)
{
    return byte >= ' ' && byte < DELETE && (byte != '\\' || escaping < ESCAPE_TSV) &&
           (byte != '"' || escaping != ESCAPE_JSON);
}

/* Non-zero in each byte that may not be plain. */
static inline halves suspects(block bytes, enum escaping escaping)
{
    halves found = (halves)(bytes - ' ' >= DELETE - ' ');
    return escaping < ESCAPE_TSV ? found : found | (halves)((bytes == '\\') | (bytes == '"'));
}

bool is_plain_ascii(const char *text, size_t size)
{
    halves found = {0};
    size_t at = 0;
    for (block bytes; at + sizeof bytes <= size; at += sizeof bytes) {
        memcpy(&bytes, text + at, sizeof bytes);
        found |= suspects(bytes, ESCAPE_CARET) & (halves)bytes;
    }
    for (; at < size; at++)
        if (text[at] && !is_plain((uint8_t)text[at], ESCAPE_CARET))
            return false;
    return !(found[0] | found[1]);
}

/* Nearly every name is plain, so it is checked while it is copied. False where it may not be. */
static inline bool copy_plain(char *into, const char *text, size_t length, enum escaping escaping)
{
    halves found = {0};
    if (length >= sizeof(block)) {
        for (size_t next = 0; next < length; next += sizeof(block)) {
            /* The last block overlaps the one before it. */
            size_t at = OL_MIN(next, length - sizeof(block));
            block bytes;
            memcpy(&bytes, text + at, sizeof bytes);
            memcpy(into + at, &bytes, sizeof bytes);
            found |= suspects(bytes, escaping);
        }
    } else {
        for (size_t at = 0; at < length; at++)
            if (!is_plain((uint8_t)(into[at] = text[at]), escaping))
                return false;
    }
    return !(found[0] | found[1]);
}

static size_t escape_byte(struct out *out, uint8_t byte, enum escaping escaping)
{
    static const char letters[] = {['\t'] = 't', ['\n'] = 'n', ['"'] = '"', ['\\'] = '\\'};
    if (escaping == ESCAPE_CARET && byte >= C1_END) {
        out_char(out, (char)byte);
        return 1;
    }
    if (escaping == ESCAPE_CARET && byte <= DELETE) {
        out_bytes(out, (char[]){'^', (char)(byte ^ 0x40)}, 2);
        return 2;
    }
    if (escaping >= ESCAPE_TSV && OL_LOOKUP(letters, byte)) {
        out_bytes(out, (char[]){'\\', letters[byte]}, 2);
        return 2;
    }
    const char *prefix = escaping == ESCAPE_JSON ? "\\u00" : "\\x";
    out_text(out, prefix);
    out_hex(out, byte, 2);
    return strlen(prefix) + 2;
}

/* Characters that start a line for some readers, or that reorder the text around them. */
static bool moves_text(const uint8_t *at, size_t length)
{
    return length == 3 && at[0] == 0xe2 &&
           ((at[1] == 0x80 && at[2] >= 0xa8 && at[2] <= 0xae) || /* U+2028 to U+202E */
            (at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9));  /* U+2066 to U+2069 */
}

/* Writes the character that `rest` starts with and takes it off. */
static size_t escape_character(struct out *out, ol_bytes *rest, enum escaping escaping)
{
    const uint8_t *at = rest->data;
    size_t length = ol_utf8_length(*rest);
    *rest = ol_skip(*rest, OL_MAX(length, 1));
    if (length < 2)
        return escape_byte(out, at[0], escaping);
    bool is_c1 = at[0] == C1_LEAD && at[1] < C1_END;
    if (!is_c1 && !moves_text(at, length)) {
        out_bytes(out, at, length);
        return length;
    }
    if (escaping == ESCAPE_JSON) {
        out_text(out, "\\u");
        out_hex(out, is_c1 ? at[1] : 0x2000U | (at[1] & 0x3fU) << 6 | (at[2] & 0x3fU), 4);
        return strlen("\\u0000");
    }
    size_t written = 0;
    for (size_t i = 0; i < length; i++)
        written += escape_byte(out, at[i], ESCAPE_TEXT);
    return written;
}

__attribute__((noinline)) static size_t escape_each(struct out *out, ol_bytes rest,
                                                    enum escaping escaping)
{
    size_t written = 0;
    while (rest.size) {
        size_t plain = 0;
        while (plain < rest.size && is_plain(rest.data[plain], escaping))
            plain++;
        out_bytes(out, rest.data, plain);
        written += plain;
        rest = ol_skip(rest, plain);
        if (rest.size)
            written += escape_character(out, &rest, escaping);
    }
    return written;
}

size_t out_escaped(struct out *out, const char *text, size_t length, enum escaping escaping)
{
    if (!copy_plain(out_reserve(out, length), text, length, escaping))
        return escape_each(out, (ol_bytes){(const uint8_t *)text, length}, escaping);
    out->next += length;
    return length;
}

void out_vsentence(struct out *out, const char *format, va_list arguments)
{
    OL_LOCAL struct out text = {0};
    out_vprintf(&text, format, arguments);
    out_escaped(out, text.start, out_size(&text), ESCAPE_TEXT);
}

void out_sentence(struct out *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    out_vsentence(out, format, arguments);
    va_end(arguments);
}

void out_shell_word(struct out *out, const char *word)
{
    static const char unquoted[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                   "0123456789_-+=/.,:@%";
    if (*word && !word[strspn(word, unquoted)]) {
        out_text(out, word);
        return;
    }
    /* Only $'...' can spell a control character without holding one. */
    OL_LOCAL struct out escaped = {0};
    bool printable = out_escaped(&escaped, word, strlen(word), ESCAPE_TEXT) == strlen(word);
    out_clear(&escaped);
    out_escaped(&escaped, word, strlen(word), printable ? ESCAPE_TEXT : ESCAPE_TSV);
    out_text(out, printable ? "'" : "$'");
    for (const char *at = out_string(&escaped); *at; at++) {
        if (*at == '\'')
            out_text(out, printable ? "'\\''" : "\\'");
        else
            out_char(out, *at);
    }
    out_char(out, '\'');
}

size_t text_columns(const char *text, size_t length)
{
    size_t columns = 0;
    for (ol_bytes rest = {(const uint8_t *)text, length}; rest.size;) {
        size_t size = OL_MAX(ol_utf8_length(rest), 1);
        wchar_t character;
        mbstate_t state = {0};
        bool decoded =
            size > 1 && mbrtowc(&character, (const char *)rest.data, size, &state) == size;
        int width = decoded ? wcwidth(character) : 1;
        columns += width < 0 ? 1 : (size_t)width;
        rest = ol_skip(rest, size);
    }
    return columns;
}
