/* Only the commands that stand for options are understood. Of glibc's libc.so,
 *
 *     GROUP ( libc.so.6 libc_nonshared.a AS_NEEDED ( ld-linux.so.2 ) )
 *
 * this makes: --start-group libc.so.6 libc_nonshared.a --push-state --as-needed ld-linux.so.2
 * --pop-state --end-group. */
#include "toolchain/script.h"

#include "base/error.h"
#include "base/text.h"
#include "toolchain/expression.h"

struct parser {
    ol_bytes rest;
    ol_bytes token; /* empty at the end */
    uint64_t line;
    ol_arena *arena;
    ol_items *items;
    ol_error *error;
    size_t after_expression; /* the size of `rest` there, plus 1; so that none is read twice */
    size_t depth;            /* in braces */
    bool is_in_sections;
};

static bool is_one_of(uint8_t byte, const char *set)
{
    return byte && strchr(set, byte);
}

static void advance(struct parser *parser, size_t size)
{
    for (size_t i = 0; i < size; i++)
        parser->line += parser->rest.data[i] == '\n';
    parser->rest = ol_skip(parser->rest, size);
}

static bool refuse(struct parser *parser)
{
    return OL_FAIL(parser->error, OL_ERROR_BAD_SCRIPT, parser->line);
}

/* Passes the first `end` after `start` bytes. */
static bool skip_past(struct parser *parser, size_t start, const char *end)
{
    ol_bytes inside = ol_skip(parser->rest, start);
    const uint8_t *found = memmem(inside.data, inside.size, end, strlen(end));
    if (found)
        advance(parser, (size_t)(found - parser->rest.data) + strlen(end));
    return found || refuse(parser);
}

/* In a list of files, "=" is part of a name. */
static bool next_token(struct parser *parser, const char *punctuation)
{
    while (parser->rest.size && (parser->rest.data[0] <= ' ' || parser->rest.data[0] == '#' ||
                                 ol_bytes_start_with(parser->rest, "/*"))) {
        ol_bytes ahead = parser->rest;
        if (parser->rest.data[0] <= ' ')
            advance(parser, 1);
        else if (parser->rest.data[0] == '#')
            advance(parser, ol_take_line(&ahead).size);
        else if (!skip_past(parser, 2, "*/"))
            return false;
    }
    ol_bytes start = parser->rest;
    size_t size = 0;
    if (ol_bytes_start_with(start, "\"")) {
        if (!skip_past(parser, 1, "\""))
            return false;
        size = start.size - parser->rest.size;
    } else {
        while (size < start.size && start.data[size] > ' ' &&
               !is_one_of(start.data[size], punctuation) &&
               !ol_bytes_start_with(ol_skip(start, size), "/*"))
            size++;
        size = OL_MIN(OL_MAX(size, 1), start.size);
        advance(parser, size);
    }
    parser->token = (ol_bytes){start.data, size};
    return true;
}

static void add(struct parser *parser, enum ol_item_kind kind, ol_bytes value)
{
    if (ol_bytes_start_with(value, "\""))
        value = (ol_bytes){value.data + 1, value.size - 2};
    if (kind == OL_ITEM_FILE && ol_bytes_start_with(value, "-l")) {
        kind = OL_ITEM_LIBRARY;
        value = ol_skip(value, 2);
    }
    OL_PUSH(parser->items,
            (ol_item){kind, .value = ol_arena_copy(parser->arena, value.data, value.size)});
}

static void mark(struct parser *parser, enum ol_item_kind kind)
{
    add(parser, kind, (ol_bytes){0});
}

/* From after the opening parenthesis. */
static bool read_list(struct parser *parser, enum ol_item_kind kind)
{
    for (size_t depth = 1; depth;) {
        bool ok = next_token(parser, "(),");
        ol_bytes token = parser->token;
        if (!ok || !token.size)
            return ok && refuse(parser);
        if (ol_bytes_are(token, "(")) {
            depth++;
        } else if (ol_bytes_are(token, ")")) {
            if (--depth)
                mark(parser, OL_ITEM_POP_STATE);
        } else if (ol_bytes_are(token, "AS_NEEDED")) {
            mark(parser, OL_ITEM_PUSH_STATE);
            mark(parser, OL_ITEM_AS_NEEDED);
        } else if (!ol_bytes_are(token, ",")) {
            add(parser, kind, token);
        }
    }
    return true;
}

