/* Rows for scripts, as TSV or as one JSON object a line. Neither is translated.
 *
 * Start a record, write one value for each key in order, then end it. */
#pragma once

#include "common/out.h"

enum record_format { RECORD_TSV, RECORD_JSON };

struct record {
    struct out *out;
    enum record_format format;
    const char *const *keys; /* ends at NULL */
    size_t column;
};

/* TSV's one header line; nothing for JSON. */
void record_header(struct out *out, enum record_format format, const char *const *keys);

static inline struct record record_start(struct out *out, enum record_format format,
                                         const char *const *keys)
{
    return (struct record){out, format, keys, 0};
}

/* What is not known: null, or an empty cell. */
void record_null(struct record *record);
/* Any bytes; NULL is null. */
void record_text(struct record *record, const char *text);
/* The program's own text, which needs no escaping. */
void record_word(struct record *record, const char *word);
/* "0x1f" and "-0x4", as strings, because JSON readers round 64-bit numbers. */
void record_hex(struct record *record, uint64_t value, bool is_signed);

static inline void record_hex_or_null(struct record *record, bool is_known, uint64_t value,
                                      bool is_signed)
{
    if (is_known)
        record_hex(record, value, is_signed);
    else
        record_null(record);
}

/* A JSON number: only for counts and indexes, which stay far below 2^53. */
void record_count(struct record *record, uint64_t count);
/* Bare hex, in file order. */
void record_bytes(struct record *record, ol_bytes bytes);
/* An array; in TSV, the words with a space between them. NULL is null. */
void record_words(struct record *record, const char *const *words, size_t count);

struct record_pair {
    const char *name; /* the program's own text */
    uint64_t value;
    bool is_signed, is_known;
};

/* An object of hex numbers; in TSV, "L=0x10,G=0x8". */
void record_pairs(struct record *record, const struct record_pair *pairs, size_t count);

void record_end(struct record *record);

/* 0x1f or -0x4. Returns the length written. */
size_t out_prefixed_hex(struct out *out, uint64_t value, bool is_signed);
