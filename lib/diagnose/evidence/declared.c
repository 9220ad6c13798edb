#include "diagnose/evidence/declared.h"

#include "base/limits.h"
#include "base/text.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/report.h"

struct reading {
    ol_context *context;
    const ol_link_input *input;
    ol_lines *lines;
    const ol_symbol **symbols; /* this object's, by global */
    const bool *is_shared;     /* by global: several of the user's objects define it */
};

/* The standard library's headers choose among definitions by the language's version, on purpose. */
static bool is_standard(const char *name)
{
    static const char *const prefixes[] = {"std::",          "__",  "_ZSt", "_ZNS",
                                           "_ZNKS",          "_Zn", "_Zd",  "_ZN9__gnu_cxx",
                                           "_ZNK9__gnu_cxx", NULL};
    return ol_starts_with_any(name, prefixes);
}

static bool is_wanted(const struct reading *reading, const ol_entity *entity,
                      const ol_symbol **symbol)
{
    if (entity->kind == OL_ENTITY_CLASS)
        return !is_standard(entity->name);
    const ol_global *global = ol_resolver_find(reading->context->resolver, entity->name);
    *symbol = global ? reading->symbols[global->number] : NULL;
    return *symbol && (entity->kind == OL_ENTITY_VARIABLE
                           ? entity->shape != OL_SHAPE_OPEN
                           : reading->is_shared[global->number] && !is_standard(entity->name));
}

static bool is_same_place(ol_use_site site, ol_source_line found)
{
    return site.line == found.line && (!site.line || ol_same(site.source, found.file));
}

static void note_entity(const ol_entity *entity, void *record)
{
    const struct reading *reading = record;
    ol_context *context = reading->context;
    struct ol_declared *own = context->declared;
    struct declared declared = {entity->kind, entity->shape, reading->input, .size = entity->size};
    if (!is_wanted(reading, entity, &declared.symbol))
        return;
    ol_dict *lasts = declared.symbol ? &own->last_by_symbol : &own->last_by_class;
    uint32_t last = ol_dict_find(lasts, entity->name);
    struct declared *before = last ? &own->all.items[last - 1] : NULL;
    if (before && entity->kind == OL_ENTITY_CLASS && before->size == entity->size)
        return;
    ol_source_line found;
    if (!ol_entity_source(reading->lines, entity, &found))
        found.line = 0;
    if (before && entity->kind == OL_ENTITY_FUNCTION && is_same_place(before->site, found))
        return;
    declared.name = before ? before->name : ol_arena_string(context->arena, entity->name);
    if (found.line)
        declared.site =
            (ol_use_site){NULL, ol_arena_string(context->arena, found.file), found.line};
    if (before)
        before->next = (uint32_t)own->all.count + 1;
    else
        OL_PUSH(&own->firsts, (uint32_t)own->all.count);
    OL_PUSH(&own->all, declared);
    *ol_dict_at(lasts, declared.name) = (uint32_t)own->all.count;
}

static void mark_symbols(const struct reading *reading, bool is_present)
{
    const ol_link_input *input = reading->input;
    for (size_t i = 0; i < input->symbol_count; i++)
        if (input->globals[i])
            reading->symbols[input->globals[i]->number] = is_present ? &input->symbols[i] : NULL;
}

static const bool *list_shared(ol_context *context)
{
    bool *is_shared = NEW(context, bool, context->resolver->globals.count);
    OL_EACH (entry, &context->resolver->objects) {
        const ol_link_input *input = *entry;
        for (size_t i = 0; ol_input_is_own(context, input) && i < input->symbol_count; i++)
            if (input->globals[i] && input->globals[i]->input != input &&
                input->symbols[i].place == OL_SYMBOL_IN_SECTION)
                is_shared[input->globals[i]->number] = true;
    }
    return is_shared;
}

static uint64_t size_of_dwarf(const ol_link_input *input)
{
    return input->code
               ? 0
               : input->object->sections[ol_object_find_section(input->object, ".debug_info")]
                     .expanded_size;
}

const struct ol_declared *ol_declared_of(ol_context *context)
{
    if (context->declared)
        return context->declared;
    struct ol_declared *own = context->declared = NEW(context, struct ol_declared, 1);
    OL_KEEP(context->arena, &own->all, &own->last_by_symbol, &own->last_by_class, &own->firsts);
    struct reading reading = {
        context,
        .symbols = NEW(context, const ol_symbol *, context->resolver->globals.count),
        .is_shared = list_shared(context),
    };
    uint64_t total = 0;
    OL_EACH (input, &context->resolver->objects) {
        uint64_t size = ol_input_is_own(context, *input) ? size_of_dwarf(*input) : 0;
        total = ol_extent(total, size, 1);
        if (!size ||
            ol_stops_at(context, OL_STOP_DEBUG_INFO, total >> 20 > OL_LIMIT_COMPARED_DWARF_MIB))
            continue;
        reading.input = *input;
        reading.lines = ol_lines_open((*input)->object);
        mark_symbols(&reading, true);
        ol_lines_entities(reading.lines, note_entity, &reading);
        mark_symbols(&reading, false);
        ol_stops_at(context, OL_STOP_UNREAD_DEBUG_INFO, ol_lines_damage(reading.lines));
        ol_lines_close(reading.lines);
    }
    return own;
}