static bool read_command(struct parser *parser, ol_bytes name)
{
    static const struct {
        const char *name;
        enum ol_item_kind kind;
    } lists[] = {
        {"INPUT", OL_ITEM_FILE},       {"STARTUP", OL_ITEM_FILE}, {"SEARCH_DIR", OL_ITEM_DIRECTORY},
        {"EXTERN", OL_ITEM_UNDEFINED}, {"ENTRY", OL_ITEM_ENTRY},
    };
    if (ol_bytes_are(name, "GROUP")) {
        mark(parser, OL_ITEM_START_GROUP);
        bool ok = read_list(parser, OL_ITEM_FILE);
        mark(parser, OL_ITEM_END_GROUP);
        return ok;
    }
    for (size_t i = 0; i < OL_COUNT(lists); i++)
        if (ol_bytes_are(name, lists[i].name))
            return read_list(parser, lists[i].kind);
    return true;
}

static bool advance_token(struct parser *parser)
{
    return next_token(parser, "(){};,=") && parser->token.size;
}

static bool advance_in_block(struct parser *parser)
{
    return advance_token(parser) && !is_one_of(parser->token.data[0], "{}");
}

/* This and the next only look ahead, and not past where another could start. */
static void note_memory(struct parser ahead)
{
    const uint8_t *start = ahead.rest.data;
    while (advance_in_block(&ahead))
        continue;
    if (ol_bytes_are(ahead.token, "}"))
        add(&ahead, OL_ITEM_MEMORY, (ol_bytes){start, (size_t)(ahead.token.data - start)});
}

static void note_value(struct parser ahead, ol_bytes name)
{
    while (advance_in_block(&ahead) && !is_one_of(ahead.token.data[0], ";="))
        continue;
    bool is_simple = ol_bytes_are(ahead.token, ";");
    add(&ahead, OL_ITEM_VALUE,
        is_simple && name.data && *name.data != '"'
            ? (ol_bytes){name.data, (size_t)(ahead.token.data - name.data)}
            : name);
}

static void add_pattern(struct parser *parser, enum ol_item_kind kind, ol_bytes file,
                        ol_bytes section)
{
    enum { LONGEST = 4096 };
    OL_PUSH(parser->items,
            (ol_item){kind, .value = ol_arena_printf(
                                parser->arena, "%.*s %.*s", (int)OL_MIN(file.size, LONGEST),
                                file.data, (int)OL_MIN(section.size, LONGEST), section.data)});
}

/* `*crt0.o(SORT(.ctors.*) .init)` up to the end of a KEEP, which is at depth 1, or of a block. */
static void read_patterns(struct parser *parser, enum ol_item_kind kind, size_t depth)
{
    ol_bytes file = {0}, previous = {0};
    size_t sections_at = 0; /* the depth of their list */
    bool has_sections = false;
    for (; advance_in_block(parser); previous = parser->token) {
        ol_bytes token = parser->token;
        if (ol_bytes_are(token, "EXCLUDE_FILE") || ol_bytes_are(token, "INPUT_SECTION_FLAGS")) {
            while (advance_in_block(parser) && !ol_bytes_are(parser->token, ")"))
                continue;
        } else if (ol_bytes_are(token, "(")) {
            depth++;
            if (!sections_at && !ol_bytes_start_with(previous, "SORT"))
                sections_at = depth;
        } else if (ol_bytes_are(token, ")")) {
            sections_at = sections_at == depth ? 0 : sections_at;
            if (!depth || (!--depth && kind == OL_ITEM_KEEP))
                break;
        } else if (ol_bytes_start_with(token, "SORT") || is_one_of(token.data[0], ",;")) {
            continue;
        } else if (sections_at && file.size) {
            add_pattern(parser, kind, file, token);
            has_sections = true;
        } else {
            file = token;
        }
    }
    if (file.size && !has_sections)
        add_pattern(parser, kind, file, (ol_bytes){(const uint8_t *)"*", 1});
}

/* Not the location counter, an operator, a fill pattern or a memory region's attribute. */
static bool is_assigned(ol_bytes name)
{
    static const char *const attributes[] = {".", "ORIGIN", "LENGTH", "org", "len", "o", "l"};
    for (size_t i = 0; i < OL_COUNT(attributes); i++)
        if (ol_bytes_are(name, attributes[i]))
            return false;
    return name.size && !is_one_of(name.data[0], "(){};,=<>!+-*/&|:0123456789") &&
           !is_one_of(name.data[name.size - 1], "<>!+-*/&|");
}

