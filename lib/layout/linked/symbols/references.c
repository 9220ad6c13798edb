/* From an input's symbol to what it stands for, which --wrap, weakness and a failed link change. */
#include "layout/linked/symbols/symbols.h"

#include "toolchain/symbols.h"

/* No map records --wrap, but a wrapper is of little use without it. */
static void guess_wraps(ol_linked *linked)
{
    ol_resolver *resolver = linked->symbols->resolver;
    const char *prefix = resolver->adds_underscore ? "___wrap_" : "__wrap_";
    for (size_t i = 0, count = linked->symbols->names.count; i < count; i++) {
        const ol_symbol *wrapper = linked->symbols->names.items[i].target.definition;
        if (!wrapper || !ol_starts_with(resolver->globals.items[i]->name, prefix))
            continue;
        linked->symbols->guesses_wraps = true;
        ol_resolver_wrap(resolver, resolver->globals.items[i]->name + strlen(prefix));
    }
}

void ol_linked_apply_wraps(ol_linked *linked)
{
    linked->symbols->more_stack = ol_linked_name(linked, "__morestack");
    if (!linked->link) {
        guess_wraps(linked);
        return;
    }
    linked->symbols->resolver->adds_underscore &= !linked->link->run.line.linker->is_for_windows;
    OL_EACH (item, &linked->link->run.line.items)
        if (item->kind == OL_ITEM_WRAP)
            ol_resolver_wrap(linked->symbols->resolver, item->value);
}

/* f@VERSION is its own name where an input defines it so. */
static uint32_t number_of(const ol_linked *linked, const char *name)
{
    const ol_global *global = ol_resolver_find(linked->symbols->resolver, name);
    return global ? global->number + 1 : strchr(name, '@') ? ol_linked_name(linked, name) : 0;
}

static const char *referent_of(const ol_linked *linked, const ol_symbol *symbol)
{
    return symbol->place == OL_SYMBOL_UNDEFINED || linked->linker->wraps_definitions
               ? ol_resolver_referent(linked->symbols->resolver, symbol->name)
               : symbol->name;
}

uint32_t ol_linked_name_meant(const ol_linked *linked, const ol_symbol *symbol)
{
    return number_of(linked, referent_of(linked, symbol));
}

void ol_linked_bind_references(const ol_linked *linked, const ol_input *input)
{
    uint32_t *names = ol_state_of(input)->names;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        if (ol_symbol_is_global(symbol) &&
            (!names[i] || referent_of(linked, symbol) != symbol->name))
            names[i] = ol_linked_name_meant(linked, symbol);
    }
}

/* Where a file may be left out of both the map and the symbols, only the output's word makes a
 * symbol undefined. */
void ol_linked_leave_unfound(const ol_linked *linked, ol_target *target, bool is_listed)
{
    bool knows_all = linked->has_every_input && ol_linked_lists_all(linked) &&
                     linked->linker->map_lists_every_input;
    ol_target_leave_undefined(target, false, OL_DERIVED);
    if (!is_listed && !knows_all && !linked->layout.link_failed)
        target->place.address.note = OL_NOTE_TARGET_UNLOCATED;
}

static void find_nameless(const ol_linked *linked, const ol_symbol *reference, ol_target *target)
{
    bool has_symbols = ol_linked_lists_all(linked);
    if (ol_same(reference->name, "_GLOBAL_OFFSET_TABLE_")) {
        *target = (ol_target){.place.address = linked->got, .origin = OL_ORIGIN_LINKER};
    } else if ((!has_symbols || reference->binding != OL_BIND_WEAK) &&
               ol_linker_provides(reference->name)) {
        target->is_doubtful = true;
        if (!ol_target_provide(target, &linked->layout, reference->name, OL_DERIVED))
            *target = (ol_target){.place.address = ol_missing(OL_NOTE_TARGET_UNLOCATED),
                                  .origin = OL_ORIGIN_LINKER};
    } else {
        ol_linked_leave_unfound(linked, target, false);
    }
}

/* Whether all that was found is a local that may be some file's static of the same name. */
static bool is_namesake(const ol_linked *linked, const ol_target *target)
{
    const ol_symbol *symbol = target->definition;
    return linked->has_every_input && !target->input && symbol &&
           symbol->binding == OL_BIND_LOCAL && !symbol->visibility && symbol->size;
}

