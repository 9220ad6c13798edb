/* Collects definitions, usable or not: all of those on the line, and from any other file those that
 * have the name of a missing symbol. */
#include "diagnose/inquiry.h"

#include "base/file.h"
#include "link/script.h"
#include "read/archive.h"

#include <limits.h>

static bool is_of_interest(const struct inquiry *inquiry, const struct place *place,
                           const ol_symbol *symbol)
{
    if (symbol->place == OL_SYMBOL_UNDEFINED || symbol->kind == OL_KIND_SECTION ||
        symbol->kind == OL_KIND_FILE || symbol->kind == OL_KIND_PADDING ||
        strchr(".$", *symbol->name))
        return false;
    if (!is_on_line(place))
        return ol_find_missing(inquiry, symbol->name);
    return ol_symbol_is_global(symbol) || (place->is_own && inquiry->missing.count);
}

static struct sighting sighting_of(struct place *place, const ol_link_input *input,
                                   const ol_symbol *symbol)
{
    bool in_code = input->object && symbol->place == OL_SYMBOL_IN_SECTION &&
                   input->object->sections[symbol->section].flags & OL_SECTION_CODE;
    return (struct sighting){
        .name = symbol->name,
        .version = symbol->version,
        .place = place,
        .is_exported = ol_input_exports(input, symbol),
        .is_local = symbol->binding == OL_BIND_LOCAL,
        .is_hidden = symbol->visibility == OL_VISIBILITY_HIDDEN ||
                     symbol->visibility == OL_VISIBILITY_INTERNAL,
        .is_weak = symbol->binding != OL_BIND_GLOBAL || symbol->place == OL_SYMBOL_COMMON,
        .is_function = in_code || symbol->place == OL_SYMBOL_LTO_CODE,
    };
}

/* What a shared library keeps to itself is in its other symbol table. There GNU ld lists the names
 * that it has made local under a file with no name, after those that were static from the start. */
static void survey_private_names(struct inquiry *inquiry, struct place *place,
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
        if (symbol->binding != OL_BIND_LOCAL || !is_of_interest(inquiry, place, symbol))
            continue;
        struct sighting sighting = sighting_of(place, input, symbol);
        sighting.is_hidden |= !divider || symbol > divider;
        ol_add_sighting(inquiry, sighting);
    }
}

/* Compilers sign their work in .comment, and assemblers do not. */
bool ol_object_is_assembly(const ol_link_input *input)
{
    if (!input->object || input->kind != OL_INPUT_OBJECT || input->header.format != OL_FORMAT_ELF)
        return false;
    for (size_t i = 1; i < input->object->section_count; i++)
        if (same(input->object->sections[i].name, ".comment"))
            return false;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const char *name = input->symbols[i].name;
        if (input->symbols[i].kind == OL_KIND_FILE && (strstr(name, ".c") || strstr(name, ".C")))
            return false;
    }
    return true;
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
static const struct place *opaque_library_of(struct inquiry *inquiry, const ol_link_input *input)
{
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        const struct sighting *twin =
            symbol->binding == OL_BIND_GLOBAL && symbol->place != OL_SYMBOL_UNDEFINED
                ? ol_sightings_named(inquiry, symbol->name)
                : NULL;
        if (twin && twin->place->is_opaque)
            return twin->place;
    }
    return NULL;
}

/* The archive on the line that has a member of this object's name, without the symbol. */
static const struct place *older_copy(const struct inquiry *inquiry, const struct place *object)
{
    const char *name = basename(object->path);
    OL_EACH (entry, &inquiry->places) {
        const struct place *place = *entry;
        if (is_on_line(place) && place->is_member && place->is_own &&
            same(ol_archive_member_name(place->input->archive, place->member), name))
            return place;
    }
    return NULL;
}

static void survey_symbols(struct inquiry *inquiry, struct place where, const ol_link_input *input)
{
    struct place *place = NEW(inquiry, struct place, 1);
    *place = where;
    place->name = TEXT(inquiry, "%s", input->name);
    place->header = input->header;
    place->code = input->code;
    place->is_shared = input->kind == OL_INPUT_SHARED;
    place->is_assembly = place->is_own && ol_object_is_assembly(input);
    place->is_opaque = place->is_own && is_on_line(place) && ends_with(place->path, ".dll.a");
    if (!is_on_line(place) && !is_library(place))
        place->built_into = opaque_library_of(inquiry, input);
    if (!inquiry->stripped && place->is_own && is_on_line(place) && has_code_but_no_symbols(input))
        inquiry->stripped = place;
    ADD(inquiry, &inquiry->places, place);
    size_t before = inquiry->sightings.count;
    for (size_t i = 0; i < input->symbol_count; i++)
        if (is_of_interest(inquiry, place, &input->symbols[i]))
            ol_add_sighting(inquiry, sighting_of(place, input, &input->symbols[i]));
    if (place->reach > REACH_DEPENDENCY && inquiry->sightings.count > before) {
        ol_compare_with_link(inquiry, place, input);
        place->older_copy = is_library(place) ? NULL : older_copy(inquiry, place);
    }
    if (place->is_shared && place->is_own && is_on_line(place))
        survey_private_names(inquiry, place, input);
}