static bool is_in_expression(const struct parser *parser)
{
    return parser->after_expression && parser->rest.size + 1 >= parser->after_expression;
}

/* Looks ahead for the expression that follows the token. */
static ol_bytes peek_expression(struct parser *parser)
{
    ol_bytes text = {parser->rest.data, ol_expression_length(parser->rest)};
    parser->after_expression = parser->rest.size - text.size + 1;
    return text;
}

static void add_expression(struct parser *parser, enum ol_item_kind kind, ol_bytes name,
                           ol_bytes text)
{
    add(parser, kind, name);
    parser->items->items[parser->items->count - 1].expression =
        ol_arena_copy(parser->arena, text.data, text.size);
}

/* Whether an expression in parentheses follows, as in `.data : AT(...)` and `:AT(...)`. */
static bool takes_expression(ol_bytes word)
{
    static const char *const keywords[] = {"ALIGN", "ASSERT", "AT",    "BYTE",  "FILL",
                                           "LONG",  "QUAD",   "SHORT", "SQUAD", "SUBALIGN"};
    const uint8_t *colon = memrchr(word.data, ':', word.size);
    word = ol_skip(word, colon ? (size_t)(colon + 1 - word.data) : 0);
    for (size_t i = 0; i < OL_COUNT(keywords); i++)
        if (ol_bytes_are(word, keywords[i]))
            return true;
    return false;
}

/* Not the end of the section before, as in `} >RAM AT> ROM :segment`. */
static bool may_name_section(const struct parser *parser, ol_bytes previous)
{
    ol_bytes token = parser->token;
    return parser->is_in_sections && parser->depth == 1 && !is_one_of(token.data[0], "(){};,=") &&
           !memchr(token.data, '>', token.size) && !memchr(token.data, ':', token.size) &&
           !ol_bytes_are(previous, ":") &&
           !(previous.size && previous.data[previous.size - 1] == '>');
}

/* The expressions that follow no "=": arguments, and the address in `.text ADDRESS (TYPE) :`. */
static void note_use(struct parser *parser, ol_bytes previous)
{
    bool is_argument = takes_expression(parser->token);
    if (is_in_expression(parser) || !(is_argument || may_name_section(parser, previous)))
        return;
    ol_bytes text = peek_expression(parser);
    ol_bytes after = ol_skip(parser->rest, text.size);
    if (text.size && (is_argument || (after.size && is_one_of(after.data[0], ":("))))
        add_expression(parser, OL_ITEM_USE, (ol_bytes){0}, text);
}

static bool is_operator(uint8_t byte)
{
    return is_one_of(byte, "+-*/<>&|");
}

/* From after the "=" of `NAME = ...`, `NAME += ...` or `NAME+=...`. */
static void note_assignment(struct parser *parser, ol_bytes before_previous, ol_bytes previous,
                            bool is_provided)
{
    bool is_compound = previous.size && is_operator(previous.data[previous.size - 1]);
    ol_bytes name = is_compound && is_operator(previous.data[0]) ? before_previous : previous;
    while (is_compound && name.size && is_operator(name.data[name.size - 1]))
        name.size--;
    ol_bytes text = peek_expression(parser);
    if (!is_assigned(name)) {
        add_expression(parser, OL_ITEM_USE, (ol_bytes){0}, text);
        return;
    }
    add_expression(parser, is_provided ? OL_ITEM_PROVIDE : OL_ITEM_DEFINE, name, text);
    if (is_compound)
        add(parser, OL_ITEM_VALUE, name); /* which is no longer known */
    else if (!is_provided)
        note_value(*parser, name);
}

