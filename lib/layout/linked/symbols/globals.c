/* What each global stands for. The resolver is given the inputs, without the sections that were
 * left out, and says which definition wins. The output's own symbols then have the last word:
 *
 *     a.o has a weak f at 0x1140, and b.o one at 0x1160
 *     the output lists f at 0x1160       so it is b.o's, whatever order the map had them in
 *     the output is stripped             the link's line settles it; without one, it is doubtful
 *
 * They also supply what no input defines. */
#include "layout/linked/symbols/symbols.h"

#include "layout/linked/treatment.h"
#include "toolchain/symbols.h"

static bool output_has_at(const ol_linked *linked, uint32_t name, uint64_t address)
{
    OL_EACH_OUTPUT_SYMBOL (entry, linked, name)
        if (entry->symbol->place != OL_SYMBOL_UNDEFINED &&
            ol_output_symbol_address(linked, entry->symbol) == address)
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
        for (size_t i = 0; i < input->section_count; i++) {
            ol_placement *placement = &input->placements[i];
            if (input->sections[i].flags & OL_SECTION_MERGE && !placement->start.is_known)
                placement->is_merged = ol_treatment_of(input, i) == OL_TREAT_MERGE;
            left_out[i] = !placement->start.is_known && !placement->is_merged;
        }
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
    return name->standing == OL_PLACED && name->target.definition->place == OL_SYMBOL_COMMON;
}

/* What the output's tables have under a name. */
struct listed {
    const ol_symbol *global, *imported;
    const ol_symbol *local; /* if there is just one */
    bool is_undefined;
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
    uint64_t address = ol_output_symbol_address(linked, symbol);
    const ol_relocation *dynamic =
        name->standing ? NULL : ol_dynamic_relocation_at(layout, address);
    target->place = (ol_place){ol_known(address, OL_DERIVED),
                               symbol->section ? &layout->outputs[symbol->section] : NULL};
    target->is_doubtful = false;
    if (is_common(name)) {
        target->origin = OL_ORIGIN_COMMON;
    } else if (name->standing == OL_LEFT_OUT && linked->has_every_input) {
        target->origin = OL_ORIGIN_FOLDED;
    } else if (name->standing > OL_LEFT_OUT && target->origin == OL_ORIGIN_SECTION &&
               ol_target_placement(target)->is_merged) {
        target->origin = OL_ORIGIN_OUTPUT;
    } else {
        bool is_copy = dynamic && dynamic->type == layout->arch->copy_type;
        *target = (ol_target){target->place, .definition = as_it_is(layout, symbol),
                              .origin = is_copy                   ? OL_ORIGIN_COPY
                                        : linked->has_every_input ? OL_ORIGIN_LINKER
                                                                  : OL_ORIGIN_OUTPUT};
        if (is_copy)
            target->place.address.note = OL_NOTE_COPIED;
    }
}

/* Where a file may be left out of both the map and the symbols, only the output's
 * word makes a symbol undefined. */
static void leave_unfound(const ol_linked *linked, ol_target *target, bool is_listed)
{
    bool knows_all = linked->has_every_input && !ol_linked_is_stripped(linked) &&
                     linked->linker->map_lists_every_input;
    ol_target_leave_undefined(target, false, OL_DERIVED);
    if (!is_listed && !knows_all && !linked->layout.link_failed)
        target->place.address.note = OL_NOTE_TARGET_UNLOCATED;
}

/* Whether all that was found is a local that may be some file's static of the same name. */
static bool is_namesake(const ol_linked *linked, const ol_target *target)
{
    const ol_symbol *symbol = target->definition;
    return linked->has_every_input && !target->input && symbol &&
           symbol->binding == OL_BIND_LOCAL && !symbol->visibility && symbol->size;
}

