#include "diagnose/evidence/survey.h"

#include "base/file.h"
#include "base/path.h"
#include "diagnose/evidence/candidates.h"
#include "diagnose/evidence/inputs.h"
#include "read/archive/archive.h"
#include "toolchain/script.h"

static bool is_of_interest(const ol_context *context, const struct place *place,
                           const ol_symbol *symbol)
{
    if (symbol->place == OL_SYMBOL_UNDEFINED || symbol->kind == OL_KIND_SECTION ||
        symbol->kind == OL_KIND_FILE || symbol->kind == OL_KIND_PADDING ||
        strchr(".$", *symbol->name))
        return false;
    if (!is_on_line(place))
        return ol_find_missing(context, symbol->name);
    return ol_symbol_is_global(symbol) || (place->is_own && context->missing->all.count);
}

static struct definition definition_of(struct place *place, const ol_link_input *input,
                                       const ol_symbol *symbol)
{
    return (struct definition){
        .name = symbol->name,
        .version = symbol->version,
        .place = place,
        .is_exported = ol_input_exports(input, symbol),
        .is_local = symbol->binding == OL_BIND_LOCAL,
        .is_hidden = symbol->visibility == OL_VISIBILITY_HIDDEN ||
                     symbol->visibility == OL_VISIBILITY_INTERNAL,
        .is_weak = symbol->binding != OL_BIND_GLOBAL || symbol->place == OL_SYMBOL_COMMON,
        .is_function = ol_symbol_is_code(input, symbol),
    };
}

/* What a shared library keeps to itself is in its other symbol table. There GNU ld lists the names
 * that it has made local under a file with no name, after those that were static from the start. */
static void survey_private_names(ol_context *context, struct place *place,
                                 const ol_link_input *input)
{
    if (!ol_object_load_symbols(input->object, OL_SYMBOLS_STATIC, &(ol_error){0}))
        return;
    const ol_symbols *table = &input->object->symbols[OL_SYMBOLS_STATIC];
    const ol_symbol *divider = NULL;
    place->is_opaque = !table->count;
    OL_EACH (symbol, table)
        if (symbol->kind == OL_KIND_FILE)
            divider = *symbol->name ? NULL : symbol;
    OL_EACH (symbol, table) {
        if (symbol->binding != OL_BIND_LOCAL || !is_of_interest(context, place, symbol))
            continue;
        struct definition definition = definition_of(place, input, symbol);
        definition.is_hidden |= !divider || symbol > divider;
        ol_add_definition(context, definition);
    }
}

static bool has_code_but_no_symbols(const ol_link_input *input)
{
    if (input->symbol_count || input->kind != OL_INPUT_OBJECT)
        return false;
    for (size_t i = 1; i < input->object->section_count; i++)
        if (input->object->sections[i].flags & OL_SECTION_ALLOC && input->object->sections[i].size)
            return true;
    return false;
}

/* A library that exports one of an object's names was probably made from that object. */
static const struct place *opaque_library_of(ol_context *context, const ol_link_input *input)
{
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        const struct definition *export =
            symbol->binding == OL_BIND_GLOBAL && symbol->place != OL_SYMBOL_UNDEFINED
                ? ol_definitions_named(context, symbol->name)
                : NULL;
        if (export && export->place->is_opaque)
            return export->place;
    }
    return NULL;
}

/* The archive on the line that has a member of this object's name, without the symbol. */
static const struct place *older_copy(const ol_context *context, const struct place *object)
{
    const char *name = basename(object->path);
    OL_EACH (entry, &context->definitions->places) {
        const struct place *place = *entry;
        if (is_on_line(place) && place->is_member && place->is_own &&
            ol_same(ol_archive_member_name(place->input->archive, place->member), name))
            return place;
    }
    return NULL;
}

static void survey_symbols(ol_context *context, struct place where, const ol_link_input *input)
{
    struct place *place = NEW(context, struct place, 1);
    *place = where;
    place->name = ol_arena_string(context->arena, input->name);
    place->header = input->header;
    place->code = input->code;
    place->is_shared = input->kind == OL_INPUT_SHARED;
    place->is_assembly = place->is_own && ol_input_is_assembly(input);
    place->is_opaque = place->is_own && is_on_line(place) && ol_ends_with(place->path, ".dll.a");
    if (!is_on_line(place) && !is_library(place))
        place->built_into = opaque_library_of(context, input);
    if (!context->definitions->stripped && place->is_own && is_on_line(place) &&
        has_code_but_no_symbols(input))
        context->definitions->stripped = place;
    OL_PUSH(&context->definitions->places, place);
    size_t before = context->definitions->all.count;
    for (size_t i = 0; i < input->symbol_count; i++)
        if (is_of_interest(context, place, &input->symbols[i]))
            ol_add_definition(context, definition_of(place, input, &input->symbols[i]));
    if (place->tier > TIER_DEPENDENCY && context->definitions->all.count > before) {
        ol_compare_with_link(context, place, input);
        place->older_copy = is_library(place) ? NULL : older_copy(context, place);
    }
    if (place->is_shared && place->is_own && is_on_line(place))
        survey_private_names(context, place, input);
}