bool ol_script_parse(ol_bytes text, ol_arena *arena, ol_items *items, ol_error *error)
{
    if (text.size && memchr(text.data, '\0', text.size))
        return OL_FAIL(error, OL_ERROR_NUL_IN_TEXT);
    struct parser parser = {ol_text_start(text), {0}, 1, arena, items, .error = error};
    ol_bytes previous = {0}, before_previous = {0}, function = {0};
    bool discards = false; /* the next block does */
    while (next_token(&parser, "(){};,=")) {
        ol_bytes token = parser.token;
        if (!token.size)
            return true;
        if (ol_bytes_are(previous, "INCLUDE")) {
            add(&parser, OL_ITEM_SCRIPT, token);
        } else if (ol_bytes_start_with(token, "/DISCARD/")) {
            discards = true;
        } else if (ol_bytes_are(token, "{")) {
            struct parser ahead = parser;
            if (ol_bytes_are(previous, "MEMORY"))
                note_memory(ahead);
            else
                read_patterns(&ahead, discards ? OL_ITEM_DROP : OL_ITEM_PLACE, 0);
            discards = false;
            if (!parser.depth++)
                parser.is_in_sections = ol_bytes_are(previous, "SECTIONS");
        } else if (ol_bytes_are(token, "(") && ol_bytes_are(previous, "KEEP")) {
            read_patterns(&parser, OL_ITEM_KEEP, 1);
        } else if (ol_bytes_are(token, "(")) {
            function = previous;
            if (!read_command(&parser, previous))
                return false;
        } else if (ol_bytes_are(token, ")") || ol_bytes_are(token, ";")) {
            function.size = 0;
        } else if (ol_bytes_are(token, "}")) {
            parser.depth -= parser.depth > 0;
        } else if (ol_bytes_are(token, "=") && !is_in_expression(&parser)) {
            note_assignment(&parser, before_previous, previous,
                            ol_bytes_start_with(function, "PROVIDE"));
        } else if (ol_bytes_are(token, "INSERT") && !parser.depth) {
            mark(&parser, OL_ITEM_INSERT);
        } else {
            note_use(&parser, previous);
        }
        before_previous = previous;
        previous = token;
    }
    return false;
}

static bool is_command(ol_bytes word)
{
    static const char *const commands[] = {"ASSERT",         "ENTRY",
                                           "EXTERN",         "GROUP",
                                           "HIDDEN",         "INPUT",
                                           "LD_FEATURE",     "MEMORY",
                                           "NOCROSSREFS",    "NOCROSSREFS_TO",
                                           "OUTPUT",         "OUTPUT_ARCH",
                                           "OUTPUT_FORMAT",  "OVERWRITE_SECTIONS",
                                           "PHDRS",          "PROVIDE",
                                           "PROVIDE_HIDDEN", "REGION_ALIAS",
                                           "SEARCH_DIR",     "SECTIONS",
                                           "STARTUP",        "TARGET",
                                           "VERSION"};
    for (size_t i = 0; i < OL_COUNT(commands); i++)
        if (ol_bytes_are(word, commands[i]))
            return true;
    return false;
}

/* From a statement's first word to its last. A bracket that stays open is a script's own fault. */
static bool skip_statement(struct parser *parser)
{
    ol_bytes first = parser->token;
    if (ol_bytes_are(first, ";") || ol_bytes_are(first, "FORCE_COMMON_ALLOCATION") ||
        ol_bytes_are(first, "INHIBIT_COMMON_ALLOCATION") ||
        ol_bytes_are(first, "FORCE_GROUP_ALLOCATION"))
        return true;
    if (!advance_token(parser))
        return false;
    if (ol_bytes_are(first, "INCLUDE") || ol_bytes_are(first, "INSERT"))
        return ol_bytes_are(first, "INCLUDE") || advance_token(parser);
    if (is_command(first) &&
        (ol_bytes_are(parser->token, "(") || ol_bytes_are(parser->token, "{"))) {
        for (size_t depth = 1; depth && advance_token(parser);) {
            depth += ol_bytes_are(parser->token, "(") || ol_bytes_are(parser->token, "{");
            depth -= ol_bytes_are(parser->token, ")") || ol_bytes_are(parser->token, "}");
        }
        return true;
    }
    /* NAME = ...; or NAME += ...; */
    if (is_one_of(parser->token.data[0], "+-*/<>&|^") && !advance_token(parser))
        return false;
    bool assigns = ol_bytes_are(parser->token, "=");
    advance(parser, assigns ? ol_expression_length(parser->rest) : 0);
    while (assigns && !ol_bytes_are(parser->token, ";") && !ol_bytes_are(parser->token, ","))
        assigns = advance_token(parser);
    return assigns;
}

bool ol_is_script(ol_bytes text)
{
    struct parser parser = {ol_text_start(text), .error = &(ol_error){0}};
    while (advance_token(&parser))
        if (!skip_statement(&parser))
            return false;
    return true;
}
