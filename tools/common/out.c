#include "common/out.h"

#include "common/report.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { DRAINED_SIZE = 64 << 10, COLLECTED_SIZE = 256 };

static const char digits[] = "0123456789abcdef";

/* A reader that has seen enough, such as head, is no cause for a message. */
static _Noreturn void write_failed(void)
{
    if (errno == EPIPE)
        exit_failed();
    fatal(_("cannot write the output: %s"), strerror(errno));
}

static void write_all(const char *at, const char *end)
{
    while (at < end) {
        ssize_t written = write(STDOUT_FILENO, at, (size_t)(end - at));
        if (written >= 0)
            at += written;
        else if (errno == EAGAIN) /* another program made the pipe or terminal non-blocking */
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            write_failed();
    }
}

static void write_standard(struct out *out)
{
    write_all(out->start, out->next);
    out_clear(out);
}

struct out out_standard(void)
{
    return (struct out){.drain = write_standard};
}

void out_flush(struct out *out)
{
    if (out->drain)
        out->drain(out);
}

void out_forward(struct out *out, const char *text, size_t size)
{
    if (out->drain != write_standard || size < DRAINED_SIZE / 4) {
        out_bytes(out, text, size);
        return;
    }
    out_flush(out);
    write_all(text, text + size);
}

void out_free(struct out *out)
{
    free(out->start);
    out->start = out->next = out->end = NULL;
}

void out_finish(struct out *out)
{
    out_flush(out);
    out_free(out);
    /* A network file system tells of a full disk only when a descriptor is closed. */
    int copy = out->drain ? dup(STDOUT_FILENO) : -1;
    if (copy >= 0 && close(copy) != 0 && errno != EINTR)
        write_failed();
}

void out_make_room(struct out *out, size_t size)
{
    out_flush(out);
    size_t used = out_size(out);
    size_t capacity = (size_t)(out->end - out->start);
    if (size < capacity - used)
        return;
    capacity = OL_MAX(2 * (used + size), out->drain ? DRAINED_SIZE : COLLECTED_SIZE);
    out->start = ol_allocated(realloc(out->start, capacity));
    out->next = out->start + used;
    out->end = out->start + capacity;
}

int digit_count(uint64_t value, unsigned base)
{
    int bits = 64 - __builtin_clzll(value | 1);
    if (base != 10)
        return base == 16 ? (bits + 3) / 4 : (bits + 2) / 3;
    int count = 1;
    for (; value >= 10; value /= 10)
        count++;
    return count;
}

int out_number(struct out *out, uint64_t value, unsigned base, int width, char fill)
{
    int count = digit_count(value, base);
    out_repeat(out, fill, width - count);
    char *start = out_reserve(out, (size_t)count);
    out->next = start + count;
    /* Dividing by a constant is several times faster than by a variable. */
    for (char *at = out->next; at > start;) {
        uint64_t rest = base == 10 ? value / 10 : base == 16 ? value / 16 : value / 8;
        *--at = digits[value - rest * base];
        value = rest;
    }
    return OL_MAX(count, width);
}

void out_hex_bytes(struct out *out, ol_bytes bytes, char separator)
{
    char *at = out_reserve(out, 3 * bytes.size);
    for (size_t i = 0; i < bytes.size; i++) {
        if (i && separator)
            *at++ = separator;
        *at++ = digits[bytes.data[i] >> 4];
        *at++ = digits[bytes.data[i] & 0xf];
    }
    out->next = at;
}

void out_vprintf(struct out *out, const char *format, va_list arguments)
{
    for (size_t size = 0;;) {
        char *at = out_reserve(out, size);
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(at, (size_t)(out->end - at), format, copy);
        va_end(copy);
        size = (size_t)OL_MAX(length, 0);
        if (size < (size_t)(out->end - at)) {
            out->next += size;
            return;
        }
    }
}

void out_printf(struct out *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    out_vprintf(out, format, arguments);
    va_end(arguments);
}
