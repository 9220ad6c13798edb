/* What an object's symbols do to the table of global names. */
#include "resolve/steps.h"

#include "base/file.h"

const ol_global *ol_resolver_find_part(const ol_resolver *resolver, const char *name, size_t length)
{
    uint32_t number = ol_dict_get(&resolver->global_by_name, name, length);
    return number ? resolver->globals.items[number - 1] : NULL;
}

const ol_global *ol_resolver_find(const ol_resolver *resolver, const char *name)
{
    return ol_resolver_find_part(resolver, name, strlen(name));
}

ol_global *ol_resolver_intern(ol_resolver *resolver, const char *name, size_t length,
                              ol_bytes lasting)
{
    if (name[length] || (uintptr_t)name - (uintptr_t)lasting.data >= lasting.size) {
        const ol_global *known = ol_resolver_find_part(resolver, name, length);
        if (known)
            return resolver->globals.items[known->number];
        name = ol_arena_copy(&resolver->arena, name, length);
    }
    uint32_t *number = ol_dict_put(&resolver->global_by_name, name, length);
    if (!*number) {
        ol_global *global = OL_NEW(&resolver->arena, ol_global, 1);
        *global = (ol_global){.name = name, .number = (uint32_t)resolver->globals.count};
        OL_PUSH(&resolver->globals, global);
        *number = global->number + 1;
    }
    return resolver->globals.items[*number - 1];
}

size_t ol_resolver_key_length(const char *name)
{
    const char *at = strchrnul(name, '@');
    bool is_default = *at && at[1] == '@' && at != name && *name != '?';
    return (size_t)(at - name) + (*at && !is_default ? strlen(at) : 0);
}

ol_global *ol_resolver_intern_symbol(ol_resolver *resolver, const char *name, ol_bytes lasting)
{
    return ol_resolver_intern(resolver, name, ol_resolver_key_length(name), lasting);
}

static ol_global *intern_copy(ol_resolver *resolver, const char *name)
{
    return ol_resolver_intern(resolver, name, strlen(name), (ol_bytes){0});
}

/* Two files may well give one name the same absolute value. */
static bool clashes(const ol_global *global, const ol_symbol *symbol)
{
    const ol_symbol *first = global->input->symbols ? ol_global_definition(global) : NULL;
    return symbol->place != OL_SYMBOL_ABSOLUTE ||
           (first && (first->place != OL_SYMBOL_ABSOLUTE || first->value != symbol->value));
}

void ol_resolver_bind(ol_resolver *resolver, ol_global *global, const ol_link_input *input,
                      size_t symbol)
{
    const ol_symbol *entry = &input->symbols[symbol];
    enum ol_global_state strength = ol_strength_of(input, entry);
    bool wins = strength > global->state;
    enum ol_event_kind kind = !wins                          ? OL_EVENT_YIELD
                              : ol_global_is_defined(global) ? OL_EVENT_OVERRIDE
                              : ol_global_is_wanted(global)  ? OL_EVENT_RESOLVE
                                                             : OL_EVENT_DEFINE;
    if (strength == OL_GLOBAL_STRONG && global->state == strength && clashes(global, entry)) {
        kind = OL_EVENT_DUPLICATE;
        resolver->duplicate_count++;
    }
    if (strength == OL_GLOBAL_COMMON && global->state <= strength) {
        wins |= entry->size > global->size;
        global->size = OL_MAX(global->size, entry->size);
        global->value = OL_MAX(global->value, entry->value);
    }
    if (OL_MIN(strength, global->state) == OL_GLOBAL_SHARED &&
        OL_MAX(strength, global->state) == OL_GLOBAL_COMMON)
        global->flags |= OL_GLOBAL_SHADOWED;
    if (wins) {
        global->state = strength;
        global->input = input;
        global->symbol = (uint32_t)symbol;
    }
    if (strength != OL_GLOBAL_SHARED || global->flags)
        ol_resolver_log(resolver, (ol_event){input, global, (uint32_t)symbol, kind});
    if (strength == OL_GLOBAL_COMMON && wins && resolver->trades_commons &&
        !resolver->extracts_at_once)
        ol_resolver_want(resolver, global);
}

