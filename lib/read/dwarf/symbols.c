#include "read/dwarf/parts.h"

#include "base/bytes.h"
#include "base/error.h"
#include "object/special.h"

static bool may_be_function(const ol_object *object, const ol_symbol *symbol)
{
    if (symbol->place != OL_SYMBOL_IN_SECTION || ol_symbol_is_special(object, symbol))
        return false;
    if (symbol->kind != OL_KIND_NONE)
        return symbol->kind == OL_KIND_FUNCTION || symbol->kind == OL_KIND_IFUNC;
    /* annobin marks ranges of code with hidden local labels. */
    return symbol->size || symbol->binding != OL_BIND_LOCAL ||
           symbol->visibility != OL_VISIBILITY_HIDDEN;
}

static int compare_place(const ol_label *label, size_t section, uint64_t offset)
{
    return label->symbol->section != section ? OL_COMPARE(label->symbol->section, section)
                                             : OL_COMPARE(label->offset, offset);
}

/* Among labels of one place, the best comes last: the largest, then the first in the table. */
static int compare_labels(const void *left, const void *right)
{
    const ol_label *a = left, *b = right;
    int order = compare_place(a, b->symbol->section, b->offset);
    if (!order)
        order = OL_COMPARE(a->symbol->size, b->symbol->size);
    return order ? order : OL_COMPARE(b->symbol, a->symbol);
}

bool ol_labels_read(ol_object *object, ol_labels *labels, ol_error *error)
{
    if (!ol_object_load_symbols(object, OL_SYMBOLS_STATIC, error))
        return false;
    /* ELF lists every file's local symbols first, so a global one has a known file only in a
     * table that opens with its one file symbol. */
    const char *file = NULL;
    bool symbol_seen = false, several_files = false;
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC]) {
        if (symbol->kind == OL_KIND_FILE) {
            file = symbol->name;
            several_files = symbol_seen;
            continue;
        }
        symbol_seen |= symbol->kind != OL_KIND_PADDING;
        if (!may_be_function(object, symbol))
            continue;
        ol_label label = {
            .symbol = symbol,
            .file = symbol->binding == OL_BIND_LOCAL || !several_files ? file : NULL,
            .offset = ol_symbol_offset(object, symbol),
        };
        OL_PUSH(labels, label);
    }
    OL_SORT(labels, compare_labels);
    return true;
}

const ol_label *ol_labels_find(const ol_labels *labels, size_t section, uint64_t offset)
{
    size_t after =
        OL_PARTITION(labels->items, labels->count, each, compare_place(each, section, offset) <= 0);
    const ol_label *label = after ? &labels->items[after - 1] : NULL;
    return label && label->symbol->section == section ? label : NULL;
}
