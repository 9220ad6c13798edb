/* The output's symbols, by name. */
#include "layout/linked/symbols/symbols.h"

#include "base/file.h"
#include "object/special.h"

/* In COFF an @ is part of the name, and starts no version. */
static size_t unversioned_length(const ol_linked *linked, const char *name)
{
    return linked->pe ? ol_resolver_key_length(name) : (size_t)(strchrnul(name, '@') - name);
}

uint32_t ol_linked_name(const ol_linked *linked, const char *name)
{
    const ol_global *global =
        ol_resolver_find_part(linked->symbols->resolver, name, unversioned_length(linked, name));
    return global ? global->number + 1 : 0;
}

void ol_linked_keep_up(ol_linked *linked)
{
    while (linked->symbols->names.count < linked->symbols->resolver->globals.count)
        OL_PUSH(&linked->symbols->names, (ol_name){0});
}

uint32_t ol_linked_add_name(ol_linked *linked, const char *name, ol_bytes lasting)
{
    const ol_global *global = ol_resolver_intern(linked->symbols->resolver, name,
                                                 unversioned_length(linked, name), lasting);
    ol_linked_keep_up(linked);
    return global->number + 1;
}

static void index_table(ol_linked *linked, enum ol_symbol_table table)
{
    const ol_object *output = linked->layout.output;
    const char *file = NULL;
    ol_dict_reserve(&linked->symbols->resolver->global_by_name, output->symbols[table].count);
    OL_RESERVE(&linked->symbols->names, output->symbols[table].count);
    for (size_t i = 0; i < output->symbols[table].count; i++) {
        const ol_symbol *symbol = &output->symbols[table].items[i];
        if (symbol->kind == OL_KIND_FILE)
            file = symbol->name;
        if (!*symbol->name || symbol->kind == OL_KIND_FILE || symbol->kind == OL_KIND_SECTION ||
            (symbol->binding == OL_BIND_LOCAL && ol_symbol_is_special(output, symbol)))
            continue;
        uint32_t number = ol_linked_add_name(linked, symbol->name, output->file->bytes);
        ol_name *name = ol_name_at(linked, number);
        OL_PUSH(&linked->symbols->listed,
                (ol_output_symbol){symbol, file, name->last_symbol, table == OL_SYMBOLS_DYNAMIC});
        name->last_symbol = (uint32_t)linked->symbols->listed.count;
    }
}

void ol_linked_start_symbols(ol_linked *linked)
{
    ol_arena *arena = &linked->layout.arena;
    linked->symbols = OL_NEW(arena, struct ol_linked_symbols, 1);
    OL_KEEP(arena, &linked->symbols->names, &linked->symbols->listed);
    linked->symbols->resolver = ol_resolver_start(arena, linked->linker, 0, OL_RESOLVE_WINNERS);
}

void ol_linked_index_output_symbols(ol_linked *linked)
{
    linked->symbols->resolver->adds_underscore =
        linked->pe && linked->layout.arch->symbols.adds_underscore;
    index_table(linked, OL_SYMBOLS_STATIC);
    index_table(linked, OL_SYMBOLS_DYNAMIC);
    linked->symbols->is_indexed = true;
}

/* Whether the file symbol before a local one of the output names this input or its source. */
static bool comes_from(const ol_output_symbol *entry, const ol_input *input)
{
    enum { EARLY = 4 }; /* compilers put the file symbol among the first few */
    if (!entry->file)
        return false;
    for (size_t i = 0; i < OL_MIN(input->symbol_count, EARLY); i++)
        if (input->symbols[i].kind == OL_KIND_FILE)
            return ol_same(input->symbols[i].name, entry->file);
    return ol_same(basename(input->object->file->short_name), entry->file);
}

bool ol_linked_find_symbol(const ol_linked *linked, const ol_input *input, const ol_symbol *symbol,
                           ol_place *place)
{
    if (symbol->kind == OL_KIND_SECTION)
        return false;
    bool is_local = symbol->binding == OL_BIND_LOCAL;
    int best = 0;
    bool is_unique = false;
    OL_EACH_OUTPUT_SYMBOL (entry, linked, ol_linked_name(linked, symbol->name)) {
        const ol_symbol *there = entry->symbol;
        if (there->place != OL_SYMBOL_IN_SECTION || (there->kind != symbol->kind && !linked->pe) ||
            (is_local && there->binding != OL_BIND_LOCAL))
            continue;
        /* A hidden global is local in the output. */
        int likeness = 1 + (is_local ? comes_from(entry, input) : there->binding != OL_BIND_LOCAL);
        ol_place at = {ol_known(ol_output_symbol_address(&linked->layout, there), OL_DERIVED),
                       &linked->layout.outputs[there->section]};
        if (likeness > best) {
            best = likeness;
            *place = at;
            is_unique = true;
        } else if (likeness == best &&
                   (at.address.value != place->address.value || at.output != place->output)) {
            is_unique = false;
        }
    }
    return is_unique;
}

ol_fact ol_linked_address_of(const ol_linked *linked, const char *name)
{
    uint32_t number = ol_linked_name(linked, name);
    ol_fact address = number ? ol_name_at(linked, number)->target.place.address : (ol_fact){0};
    return address.is_known ? address : ol_missing(OL_NOTE_NO_TERM);
}