static void survey_archive(ol_context *context, struct place where, const ol_link_input *archive);

/* Takes over `file`, and reads every kind of intermediate code, as the linker may not. */
static void survey_opened(ol_context *context, struct place where, ol_file *file)
{
    ol_link_input input = {.file = file};
    ol_arena arena = {0};
    if (file && ol_link_input_open(&input, OL_CODE_GCC | OL_CODE_LLVM, &arena)) {
        if (input.kind != OL_INPUT_ARCHIVE)
            survey_symbols(context, where, &input);
        else if (!where.is_member || (!where.is_nested && is_on_line(&where)))
            survey_archive(context, where, &input);
    }
    ol_link_input_close(&input);
    ol_arena_free(&arena);
}

static void survey_linked(ol_context *context, struct place where, const ol_link_input *input)
{
    where.tier = input->in_link ? TIER_LINKED : TIER_UNUSED;
    where.linked = input->in_link ? input : NULL;
    if (ol_is_unreadable(context, input->code))
        survey_opened(context, where, ol_file_retain(input->file));
    else if (!input->error.code)
        survey_symbols(context, where, input);
}

/* Off the line, the index says which members are worth opening. NULL stands for all. */
static const bool *members_of_interest(ol_context *context, const struct place *where,
                                       const ol_archive *archive)
{
    if (is_on_line(where) || !archive->index.width)
        return NULL;
    bool *wanted = NEW(context, bool, archive->members.count);
    OL_LOCAL ol_index index = {0};
    ol_archive_index(archive, &index, &(ol_error){0});
    OL_EACH (entry, &index)
        wanted[entry->member] |= ol_find_missing(context, entry->name) != NULL;
    return wanted;
}

static void survey_archive(ol_context *context, struct place where, const ol_link_input *archive)
{
    const bool *wanted = members_of_interest(context, &where, archive->archive);
    where.is_nested = where.is_member;
    where.is_member = true;
    for (size_t i = 0; i < archive->archive->members.count; i++) {
        where.member = where.is_nested ? where.member : i;
        if (archive->pulled && archive->pulled[i])
            survey_linked(context, where, archive->pulled[i]);
        else if (!wanted || wanted[i])
            survey_opened(context, where, ol_archive_extract(archive->archive, i, &(ol_error){0}));
    }
}

static bool is_first_visit(ol_context *context, const char *path)
{
    const char *real = ol_real_path(context->arena, path);
    return !real || ol_dict_add(&context->definitions->visited, real);
}

void ol_survey_line(ol_context *context)
{
    if (!ol_enter_tier(context, TIER_LINKED))
        return;
    OL_EACH (spec, &context->replay->specs) {
        const ol_link_input *input = spec->input;
        if (!spec->path || (input && ol_spec_of(context, input) != spec))
            continue;
        bool is_first = is_first_visit(context, spec->path);
        if (!input || (!is_first && input->kind == OL_INPUT_SHARED && !input->in_link))
            continue;
        struct place where = {
            .path = input->name,
            .tier = TIER_UNUSED,
            .input = input,
            .spec = spec,
            .is_own = ol_input_is_own(context, input),
        };
        if (!where.is_own && !context->missing->all.count)
            continue;
        if (input->kind != OL_INPUT_ARCHIVE)
            survey_linked(context, where, input);
        else if (input->archive)
            survey_archive(context, where, input);
    }
}

void ol_survey_program(ol_context *context, ol_object *program, bool is_own)
{
    if (!ol_object_load_symbols(program, OL_SYMBOLS_DYNAMIC, &(ol_error){0}))
        return;
    const ol_symbols *table = &program->symbols[OL_SYMBOLS_DYNAMIC];
    const ol_link_input input = {OL_INPUT_SHARED,           program->file->name,
                                 .header = program->header, .object = program,
                                 .symbols = table->items,   .symbol_count = table->count};
    is_first_visit(context, input.name);
    survey_symbols(context, (struct place){.path = input.name, .is_own = is_own}, &input);
}

static void survey_stub(ol_context *context, struct place where, const ol_file *stub)
{
    OL_LOCAL ol_items items = {0};
    ol_script_parse(stub->bytes, context->arena, &items, &(ol_error){0});
    OL_EACH (item, &items) {
        ol_input_spec spec = {.request = item->value, .script = where.path};
        if (item->kind != OL_ITEM_FILE)
            continue;
        ol_replay_locate(context->replay, &spec, true);
        if (spec.path && is_first_visit(context, spec.path))
            survey_opened(context, where, ol_file_open_regular(spec.path, &(ol_error){0}));
    }
}

void ol_survey_file(ol_context *context, struct place where)
{
    if (!is_first_visit(context, where.path))
        return;
    ol_file *file = ol_file_open_regular(where.path, &(ol_error){0});
    where.candidate = NEW(context, struct candidate, 1);
    where.candidate->first_definition = context->definitions->all.count;
    if (file && ol_file_kind(file) == OL_FILE_LINKER_SCRIPT) {
        survey_stub(context, where, file);
        ol_file_close(file);
    } else {
        survey_opened(context, where, file);
    }
    where.candidate->end_definition = context->definitions->all.count;
}
