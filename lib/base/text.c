#include "base/text.h"

#include "base/bytes.h"

#include <fnmatch.h>

ol_bytes ol_text_start(ol_bytes bytes)
{
    static const char mark[] = "\xef\xbb\xbf";
    return ol_bytes_start_with(bytes, mark) ? ol_skip(bytes, strlen(mark)) : bytes;
}

/* mbrlen would answer for the user's locale, and what scripts read must not depend on that. */
size_t ol_utf8_length(ol_bytes bytes)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (!bytes.size || bytes.data[0] < 0x80)
        return OL_MIN(bytes.size, 1);
    size_t length = 0;
    while (length < 5 && bytes.data[0] & 0x80 >> length)
        length++;
    if (length < 2 || length > 4 || length > bytes.size)
        return 0;
    uint32_t code = bytes.data[0] & 0x7f >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes.data[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes.data[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void ol_text_append(ol_text *text, const char *more, size_t length)
{
    OL_RESERVE(text, length + 1);
    *(char *)mempcpy(text->items + text->count, more, length) = '\0';
    text->count += length;
}

bool ol_starts_with_any(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (ol_starts_with(text, *prefixes))
            return true;
    return false;
}

bool ol_matches_any(const char *text, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, text, 0) == 0)
            return true;
    return false;
}

ol_bytes ol_take_line(ol_bytes *rest)
{
    const uint8_t *newline = memchr(rest->data, '\n', rest->size);
    ol_bytes line = {rest->data, newline ? (size_t)(newline - rest->data) : rest->size};
    *rest = ol_skip(*rest, line.size + 1);
    return line;
}

ol_bytes ol_text_at(ol_bytes bytes)
{
    for (size_t length = 0, size; length < bytes.size; length += size) {
        uint8_t byte = bytes.data[length];
        if (!byte)
            return (ol_bytes){bytes.data, length};
        size = ol_utf8_length(ol_skip(bytes, length));
        if (!size || (byte < ' ' && !strchr("\t\n\r\033", byte)))
            break;
    }
    return (ol_bytes){0};
}
