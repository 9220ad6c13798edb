#include "nm/nm.h"

#include "base/dict.h"
#include "object/special.h"

static bool is_external(const ol_symbol *symbol)
{
    return (symbol->binding != OL_BIND_LOCAL && symbol->binding != OL_BIND_OTHER) ||
           symbol->place == OL_SYMBOL_UNDEFINED || symbol->place == OL_SYMBOL_COMMON;
}

static bool is_for_debuggers(const ol_object *object, const ol_symbol *symbol)
{
    if (object->header.format == OL_FORMAT_COFF)
        return symbol->binding == OL_BIND_OTHER;
    return symbol->kind == OL_KIND_SECTION || symbol->kind == OL_KIND_FILE;
}

/* As in GNU nm, the first of -u, -g and -W decides alone. */
static bool is_asked_for(const ol_symbol *symbol, const struct nm_settings *settings)
{
    if (settings->undefined_only)
        return symbol->place == OL_SYMBOL_UNDEFINED;
    if (settings->external_only)
        return is_external(symbol);
    return !settings->no_weak || symbol->binding != OL_BIND_WEAK;
}

static bool is_listed(const ol_object *object, const ol_symbol *symbol,
                      const struct nm_settings *settings, bool hides_special)
{
    bool undefined = symbol->place == OL_SYMBOL_UNDEFINED;
    return symbol->kind != OL_KIND_PADDING && is_asked_for(symbol, settings) &&
           (settings->debug_symbols || !is_for_debuggers(object, symbol)) &&
           !(settings->defined_only && undefined) &&
           !(settings->order == NM_BY_SIZE && (undefined || symbol->place == OL_SYMBOL_ABSOLUTE)) &&
           (!hides_special || !ol_symbol_is_special(object, symbol));
}

static bool has_own_size(const ol_object *object, const struct nm_entry *entry)
{
    const ol_symbol *symbol = entry->symbol;
    return symbol->place != OL_SYMBOL_IN_SECTION ||
           (object->header.format == OL_FORMAT_ELF && symbol->kind != OL_KIND_SECTION &&
            !entry->is_made_up);
}

static int by_position(const void *left, const void *right, void *context)
{
    const struct nm_entry *a = left, *b = right;
    const ol_object *object = context;
    int order = OL_COMPARE(a->value, b->value);
    if (!order)
        order = OL_COMPARE(object->sections[a->symbol->section].address,
                           object->sections[b->symbol->section].address);
    return order ? order : strcmp(a->symbol->name, b->symbol->name);
}

/* A symbol that states no size reaches to the next one, or to the end of its section. */
static void measure(const ol_object *object, nm_entries *entries)
{
    bool needs_order = false;
    OL_EACH (entry, entries)
        needs_order |= !has_own_size(object, entry);
    if (needs_order)
        qsort_r(entries->items, entries->count, sizeof *entries->items, by_position,
                (void *)object);
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        struct nm_entry entry = entries->items[i];
        const struct nm_entry *next = i + 1 < entries->count ? &entries->items[i + 1] : NULL;
        const ol_section *section = &object->sections[entry.symbol->section];
        if (!has_own_size(object, &entry))
            entry.size = next && next->symbol->section == entry.symbol->section
                             ? next->value - entry.value
                             : section->address + section->size - entry.value;
        if (entry.size)
            entries->items[kept++] = entry;
    }
    entries->count = kept;
}

static struct nm_entry entry_of(const ol_object *object, enum ol_symbol_table table,
                                const ol_symbol *symbol, const struct nm_settings *settings)
{
    struct nm_entry entry = {
        .symbol = symbol,
        .name = symbol->name,
        .name_length = strlen(symbol->name),
        .letter = nm_letter(object, symbol, settings),
        .is_defined = symbol->place != OL_SYMBOL_UNDEFINED,
        .has_version = symbol->version != NULL,
    };
    if (table == OL_SYMBOLS_LTO)
        return entry;
    if (settings->demangle && object->header.kind == OL_OBJECT_RELOCATABLE &&
        (!entry.is_defined || symbol->binding == OL_BIND_WEAK))
        entry.hash = (uint32_t)ol_hash(entry.name, entry.name_length);
    if (entry.is_defined)
        entry.value =
            symbol->place == OL_SYMBOL_COMMON ? symbol->size : ol_symbol_address(object, symbol);
    /* GNU nm shows a COFF common symbol's size only as its value. */
    if (object->header.format == OL_FORMAT_ELF || settings->order == NM_BY_SIZE)
        entry.size = symbol->size;
    return entry;
}

void nm_select(const ol_object *object, enum ol_symbol_table table, const made_up_symbols *made_up,
               const struct nm_settings *settings, nm_entries *entries)
{
    const ol_symbols *symbols = &object->symbols[table];
    bool hides_special = !settings->special_symbols && ol_has_special_symbols(object);
    size_t most = symbols->count + made_up->count;
    *entries = (nm_entries){nm_allocate(most, sizeof *entries->items), 0, most};
    for (size_t i = 0; i < symbols->count; i++) {
        const ol_symbol *ahead = &symbols->items[OL_MIN(i + NM_LOOK_AHEAD, symbols->count - 1)];
        nm_prefetch(ahead->name);
        __builtin_prefetch(object->sections[ahead->section].name);
        if (is_listed(object, &symbols->items[i], settings, hides_special))
            entries->items[entries->count++] =
                entry_of(object, table, &symbols->items[i], settings);
    }
    OL_EACH (symbol, made_up) {
        struct nm_entry entry = entry_of(object, table, *symbol, settings);
        entry.is_made_up = true;
        if (is_listed(object, *symbol, settings, hides_special))
            entries->items[entries->count++] = entry;
    }
    if (settings->order == NM_BY_SIZE)
        measure(object, entries);
    nm_sort(settings, object, entries);
}
