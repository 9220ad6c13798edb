/* A line as a whole. What each word means is for its dialect to say. */
#include "toolchain/dialect.h"

bool ol_is_among(const char *names, const char *name, size_t length)
{
    for (const char *at = names; at && at[1]; at = strchr(at + 1, ' '))
        if (strcspn(at + 1, " ") == length && memcmp(at + 1, name, length) == 0)
            return true;
    return false;
}

const char *ol_spelled(ol_arena *arena, ol_spelling spelling, const char *value)
{
    return ol_arena_printf(arena, "%s%s%s", spelling.prefix ? spelling.prefix : "", value,
                           spelling.suffix ? spelling.suffix : "");
}

void ol_spell(ol_arguments *words, ol_spelling spelling, const char *value)
{
    if (spelling.before)
        ol_arguments_add(words, spelling.before);
    ol_arguments_add(words, ol_spelled(&words->arena, spelling, value));
    if (spelling.after)
        ol_arguments_add(words, spelling.after);
}

static void read_items(ol_link_line *line)
{
    line->items.count = 0;
    for (size_t i = 1; i < line->arguments.words.count;) {
        ol_item item =
            line->linker->dialect->read_item(line->linker, line->arguments.words.items, i);
        OL_PUSH(&line->items, item);
        i += item.word_count;
    }
}

void ol_link_line_parse(ol_link_line *line)
{
    line->linker = ol_linker_named(line->arguments.words.items[0]);
    read_items(line);
    const char *variable = line->linker->dialect->directory_variable;
    char *list = variable ? ol_arena_string(&line->arguments.arena, getenv(variable)) : NULL;
    for (const char *directory; (directory = strsep(&list, ";"));)
        if (*directory)
            OL_PUSH(&line->default_directories, directory);
}

void ol_link_line_free(ol_link_line *line)
{
    ol_arguments_free(&line->arguments);
    free(line->items.items);
    free(line->default_directories.items);
    free(line->made.items);
    ol_dict_free(&line->made_by_path);
    ol_dict_free(&line->user_words);
    ol_dict_free(&line->toolchain_directories);
    *line = (ol_link_line){0};
}

const ol_item *ol_link_line_last(const ol_link_line *line, enum ol_item_kind kind)
{
    for (size_t i = line->items.count; i--;)
        if (line->items.items[i].kind == kind)
            return &line->items.items[i];
    return NULL;
}

void ol_link_line_meet_linker(ol_link_line *line, const char *answer)
{
    static const char opening[] = "SEARCH_DIR(\"";
    line->linker = ol_linker_answering(line->arguments.words.items[0], answer);
    if (line->linker->reports_once && strstr(answer, line->linker->banner))
        line->reports_once = line->linker->reports_once;
    read_items(line);
    for (const char *const *directory = line->linker->directories; *directory; directory++)
        OL_PUSH(&line->default_directories, *directory);
    for (const char *at = answer; (at = strstr(at, opening));) {
        at += strlen(opening);
        OL_PUSH(&line->default_directories,
                ol_arena_copy(&line->arguments.arena, at, strcspn(at, "\"")));
    }
}

bool ol_link_line_ends_on(const ol_link_line *line, enum ol_item_kind yes, enum ol_item_kind no)
{
    const ol_item *on = ol_link_line_last(line, yes), *off = ol_link_line_last(line, no);
    return on && (!off || off < on);
}

bool ol_link_line_collects(const ol_link_line *line)
{
    return line->linker->is_for_windows ||
           ol_link_line_ends_on(line, OL_ITEM_COLLECT, OL_ITEM_NO_COLLECT);
}

bool ol_link_line_is_for_windows(const ol_link_line *line)
{
    const ol_item *emulation = ol_link_line_last(line, OL_ITEM_EMULATION);
    return line->linker->is_for_windows || (emulation && strstr(emulation->value, "pe"));
}

const char *ol_link_line_output(ol_link_line *line)
{
    const ol_item *output = ol_link_line_last(line, OL_ITEM_OUTPUT);
    if (output)
        return output->value;
    if (line->linker->dialect->default_output)
        return ol_link_line_is_for_windows(line) ? "a.exe" : line->linker->dialect->default_output;
    const char *first = NULL;
    OL_EACH (item, &line->items)
        if (!first && (item->kind == OL_ITEM_FILE || item->kind == OL_ITEM_WHOLE_FILE))
            first = basename(item->value);
    first = first ? first : "a";
    const char *dot = strrchr(first, '.');
    return ol_arena_printf(&line->arguments.arena, "%.*s.%s",
                           (int)(dot ? (size_t)(dot - first) : strlen(first)), first,
                           ol_link_line_last(line, OL_ITEM_SHARED) ? "dll" : "exe");
}
