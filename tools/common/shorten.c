#include "common/shorten.h"

#include "base/demangle.h"
#include "base/text.h"
#include "common/escape.h"

static const char ellipsis[] = "...";

/* What people write instead. */
static const char *const abbreviations[][2] = {
    {"std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
     "std::string"},
    {"std::basic_ostream<char, std::char_traits<char> >", "std::ostream"},
    {"std::basic_istream<char, std::char_traits<char> >", "std::istream"},
    {"std::__cxx11::", "std::"},
    {"std::__1::", "std::"},
    {"(anonymous namespace)::", ""},
    {"[abi:cxx11]", ""},
};

/* The deepest brackets of each kind whose insides are shown. */
static const struct cut {
    unsigned angles, parentheses;
    bool drops_result;
} cuts[] = {{UINT8_MAX, UINT8_MAX, false}, {2, 2, true}, {1, 1, true}, {0, 1, true}, {0, 0, true}};

static void abbreviate(struct out *out, const char *name)
{
    while (*name) {
        size_t i = 0;
        while (i < OL_COUNT(abbreviations) &&
               (*name != *abbreviations[i][0] || !ol_starts_with(name, abbreviations[i][0])))
            i++;
        if (i == OL_COUNT(abbreviations)) {
            out_char(out, *name++);
            continue;
        }
        out_text(out, abbreviations[i][1]);
        name += strlen(abbreviations[i][0]);
    }
}

/* Of `operator<< ` and the like, whose signs are no brackets; otherwise 1. */
static size_t token_size(const char *at)
{
    static const char keyword[] = "operator";
    if (*at != *keyword || !ol_starts_with(at, keyword))
        return 1;
    size_t size = strlen(keyword);
    size += ol_starts_with(at + size, "()") ? strlen("()") : strspn(at + size, "<>=-*!");
    return size + (at[size] == ' ');
}

/* Only a function template has a result in its name: all before the last space outside brackets. */
static void apply_cut(struct out *out, const char *name, struct cut cut)
{
    unsigned angles = 0, parentheses = 0;
    size_t result_size = 0;
    bool is_template = false, is_past_name = false;
    out_clear(out);
    for (size_t size; *name; name += size) {
        size = token_size(name);
        angles -= *name == '>' && angles;
        parentheses -= *name == ')' && parentheses;
        bool is_shown = angles <= cut.angles && parentheses <= cut.parentheses;
        if (is_shown)
            out_bytes(out, name, size);
        if (!angles && !parentheses && !is_past_name) {
            result_size = *name == ' ' ? out_size(out) : result_size;
            is_past_name = *name == '(';
            is_template = is_past_name ? is_template : *name == '>';
        }
        angles += *name == '<';
        parentheses += *name == '(';
        if (is_shown && (angles > cut.angles || parentheses > cut.parentheses) && name[1] != ')')
            out_text(out, ellipsis);
    }
    if (cut.drops_result && is_template && is_past_name) {
        size_t rest = out_size(out) - result_size;
        out->next = (char *)memmove(out->start, out->start + result_size, rest) + rest;
    }
}

/* The longest start of a text that fits. */
static size_t size_within(const char *text, size_t columns)
{
    ol_bytes rest = {(const uint8_t *)text, strlen(text)};
    for (size_t size, used = 0; rest.size; rest = ol_skip(rest, size)) {
        size = OL_MAX(ol_utf8_length(rest), 1);
        if ((used += text_columns((const char *)rest.data, size)) > columns)
            break;
    }
    return strlen(text) - rest.size;
}

static void cut_middle(struct out *out, const char *text, size_t columns)
{
    size_t whole = string_columns(text);
    size_t kept = columns - OL_MIN(columns, strlen(ellipsis)), tail = kept / 3;
    size_t head_size = whole <= columns ? strlen(text) : size_within(text, kept - tail);
    out_bytes(out, text, head_size);
    /* One more, since half a wide character would stay. */
    if (text[head_size])
        out_printf(out, "%s%s", ellipsis, text + size_within(text, whole - tail + 1));
}

/* Writes the longest end that fits and starts at a separator before `limit`; or else the shortest,
 * with its middle cut. */