void ol_resolver_need(ol_resolver *resolver, ol_global *global, const ol_link_input *input,
                      size_t symbol)
{
    bool by_library = input && input->kind == OL_INPUT_SHARED;
    bool was_needed = global->flags & (OL_GLOBAL_NEEDED | OL_GLOBAL_LIBRARY_NEEDED);
    bool was_wanted = ol_global_is_wanted(global);
    if (!(global->flags & OL_GLOBAL_NEEDED) && !(by_library && global->needed_by))
        global->needed_by = input;
    global->flags |= by_library ? OL_GLOBAL_LIBRARY_NEEDED : OL_GLOBAL_NEEDED;
    if (!by_library && global->state < OL_GLOBAL_UNDEFINED)
        global->state = OL_GLOBAL_UNDEFINED;
    if (was_needed || ol_global_is_defined(global))
        return;
    resolver->has_versioned_needs |= strchr(global->name, '@') != NULL;
    ol_resolver_log(resolver, (ol_event){input, global, (uint32_t)symbol, OL_EVENT_NEED});
    if (!was_wanted && ol_global_is_wanted(global))
        ol_resolver_want(resolver, global);
}

static void seek(ol_resolver *resolver, ol_global *global)
{
    bool was_wanted = ol_global_is_wanted(global);
    global->flags |= OL_GLOBAL_SOUGHT;
    if (!was_wanted && ol_global_is_wanted(global))
        ol_resolver_want(resolver, global);
}

static void redirect(ol_resolver *resolver, const char *from, const char *to)
{
    ol_global *global = intern_copy(resolver, from);
    global->flags |= OL_GLOBAL_WRAPPED;
    OL_PUSH(&resolver->redirections, to);
    *ol_dict_at(&resolver->redirection_by_name, global->name) =
        (uint32_t)resolver->redirections.count;
}

void ol_resolver_wrap(ol_resolver *resolver, const char *name)
{
    ol_arena *arena = &resolver->arena;
    const char *lead = resolver->adds_underscore ? "_" : "";
    const char *plain = ol_arena_printf(arena, "%s%s", lead, name);
    redirect(resolver, plain, ol_arena_printf(arena, "%s__wrap_%s", lead, name));
    redirect(resolver, ol_arena_printf(arena, "%s__real_%s", lead, name), plain);
}

const char *ol_resolver_referent(const ol_resolver *resolver, const char *name)
{
    uint32_t number =
        resolver->redirections.count ? ol_dict_find(&resolver->redirection_by_name, name) : 0;
    return number ? resolver->redirections.items[number - 1] : name;
}

void ol_resolver_define(ol_resolver *resolver, const char *name, uint64_t value)
{
    ol_global *global = intern_copy(resolver, name);
    global->state = OL_GLOBAL_ASSIGNED;
    global->input = NULL;
    global->value = value;
    ol_resolver_log(resolver, (ol_event){.kind = OL_EVENT_DEFINE, .global = global});
}

void ol_resolver_require(ol_resolver *resolver, const char *name)
{
    ol_resolver_need(resolver, intern_copy(resolver, name), NULL, 0);
    ol_resolver_read_references(resolver);
}

void ol_resolver_seek(ol_resolver *resolver, const char *name)
{
    seek(resolver, intern_copy(resolver, name));
    ol_resolver_read_references(resolver);
}

void ol_resolver_promise(ol_resolver *resolver, const char *name)
{
    intern_copy(resolver, name)->flags |= OL_GLOBAL_PROMISED;
}

void ol_resolver_default(ol_resolver *resolver, const char *name, const char *stand_in)
{
    ol_global *global = intern_copy(resolver, name);
    const ol_global *source = ol_resolver_find(resolver, stand_in);
    if (ol_global_is_defined(global) || !source || !source->input)
        return;
    global->state = OL_GLOBAL_DEFAULTED;
    global->input = source->input;
    global->symbol = source->symbol;
    ol_resolver_log(resolver, (ol_event){source->input, global, source->symbol, OL_EVENT_RESOLVE});
}

/* A copy, since the object may be closed before the caller comes to it. */
static void note_request(ol_resolver *resolver, const ol_link_input *input)
{
    const char *name = resolver->linker->request_section;
    size_t section = name && input->object ? ol_object_find_section(input->object, name) : 0;
    ol_bytes text;
    if (!section || !ol_object_contents(input->object, section, &text, &(ol_error){0}))
        return;
    text.data = (const uint8_t *)ol_arena_copy(&resolver->arena, text.data, text.size);
    OL_PUSH(&resolver->requests, (ol_request){input, text});
}

static bool drop_later_copies(ol_resolver *resolver, ol_link_input *input)
{
    if (!ol_object_groups(input->object, &resolver->groups, &input->error))
        return false;
    OL_EACH (group, &resolver->groups) {
        uint32_t *keeper = ol_dict_at(&resolver->signatures, group->signature);
        if (!*keeper)
            *keeper = input->number + 1;
        if (*keeper == input->number + 1)
            continue;
        if (!input->dropped)
            input->dropped = OL_NEW(&resolver->arena, bool, input->object->section_count);
        for (size_t i = 0; i < group->count; i++)
            input->dropped[group->sections[i]] = true;
    }
    return true;
}