static void survey_archive(struct inquiry *inquiry, struct place where,
                           const ol_link_input *archive);

/* Takes over `file`, and reads every kind of intermediate code, as the linker may not. */
static void survey_opened(struct inquiry *inquiry, struct place where, ol_file *file)
{
    ol_link_input input = {.file = file};
    ol_arena arena = {0};
    if (file && ol_link_input_open(&input, OL_CODE_GCC | OL_CODE_LLVM, &arena)) {
        if (input.kind != OL_INPUT_ARCHIVE)
            survey_symbols(inquiry, where, &input);
        else if (!where.is_member || (!where.is_nested && is_on_line(&where)))
            survey_archive(inquiry, where, &input);
    }
    ol_link_input_close(&input);
    ol_arena_free(&arena);
}

static void survey_linked(struct inquiry *inquiry, struct place where, const ol_link_input *input)
{
    where.reach = input->in_link ? REACH_LINKED : REACH_UNUSED;
    where.linked = input->in_link ? input : NULL;
    if (ol_is_unreadable(inquiry, input->code))
        survey_opened(inquiry, where, ol_file_retain(input->file));
    else if (!input->error.code)
        survey_symbols(inquiry, where, input);
}

/* Off the line, the index says which members are worth opening. NULL stands for all. */
static const bool *members_of_interest(struct inquiry *inquiry, const struct place *where,
                                       const ol_archive *archive)
{
    if (is_on_line(where) || !archive->index.width)
        return NULL;
    bool *wanted = NEW(inquiry, bool, archive->members.count);
    ol_index index = {0};
    ol_archive_index(archive, &index, &(ol_error){0});
    OL_EACH (entry, &index)
        wanted[entry->member] |= ol_find_missing(inquiry, entry->name) != NULL;
    free(index.items);
    return wanted;
}

static void survey_archive(struct inquiry *inquiry, struct place where,
                           const ol_link_input *archive)
{
    const bool *wanted = members_of_interest(inquiry, &where, archive->archive);
    where.is_nested = where.is_member;
    where.is_member = true;
    for (size_t i = 0; i < archive->archive->members.count; i++) {
        where.member = where.is_nested ? where.member : i;
        if (archive->pulled && archive->pulled[i])
            survey_linked(inquiry, where, archive->pulled[i]);
        else if (!wanted || wanted[i])
            survey_opened(inquiry, where, ol_archive_extract(archive->archive, i, &(ol_error){0}));
    }
}

static bool is_first_visit(struct inquiry *inquiry, const char *path)
{
    char real[PATH_MAX];
    return !realpath(path, real) ||
           ol_inquiry_is_new(inquiry, &inquiry->visited, TEXT(inquiry, "%s", real));
}

void ol_survey_line(struct inquiry *inquiry)
{
    if (inquiry->surveyed_line)
        return;
    inquiry->surveyed_line = true;
    OL_EACH (mention, &inquiry->replay->mentions) {
        const ol_link_input *input = mention->input;
        if (!mention->path || (input && ol_mention_of(inquiry, input) != mention))
            continue;
        bool is_first = is_first_visit(inquiry, mention->path);
        if (!input || (!is_first && input->kind == OL_INPUT_SHARED && !input->in_link))
            continue;
        struct place where = {
            .path = input->name,
            .reach = REACH_UNUSED,
            .input = input,
            .mention = mention,
            .is_own = ol_input_is_own(inquiry, input),
        };
        if (!where.is_own && !inquiry->missing.count)
            continue;
        if (input->kind != OL_INPUT_ARCHIVE)
            survey_linked(inquiry, where, input);
        else if (input->archive)
            survey_archive(inquiry, where, input);
    }
}

static void survey_stub(struct inquiry *inquiry, struct place where, const ol_file *stub)
{
    ol_items items = {0};
    ol_script_parse(stub->bytes, &inquiry->diagnosis->arena, &items, &(ol_error){0});
    OL_EACH (item, &items) {
        ol_mention mention = {.request = item->value, .script = where.path};
        if (item->kind != OL_ITEM_FILE)
            continue;
        ol_replay_locate(inquiry->replay, &mention, true);
        if (mention.path && is_first_visit(inquiry, mention.path))
            survey_opened(inquiry, where, ol_file_open_regular(mention.path, &(ol_error){0}));
    }
    free(items.items);
}

void ol_survey_file(struct inquiry *inquiry, struct place where)
{
    if (!is_first_visit(inquiry, where.path))
        return;
    ol_file *file = ol_file_open_regular(where.path, &(ol_error){0});
    where.candidate = NEW(inquiry, struct candidate, 1);
    where.candidate->first_sighting = inquiry->sightings.count;
    if (file && ol_file_kind(file) == OL_FILE_LINKER_SCRIPT) {
        survey_stub(inquiry, where, file);
        ol_file_close(file);
    } else {
        survey_opened(inquiry, where, file);
    }
    where.candidate->end_sighting = inquiry->sightings.count;
}
