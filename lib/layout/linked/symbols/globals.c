/* What each global stands for. The resolver is given the inputs, without the sections that were
 * left out, and says which definition wins. The output's own symbols then have the last word:
 *
 *     a.o has a weak f at 0x1140, and b.o one at 0x1160
 *     the output lists f at 0x1160       so it is b.o's, whatever order the map had them in
 *     the output is stripped             the link's line settles it; without one, it is doubtful
 *
 * They also supply what no input defines. */
#include "layout/linked/symbols/symbols.h"

#include "layout/linked/pe/pe.h"
#include "toolchain/symbols.h"

static bool output_has_at(const ol_linked *linked, uint32_t name, uint64_t address)
{
    OL_EACH_OUTPUT_SYMBOL (entry, linked, name)
        if (entry->symbol->place != OL_SYMBOL_UNDEFINED &&
            ol_output_symbol_address(&linked->layout, entry->symbol) == address)
            return true;
    return false;
}

/* Two definitions are as strong as each other, and the output confirms neither. */
static void break_tie(const ol_linked *linked, ol_target *held, const ol_target *rival)
{
    const ol_replay *replay = linked->link ? ol_link_replay(linked->link) : NULL;
    const ol_global *global =
        replay ? ol_resolver_find(replay->resolver, rival->definition->name) : NULL;
    bool held_wins = global && global->input && ol_same(global->input->name, held->defined_in);
    bool rival_wins = global && global->input && ol_same(global->input->name, rival->defined_in);
    if (held_wins == rival_wins)
        held->is_doubtful = true;
    else if (rival_wins)
        *held = *rival;
}

static void weigh(ol_linked *linked, const ol_input *input, const ol_link_input *source,
                  size_t index)
{
    const ol_global *global = source->globals[index];
    const ol_symbol *symbol = &input->symbols[index];
    uint32_t number = ol_state_of(input)->names[index] = global->number + 1;
    ol_name *name = ol_name_at(linked, number);
    if (name->standing == OL_CONFIRMED)
        return;
    ol_target target = {0};
    ol_target_define(&target, input, symbol);
    enum ol_standing standing = OL_NO_DEFINITION;
    if (symbol->place == OL_SYMBOL_IN_SECTION && ol_link_section_dropped(source, symbol->section))
        standing = OL_LEFT_OUT;
    else if (symbol->place != OL_SYMBOL_COMMON && target.place.address.is_known &&
             output_has_at(linked, number, target.place.address.value))
        standing = OL_CONFIRMED;
    else if (global->input == source && global->symbol == index)
        standing = OL_PLACED;
    else if (name->standing == OL_PLACED && symbol->place != OL_SYMBOL_COMMON &&
             ol_strength_of(source, symbol) == global->state)
        break_tie(linked, &name->target, &target);
    /* Which of several was folded into another cannot be told, and they may differ. */
    if (standing == OL_LEFT_OUT && name->standing == OL_LEFT_OUT)
        name->target.is_doubtful |=
            ol_target_section(&target)->size != ol_target_section(&name->target)->size;
    linked->symbols->has_gaps |= standing == OL_PLACED && !name->last_symbol &&
                                 symbol->binding == OL_BIND_GLOBAL && !symbol->visibility &&
                                 symbol->size && target.place.address.is_known &&
                                 !strchr(symbol->name, '@');
    if (standing > name->standing) {
        name->target = target;
        name->standing = standing;
    }
}

static void resolve(ol_linked *linked)
{
    ol_resolver *resolver = linked->symbols->resolver;
    OL_EACH (entry, &linked->inputs) {
        const ol_input *input = *entry;
        bool *left_out = OL_NEW(&linked->layout.arena, bool, input->section_count);
        for (size_t i = 0; i < input->section_count; i++)
            left_out[i] = !input->placements[i].start.is_known && !input->placements[i].is_merged;
        ol_resolver_add_linked(resolver, input->object, left_out);
    }
    ol_linked_keep_up(linked);
    for (size_t k = 0; k < linked->inputs.count; k++)
        for (size_t i = 0; i < resolver->inputs.items[k]->symbol_count; i++)
            if (resolver->inputs.items[k]->globals[i])
                weigh(linked, linked->inputs.items[k], resolver->inputs.items[k], i);
}

