#include "diagnose/evidence/inputs.h"

#include "base/path.h"
#include "read/elf/object.h"

struct ol_inputs {
    const ol_input_spec **spec_of; /* by input */
    bool *is_own;                  /* likewise */
    const char **directories;      /* likewise, where one has been asked for */
    ol_dict word_by_text;
    ol_dict said;      /* the words of the linker's messages */
    size_t first_word; /* 0 until it is asked for */
};

void ol_index_inputs(ol_context *context)
{
    struct ol_inputs *inputs = context->inputs = NEW(context, struct ol_inputs, 1);
    OL_KEEP(context->arena, &inputs->word_by_text, &inputs->said);
    inputs->spec_of = NEW(context, const ol_input_spec *, context->resolver->inputs.count);
    inputs->is_own = NEW(context, bool, context->resolver->inputs.count);
    inputs->directories = NEW(context, const char *, context->resolver->inputs.count);
    OL_EACH (spec, &context->replay->specs) {
        if (!spec->input || inputs->spec_of[spec->input->number])
            continue;
        inputs->spec_of[spec->input->number] = spec;
        inputs->is_own[spec->input->number] = ol_link_line_is_own(context->line, spec->path);
    }
    char *const *words = context->command ? context->command->words.items : NULL;
    for (size_t i = words ? context->command->words.count - 1 : 0; i; i--) {
        bool is_value = ol_same(words[i - 1], "-l");
        if (!ol_same(words[i - 1], "-o"))
            *ol_dict_at(&inputs->word_by_text, is_value ? TEXT(context, "-l%s", words[i])
                                                        : words[i]) = (uint32_t)(i - is_value);
    }
}

const ol_input_spec *ol_spec_of(const ol_context *context, const ol_link_input *input)
{
    return input ? context->inputs->spec_of[ol_input_on_line(input)->number] : NULL;
}

bool ol_input_is_own(const ol_context *context, const ol_link_input *input)
{
    return context->inputs->is_own[ol_input_on_line(input)->number];
}

const char *ol_real_directory(ol_context *context, const char *path)
{
    const char *directory = ol_directory_of(context->arena, path);
    const char *real = ol_real_path(context->arena, directory);
    return real ? real : directory;
}

const char *ol_real_directory_of_input(ol_context *context, const ol_link_input *input)
{
    const char **directory = &context->inputs->directories[ol_input_on_line(input)->number];
    if (!*directory)
        *directory = ol_real_directory(context, ol_input_on_line(input)->name);
    return *directory;
}

ol_words ol_words_of(ol_context *context, const ol_input_spec *spec)
{
    const ol_item *item = spec && spec->item->kind != OL_ITEM_SCRIPT ? spec->item : NULL;
    size_t first = 0;
    if (item)
        first = ol_dict_find(&context->inputs->word_by_text,
                             item->kind == OL_ITEM_LIBRARY
                                 ? TEXT(context, "-l%s", item->value)
                                 : ol_link_line_shown_name(context->line, item->value));
    return first
               ? (ol_words){first, first + 1 + ol_same(context->command->words.items[first], "-l")}
               : (ol_words){OL_NO_WORD, OL_NO_WORD};
}

size_t ol_first_input_word(ol_context *context)
{
    size_t *first = &context->inputs->first_word;
    if (*first)
        return *first;
    *first = OL_NO_WORD;
    OL_EACH (spec, &context->replay->specs) {
        size_t word = ol_words_of(context, spec).first;
        *first = OL_MIN(*first, word);
    }
    return *first;
}

const char *ol_command_word(const ol_context *context, const char *start)
{
    for (size_t i = context->command ? context->command->words.count : 0; i--;)
        if (ol_starts_with(context->command->words.items[i], start))
            return context->command->words.items[i];
    return NULL;
}

/* Compilers sign their work in .comment, and assemblers do not. */
bool ol_input_is_assembly(const ol_link_input *input)
{
    if (!input->object || input->kind != OL_INPUT_OBJECT || input->header.format != OL_FORMAT_ELF ||
        ol_object_find_section(input->object, ".comment"))
        return false;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const char *name = input->symbols[i].name;
        if (input->symbols[i].kind == OL_KIND_FILE && (strstr(name, ".c") || strstr(name, ".C")))
            return false;
    }
    return true;
}

bool ol_input_is_sanitized(const ol_link_input *input)
{
    for (size_t i = 0; i < input->symbol_count; i++)
        if (*input->symbols[i].name == '_' && strstr(input->symbols[i].name, "asan_"))
            return true;
    return false;
}

bool ol_symbol_is_code(const ol_link_input *input, const ol_symbol *symbol)
{
    return symbol->place == OL_SYMBOL_LTO_CODE ||
           (input->object && symbol->place == OL_SYMBOL_IN_SECTION &&
            input->object->sections[symbol->section].flags & OL_SECTION_CODE);
}

bool ol_symbol_is_grouped(const ol_link_input *input, const ol_symbol *symbol)
{
    if (symbol->place != OL_SYMBOL_IN_SECTION)
        return false;
    const ol_elf *elf = ol_object_elf(input->object);
    return elf ? elf->sections[symbol->section].sh_flags & SHF_GROUP
               : strchr(input->object->sections[symbol->section].name, '$') != NULL;
}

bool ol_input_uses(const ol_context *context, const ol_link_input *input, const char *symbol)
{
    const ol_global *global =
        input && input->globals ? ol_resolver_find(context->resolver, symbol) : NULL;
    if (!global || global->input == input || global->needed_by == input)
        return global;
    for (size_t i = 0; global->flags & OL_GLOBAL_REFERENCED && i < input->symbol_count; i++)
        if (input->globals[i] == global)
            return true;
    return false;
}

bool ol_is_unused(const ol_context *context, const char *symbol)
{
    const ol_global *global = ol_resolver_find(context->resolver, symbol);
    return !global || !(global->flags & OL_GLOBAL_REFERENCED);
}

bool ol_replay_can_tell(const ol_context *context)
{
    const ol_link_line *line = context->line;
    return !ol_link_line_collects(line) && !ol_link_line_last(line, OL_ITEM_SHARED) &&
           !ol_link_line_last(line, OL_ITEM_RELOCATABLE) && !ol_link_compiles(context->replay);
}

bool ol_replay_stands(ol_context *context, const char *symbol)
{
    const ol_outcome *outcome = &context->link->outcome;
    ol_dict *words = &context->inputs->said;
    if (!words->count)
        ol_list_names(outcome->messages, words);
    bool is_silent = !outcome->signal && !ol_first_message(context->messages, OL_MESSAGE_OTHER);
    return ol_dict_find(words, symbol) || (is_silent && ol_replay_can_tell(context));
}

const char *ol_request_of(ol_context *context, const ol_input_spec *spec)
{
    return context->line->linker->is_for_windows
               ? ol_library_file_name(context->replay, spec->request, 0, false)
               : TEXT(context, "-l%s", spec->request);
}
