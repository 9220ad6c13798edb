/* A .gnu.lto_.symtab.ID entry is a name, a COMDAT key, a kind, a visibility, a size and a slot.
 * Since GCC 10, .gnu.lto_.ext_symtab.ID adds a version and then two bytes for each entry. */
#include "read/lto/gcc.h"

#include "base/bytes.h"
#include "base/error.h"

static const char table_prefix[] = ".gnu.lto_.symtab";
static const char extension_prefix[] = ".gnu.lto_.ext_symtab";

enum { EXTENSION_VERSION = 1, EXTENSION_VARIABLE = 2, EXTENSION_BSS = 1 };

static const struct {
    enum ol_symbol_place place;
    enum ol_symbol_binding binding;
} kinds[] = {
    {OL_SYMBOL_LTO_CODE, OL_BIND_GLOBAL},  {OL_SYMBOL_LTO_CODE, OL_BIND_WEAK},
    {OL_SYMBOL_UNDEFINED, OL_BIND_GLOBAL}, {OL_SYMBOL_UNDEFINED, OL_BIND_WEAK},
    {OL_SYMBOL_COMMON, OL_BIND_GLOBAL},
};

static const enum ol_visibility visibilities[] = {
    OL_VISIBILITY_DEFAULT,
    OL_VISIBILITY_PROTECTED,
    OL_VISIBILITY_INTERNAL,
    OL_VISIBILITY_HIDDEN,
};

typedef OL_VECTOR(ol_symbol) symbol_list;

static bool take_symbol(ol_cursor *table, ol_cursor *extension, ol_symbol *symbol)
{
    const char *name = ol_take_string(table);
    ol_take_string(table);
    uint64_t kind = ol_take(table, 1);
    uint64_t visibility = ol_take(table, 1);
    uint64_t size = ol_take(table, 8);
    ol_take(table, 4);
    if (table->failed || kind >= OL_COUNT(kinds) || visibility >= OL_COUNT(visibilities))
        return false;
    *symbol = (ol_symbol){
        .name = name,
        .size = size,
        .place = kinds[kind].place,
        .binding = kinds[kind].binding,
        .visibility = visibilities[visibility],
    };
    bool variable = ol_take(extension, 1) == EXTENSION_VARIABLE;
    bool zeroed = ol_take(extension, 1) == EXTENSION_BSS;
    if (variable && symbol->place == OL_SYMBOL_LTO_CODE)
        symbol->place = zeroed ? OL_SYMBOL_LTO_BSS : OL_SYMBOL_LTO_DATA;
    return true;
}

/* GCC writes the extension right after its table. */
static size_t extension_of(const ol_object *object, size_t table)
{
    const ol_section *next = ol_object_section(object, table + 1);
    return next && ol_starts_with(next->name, extension_prefix) ? table + 1 : 0;
}

static bool read_table(ol_object *object, size_t section, symbol_list *list, ol_error *error)
{
    ol_cursor table = {.big_endian = object->header.big_endian};
    ol_cursor extension = {0};
    if (!ol_object_contents(object, section, &table.rest, error) ||
        !ol_object_contents(object, extension_of(object, section), &extension.rest, error))
        return false;
    if (ol_take(&extension, 1) != EXTENSION_VERSION)
        extension.rest.size = 0;
    while (table.rest.size) {
        ol_symbol symbol;
        if (!take_symbol(&table, &extension, &symbol))
            return OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
        OL_PUSH(list, symbol);
    }
    return true;
}

bool ol_lto_symbols(ol_object *object, ol_symbols *symbols, ol_error *error)
{
    symbol_list list = {0};
    bool ok = true;
    for (size_t i = 1; ok && i < object->section_count; i++) {
        const ol_section *section = &object->sections[i];
        if (!(section->flags & OL_SECTION_ALLOC) && section->role == OL_SECTION_CONTENT &&
            ol_starts_with(section->name, table_prefix))
            ok = read_table(object, i, &list, error);
    }
    if (ok && list.count) {
        symbols->items = OL_NEW(&object->arena, ol_symbol, list.count);
        symbols->count = list.count;
        memcpy(symbols->items, list.items, list.count * sizeof *list.items);
    }
    free(list.items);
    return ok;
}