static bool is_common(const ol_name *name)
{
    return name->standing == OL_PLACED && name->target.definition &&
           name->target.definition->place == OL_SYMBOL_COMMON;
}

/* What the output's tables have under a name. */
struct listed {
    const ol_symbol *global, *imported;
    const ol_symbol *local; /* if there is just one */
    bool is_undefined, has_namesakes;
};

static struct listed look_up(const ol_linked *linked, uint32_t name)
{
    struct listed listed = {0};
    size_t locals = 0;
    OL_EACH_OUTPUT_SYMBOL (entry, linked, name) {
        const ol_symbol *symbol = entry->symbol;
        if (symbol->place == OL_SYMBOL_UNDEFINED) {
            listed.is_undefined = true;
            if (entry->is_dynamic && symbol->binding != OL_BIND_LOCAL)
                listed.imported = symbol;
        } else if (symbol->binding == OL_BIND_LOCAL) {
            if (!entry->is_dynamic)
                listed.local = locals++ ? NULL : symbol;
        } else if (!listed.global || symbol->flags & OL_SYMBOL_DEFAULT_VERSION) {
            listed.global = symbol;
        } else {
            listed.has_namesakes |= symbol->value != listed.global->value;
        }
    }
    return listed;
}

/* GNU ld lists a Thumb ifunc at its PLT entry, which is ARM code, and still calls it Thumb. */
static const ol_symbol *as_it_is(ol_layout *layout, const ol_symbol *symbol)
{
    if (!(symbol->flags & OL_SYMBOL_THUMB) ||
        !ol_same(layout->outputs[symbol->section].name, ".iplt"))
        return symbol;
    ol_symbol *copy = OL_NEW(&layout->arena, ol_symbol, 1);
    *copy = *symbol;
    copy->flags &= ~OL_SYMBOL_THUMB;
    return copy;
}

static void take_from_output(ol_linked *linked, const ol_symbol *symbol, ol_name *name)
{
    ol_layout *layout = &linked->layout;
    ol_target *target = &name->target;
    uint64_t address = ol_output_symbol_address(&linked->layout, symbol);
    target->place = (ol_place){ol_known(address, OL_DERIVED),
                               symbol->section ? &layout->outputs[symbol->section] : NULL};
    target->is_doubtful = false;
    if (symbol->place == OL_SYMBOL_COMMON) /* as it stays under -r */
        target->place.address = ol_missing(OL_NOTE_TARGET_UNLOCATED);
    if (is_common(name)) {
        target->origin = OL_ORIGIN_COMMON;
    } else if (name->standing == OL_LEFT_OUT && linked->has_every_input) {
        target->origin = OL_ORIGIN_FOLDED;
    } else if (name->standing > OL_LEFT_OUT && target->origin == OL_ORIGIN_SECTION &&
               ol_target_placement(target)->is_merged) {
        target->origin = OL_ORIGIN_OUTPUT;
    } else {
        *target =
            (ol_target){target->place, .definition = as_it_is(layout, symbol),
                        .origin = linked->has_every_input ? OL_ORIGIN_LINKER : OL_ORIGIN_OUTPUT};
    }
}

