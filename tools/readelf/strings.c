/* -p: a string starts at printable ASCII and runs to a NUL. A newline continues it on the next
 * line. */
#include "readelf/readelf.h"

#include "common/parallel.h"

enum { PART_SIZE = 128 << 10, OFFSET_DIGITS = 6 };

struct parts {
    ol_bytes bytes;
    OL_VECTOR(size_t) ends;
};

static bool is_printable(uint8_t byte)
{
    return byte >= ' ' && byte <= '~';
}

static void show_part(struct out *out, size_t job, void *context)
{
    const struct parts *parts = context;
    const uint8_t *data = parts->bytes.data;
    size_t end = parts->ends.items[job];
    bool continues = false;
    for (size_t at = job ? parts->ends.items[job - 1] : 0; at < end; at++) {
        if (!is_printable(data[at]))
            continue;
        if (continues) {
            out_spaces(out, 12);
        } else {
            out_text(out, "  [");
            out_spaces(out, OFFSET_DIGITS - digit_count(at, 16));
            out_hex(out, at, 1);
            out_text(out, "]  ");
        }
        const char *start = (const char *)data + at;
        while (at < end && data[at] && data[at] != '\n')
            at++;
        out_escaped(out, start, (size_t)((const char *)data + at - start), ESCAPE_CARET);
        bool newline = at < end && data[at] == '\n';
        if (newline)
            out_text(out, "\\n");
        out_char(out, '\n');
        continues = newline && at + 1 < end && data[at + 1];
    }
}

/* Printable text before a NUL is surely the end of a string, whatever came earlier. */
static size_t end_of_part(ol_bytes bytes, size_t start)
{
    size_t at = start + PART_SIZE;
    while (at < bytes.size && (bytes.data[at] || !is_printable(bytes.data[at - 1])))
        at++;
    return OL_MIN(at, bytes.size);
}

void out_string_dump(struct out *out, ol_bytes bytes)
{
    size_t at = 0;
    while (at < bytes.size && !is_printable(bytes.data[at]))
        at++;
    struct parts parts = {.bytes = bytes};
    while (at < bytes.size) {
        at = end_of_part(bytes, at);
        OL_PUSH(&parts.ends, at);
    }
    run_jobs(out, parts.ends.count, bytes.size, show_part, &parts);
    out_text(out, parts.ends.count ? "\n" : "  No strings found in this section.\n");
    free(parts.ends.items);
}