static size_t write_end(struct out *out, const char *text, const char *separator, const char *limit,
                        size_t columns)
{
    OL_LOCAL struct out end = {0};
    const char *from = text;
    size_t used = string_columns(text);
    for (const char *next; used > columns && (next = strstr(from + 1, separator)) && next < limit;
         from = next)
        used += (from == text ? strlen(ellipsis) : 0) - text_columns(from, (size_t)(next - from));
    if (used <= columns)
        out_printf(&end, "%s%s", from == text ? "" : ellipsis, from);
    else
        cut_middle(&end, from == text ? text : from + strlen(separator), columns);
    out_text(out, out_string(&end));
    return out_columns(&end);
}

/* Of "vtable for " or "non-virtual thunk to ", which say more than any scope; otherwise 0. */
static size_t lead_size(const char *name)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzTV- ");
    while (size && name[size - 1] != ' ')
        size--;
    return memmem(name, size, " for ", strlen(" for ")) ||
                   memmem(name, size, " to ", strlen(" to "))
               ? size
               : 0;
}

size_t out_short_name(struct out *out, const char *name, size_t columns)
{
    size_t length = strlen(name);
    if (length <= columns && is_plain_ascii(name, length)) {
        out_bytes(out, name, length);
        return length;
    }
    size_t lead = lead_size(name) <= columns * 2 / 3 ? lead_size(name) : 0;
    out_bytes(out, name, lead);
    columns -= lead;
    OL_LOCAL struct out text = {0}, brief = {0};
    out_safe(&text, name + lead);
    if (out_columns(&text) > columns && *name != '"') {
        abbreviate(&brief, out_string(&text));
        for (size_t i = 0; i < OL_COUNT(cuts) && out_columns(&text) > columns; i++)
            apply_cut(&text, out_string(&brief), cuts[i]);
    }
    const char *whole = out_string(&text);
    return lead + write_end(out, whole, "::", *name == '"' ? whole : text.next, columns);
}

size_t out_short_section(struct out *out, const char *section, bool demangle, size_t columns)
{
    OL_LOCAL ol_text buffer = {0};
    const char *dot = demangle ? strstr(section, "._Z") : NULL;
    const char *name = dot ? ol_demangle(dot + 1, OL_DEMANGLE_LONG_NAMES, &buffer) : NULL;
    if (!dot || name == dot + 1 || (size_t)(dot - section) + strlen("[]") > columns * 2 / 3)
        return out_short_name(out, section, columns);
    char *kind = ol_allocated(strndup(section, (size_t)(dot - section)));
    size_t used = out_short_name(out, kind, columns * 2 / 3 - strlen("[]")) + strlen("[]");
    free(kind);
    out_char(out, '[');
    used += out_short_name(out, name, columns - OL_MIN(used, columns));
    out_char(out, ']');
    return used;
}

char *remove_abi_tags(char *name)
{
    char *to = name;
    for (const char *at = name; *at;)
        if (ol_starts_with(at, "[abi:"))
            at += strcspn(at, "]") + (strchr(at, ']') != NULL);
        else
            *to++ = *at++;
    *to = '\0';
    return name;
}

const char *bare_name(const char *symbol, bool with_parameters, ol_text *buffer)
{
    unsigned flags = OL_DEMANGLE_LONG_NAMES | (with_parameters ? 0 : OL_DEMANGLE_NO_PARAMETERS);
    return ol_demangle(symbol, flags, buffer) == symbol ? symbol : remove_abi_tags(buffer->items);
}

size_t out_short_path(struct out *out, const char *path, size_t columns)
{
    OL_LOCAL struct out text = {0};
    out_safe(&text, path);
    const char *whole = out_string(&text);
    return write_end(out, whole, "/", strchrnul(whole, '('), columns);
}

void out_literal(struct out *out, ol_bytes text)
{
    enum { LONGEST = 60 };
    size_t size = OL_MIN(text.size, LONGEST);
    while (size < text.size && (text.data[size] & 0xc0) == 0x80)
        size++;
    out_char(out, '"');
    out_escaped(out, (const char *)text.data, size, ESCAPE_TSV);
    out_text(out, size < text.size ? "...\"" : "\"");
}
