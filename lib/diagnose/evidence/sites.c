#include "diagnose/evidence/sites.h"

#include "base/file.h"
#include "diagnose/evidence/inputs.h"
#include "read/dwarf/lines.h"

struct ol_sites {
    ol_dict inputs_by_word; /* to an input's number, plus 1 */
    uint32_t *next_with_word;
    ol_dict inputs_by_name; /* likewise */
    ol_lines *lines;        /* of the object that was asked about last */
    const ol_object *lines_of;
};

static void release(void *record)
{
    struct ol_sites *sites = record;
    ol_dict_free(&sites->inputs_by_word);
    ol_dict_free(&sites->inputs_by_name);
    ol_lines_close(sites->lines);
}

static struct ol_sites *sites_of(ol_context *context)
{
    if (!context->sites)
        context->sites = OL_NEW_HOLDER(context->arena, struct ol_sites, release);
    return context->sites;
}

void ol_forget_lines(ol_context *context)
{
    struct ol_sites *sites = sites_of(context);
    ol_lines_close(sites->lines);
    sites->lines = NULL;
    sites->lines_of = NULL;
}

static ol_lines *lines_of(ol_context *context, ol_object *object)
{
    struct ol_sites *sites = sites_of(context);
    if (sites->lines_of != object) {
        ol_forget_lines(context);
        sites->lines = ol_lines_open(object);
        sites->lines_of = object;
    }
    return sites->lines;
}

bool ol_load_relocations(ol_context *context, ol_object *object, size_t section)
{
    return object->sections[section].flags & OL_SECTION_ALLOC &&
           ol_object_relocations(object, section, &context->relocations, &(ol_error){0});
}

ol_use_site ol_site_of_definition(ol_context *context, const ol_link_input *input,
                                  const ol_symbol *symbol)
{
    ol_source_line found;
    if (input->code || !ol_input_is_own(context, input) ||
        !ol_lines_declaration(lines_of(context, input->object), symbol, &found) || !found.line)
        return (ol_use_site){0};
    return (ol_use_site){NULL, ol_arena_string(context->arena, found.file), found.line};
}

void ol_note_place(ol_context *context, ol_object *object, size_t section, uint64_t offset,
                   ol_use_site *site)
{
    ol_source_line found;
    if (object->sections[section].flags & OL_SECTION_CODE &&
        ol_lines_find(lines_of(context, object), section, offset, &found))
        *site = (ol_use_site){ol_arena_string(context->arena, found.function),
                              ol_arena_string(context->arena, found.line ? found.file : NULL),
                              found.line};
}

static const char separators[] = "/():; `'\n";

/* Linkers spell a path in several ways, but all keep the last word of the file's own name. */
static const char *last_word(const char *name)
{
    const char *word = name + strlen(name);
    while (word > name && !strchr(separators, word[-1]))
        word--;
    return word;
}

static void index_inputs(ol_context *context)
{
    context->sites->next_with_word = NEW(context, uint32_t, context->resolver->inputs.count);
    for (size_t i = context->resolver->inputs.count; i--;) {
        const ol_link_input *input = context->resolver->inputs.items[i];
        if (!input->file || input->kind == OL_INPUT_ARCHIVE)
            continue;
        uint32_t *first =
            ol_dict_at(&context->sites->inputs_by_word, last_word(input->file->short_name));
        context->sites->next_with_word[i] = *first;
        *first = (uint32_t)i + 1;
    }
}

/* Among files of one name, the one whose whole path or whose archive is named too. */
static const ol_link_input *input_named_in(ol_context *context, const char *text)
{
    for (const char *at = text; *at; at += *at != '\0') {
        size_t length = strcspn(at, separators);
        const ol_link_input *best = NULL;
        for (uint32_t number = length ? ol_dict_get(&context->sites->inputs_by_word, at, length)
                                      : 0;
             number; number = context->sites->next_with_word[number - 1]) {
            const ol_link_input *input = context->resolver->inputs.items[number - 1];
            if (!best ||
                ol_find_name(text, input->holder ? basename(input->holder->name) : input->name))
                best = input;
        }
        if (best)
            return best;
        at += length;
    }
    return NULL;
}

const ol_link_input *ol_message_input(ol_context *context, const ol_message *message)
{
    if (!sites_of(context)->next_with_word)
        index_inputs(context);
    const ol_link_input *input = input_named_in(context, message->detail);
    return input ? input : input_named_in(context, message->text);
}

static bool is_named_by(const ol_message *message, const ol_link_input *input,
                        const ol_relocation *relocation)
{
    const char *type = ol_relocation_name(input->object, relocation->type);
    if (message->has_offset && message->offset != relocation->offset)
        return false;
    if (relocation->symbol >= input->symbol_count ||
        (message->symbol && !ol_same(message->symbol, input->symbols[relocation->symbol].name)))
        return false;
    if (message->type_name)
        return type && ol_same(type, message->type_name);
    return message->has_type ? message->type == relocation->type : message->symbol != NULL;
}

const ol_section *ol_locate_message(ol_context *context, const ol_message *message,
                                    const ol_link_input *input, ol_finding *finding)
{
    ol_object *object = input->object;
    for (size_t section = 1; !input->code && section < object->section_count; section++) {
        if (!ol_load_relocations(context, object, section))
            continue;
        OL_EACH (relocation, &context->relocations) {
            if (!is_named_by(message, input, relocation))
                continue;
            finding->symbol = ol_target_name(input, section, relocation);
            finding->detail = ol_relocation_name(object, relocation->type);
            const ol_global *global = input->globals ? input->globals[relocation->symbol] : NULL;
            finding->other_file = !global         ? input->name
                                  : global->input ? global->input->name
                                                  : NULL;
            ol_note_place(context, object, section, relocation->offset, &finding->site);
            return &object->sections[section];
        }
    }
    return NULL;
}

/* NULL for one that is not in the link, or that has no sections yet. */
static const ol_link_input *input_called(ol_context *context, const char *name)
{
    ol_dict *by_name = &sites_of(context)->inputs_by_name;
    if (!by_name->count)
        OL_EACH (input, &context->resolver->inputs)
            if ((*input)->in_link && !(*input)->code)
                *ol_dict_at(by_name, (*input)->name) = (*input)->number + 1;
    uint32_t number = name ? ol_dict_find(by_name, name) : 0;
    return number ? context->resolver->inputs.items[number - 1] : NULL;
}

static void add_definition(ol_context *context, const char *file, const char *name,
                           ol_use_site *site)
{
    const ol_link_input *input = input_called(context, file);
    for (size_t i = 0; input && name && !site->source && i < input->symbol_count; i++)
        if (input->symbols[i].place == OL_SYMBOL_IN_SECTION &&
            ol_same(input->symbols[i].name, name))
            *site = ol_site_of_definition(context, input, &input->symbols[i]);
}

void ol_add_sources(ol_context *context, ol_finding *finding)
{
    const ol_link_input *user = input_called(context, finding->user);
    if (user && user->globals && finding->symbol && !finding->site.function &&
        !finding->site.source) {
        ol_finding located = {0};
        ol_locate_message(context, &(ol_message){.symbol = finding->symbol}, user, &located);
        finding->site = located.site;
    }
    add_definition(context, finding->file, finding->symbol, &finding->definition);
    add_definition(context, finding->file, finding->other_symbol, &finding->definition);
    if (!finding->user)
        add_definition(context, finding->other_file, finding->symbol, &finding->other_definition);
    if (finding->file && finding->other_file && ol_same(finding->file, finding->other_file))
        finding->other_definition = (ol_use_site){0};
}
