/* Nothing is computed here, so operators need no precedence: an expression is operands with
 * operators between them, and it ends where that pattern does. */
#include "toolchain/expression.h"

#include "base/bytes.h"
#include "toolchain/dialect.h"

#include <ctype.h>

enum { DEEPEST = 256 };
enum truth { UNKNOWN, NO, YES };

struct reader {
    ol_bytes rest;
    const ol_definitions_so_far *so_far;
    ol_arena *arena;
    ol_names *symbols; /* NULL where they do not count */
    unsigned depth;
};

static const char not_symbols[] = " . SIZEOF_HEADERS sizeof_headers NOLOAD DSECT COPY INFO OVERLAY"
                                  " READONLY ";
/* The first argument of these is a section, a region or a mere name. */
static const char asking_about_names[] = " ADDR ALIGNOF CONSTANT DEFINED LENGTH LOADADDR ORIGIN"
                                         " SEGMENT_START SIZEOF ";

static bool is_among(const char *names, ol_bytes word)
{
    return ol_is_among(names, (const char *)word.data, word.size);
}

static void skip_space(struct reader *reader)
{
    for (ol_bytes *rest = &reader->rest; rest->size;) {
        if (rest->data[0] <= ' ') {
            *rest = ol_skip(*rest, 1);
        } else if (ol_bytes_start_with(*rest, "/*")) {
            const uint8_t *end = memmem(rest->data + 2, rest->size - 2, "*/", 2);
            *rest = ol_skip(*rest, end ? (size_t)(end + 2 - rest->data) : rest->size);
        } else {
            return;
        }
    }
}

static bool take(struct reader *reader, const char *text)
{
    if (!ol_bytes_start_with(reader->rest, text))
        return false;
    reader->rest = ol_skip(reader->rest, strlen(text));
    skip_space(reader);
    return true;
}

static bool take_operator(struct reader *reader)
{
    static const char *const operators[] = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+",
                                            "-",  "*",  "/",  "%",  "&",  "|",  "^",  "<",  ">"};
    for (size_t i = 0; i < OL_COUNT(operators); i++)
        if (ol_bytes_start_with(reader->rest, operators[i]))
            return !ol_bytes_start_with(ol_skip(reader->rest, strlen(operators[i])), "=") &&
                   !ol_bytes_start_with(reader->rest, "/DISCARD/") && take(reader, operators[i]);
    return false;
}

static bool is_in_name(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte == '.' || byte == '$' || byte > 0x7f;
}

/* A name or a number, without its quotes. */
static ol_bytes take_word(struct reader *reader)
{
    size_t quotes = ol_bytes_start_with(reader->rest, "\"");
    ol_bytes rest = ol_skip(reader->rest, quotes), word = {rest.data, 0};
    while (word.size < rest.size &&
           (quotes ? rest.data[word.size] != '"' : is_in_name(rest.data[word.size])))
        word.size++;
    reader->rest = ol_skip(rest, word.size + quotes);
    skip_space(reader);
    return word;
}

static const char *copy(const struct reader *reader, ol_bytes word)
{
    return ol_arena_copy(reader->arena, word.data, word.size);
}

static enum truth read_expression(struct reader *reader);

/* From after the opening parenthesis. A string that is not first is the message of an ASSERT. */
static enum truth read_arguments(struct reader *reader, ol_bytes function)
{
    enum truth truth = UNKNOWN;
    if (is_among(asking_about_names, function)) {
        ol_bytes name = take_word(reader);
        while (take(reader, "-"))
            take_word(reader);
        if (reader->so_far && ol_bytes_are(function, "DEFINED"))
            truth = reader->so_far->has(reader->so_far->context, copy(reader, name)) ? YES : NO;
    } else {
        truth = read_expression(reader);
        truth = function.size ? UNKNOWN : truth;
    }
    while (take(reader, ",")) {
        if (ol_bytes_start_with(reader->rest, "\""))
            take_word(reader);
        else
            read_expression(reader);
    }
    take(reader, ")");
    return truth;
}

static bool is_function(ol_bytes word)
{
    for (size_t i = 0; i < word.size; i++)
        if (islower(word.data[i]))
            return false;
    return !word.size || isupper(word.data[0]);
}

static enum truth read_operand(struct reader *reader)
{
    ol_bytes word = take_word(reader);
    if (is_function(word) && take(reader, "("))
        return read_arguments(reader, word);
    if (word.size && isdigit(word.data[0]))
        return !reader->so_far ? UNKNOWN : strtoull(copy(reader, word), NULL, 0) ? YES : NO;
    if (word.size && reader->symbols && !is_among(not_symbols, word))
        OL_PUSH(reader->symbols, copy(reader, word));
    return UNKNOWN;
}

static enum truth read_unary(struct reader *reader)
{
    bool is_negated = false, is_changed = false;
    for (;;) {
        if (take(reader, "!"))
            is_negated = !is_negated;
        else if (take(reader, "~") || take(reader, "-") || take(reader, "+"))
            is_changed = true;
        else
            break;
    }
    enum truth truth = read_operand(reader);
    return is_changed || !truth ? UNKNOWN : (truth == YES) != is_negated ? YES : NO;
}

static void read_branch(struct reader *reader, bool is_taken)
{
    ol_names *symbols = reader->symbols;
    if (reader->so_far && !is_taken)
        reader->symbols = NULL;
    read_expression(reader);
    reader->symbols = symbols;
}

static enum truth read_expression(struct reader *reader)
{
    if (reader->depth == DEEPEST)
        return UNKNOWN;
    reader->depth++;
    skip_space(reader);
    enum truth truth = read_unary(reader);
    for (; take_operator(reader); truth = UNKNOWN)
        read_unary(reader);
    if (take(reader, "?")) {
        read_branch(reader, truth == YES);
        if (take(reader, ":"))
            read_branch(reader, truth == NO);
        truth = UNKNOWN;
    }
    reader->depth--;
    return truth;
}

size_t ol_expression_length(ol_bytes text)
{
    struct reader reader = {.rest = text};
    read_expression(&reader);
    return text.size - reader.rest.size;
}

void ol_expression_symbols(const char *text, const ol_definitions_so_far *so_far, ol_arena *arena,
                           ol_names *symbols)
{
    read_expression(
        &(struct reader){{(const uint8_t *)text, strlen(text)}, so_far, arena, .symbols = symbols});
}
