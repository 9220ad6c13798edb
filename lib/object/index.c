#include "object/index.h"

#include "base/bytes.h"
#include "object/special.h"

bool ol_symbol_names_place(const ol_object *object, const ol_symbol *symbol)
{
    return symbol->place == OL_SYMBOL_IN_SECTION && symbol->kind != OL_KIND_SECTION &&
           *symbol->name && !ol_starts_with(symbol->name, ".L") &&
           !ol_symbol_is_special(object, symbol) &&
           /* An import library's section symbols are not marked as such. */
           !(object->header.format == OL_FORMAT_COFF && symbol->binding == OL_BIND_LOCAL &&
             *symbol->name == '.');
}

int ol_compare_names(const ol_symbol *a, const ol_symbol *b)
{
    int order = OL_COMPARE(a->binding != OL_BIND_LOCAL, b->binding != OL_BIND_LOCAL);
    order = order ? order : OL_COMPARE(a->size, b->size);
    order = order ? order : OL_COMPARE(strspn(b->name, "_"), strspn(a->name, "_"));
    order = order ? order : OL_COMPARE(a->binding != OL_BIND_WEAK, b->binding != OL_BIND_WEAK);
    return order ? order : OL_COMPARE(b, a);
}

static int compare_places(const void *left, const void *right)
{
    const ol_symbol *a = *(const ol_symbol *const *)left, *b = *(const ol_symbol *const *)right;
    return a->section != b->section ? OL_COMPARE(a->section, b->section)
           : a->value != b->value   ? OL_COMPARE(a->value, b->value)
           : a->size != b->size     ? OL_COMPARE(a->size, b->size)
                                    : ol_compare_names(a, b);
}

void ol_index_symbols(ol_symbol_index *index, const ol_object *object, enum ol_symbol_table table)
{
    index->count = 0;
    OL_EACH (symbol, &object->symbols[table])
        if (ol_symbol_names_place(object, symbol))
            OL_PUSH(index, symbol);
    OL_SORT(index, compare_places);
}

size_t ol_symbols_before(const ol_symbol_index *index, size_t section, uint64_t value)
{
    return OL_PARTITION(index->items, index->count, symbol,
                        (*symbol)->section < section ||
                            ((*symbol)->section == section && (*symbol)->value < value));
}

const ol_symbol *ol_symbol_at(const ol_symbol_index *index, size_t section, uint64_t value)
{
    size_t count = ol_symbols_before(index, section, value + 1);
    const ol_symbol *symbol = count ? index->items[count - 1] : NULL;
    return symbol && symbol->section == section &&
                   (!symbol->size || value - symbol->value < symbol->size)
               ? symbol
               : NULL;
}
