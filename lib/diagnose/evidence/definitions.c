#include "diagnose/evidence/definitions.h"

#include "base/limits.h"
#include "base/text.h"
#include "diagnose/report.h"

enum { SHORT_WALK = 32 };

void ol_start_definitions(ol_context *context)
{
    struct ol_definitions *own = context->definitions = NEW(context, struct ol_definitions, 1);
    OL_KEEP(context->arena, &own->places, &own->all, &own->visited, &own->beside,
            &own->names.by_key, &own->names.firsts, &own->names.lasts, &own->stems.by_key,
            &own->stems.firsts, &own->stems.lasts);
}

bool ol_enter_tier(ol_context *context, enum tier tier)
{
    unsigned before = context->definitions->surveyed_tiers;
    return (context->definitions->surveyed_tiers |= 1U << tier) != before;
}

static void chain(ol_context *context, struct definition_index *index, const char *key,
                  struct definition *definition)
{
    uint32_t *number = ol_dict_at(&index->by_key, key);
    if (!*number) {
        OL_PUSH(&index->firsts, definition);
        OL_PUSH(&index->lasts, definition);
        *number = (uint32_t)index->firsts.count;
        return;
    }
    struct definition **last = &index->lasts.items[*number - 1];
    *(index == &context->definitions->names ? &(*last)->next_by_name : &(*last)->next_by_stem) =
        definition;
    *last = definition;
}

static const struct definition *first_in(const struct definition_index *index, const char *key)
{
    uint32_t number = ol_dict_find(&index->by_key, key);
    return number ? index->firsts.items[number - 1] : NULL;
}

const struct definition *ol_definitions_named(ol_context *context, const char *symbol)
{
    return first_in(&context->definitions->names, symbol);
}

static bool is_outer(const struct definition *definition)
{
    static const char *const nested[] = {"_ZN", "_ZSt", "_ZT", "_ZZ", NULL};
    return definition->is_local || !ol_starts_with_any(definition->name, nested);
}

static void index_stems(ol_context *context, enum scope scope)
{
    struct definition_index *stems = &context->definitions->stems;
    context->definitions->indexed_stems = scope;
    ol_dict_free(&stems->by_key);
    stems->firsts.count = stems->lasts.count = 0;
    OL_EACH (entry, &context->definitions->all) {
        struct definition *definition = *entry;
        if (!is_on_line(definition->place))
            break;
        if (scope == SCOPE_OUTER && !is_outer(definition))
            continue;
        if (!definition->parts) {
            struct name *name = NEW(context, struct name, 1);
            *name = ol_name_of(context, definition->name);
            definition->parts = name;
        }
        definition->next_by_stem = NULL;
        chain(context, stems, definition->parts->stem, definition);
    }
}

const struct definition *ol_first_alike(ol_context *context, const char *stem, enum scope scope)
{
    if (context->definitions->indexed_stems < scope)
        index_stems(context, scope);
    context->definitions->walk_start = context->definitions->alike_steps;
    return first_in(&context->definitions->stems, stem);
}

/* Thousands of classes may share a method's name. Once the budget is spent, walks are short. */
const struct definition *ol_next_alike(ol_context *context, const struct definition *definition)
{
    bool is_spent = ++context->definitions->alike_steps >
                    OL_MAX(OL_LIMIT_LOOKALIKES, context->definitions->walk_start + SHORT_WALK);
    return ol_stops_at(context, OL_STOP_LOOKALIKES, is_spent && definition->next_by_stem)
               ? NULL
               : definition->next_by_stem;
}

void ol_add_definition(ol_context *context, struct definition found)
{
    struct definition *definition = NEW(context, struct definition, 1);
    /* The compiler names its copies of a static function f.constprop.0, f.isra.0 or f.part.0. */
    size_t length =
        found.is_local && found.is_function ? strcspn(found.name, ".") : strlen(found.name);
    found.name = ol_arena_copy(context->arena, found.name, length);
    found.version = ol_arena_string(context->arena, found.version);
    *definition = found;
    OL_PUSH(&context->definitions->all, definition);
    chain(context, &context->definitions->names, definition->name, definition);
}
