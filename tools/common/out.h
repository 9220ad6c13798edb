/* The output buffer. Views write only through one, and keep no state of their own between files,
 * so that several can run at once. */
#pragma once

#include "base/bytes.h"

#include <endian.h>
#include <stdarg.h>

/* A zeroed one collects text in memory. */
struct out {
    char *start, *next, *end;
    void (*drain)(struct out *out); /* empties the buffer; without one, it grows */
    bool failed;                    /* an error was reported along with this output */
};

/* Standard output. A failed write ends the program. */
struct out out_standard(void);
void out_flush(struct out *out);
/* out_bytes for the contents of another buffer, which it may write without a copy. */
void out_forward(struct out *out, const char *text, size_t size);
void out_free(struct out *out);
/* Flushes and frees it, and makes sure that all was written. */
void out_finish(struct out *out);
void out_make_room(struct out *out, size_t size);

static inline size_t out_size(const struct out *out)
{
    return (size_t)(out->next - out->start);
}

static inline void out_clear(struct out *out)
{
    out->next = out->start;
}

/* Where to write up to `size` bytes; set `out->next` to their end afterwards. */
static inline char *out_reserve(struct out *out, size_t size)
{
    if (size >= (size_t)(out->end - out->next))
        out_make_room(out, size);
    return out->next;
}

static inline void out_bytes(struct out *out, const void *bytes, size_t size)
{
    out->next = (char *)memcpy(out_reserve(out, size), bytes, size) + size;
}

static inline void out_char(struct out *out, char character)
{
    *out_reserve(out, 1) = character;
    out->next++;
}

/* For the program's own text. Text from a file goes through escape.h. */
static inline void out_text(struct out *out, const char *text)
{
    out_bytes(out, text, strlen(text));
}

/* Nothing for a negative count, so that `width - length` needs no test. */
static inline void out_repeat(struct out *out, char character, ptrdiff_t count)
{
    if (count > 0)
        out->next =
            (char *)memset(out_reserve(out, (size_t)count), character, (size_t)count) + count;
}

static inline void out_spaces(struct out *out, ptrdiff_t count)
{
    out_repeat(out, ' ', count);
}

/* What an in-memory buffer holds, valid until its next use. */
static inline const char *out_string(struct out *out)
{
    *out_reserve(out, 1) = '\0';
    return out->start;
}

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Stores the `count` low bytes of `text`, the highest first, and may overwrite eight. */
static inline char *put_packed(char *at, uint64_t text, int count)
{
    text = htobe64(text << (64 - 8 * count));
    return (char *)memcpy(at, &text, sizeof text) + count;
}

/* All eight digits at once: each half byte is spread to a byte and then made a character. */
static inline uint64_t packed_hex(uint32_t value)
{
    uint64_t digits = ((uint64_t)value << 16 | value) & UINT64_C(0x0000ffff0000ffff);
    digits = (digits << 8 | digits) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits << 4 | digits) & EACH_BYTE(0xf);
    uint64_t letters = (digits + EACH_BYTE(6)) >> 4 & EACH_BYTE(1);
    return digits + EACH_BYTE('0') + letters * ('a' - '0' - 10);
}

/* %0*x. Returns the length written. */
static inline int out_hex(struct out *out, uint64_t value, int width)
{
    out_repeat(out, '0', width - 16);
    int count = width >= 16 ? 16 : OL_MAX((67 - __builtin_clzll(value | 1)) / 4, width);
    char *at = out_reserve(out, 16);
    if (count > 8)
        at = put_packed(at, packed_hex((uint32_t)(value >> 32)), count - 8);
    out->next = put_packed(at, packed_hex((uint32_t)value), OL_MIN(count, 8));
    return OL_MAX(count, width);
}

/* In base 8, 10 or 16, filled on the left to `width`. Returns the length written. */
int out_number(struct out *out, uint64_t value, unsigned base, int width, char fill);
int digit_count(uint64_t value, unsigned base);
/* Two digits for each byte, with `separator` between them unless it is 0. */
void out_hex_bytes(struct out *out, ol_bytes bytes, char separator);

/* %*u */
static inline void out_decimal(struct out *out, uint64_t value, int width)
{
    uint64_t text = EACH_BYTE(' '), rest = value;
    int count = 0;
    do
        text += ('0' - ' ' + rest % 10) << 8 * count++;
    while ((rest /= 10) && count < 8);
    if (rest || width > 8)
        out_number(out, value, 10, width, ' ');
    else
        out->next = put_packed(out_reserve(out, sizeof text), text, OL_MAX(count, width));
}

/* %*s, so a negative width pads on the right. */
static inline void out_padded(struct out *out, const char *text, int width)
{
    ptrdiff_t length = (ptrdiff_t)strlen(text);
    out_spaces(out, width - length);
    out_bytes(out, text, (size_t)length);
    out_spaces(out, -width - length);
}

/* Too slow for a row of a listing. */
void out_printf(struct out *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
void out_vprintf(struct out *out, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
