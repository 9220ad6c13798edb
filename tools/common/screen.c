#include "common/screen.h"

#include "base/text.h"
#include "common/escape.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, FEWEST_COLUMNS = 30 };
/* No name can hold these, once it is escaped. */
enum { HANG = '\v', HANG_FURTHER = '\f', STYLE = '\033' };

static size_t columns_of_output = NO_SCREEN;

static size_t number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtoul(text, NULL, 10) : 0;
}

static size_t columns_of(int descriptor)
{
    size_t columns = number_in("OBJLENS_COLUMNS");
    struct winsize size;
    if (!columns && ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return NO_SCREEN;
    if (!columns && !(columns = number_in("COLUMNS")))
        columns = size.ws_col ? size.ws_col : USUAL_COLUMNS;
    return OL_MIN(OL_MAX(columns, FEWEST_COLUMNS), NO_SCREEN);
}

size_t screen_columns(void)
{
    return columns_of_output;
}

size_t screen_room(size_t used)
{
    return columns_of_output - OL_MIN(used, columns_of_output);
}

void out_hang(struct out *out)
{
    if (columns_of_output != NO_SCREEN)
        out_char(out, HANG);
}

void out_hang_further(struct out *out)
{
    if (columns_of_output != NO_SCREEN)
        out_char(out, HANG_FURTHER);
}

static bool is_mark(uint8_t byte)
{
    return byte == HANG || byte == HANG_FURTHER;
}

/* The character, the mark or the change of style that a line starts with. */
struct unit {
    size_t size, columns;
};

static struct unit first_unit(ol_bytes line)
{
    const uint8_t *end = *line.data == STYLE ? memchr(line.data, 'm', line.size) : NULL;
    if (end || is_mark(*line.data))
        return (struct unit){end ? (size_t)(end - line.data) + 1 : 1, 0};
    size_t size = OL_MAX(ol_utf8_length(line), 1);
    return (struct unit){size, text_columns((const char *)line.data, size)};
}

/* Chinese has few spaces. It is broken between any two characters, but not before a stop. */
static bool is_between_ideographs(struct unit before, ol_bytes rest)
{
    return before.columns == 2 && rest.data[0] >= 0xe4 && rest.data[0] <= 0xe9;
}

/* How much of a line fits from `column` on: whole words or, of a longer one, whole parts of a
 * path or a name. A mark in that much sets `*margin`. */
static size_t fitting_size(ol_bytes line, size_t column, size_t columns, size_t *margin)
{
    size_t at = 0, words = 0, parts = 0;
    for (struct unit unit = {0}; at < line.size; at += unit.size, column += unit.columns) {
        ol_bytes rest = ol_skip(line, at);
        if (at && line.data[at - 1] != ' ' &&
            (*rest.data == ' ' || is_between_ideographs(unit, rest)))
            words = at;
        if (at && strchr("/,(<_", line.data[at - 1]))
            parts = at;
        unit = first_unit(rest);
        if (column + unit.columns > columns)
            return words ? words : parts ? parts : at;
        if (is_mark(*rest.data))
            *margin = OL_MIN(column + (*rest.data == HANG ? 0 : 2), columns / 2);
    }
    return at;
}

static void fit_line(struct out *out, ol_bytes line, size_t columns)
{
    size_t margin = 0;
    while (margin < OL_MIN(line.size, columns / 2) && line.data[margin] == ' ')
        margin++;
    for (size_t indent = 0;; indent = margin) {
        size_t size = fitting_size(line, indent, columns, &margin);
        out_spaces(out, (ptrdiff_t)indent);
        for (size_t i = 0; i < size; i++)
            if (!is_mark(line.data[i]))
                out_char(out, (char)line.data[i]);
        out_char(out, '\n');
        while (size < line.size && line.data[size] == ' ')
            size++;
        if (!(line = ol_skip(line, size)).size)
            return;
    }
}

static void fit_lines(struct out *out, ol_bytes text, size_t columns)
{
    while (text.size)
        fit_line(out, ol_take_line(&text), columns);
}

/* A line that is not finished stays in the buffer. */
static void write_fitted(struct out *out)
{
    const char *last = out_size(out) ? memrchr(out->start, '\n', out_size(out)) : NULL;
    if (!last)
        return;
    size_t size = (size_t)(last + 1 - out->start), rest = out_size(out) - size;
    OL_LOCAL struct out fitted = out_standard();
    fit_lines(&fitted, (ol_bytes){(const uint8_t *)out->start, size}, columns_of_output);
    out_flush(&fitted);
    out->next = (char *)memmove(out->start, last + 1, rest) + rest;
}

struct out out_screen_like(int descriptor)
{
    columns_of_output = columns_of(descriptor);
    return columns_of_output == NO_SCREEN ? out_standard() : (struct out){.drain = write_fitted};
}

struct out out_screen(void)
{
    return out_screen_like(STDOUT_FILENO);
}

void print_message(const char *text)
{
    OL_LOCAL struct out fitted = {0};
    fit_lines(&fitted, (ol_bytes){(const uint8_t *)text, strlen(text)}, columns_of(STDERR_FILENO));
    fputs(out_string(&fitted), stderr);
}

/* Quotes as much of a word as fits, and returns the rest. */
static const char *quote_start(struct out *quoted, const char *word, size_t room)
{
    for (size_t size = strnlen(word, room);; size--) {
        bool splits_character = (word[size] & 0xc0) == 0x80;
        if (splits_character && size > 1)
            continue;
        char *start = ol_allocated(strndup(word, size));
        out_clear(quoted);
        out_shell_word(quoted, start);
        free(start);
        if (out_size(quoted) <= room || size <= 1)
            return word + size;
    }
}

void out_command(struct out *out, const char *const *words, size_t columns)
{
    enum { INDENT = 2, JOINT = sizeof " \\" - 1 };
    OL_LOCAL struct out quoted = {0};
    size_t column = INDENT - 1;
    out_spaces(out, (ptrdiff_t)column);
    for (const char *const *word = words; *word; word++) {
        const char *rest = quote_start(&quoted, *word, columns - 2 * INDENT - JOINT);
        if (word > words && column + 1 + out_size(&quoted) + JOINT > columns) {
            column = 2 * INDENT - 1;
            out_printf(out, " \\\n%*s", (int)column, "");
        }
        out_printf(out, " %s", out_string(&quoted));
        column += 1 + out_size(&quoted);
        /* A word that is longer than a line goes on in the first column. */
        while (*rest) {
            rest = quote_start(&quoted, rest, columns - JOINT);
            out_printf(out, "\\\n%s", out_string(&quoted));
            column = out_size(&quoted);
        }
    }
    out_char(out, '\n');
}

void print_command(const char *const *words)
{
    OL_LOCAL struct out text = {0};
    out_command(&text, words, columns_of(STDERR_FILENO));
    fputs(out_string(&text), stderr);
}
