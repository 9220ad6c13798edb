#include "objdump/mapping.h"

#include "object/special.h"

struct mapping mapping_start(const struct dump *dump, const struct labels *labels, size_t section)
{
    const ol_object *object = dump->object;
    return (struct mapping){
        .object = object,
        .ahead = labels_in(&labels->marks, section),
        .is_data = labels->marks.all.count && !(object->sections[section].flags & OL_SECTION_CODE),
        .since = UINT64_MAX,
    };
}

static void pass(struct mapping *mapping, const struct label *mark)
{
    const ol_symbol *symbol = mark->symbol;
    uint16_t machine = mapping->object->header.machine;
    char letter = ol_mapping_symbol(mapping->object, symbol);
    bool is_function = symbol->kind == OL_KIND_FUNCTION || symbol->kind == OL_KIND_IFUNC;
    if (letter) {
        mapping->is_data = letter == 'd';
        mapping->is_thumb = letter == 't';
        mapping->is_explicit = true;
        mapping->since = mark->address;
        if (machine == EM_RISCV && ol_starts_with(symbol->name, "$xrv"))
            mapping->extensions = symbol->name;
    } else if (machine == EM_AARCH64 && is_function && !mark->made_up) {
        mapping->is_data = false;
    } else if (machine == EM_ARM && !mapping->is_explicit && mapping->since != mark->address) {
        mapping->is_data &= !is_function;
        mapping->is_thumb = symbol->flags & OL_SYMBOL_THUMB;
        mapping->since = mark->address;
    }
}

void mapping_advance(struct mapping *mapping, uint64_t address)
{
    struct label_list *ahead = &mapping->ahead;
    for (; ahead->count && ahead->items->address <= address; ahead->items++, ahead->count--)
        pass(mapping, ahead->items);
}

unsigned mapping_data_size(const struct mapping *mapping, uint64_t address, uint64_t left)
{
    struct label_list ahead = mapping->ahead;
    if (mapping->object->header.machine == EM_RISCV) {
        uint64_t size = OL_MIN(left, 4);
        for (size_t i = 0; i < ahead.count && ahead.items[i].address - address < size; i++)
            if (ol_mapping_symbol(mapping->object, ahead.items[i].symbol))
                size = ahead.items[i].address - address;
        return size == 3 ? 2 : (unsigned)size;
    }
    uint64_t size = OL_MIN(4 - address % 4, left);
    if (ahead.count)
        size = OL_MIN(size, ahead.items->address - address);
    return size != 3 ? (unsigned)size : address % 2 ? 1 : 2;
}