static ol_global *global_for(ol_resolver *resolver, ol_link_input *input, size_t index)
{
    const ol_symbol *symbol = &input->symbols[index];
    ol_global *global = ol_resolver_intern_symbol(resolver, symbol->name, input->file->bytes);
    if (global->flags & OL_GLOBAL_WRAPPED && symbol->place == OL_SYMBOL_UNDEFINED)
        global = intern_copy(resolver, ol_resolver_referent(resolver, global->name));
    if (symbol->visibility != OL_VISIBILITY_DEFAULT)
        global->flags |= OL_GLOBAL_HIDDEN;
    if (input->globals)
        input->globals[index] = global;
    return global;
}

void ol_resolver_load_object(ol_resolver *resolver, ol_link_input *input)
{
    /* Which COMDAT copy is kept has no bearing on which members are pulled. */
    if (resolver->goal != OL_RESOLVE_MEMBERS) {
        if (input->object && !drop_later_copies(resolver, input)) {
            ol_resolver_refuse(resolver, input);
            return;
        }
        input->globals = OL_NEW(&resolver->arena, ol_global *, input->symbol_count);
    }
    input->in_link = true;
    OL_PUSH(&resolver->objects, input);
    OL_PUSH(&resolver->pending, (ol_pending){input, 0});
    ol_resolver_log(resolver, (ol_event){input, input->pulled_for, 0, OL_EVENT_LOAD});
    note_request(resolver, input);
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        if (!ol_input_exports(input, symbol))
            continue;
        ol_global *global = global_for(resolver, input, i);
        if (symbol->place == OL_SYMBOL_IN_SECTION &&
            ol_link_section_dropped(input, symbol->section))
            global->state = OL_MAX(global->state, OL_GLOBAL_UNDEFINED);
        else
            ol_resolver_bind(resolver, global, input, i);
    }
}

static void read_reference(ol_resolver *resolver, ol_link_input *input, size_t index)
{
    const ol_symbol *symbol = &input->symbols[index];
    if (symbol->place == OL_SYMBOL_COMMON && ol_symbol_is_global(symbol))
        ol_resolver_outbid(resolver, global_for(resolver, input, index));
    if (symbol->place != OL_SYMBOL_UNDEFINED || !ol_symbol_is_global(symbol))
        return;
    ol_global *global = global_for(resolver, input, index);
    global->flags |= OL_GLOBAL_REFERENCED;
    if (symbol->flags & OL_SYMBOL_HAS_DEFAULT && input->globals)
        OL_PUSH(&resolver->weak_externals,
                (ol_event){input, global, (uint32_t)index, OL_EVENT_RESOLVE});
    if (symbol->binding == OL_BIND_WEAK) {
        global->state = OL_MAX(global->state, OL_GLOBAL_WEAK_UNDEFINED);
        return;
    }
    ol_resolver_need(resolver, global, input, index);
    ol_resolver_outbid(resolver, global);
    /* Such a linker wraps only after it has resolved the name as it is written. */
    if (resolver->redirections.count && resolver->linker->wraps_definitions)
        seek(resolver, ol_resolver_intern_symbol(resolver, symbol->name, input->file->bytes));
}

/* With a stack of its own, because under lld's rules each reference can pull another member. */
void ol_resolver_read_references(ol_resolver *resolver)
{
    while (resolver->pending.count) {
        ol_pending *top = &resolver->pending.items[resolver->pending.count - 1];
        ol_link_input *input = top->input;
        if (top->next_symbol < input->symbol_count) {
            read_reference(resolver, input, top->next_symbol++);
            continue;
        }
        resolver->pending.count--;
        if (resolver->goal == OL_RESOLVE_MEMBERS) {
            ol_object_close(input->object);
            input->object = NULL;
            input->symbols = NULL;
            input->symbol_count = 0;
        }
    }
}

void ol_resolver_apply_defaults(ol_resolver *resolver)
{
    OL_EACH (external, &resolver->weak_externals) {
        const ol_link_input *input = external->input;
        ol_global *global = resolver->globals.items[external->global->number];
        uint64_t index = input->symbols[external->symbol].value;
        if (ol_global_is_defined(global) || index >= input->symbol_count)
            continue;
        const ol_global *stand_in = input->globals[index];
        if (stand_in ? !stand_in->input : input->symbols[index].place == OL_SYMBOL_UNDEFINED)
            continue;
        global->state = OL_GLOBAL_DEFAULTED;
        global->input = stand_in ? stand_in->input : input;
        global->symbol = stand_in ? stand_in->symbol : (uint32_t)index;
        ol_resolver_log(resolver, *external);
    }
}