void ol_linked_weaken(const ol_linked *linked, ol_target *target)
{
    bool has_symbols = !ol_linked_is_stripped(linked);
    if (target->origin == OL_ORIGIN_LIBRARY) {
        target->may_be_zero = target->definition->binding == OL_BIND_WEAK;
    } else if (is_namesake(linked, target) || (target->origin == OL_ORIGIN_UNDEFINED &&
                                               (has_symbols || linked->has_every_input))) {
        *target =
            (ol_target){.key = target->key, .is_doubtful = !has_symbols || target->definition};
        ol_target_leave_undefined(target, true, OL_DERIVED);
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
        listed.local && !listed.is_undefined && (name->standing <= OL_LEFT_OUT || is_common(name));
    if (listed.global || is_hidden) {
        take_from_output(linked, listed.global ? listed.global : listed.local, name);
    } else if (listed.imported && name->standing <= OL_LEFT_OUT) {
        *target = (ol_target){.place.address = ol_missing(OL_NOTE_IN_LIBRARY),
                              .definition = listed.imported,
                              .origin = OL_ORIGIN_LIBRARY};
    } else if (is_common(name)) {
        target->origin = OL_ORIGIN_COMMON;
        target->place.address = ol_missing(OL_NOTE_TARGET_UNLOCATED);
    } else if (!name->standing) {
        leave_unfound(linked, target, listed.is_undefined);
    }
}

static void add_assignments(ol_linked *linked)
{
    OL_EACH (assignment, &linked->map->assignments) {
        uint32_t number = ol_linked_add_name(linked, assignment->name, (ol_bytes){0});
        ol_name *name = ol_name_at(linked, number);
        if (!name->last_symbol && !name->standing)
            name->target = (ol_target){.place.address = ol_known(assignment->value, OL_DERIVED),
                                       .origin = OL_ORIGIN_LINKER};
    }
}

/* No map records --wrap, but a wrapper is of no use without it. */
static void guess_wraps(ol_linked *linked)
{
    static const char prefix[] = "__wrap_";
    ol_resolver *resolver = linked->symbols->resolver;
    for (size_t i = 0; i < linked->symbols->names.count; i++) {
        ol_target *wrapper = &linked->symbols->names.items[i].target;
        if (!wrapper->definition || wrapper->definition->binding == OL_BIND_LOCAL ||
            !ol_starts_with(resolver->globals.items[i]->name, prefix))
            continue;
        wrapper->is_doubtful = linked->symbols->guesses_wraps = true;
        ol_resolver_wrap(resolver, resolver->globals.items[i]->name + strlen(prefix));
    }
}

static void settle_from(ol_linked *linked, size_t first)
{
    ol_linked_keep_up(linked);
    for (uint32_t number = (uint32_t)first + 1; number <= linked->symbols->names.count; number++)
        settle(linked, number);
}

void ol_linked_choose_definitions(ol_linked *linked)
{
    resolve(linked);
    settle_from(linked, 0);
    size_t settled = linked->symbols->names.count;
    if (!linked->link)
        guess_wraps(linked);
    else
        OL_EACH (item, &linked->link->run.line.items)
            if (item->kind == OL_ITEM_WRAP)
                ol_resolver_wrap(linked->symbols->resolver, item->value);
    settle_from(linked, settled);
    if (linked->map)
        add_assignments(linked);
    for (uint32_t number = 1; number <= linked->symbols->names.count; number++)
        ol_name_at(linked, number)->target.key = number;
    ol_linked_credit_libraries(linked);
}

/* A program that defines __real_NAME itself was probably linked without --wrap. */
static bool is_really_defined(const ol_linked *linked, const char *name, uint32_t number)
{
    return linked->symbols->guesses_wraps && ol_starts_with(name, "__real_") && number &&
           ol_name_at(linked, number)->target.origin != OL_ORIGIN_UNDEFINED;
}

void ol_linked_bind_references(const ol_linked *linked, const ol_input *input)
{
    uint32_t *names = ol_state_of(input)->names;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        bool is_undefined = symbol->place == OL_SYMBOL_UNDEFINED;
        if (!ol_symbol_is_global(symbol) || !(is_undefined || linked->linker->wraps_definitions))
            continue;
        if (is_undefined)
            names[i] = ol_linked_name(linked, symbol->name);
        const char *meant = ol_resolver_referent(linked->symbols->resolver, symbol->name);
        if (meant != symbol->name && !is_really_defined(linked, symbol->name, names[i]))
            names[i] = ol_linked_name(linked, meant);
    }
}

void ol_linked_find_nameless(const ol_linked *linked, const ol_symbol *reference, ol_target *target)
{
    bool has_symbols = !ol_linked_is_stripped(linked);
    if (ol_same(reference->name, "_GLOBAL_OFFSET_TABLE_")) {
        *target = (ol_target){.place.address = linked->got, .origin = OL_ORIGIN_LINKER};
    } else if ((!has_symbols || reference->binding != OL_BIND_WEAK) &&
               ol_linker_provides(reference->name)) {
        target->is_doubtful = true;
        if (!ol_target_provide(target, &linked->layout, reference->name, OL_DERIVED))
            *target = (ol_target){.place.address = ol_missing(OL_NOTE_TARGET_UNLOCATED),
                                  .origin = OL_ORIGIN_LINKER};
    } else {
        leave_unfound(linked, target, false);
    }
}
