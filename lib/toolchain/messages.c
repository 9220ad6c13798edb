/* Each linker has its own words for an error, and spreads it over lines in its own way. These are
 * one OL_MESSAGE_UNDEFINED each, with the symbol "add":
 *
 *     ld: main.o: in function `main':                   ld.lld: error: undefined symbol: add
 *     main.c:(.text+0x15): undefined reference to `add'   >>> referenced by main.o:(main)
 */
#include "toolchain/messages.h"

#include "base/bytes.h"
#include "base/text.h"
#include "toolchain/linker.h"

#include <ctype.h>

/* The first row that matches counts. `names_symbol` means that the symbol follows the phrase. */
static const struct phrase {
    const char *text;
    enum ol_message_kind kind;
    bool names_symbol;
} phrases[] = {
    {"ld returned 1 exit status", OL_MESSAGE_ENDING, false},
    {"linker command failed with exit code 1 ", OL_MESSAGE_ENDING, false},
    {"undefined reference to symbol ", OL_MESSAGE_UNDEFINED, true},
    {"undefined reference to ", OL_MESSAGE_UNDEFINED, true},
    {"undefined reference: ", OL_MESSAGE_UNDEFINED, true},
    {"--no-allow-shlib-undefined: ", OL_MESSAGE_UNDEFINED, true},
    {"undefined symbol: ", OL_MESSAGE_UNDEFINED, true},
    {"undefined hidden symbol: ", OL_MESSAGE_UNDEFINED, true},
    {"undefined protected symbol: ", OL_MESSAGE_UNDEFINED, true},
    {"against undefined hidden symbol ", OL_MESSAGE_UNDEFINED, true},
    {": undefined symbol ", OL_MESSAGE_UNDEFINED, true},
    {": symbol not found: ", OL_MESSAGE_UNDEFINED, true},
    {": required symbol ", OL_MESSAGE_UNDEFINED, true},
    {"multiple definition of ", OL_MESSAGE_DUPLICATE, true},
    {"duplicate symbol: ", OL_MESSAGE_DUPLICATE, true},
    {": hidden symbol ", OL_MESSAGE_HIDDEN, true},
    {": local symbol ", OL_MESSAGE_HIDDEN, true},
    {": non-exported symbol ", OL_MESSAGE_HIDDEN, true},
    {"version node not found for symbol ", OL_MESSAGE_NO_VERSION, true},
    {"has undefined version", OL_MESSAGE_NO_VERSION, false},
    {"version script assignment of ", OL_MESSAGE_NOT_IN_LINK, false},
    {"archive has no index", OL_MESSAGE_NO_INDEX, false},
    {"no archive symbol table", OL_MESSAGE_NO_INDEX, false},
    {"generated with LTO version", OL_MESSAGE_LTO_VERSION, false},
    {"generated with GCC compiler older", OL_MESSAGE_LTO_VERSION, false},
    {"(Producer: 'LLVM", OL_MESSAGE_LTO_VERSION, false},
    {"is incompatible with '-f", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"uses VFP register arguments", OL_MESSAGE_MACHINE, false},
    {"-float modules with ", OL_MESSAGE_MACHINE, false},
    {"different floating-point ABI", OL_MESSAGE_MACHINE, false},
    {"conflicting architecture profiles", OL_MESSAGE_MACHINE, false},
    {"is incompatible with ", OL_MESSAGE_MACHINE, false},
    {"incompatible target", OL_MESSAGE_MACHINE, false},
    {"incompatible file type", OL_MESSAGE_MACHINE, false},
    {"file in wrong format", OL_MESSAGE_MACHINE, false},
    {"arning: size of symbol ", OL_MESSAGE_TWO_SIZES, true},
    {"arning: type of symbol ", OL_MESSAGE_TWO_SIZES, true},
    {" is smaller than ", OL_MESSAGE_TWO_SIZES, false},
    {"cannot find entry symbol ", OL_MESSAGE_NO_ENTRY, true},
    {"entry symbol is not defined: ", OL_MESSAGE_NO_ENTRY, true},
    {"recompile with -fPI", OL_MESSAGE_NOT_PIC, false},
    {"be used when making a ", OL_MESSAGE_NOT_PIC, false},
    {"cannot be used with -shared", OL_MESSAGE_NOT_PIC, false},
    {"warning: relocation against ", OL_MESSAGE_NOT_PIC, false},
    {"warning: relocation in read-only section", OL_MESSAGE_NOT_PIC, false},
    {"relocation not permitted in shared object", OL_MESSAGE_NOT_PIC, false},
    {": unsupported reloc ", OL_MESSAGE_NOT_PIC, false},
    {"against non-copyable protected symbol ", OL_MESSAGE_NOT_PIC, true},
    {"non-canonical reference to canonical protected function ", OL_MESSAGE_NOT_PIC, true},
    {"cannot make copy relocation for protected symbol ", OL_MESSAGE_NOT_PIC, true},
    {"cannot preempt symbol: ", OL_MESSAGE_NOT_PIC, true},
    {"unrecognized option ", OL_MESSAGE_OPTION, true},
    {"unrecognized command-line option ", OL_MESSAGE_OPTION, true},
    {"unrecognized command line option ", OL_MESSAGE_OPTION, true},
    {"unknown command line option: ", OL_MESSAGE_OPTION, true},
    {"unknown argument ", OL_MESSAGE_OPTION, true},
    {"unknown argument: ", OL_MESSAGE_OPTION, true},
    {"unsupported option ", OL_MESSAGE_OPTION, true},
    {": unknown option", OL_MESSAGE_OPTION, false},
    {": unknown -", OL_MESSAGE_OPTION, false},
    {": invalid -", OL_MESSAGE_OPTION, false},
    {": invalid hash style", OL_MESSAGE_OPTION, false},
    {": warning: -z ", OL_MESSAGE_OPTION, false},
    {"unrecognized argument ", OL_MESSAGE_OPTION, false},
    {"unsupported argument ", OL_MESSAGE_OPTION, false},
    {"unrecognised emulation", OL_MESSAGE_OPTION, false},
    {"unknown emulation", OL_MESSAGE_OPTION, false},
    {"must take one of the following", OL_MESSAGE_OPTION, false},
    {"cannot read spec file", OL_MESSAGE_OPTION, false},
    {"may not be used ", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {" are incompatible", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"' not allowed with '", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"cannot specify -", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"to already defined spec", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"sections requires ", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"group ended before it began", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"Group end without group start", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"stray --end-", OL_MESSAGE_OPTIONS_CONFLICT, false},
    {"collect2: fatal error: cannot find 'ld'", OL_MESSAGE_NO_LINKER, false},
    {"invalid linker name in argument ", OL_MESSAGE_NO_LINKER, true},
    {"error: no such file or directory: ", OL_MESSAGE_NO_FILE, true},
    {"syntax error", OL_MESSAGE_SYNTAX, false},
    {" expected, but got ", OL_MESSAGE_SYNTAX, false},
    {"EOF in comment", OL_MESSAGE_SYNTAX, false},
    {"move location counter", OL_MESSAGE_BACKWARDS, false},
    {"dot may not move backward", OL_MESSAGE_BACKWARDS, false},
    {"no memory region specified", OL_MESSAGE_SCRIPT, false},
    {"' not declared", OL_MESSAGE_SCRIPT, false},
    {"not enough room for program headers", OL_MESSAGE_SCRIPT, false},
    {"attempted static link of dynamic object ", OL_MESSAGE_STATIC, true},
    {"cannot mix -static with dynamic object ", OL_MESSAGE_STATIC, true},
    {"executable stack", OL_MESSAGE_STACK, false},
    {"] overlaps section ", OL_MESSAGE_OVERLAP, false},
    {" range overlaps with ", OL_MESSAGE_OVERLAP, false},
    {"load segment overlap", OL_MESSAGE_OVERLAP, false},
    {" discarded section", OL_MESSAGE_DISCARDED, false},
    {" discarded COMDAT section", OL_MESSAGE_DISCARDED, false},
    {", not found (try using -rpath", OL_MESSAGE_LOST_DEPENDENCY, false},
    {"improper alignment for relocation", OL_MESSAGE_MISALIGNED, false},
    {"relocation truncated to fit", OL_MESSAGE_OVERFLOW, false},
    {"relocation overflow", OL_MESSAGE_OVERFLOW, false},
    {" out of range: ", OL_MESSAGE_OVERFLOW, false},
    {"will not fit in region ", OL_MESSAGE_REGION, false},
    {"is not within region ", OL_MESSAGE_REGION, false},
    {"' overflowed by ", OL_MESSAGE_REGION, false},
};

static const struct phrase *phrase_in(const char *line)
{
    static const struct phrase unknown = {"", OL_MESSAGE_OTHER, false};
    for (size_t i = 0; i < OL_COUNT(phrases); i++)
        if (strstr(line, phrases[i].text))
            return &phrases[i];
    return &unknown;
}

/* `name', 'name' or a bare word. */
static const char *take_symbol(ol_arena *arena, const char *at)
{
    bool quoted = *at == '`' || *at == '\'';
    return ol_arena_copy(arena, at + quoted, strcspn(at + quoted, quoted ? "'`" : " ;"));
}

static const char *after(const char *line, const char *lead)
{
    const char *at = strstr(line, lead);
    return at ? at + strlen(lead) : NULL;
}

static const char *symbol_after(ol_arena *arena, const char *line, const char *lead)
{
    static const char *const fillers[] = {"undefined ", "hidden ", "protected ", "internal ",
                                          "local ",     "symbol ", "symbol: ",   NULL};
    const char *at = after(line, lead);
    if (!at)
        return NULL;
    while (ol_starts_with_any(at, fillers))
        at = strchr(at, ' ') + 1;
    const char *symbol = take_symbol(arena, at);
    return *symbol && !ol_same(symbol, "symbol") && !ol_same(symbol, "a local symbol") ? symbol
                                                                                       : NULL;
}

static const char *quoted_after(ol_arena *arena, const char *line, const char *lead)
{
    const char *at = after(line, lead);
    at = at ? strpbrk(at, "`'") : NULL;
    return at ? ol_arena_copy(arena, at + 1, strcspn(at + 1, "'")) : NULL;
}

static const char *symbol_in(ol_arena *arena, const char *line, const struct phrase *phrase)
{
    static const char *const leads[] = {" against ", "; references ", "reference to ", " symbol "};
    const char *symbol = NULL, *rest = after(line, phrase->text);
    if (!phrase->names_symbol) {
        for (size_t i = 0; !symbol && i < OL_COUNT(leads); i++)
            symbol = symbol_after(arena, line, leads[i]);
        return symbol;
    }
    /* mold puts the files first. */
    for (const char *colon; *rest != '`' && *rest != '\'' && (colon = strstr(rest, ": "));)
        rest = colon + 2;
    symbol = take_symbol(arena, rest);
    const char *version = symbol_after(arena, rest, ", version ");
    if (version)
        return ol_arena_printf(arena, "%s@%s", symbol, version);
    /* Where GNU ld finds it in a dependency, it adds that library's version to the name. */
    return strstr(line, "reference to symbol") && strstr(symbol, "@@")
               ? ol_arena_copy(arena, symbol, strcspn(symbol, "@"))
               : symbol;
}

/* NULL without an `end`. */
static const char *word_before(ol_arena *arena, const char *line, const char *end)
{
    const char *start = end ? memrchr(line, ' ', (size_t)(end - line)) : NULL;
    return start ? ol_arena_copy(arena, start + 1, (size_t)(end - start - 1)) : NULL;
}

static void read_region(ol_arena *arena, ol_message *message)
{
    const char *line = message->text;
    const char *excess = after(line, " overflowed by ");
    message->region = quoted_after(arena, line, " region ");
    message->section = quoted_after(arena, line, " section ");
    message->excess = excess ? strtoll(excess, NULL, 10) : 0;
}

static void read_particulars(ol_arena *arena, ol_message *message)
{
    const char *line = message->text, *name = strstr(line, " R_");
    const char *type = after(line, "dynamic reloc "), *offset = after(line, "+0x");
    type = type ? type : after(line, "unsupported reloc ");
    name = name ? name : strstr(line, " IMAGE_REL_");
    message->type_name = name ? ol_arena_copy(arena, name + 1, strcspn(name + 1, " :;")) : NULL;
    if ((message->has_type = type))
        message->type = strtoull(type, NULL, 10);
    if ((message->has_offset = offset))
        message->offset = strtoull(offset, NULL, 16);
    if (message->kind == OL_MESSAGE_REGION)
        read_region(arena, message);
    if (message->kind == OL_MESSAGE_OVERLAP) {
        const char *rest = after(line, " overlaps ");
        message->section = rest ? symbol_after(arena, line, " section ") : NULL;
        message->other_section = rest ? symbol_after(arena, rest, " ") : NULL;
    }
    if (message->kind == OL_MESSAGE_LOST_DEPENDENCY && after(line, "warning: "))
        message->symbol = word_before(arena, line, strstr(line, ", needed by "));
    if (message->kind == OL_MESSAGE_OPTION && !message->symbol)
        message->symbol = word_before(arena, line, strstr(line, ": unknown option"));
    if (message->kind == OL_MESSAGE_TWO_SIZES && strstr(line, "arning: "))
        message->text = after(line, "arning: ");
    if (message->kind == OL_MESSAGE_HIDDEN && !strstr(line, "referenced by DSO"))
        message->kind = OL_MESSAGE_UNDEFINED;
}

struct reader {
    ol_arena *arena;
    ol_messages *messages;
    ol_circumstances link;
    bool forbids_text_relocations;
    /* GNU ld names the object and the function once, in a line before their messages. */
    const char *heading;
    bool follows_heading, in_warning;
};

/* In a link that succeeds, these mean a wrong program, even where an option has made an error a
 * warning. In one that fails, a warning is the cause only if it is made fatal, or is GNU ld's
 * word on a dependency or under -z text. */
static bool counts(const struct reader *reader, enum ol_message_kind kind, const char *line)
{
    if (reader->link.succeeded)
        return kind == OL_MESSAGE_UNDEFINED || kind == OL_MESSAGE_DUPLICATE ||
               kind == OL_MESSAGE_TWO_SIZES || kind == OL_MESSAGE_NO_ENTRY ||
               kind >= OL_MESSAGE_OVERFLOW;
    return !strstr(line, "warning: ") || reader->link.has_fatal_warnings ||
           kind == OL_MESSAGE_LOST_DEPENDENCY ||
           (kind == OL_MESSAGE_NOT_PIC && reader->forbids_text_relocations);
}

/* `rest` is the text after the line. */
static void read_message(struct reader *reader, const char *line, const char *rest)
{
    const struct phrase *phrase = phrase_in(line);
    if (ol_starts_with(line, ">>>") || !counts(reader, phrase->kind, line))
        return;
    const char *end = rest;
    while (ol_starts_with(end, "\n>>>"))
        end = strchrnul(end + 1, '\n');
    const char *user = memmem(rest, (size_t)(end - rest), "referenced by", strlen("referenced by"));
    ol_message message = {
        .kind = phrase->kind,
        .text = line,
        .detail = user ? ol_arena_copy(reader->arena, user, (size_t)(end - user))
                  : phrase->kind >= OL_MESSAGE_OVERFLOW ? reader->heading
                                                        : "",
        .symbol = symbol_in(reader->arena, line, phrase),
    };
    read_particulars(reader->arena, &message);
    reader->messages->is_understood |=
        message.kind > OL_MESSAGE_ENDING && message.kind != OL_MESSAGE_LOST_DEPENDENCY;
    if (message.symbol || message.kind != OL_MESSAGE_TWO_SIZES)
        OL_PUSH(&reader->messages->all, message);
}

static bool is_heading(const char *line)
{
    return strstr(line, ": in function `");
}

static bool is_sequel(const char *line)
{
    return ol_starts_with(line, ">>>") || *line == ' ' || strstr(line, ": NOTE: ") ||
           strstr(line, ": note: ");
}

/* Whatever a linker says under its own name in a link that succeeds is a warning. */
static bool starts_warning(const struct reader *reader, const char *line)
{
    if (is_sequel(line))
        return false;
    if (strstr(line, "warning: ") || strstr(line, "Warning: "))
        return true;
    size_t length = strcspn(line, ": ");
    return reader->link.succeeded && line[length] == ':' && !is_heading(line) &&
           ol_is_linker_name(ol_arena_copy(reader->arena, line, length));
}

static void pass_on(ol_text *warnings, const char *line)
{
    ol_text_append(warnings, line, strlen(line));
    ol_text_append(warnings, "\n", 1);
}

static void read_warning(struct reader *reader, const char *line)
{
    bool starts_one = starts_warning(reader, line);
    reader->in_warning = starts_one || (reader->in_warning && is_sequel(line));
    reader->messages->warning_count += starts_one;
    if (starts_one && reader->follows_heading && !reader->link.succeeded)
        pass_on(&reader->messages->warnings, reader->heading);
    if (reader->in_warning || reader->link.succeeded)
        pass_on(&reader->messages->warnings, line);
}

const ol_messages *ol_messages_read(ol_arena *arena, const char *text, ol_circumstances link)
{
    ol_messages *messages = OL_NEW(arena, ol_messages, 1);
    OL_KEEP(arena, &messages->all, &messages->warnings);
    for (size_t i = 0; i < OL_COUNT(phrases); i++)
        messages->calls_for_output |=
            phrases[i].kind >= OL_MESSAGE_OVERFLOW && strstr(text, phrases[i].text);
    messages->stopped_at_dependency = strstr(text, "DSO missing");
    messages->speaks_of_lto = ol_find_name(text, "LTO");
    messages->stopped_at_limit = strstr(text, "too many errors emitted");
    messages->hints_at_alignment = strstr(text, "as if it had a larger alignment");
    ol_text_append(&messages->warnings, "", 0);
    struct reader reader = {arena, messages, link,
                            strstr(text, "read-only segment has dynamic relocations"),
                            .heading = ""};
    for (const char *end; *text; text = end + (*end != '\0')) {
        end = strchrnul(text, '\n');
        const char *line = ol_arena_copy(arena, text, (size_t)(end - text));
        if (!link.wants_entry && strstr(line, "cannot find entry symbol"))
            continue;
        read_warning(&reader, line);
        if ((reader.follows_heading = is_heading(line)))
            reader.heading = line;
        read_message(&reader, line, end);
    }
    return messages;
}

const ol_message *ol_first_message(const ol_messages *messages, enum ol_message_kind kind)
{
    OL_EACH (message, &messages->all)
        if (message->kind == kind)
            return message;
    return NULL;
}

static bool is_in_name(char character)
{
    return isalnum((unsigned char)character) || (character && strchr("_$+-.", character));
}

/* A full stop ends a name only where it ends the sentence. */
const char *ol_find_name(const char *text, const char *name)
{
    for (const char *at = text; *name && (at = strstr(at, name)); at++) {
        const char *end = at + strlen(name);
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(end[*end == '.']))
            return at;
    }
    return NULL;
}

void ol_list_names(const char *text, ol_dict *names)
{
    for (size_t length; *text; text += OL_MAX(length, 1)) {
        for (length = 0; is_in_name(text[length + (text[length] == '.')]);)
            length++;
        if (length)
            *ol_dict_put(names, text, length) = true;
    }
}