static void settle(ol_linked *linked, uint32_t number)
{
    ol_name *name = ol_name_at(linked, number);
    ol_target *target = &name->target;
    /* lld may list an ifunc at its PLT entry. */
    if (name->standing == OL_CONFIRMED ||
        (name->standing == OL_PLACED && ol_target_is_ifunc(target) &&
         target->definition->binding != OL_BIND_WEAK))
        return;
    struct listed listed = look_up(linked, number);
    /* A hidden global is local in the output. */
    bool is_hidden =
        listed.local && !linked->pe && !listed.is_undefined &&
        (name->standing <= OL_LEFT_OUT || is_common(name) ||
         (linked->linker->overrides_markers && ol_linker_provides(listed.local->name)));
    if (listed.global || is_hidden) {
        take_from_output(linked, listed.global ? listed.global : listed.local, name);
        /* One of them is static, and a map does not say which. */
        target->is_doubtful |= listed.has_namesakes && linked->has_symbols_from_map;
        if (!name->standing)
            ol_linked_check_copy(linked, number);
    } else if (listed.imported && name->standing <= OL_LEFT_OUT) {
        *target = (ol_target){.place.address = ol_missing(OL_NOTE_IN_LIBRARY),
                              .definition = listed.imported,
                              .origin = OL_ORIGIN_LIBRARY};
    } else if (is_common(name)) {
        target->origin = OL_ORIGIN_COMMON;
        target->place.address = ol_missing(OL_NOTE_TARGET_UNLOCATED);
    } else if (!name->standing) {
        ol_linked_leave_unfound(linked, target, listed.is_undefined);
    }
}

/* GNU ld lists a common symbol as the source has it. */
static ol_name *assigned_name(ol_linked *linked, const char *text)
{
    uint32_t number =
        linked->layout.arch->symbols.adds_underscore
            ? ol_linked_name(linked, ol_arena_printf(&linked->layout.arena, "_%s", text))
            : 0;
    if (!number || !is_common(ol_name_at(linked, number)))
        number = ol_linked_add_name(linked, text, (ol_bytes){0});
    return ol_name_at(linked, number);
}

static void add_assignments(ol_linked *linked)
{
    OL_EACH (assignment, &linked->map->assignments) {
        ol_name *name = assigned_name(linked, assignment->name);
        if (!name->last_symbol && is_common(name))
            name->target.place.address = ol_known(assignment->value, OL_DERIVED);
        else if (!name->last_symbol && (!name->standing || linked->pe))
            name->target = (ol_target){.place.address = ol_known(assignment->value, OL_DERIVED),
                                       .origin = OL_ORIGIN_LINKER};
    }
}

static void settle_from(ol_linked *linked, size_t first)
{
    ol_linked_keep_up(linked);
    for (uint32_t number = (uint32_t)first + 1; number <= linked->symbols->names.count; number++)
        settle(linked, number);
}

/* The output lists a secure function at its gateway, but its own code goes to the body. */
static void keep_bodies(ol_linked *linked, const char *prefix)
{
    OL_EACH (global, &linked->symbols->resolver->globals) {
        uint32_t number = ol_starts_with((*global)->name, prefix)
                              ? ol_linked_name(linked, (*global)->name + strlen(prefix))
                              : 0;
        if (number && ol_name_at(linked, number)->standing == OL_PLACED)
            ol_name_at(linked, number)->standing = OL_CONFIRMED;
    }
}

/* The loader knows f@VERSION as f. */
static void give_keys(ol_linked *linked)
{
    const ol_resolver *resolver = linked->symbols->resolver;
    for (uint32_t number = 1; number <= linked->symbols->names.count; number++) {
        const char *name = resolver->globals.items[number - 1]->name;
        uint32_t key = strchr(name, '@') ? ol_linked_add_name(linked, name, (ol_bytes){0}) : number;
        ol_name_at(linked, number)->target.key = key;
        ol_name_at(linked, number)->target.name = resolver->globals.items[key - 1]->name;
    }
}

void ol_linked_choose_definitions(ol_linked *linked)
{
    resolve(linked);
    if (linked->pe)
        ol_pe_add_references(linked);
    if (linked->layout.arch->symbols.body_prefix)
        keep_bodies(linked, linked->layout.arch->symbols.body_prefix);
    settle_from(linked, 0);
    size_t settled = linked->symbols->names.count;
    ol_linked_apply_wraps(linked);
    settle_from(linked, settled);
    if (linked->map)
        add_assignments(linked);
    if (linked->pe)
        ol_pe_settle_names(linked);
    settled = linked->symbols->names.count;
    give_keys(linked);
    settle_from(linked, settled);
    ol_linked_credit_libraries(linked);
    ol_linked_find_preemptible(linked);
}