static void weaken(const ol_linked *linked, const ol_symbol *reference, ol_target *target)
{
    bool has_symbols = ol_linked_lists_all(linked);
    const ol_symbol *import = target->definition;
    if (target->origin == OL_ORIGIN_LIBRARY) {
        /* A library that had it would have given it a type or a version. */
        target->may_be_zero = import->binding == OL_BIND_WEAK && !import->version &&
                              (import->kind == reference->kind || import->kind == OL_KIND_NONE ||
                               (linked->linker->keeps_dropped_types &&
                                linked->layout.output->header.kind == OL_OBJECT_EXECUTABLE));
    } else if (target->origin == OL_ORIGIN_ABSOLUTE) {
        target->is_only_tested = target->place.address.value;
    } else if (is_namesake(linked, target) || (target->origin == OL_ORIGIN_UNDEFINED &&
                                               (has_symbols || linked->has_every_input))) {
        /* A missing thread-local variable has no address that would be right. */
        *target = (ol_target){.is_doubtful = !has_symbols || target->definition ||
                                             reference->kind == OL_KIND_TLS};
        ol_target_leave_undefined(target, true, OL_DERIVED);
    }
}

/* A forced link imports what is undefined, but no library has given that a type or a version. */
static void leave_unimported(ol_target *target)
{
    if (target->defined_in || target->definition->kind != OL_KIND_NONE)
        return;
    *target = (ol_target){0};
    ol_target_leave_undefined(target, false, OL_DERIVED);
}

static void replay_line(const ol_linked *linked, void *unused)
{
    (void)unused;
    ol_link_replay(linked->link);
}

/* mold takes the value of a library's absolute symbol, and lists it nowhere. */
static void look_in_libraries(const ol_linked *linked, const char *name, ol_target *target)
{
    ol_linked_once(linked, &linked->symbols->has_replay, replay_line, NULL);
    const ol_global *global =
        linked->link->replay ? ol_resolver_find(linked->link->replay->resolver, name) : NULL;
    const ol_symbol *symbol =
        global && global->input && global->input->symbols ? ol_global_definition(global) : NULL;
    if (symbol && symbol->place == OL_SYMBOL_ABSOLUTE)
        *target = (ol_target){{ol_known(symbol->value, OL_DERIVED), NULL},
                              .definition = symbol,
                              .defined_in = global->input->name,
                              .origin = OL_ORIGIN_ABSOLUTE};
}

/* The other name that a reference may mean: its own, if --wrap was only guessed; or the one that
 * it gets in a function with a split stack, if that calls one without. */
static uint32_t rival_name(const ol_linked *linked, const ol_symbol *symbol, uint32_t meant)
{
    if (meant && meant == linked->symbols->more_stack)
        return ol_linked_name(linked, "__morestack_non_split");
    uint32_t own = linked->symbols->guesses_wraps && meant ? number_of(linked, symbol->name) : 0;
    return own && own != meant && ol_name_at(linked, own)->target.origin != OL_ORIGIN_UNDEFINED
               ? own
               : 0;
}

void ol_linked_find_target(const ol_linked *linked, ol_site *site)
{
    const ol_symbol *symbol = site->symbol;
    ol_target *target = &site->target;
    uint32_t name = ol_state_of(site->input)->names[site->relocation->symbol];
    uint32_t rival = rival_name(linked, symbol, name);
    if (name)
        *target = ol_name_at(linked, site->is_second && rival ? rival : name)->target;
    else if (symbol->place != OL_SYMBOL_UNDEFINED)
        ol_target_define(target, site->input, symbol);
    else
        find_nameless(linked, symbol, target);
    if (rival) {
        target->has_rival = true;
        target->place.address.certainty = OL_MAX(target->place.address.certainty, OL_AMBIGUOUS);
    }

    if (linked->pe)
        return;
    if (target->origin == OL_ORIGIN_COPY)
        ol_linked_choose_copy(linked, site);
    if (symbol->binding == OL_BIND_WEAK)
        weaken(linked, symbol, target);
    else if (linked->layout.link_failed && target->origin == OL_ORIGIN_LIBRARY)
        leave_unimported(target);
    else if (target->origin == OL_ORIGIN_UNDEFINED && linked->link && !linked->layout.link_failed &&
             !ol_layout_is_partial(&linked->layout))
        look_in_libraries(linked, symbol->name, target);
}
