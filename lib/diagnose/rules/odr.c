/* Rules for C++'s one-definition rule. Each file has its own copy of an inline function or a
 * vtable, and the linker keeps the first without a look at the others:
 *
 *     csv.cc    struct Reader { char separator() { return ','; } };
 *     tsv.cc    struct Reader { long column; char separator() { return '\t'; } };
 *
 * Copies of one definition differ too, by optimisation, and a header may be reached by two paths.
 * So what counts is the text that they were compiled from, and the size of a class. */
#include "diagnose/rules/odr.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/declared.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/names.h"
#include "diagnose/report.h"

static void report(ol_context *context, ol_finding finding, const ol_link_input *kept,
                   const ol_link_input *lost)
{
    finding.other_file = kept->name;
    finding.file = lost->name;
    ol_report(context, finding, TEXT(context, "%s %s", kept->name, lost->name));
}

/* DECLARE(x) at the start of a line. */
static bool is_macro(const ol_text *text)
{
    size_t length = strspn(text->items, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return length > 1 && text->items[length] == '(';
}

/* From that line to the end of the body or of the macro that makes it, without blanks or comments.
 * NULL where it is not there. */
static const char *definition_text(ol_context *context, ol_use_site site)
{
    ol_file *file = ol_file_open_regular(site.source, &(ol_error){0});
    ol_bytes rest = file ? ol_text_start(file->bytes) : (ol_bytes){0};
    for (uint32_t line = 1; rest.size && line < site.line; line++)
        ol_take_line(&rest);
    OL_LOCAL ol_text text = {0};
    for (int depth = 0; rest.size && text.count < OL_LIMIT_MANGLED_NAME;) {
        if (ol_bytes_start_with(rest, "//")) {
            ol_take_line(&rest);
            continue;
        }
        char character = (char)*rest.data;
        rest = ol_skip(rest, 1);
        ol_text_append(&text, &character, character > ' ');
        depth += (character == '{') - (character == '}');
        if (depth <= 0 &&
            (character == '}' || character == ';' || (character == ')' && is_macro(&text))))
            break;
    }
    ol_file_close(file);
    return text.count ? ol_arena_string(context->arena, text.items) : NULL;
}

static ol_bytes contents_of(const ol_link_input *input, size_t section)
{
    ol_bytes bytes;
    return ol_object_contents(input->object, section, &bytes, &(ol_error){0}) ? bytes
                                                                              : (ol_bytes){0};
}

static bool have_one_compiler(const ol_link_input *a, const ol_link_input *b)
{
    return ol_bytes_equal(contents_of(a, ol_object_find_section(a->object, ".comment")),
                          contents_of(b, ol_object_find_section(b->object, ".comment")));
}

static bool is_header(const char *path)
{
    static const char *const sources[] = {"*.cc", "*.cpp", "*.cxx", "*.c++", "*.C", NULL};
    return !ol_matches_any(path, sources);
}

static bool functions_differ(ol_context *context, const struct declared *a,
                             const struct declared *b)
{
    const char *one = a->site.source, *other = b->site.source;
    if (!one || !other || a->symbol->place != OL_SYMBOL_IN_SECTION ||
        b->symbol->place != OL_SYMBOL_IN_SECTION ||
        !(ol_symbol_is_grouped(a->input, a->symbol) || ol_symbol_is_grouped(b->input, b->symbol)))
        return false;
    /* Where a header declares a function and then defines it, compilers name either place. */
    if ((is_header(one) && is_header(other) && !have_one_compiler(a->input, b->input)) ||
        (ol_starts_with(one, "/usr/") && ol_starts_with(other, "/usr/")))
        return false;
    bool is_one_file = ol_is_same_file(one, other);
    bool has_same_code = ol_bytes_equal(contents_of(a->input, a->symbol->section),
                                        contents_of(b->input, b->symbol->section));
    if (is_one_file && (a->site.line == b->site.line || has_same_code))
        return false;
    const char *text = definition_text(context, a->site);
    const char *other_text = definition_text(context, b->site);
    return text && other_text ? !ol_same(text, other_text)
                              : !has_same_code && !ol_same(basename(one), basename(other));
}

static void check_function(ol_context *context, const struct declared *first)
{
    const ol_global *global = ol_resolver_find(context->resolver, first->name);
    for (const struct declared *other = first; (other = ol_next_declared(context, other));) {
        if (other->input == first->input || !functions_differ(context, first, other))
            continue;
        const struct declared *kept = other->input == global->input ? other : first;
        const struct declared *lost = kept == first ? other : first;
        report(context,
               (ol_finding){OL_ODR_FUNCTION, .symbol = global->name, .definition = lost->site,
                            .other_definition = kept->site},
               kept->input, lost->input);
        return;
    }
}

static bool names_class(ol_context *context, const char *symbol, const char *name)
{
    const char *full = ol_name_of(context, symbol).full, *at = ol_find_name(full, name);
    return full != symbol && at && (at == full || at[-1] != ':') && at[strlen(name)] != '(';
}

/* Two files may each have a class of one name, as long as nothing that has it passes between them.
 */
static const ol_global *shared_use_of(ol_context *context, const struct declared *a,
                                      const struct declared *b)
{
    size_t length = strcspn(a->name, "<");
    const char *colon = memrchr(a->name, ':', length), *stem = colon ? colon + 1 : a->name;
    length -= (size_t)(stem - a->name);
    const char *mangled = TEXT(context, "%zu%.*s", length, (int)length, stem);
    OL_LOCAL ol_dict uses = {0};
    for (size_t i = 0; i < a->input->symbol_count; i++)
        if (a->input->globals[i] && strstr(a->input->globals[i]->name, mangled))
            ol_dict_add(&uses, a->input->globals[i]->name);
    for (size_t i = 0; uses.count && i < b->input->symbol_count; i++) {
        const ol_global *global = b->input->globals[i];
        if (global && ol_dict_find(&uses, global->name) &&
            names_class(context, global->name, a->name))
            return global;
    }
    return NULL;
}

static void check_class(ol_context *context, const struct declared *first)
{
    for (const struct declared *other = first; (other = ol_next_declared(context, other));) {
        const ol_global *use = other->size != first->size && other->input != first->input
                                   ? shared_use_of(context, first, other)
                                   : NULL;
        if (!use)
            continue;
        report(context,
               (ol_finding){OL_ODR_CLASS, .symbol = use->name, .detail = first->name,
                            .number = first->size, .size = other->size, .definition = other->site,
                            .other_definition = first->site},
               first->input, other->input);
        return;
    }
}

/* A constant may hold a path, as __FILE__ does, so only vtables and variables are compared. */
static void check_data(ol_context *context, const ol_link_input *input, size_t index)
{
    const ol_global *global = input->globals[index];
    const ol_symbol *symbol = &input->symbols[index];
    if (!global || !global->input || global->input->code || symbol->kind != OL_KIND_DATA ||
        symbol->size == ol_global_definition(global)->size || !ol_symbol_is_grouped(input, symbol))
        return;
    const ol_symbol *kept = ol_global_definition(global);
    bool counts = ol_starts_with(global->name, "_ZTV") ||
                  (input->object->sections[symbol->section].flags & OL_SECTION_WRITE &&
                   !ol_starts_with(global->name, "_ZT"));
    if (counts && symbol->size && kept->size && ol_input_is_own(context, global->input) &&
        !ol_input_is_sanitized(input) && !ol_input_is_sanitized(global->input) &&
        ol_claim(context, global->name))
        report(context,
               (ol_finding){OL_ODR_VARIABLE, .symbol = global->name, .number = kept->size,
                            .size = symbol->size},
               global->input, input);
}

void ol_check_odr(ol_context *context)
{
    const struct ol_declared *declared = ol_declared_of(context);
    OL_EACH (first, &declared->firsts)
        if (declared->all.items[*first].kind == OL_ENTITY_CLASS)
            check_class(context, &declared->all.items[*first]);
    OL_EACH (first, &declared->firsts)
        if (declared->all.items[*first].kind == OL_ENTITY_FUNCTION)
            check_function(context, &declared->all.items[*first]);
    OL_EACH (input, &context->resolver->objects)
        if (!(*input)->code && (*input)->dropped && ol_input_is_own(context, *input))
            for (size_t i = 0; i < (*input)->symbol_count; i++)
                check_data(context, *input, i);
}
