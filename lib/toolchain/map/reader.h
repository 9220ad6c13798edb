/* What the two dialects of link map share. */
#pragma once

#include "base/dict.h"
#include "toolchain/map/map.h"

/* A part of the map's text. */
struct span {
    const char *at, *end;
};

struct map_reader {
    ol_link_map *map;
    struct span rest;
    ol_dict file_by_name; /* to its place in `files`, plus 1 */
    struct span last_name;
    uint32_t last_file;
};

/* Each reads the rest of the text, and says whether it was a map. */
bool ol_map_read_listing(struct map_reader *reader); /* GNU ld and gold */
bool ol_map_read_table(struct map_reader *reader);   /* lld and mold */

const char *ol_map_copy(struct map_reader *reader, struct span text);
uint32_t ol_map_file_number(struct map_reader *reader, struct span name);
void ol_map_add_section(struct map_reader *reader, struct span name, uint64_t address,
                        uint64_t size, uint64_t load_address);
ol_map_piece ol_map_make_piece(struct span name, uint64_t address, uint64_t size);
/* To the latest section. */
void ol_map_add_piece(struct map_reader *reader, ol_map_piece piece);
/* Whether `text` is one of a script's data statements. */
bool ol_map_is_data(struct span text);
/* Takes "symbol = expression", also inside PROVIDE and HIDDEN, and passes over anything else. */
void ol_map_add_assignment(struct map_reader *reader, struct span text, uint64_t number);

/* Only the symbols that follow such a piece are read, since no input says where they are. */
static inline bool ol_map_is_among_commons(const ol_link_map *map)
{
    return map->pieces.count && map->pieces.items[map->pieces.count - 1].kind == OL_PIECE_COMMON;
}

static inline void ol_map_add_common(struct map_reader *reader, struct span name, uint64_t address)
{
    OL_PUSH(&reader->map->assignments, (ol_assignment){ol_map_copy(reader, name), address});
}

static inline size_t span_size(struct span text)
{
    return (size_t)(text.end - text.at);
}

static inline bool span_starts(struct span text, const char *prefix)
{
    return span_size(text) >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

static inline bool span_is(struct span text, const char *word)
{
    return span_size(text) == strlen(word) && span_starts(text, word);
}

static inline const char *span_find(struct span text, const char *part)
{
    return memmem(text.at, span_size(text), part, strlen(part));
}

static inline struct span span_trim_end(struct span text)
{
    while (text.end > text.at && (text.end[-1] == ' ' || text.end[-1] == '\r'))
        text.end--;
    return text;
}

static inline bool take_prefix(struct span *text, const char *prefix)
{
    bool found = span_starts(*text, prefix);
    text->at += found ? strlen(prefix) : 0;
    return found;
}

static inline size_t take_spaces(struct span *text)
{
    const char *start = text->at;
    while (take_prefix(text, "        "))
        continue;
    while (take_prefix(text, " "))
        continue;
    return (size_t)(text->at - start);
}

static inline struct span take_word(struct span *text)
{
    const char *space = memchr(text->at, ' ', span_size(*text));
    struct span word = {text->at, space ? space : text->end};
    text->at = word.end;
    return word;
}

/* Takes lower-case digits, which must make up a whole word. */
static inline bool take_number(struct span *text, unsigned base, uint64_t *number)
{
    const char *at = text->at;
    uint64_t value = 0;
    for (; at < text->end && *at != ' '; at++) {
        unsigned digit = *at >= 'a' ? *at - 'a' + 10U : *at <= '9' ? *at - (unsigned)'0' : base;
        if (digit >= base)
            return false;
        value = value * base + digit;
    }
    bool found = at > text->at && at - text->at <= (base == 16 ? 16 : 19);
    text->at = at;
    *number = value;
    return found;
}

static inline bool take_line(struct map_reader *reader, struct span *line)
{
    struct span *rest = &reader->rest;
    if (rest->at == rest->end)
        return false;
    const char *newline = memchr(rest->at, '\n', span_size(*rest));
    *line = span_trim_end((struct span){rest->at, newline ? newline : rest->end});
    rest->at = newline ? newline + 1 : rest->end;
    return true;
}
