/* libiberty's expandargv does this too, but it prints and exits. */
#include "read/arguments.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

static bool is_space(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void push(ol_arguments *arguments, char *word)
{
    OL_RESERVE(&arguments->words, 2);
    arguments->words.items[arguments->words.count++] = word;
    arguments->words.items[arguments->words.count] = NULL;
}

void ol_arguments_add(ol_arguments *arguments, const char *word)
{
    push(arguments, ol_arena_string(&arguments->arena, word));
}

void ol_arguments_add_all(ol_arguments *arguments, char *const *words)
{
    for (; *words; words++)
        ol_arguments_add(arguments, *words);
}

/* Moves one word from `text` to `into`, without its quoting. Returns the end of the copy. */
static char *take_word(ol_bytes *text, char *into)
{
    uint8_t quote = 0;
    size_t at = 0;
    while (at < text->size && (quote || !is_space(text->data[at]))) {
        uint8_t byte = text->data[at++];
        if (byte == '\\' && at < text->size)
            *into++ = (char)text->data[at++];
        else if (byte == quote)
            quote = 0;
        else if (!quote && (byte == '"' || byte == '\''))
            quote = byte;
        else
            *into++ = (char)byte;
    }
    *text = ol_skip(*text, at);
    return into;
}

bool ol_arguments_split(ol_arguments *arguments, ol_bytes text, ol_error *error)
{
    if (text.size && memchr(text.data, '\0', text.size))
        return OL_FAIL(error, OL_ERROR_NUL_IN_TEXT);
    char *storage = OL_NEW(&arguments->arena, char, text.size + 1);
    for (text = ol_text_start(text); text.size; text = ol_skip(text, 1)) {
        if (!is_space(text.data[0])) {
            push(arguments, storage);
            storage = take_word(&text, storage) + 1;
        }
    }
    return true;
}

static bool expand(ol_arguments *arguments, const char *word, unsigned depth, ol_error *error);

static bool expand_file(ol_arguments *arguments, const ol_file *file, unsigned depth,
                        ol_error *error)
{
    if (depth >= OL_LIMIT_NESTING)
        return OL_FAIL(error, OL_ERROR_NESTING_LIMIT, OL_LIMIT_NESTING);
    if (++arguments->files_read > OL_LIMIT_INCLUDED_FILES)
        return OL_FAIL(error, OL_ERROR_INCLUSION_LIMIT, OL_LIMIT_INCLUDED_FILES);
    if ((arguments->bytes_read += ol_file_bytes(file).size) > (size_t)OL_LIMIT_INCLUDED_MIB << 20)
        return OL_FAIL(error, OL_ERROR_TEXT_LIMIT, OL_LIMIT_INCLUDED_MIB);
    const char *name = ol_file_name(file);
    if (!arguments->marked_file &&
        ol_text_start(ol_file_bytes(file)).size != ol_file_bytes(file).size)
        arguments->marked_file = ol_arena_string(&arguments->arena, name);
    ol_arguments inner = {0};
    bool ok = ol_arguments_split(&inner, ol_file_bytes(file), error);
    for (size_t i = 0; ok && i < inner.words.count; i++)
        ok = expand(arguments, inner.words.items[i], depth + 1, error);
    ol_arguments_free(&inner);
    return ok;
}

static bool expand(ol_arguments *arguments, const char *word, unsigned depth, ol_error *error)
{
    ol_file *file = word[0] == '@' ? ol_file_open(word + 1, error) : NULL;
    if (!file && (word[0] != '@' || ol_error_is_absence(error))) {
        ol_arguments_add(arguments, word);
        return true;
    }
    bool ok = file && expand_file(arguments, file, depth, error);
    ol_file_close(file);
    if (!ok && !arguments->failed_file)
        arguments->failed_file = ol_arena_string(&arguments->arena, word + 1);
    return ok;
}

bool ol_arguments_expand(ol_arguments *arguments, const char *word, ol_error *error)
{
    return expand(arguments, word, 0, error);
}

bool ol_arguments_read_commands(ol_arguments *arguments, const char *path, size_t *count,
                                ol_error *error)
{
    ol_file *file = ol_file_open(path, error);
    bool ok = file;
    *count = 0;
    for (ol_bytes rest = file ? ol_file_bytes(file) : (ol_bytes){0}; ok && rest.size;) {
        size_t before = arguments->words.count;
        ol_bytes line = ol_take_line(&rest);
        /* ":" is the shell's empty command. */
        ok = (line.size == 1 && *line.data == ':') || ol_arguments_split(arguments, line, error);
        *count += arguments->words.count > before;
    }
    ol_file_close(file);
    return ok;
}

bool ol_arguments_have(const ol_arguments *arguments, const char *word)
{
    OL_EACH (present, &arguments->words)
        if (ol_same(*present, word))
            return true;
    return false;
}

void ol_arguments_free(ol_arguments *arguments)
{
    free(arguments->words.items);
    ol_arena_free(&arguments->arena);
    *arguments = (ol_arguments){0};
}
