/* Bounds-checked access to the bytes of an untrusted file. */
#pragma once

#include "objlens.h"

#include <endian.h>
#include <string.h>

#define OL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define OL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define OL_MAX(a, b) ((a) > (b) ? (a) : (b))
#define OL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* For a table indexed by a number from a file: the entry, or zero past the end. */
#define OL_LOOKUP(table, index) ((size_t)(index) < OL_COUNT(table) ? (table)[index] : 0)

static inline bool ol_fits(ol_bytes bytes, uint64_t offset, uint64_t size)
{
    return offset <= bytes.size && size <= bytes.size - offset;
}

static inline bool ol_slice(ol_bytes bytes, uint64_t offset, uint64_t size, ol_bytes *slice)
{
    if (!ol_fits(bytes, offset, size))
        return false;
    *slice = (ol_bytes){size ? bytes.data + offset : bytes.data, size};
    return true;
}

/* What lies at and after `offset`; empty past the end. */
static inline ol_bytes ol_skip(ol_bytes bytes, uint64_t offset)
{
    if (offset >= bytes.size)
        return (ol_bytes){bytes.data, 0};
    return (ol_bytes){bytes.data + offset, bytes.size - offset};
}

/* offset + count * size, saturating, so that a wild header cannot wrap into range. */
static inline uint64_t ol_extent(uint64_t offset, uint64_t count, uint64_t size)
{
    uint64_t end;
    if (__builtin_mul_overflow(count, size, &end) || __builtin_add_overflow(end, offset, &end))
        return UINT64_MAX;
    return end;
}

static inline uint64_t ol_align_up(uint64_t value, uint64_t alignment)
{
    return alignment > 1 ? value + (alignment - value % alignment) % alignment : value;
}

static inline uint64_t ol_mask(unsigned bits)
{
    return bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}

static inline int64_t ol_sign_extend(uint64_t value, unsigned bits)
{
    uint64_t sign = ol_mask(bits) ^ ol_mask(bits) >> 1;
    return (int64_t)(((value & ol_mask(bits)) ^ sign) - sign);
}

/* The caller has checked that `size` bytes, at most 8, are there. */
static inline uint64_t ol_load(const uint8_t *at, unsigned size, bool big_endian)
{
    uint64_t value = 0;
    uint32_t half;
    if (size == sizeof value) {
        memcpy(&value, at, sizeof value);
        return big_endian ? be64toh(value) : le64toh(value);
    }
    if (size == sizeof half) {
        memcpy(&half, at, sizeof half);
        return big_endian ? be32toh(half) : le32toh(half);
    }
    for (unsigned i = 0; i < size; i++)
        value |= (uint64_t)at[i] << 8 * (big_endian ? size - 1 - i : i);
    return value;
}

static inline void ol_store(uint8_t *at, unsigned size, bool big_endian, uint64_t value)
{
    uint64_t whole = big_endian ? htobe64(value) : htole64(value);
    uint32_t half = big_endian ? htobe32((uint32_t)value) : htole32((uint32_t)value);
    if (size == sizeof whole)
        memcpy(at, &whole, sizeof whole);
    else if (size == sizeof half)
        memcpy(at, &half, sizeof half);
    else
        for (unsigned i = 0; i < size; i++)
            at[i] = (uint8_t)(value >> 8 * (big_endian ? size - 1 - i : i));
}

static inline bool ol_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool ol_same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool ol_ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) && ol_same(text + strlen(text) - strlen(suffix), suffix);
}

static inline bool ol_bytes_equal(ol_bytes a, ol_bytes b)
{
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool ol_bytes_start_with(ol_bytes bytes, const char *prefix)
{
    size_t size = strlen(prefix);
    return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}

static inline bool ol_bytes_are(ol_bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && ol_bytes_start_with(bytes, text);
}

/* A string table that ends in a NUL, so that every offset inside it is a whole string. */
typedef struct ol_strings {
    const char *data;
    size_t size;
} ol_strings;

ol_strings ol_strings_from(ol_bytes bytes);

/* NULL outside the table. */
static inline const char *ol_string_at(ol_strings strings, uint64_t offset)
{
    return offset < strings.size ? strings.data + offset : NULL;
}

/* Reads front to back. A read past the end gives 0 or "" and sets `failed`, so that a parser
 * checks once for each record. */
typedef struct ol_cursor {
    ol_bytes rest;
    bool big_endian;
    bool failed;
} ol_cursor;

ol_bytes ol_take_bytes(ol_cursor *cursor, uint64_t size);
uint64_t ol_take(ol_cursor *cursor, unsigned size);
uint64_t ol_take_uleb128(ol_cursor *cursor);
int64_t ol_take_sleb128(ol_cursor *cursor);
const char *ol_take_string(ol_cursor *cursor);
