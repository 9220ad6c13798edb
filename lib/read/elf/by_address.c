#include "read/elf/by_address.h"

enum { BATCH = 256, BATCHES_IN_PART = 16 };

static size_t batch_size(const ol_elf_by_address *table)
{
    return BATCH *
           ol_elf_record_size(table->elf, table->encoding == SHT_RELA ? ELF_T_RELA : ELF_T_REL);
}

/* `*last` is the address before the batch, and becomes its own last one. */
static bool goes_on(const ol_relocations *batch, uint64_t *last)
{
    OL_EACH (relocation, batch) {
        if (relocation->symbol || relocation->offset <= *last)
            return false;
        *last = relocation->offset;
    }
    return true;
}

static void find_run(ol_elf_by_address *table, ol_bytes stored)
{
    OL_LOCAL ol_relocations batch = {0};
    size_t size = batch_size(table);
    uint64_t last = 0;
    table->run.data = stored.data;
    for (ol_bytes bytes; ol_slice(stored, table->run.size, size, &bytes); table->run.size += size) {
        batch.count = 0;
        ol_elf_relocations_in(table->elf, bytes, table->encoding, &batch, &(ol_error){0});
        if (!goes_on(&batch, &last))
            break;
        OL_PUSH(&table->starts, batch.items[0].offset);
    }
}

ol_elf_by_address *ol_elf_by_address_of(ol_object *object, ol_error *error)
{
    ol_elf_by_address *table = OL_NEW(&object->arena, ol_elf_by_address, 1);
    OL_KEEP(&object->arena, &table->starts, &table->rest);
    table->elf = ol_object_elf(object);
    size_t section = ol_elf_first_dynamic_table(object);
    ol_bytes stored;
    if (section && ol_elf_table_bytes(table->elf, section, &stored, &(ol_error){0})) {
        table->encoding = table->elf->sections[section].sh_type;
        find_run(table, stored);
    }
    if (!ol_object_load_symbols(object, OL_SYMBOLS_DYNAMIC, error) ||
        !ol_elf_dynamic_relocations_after(object, BATCH * table->starts.count, &table->rest, error))
        return NULL;
    ol_relocations_sort(&table->rest);
    return table;
}

void ol_elf_relocations_between(const ol_elf_by_address *table, uint64_t from, uint64_t to,
                                ol_relocations *list)
{
    const uint64_t *starts = table->starts.items;
    size_t first = OL_PARTITION(starts, table->starts.count, start, *start <= from);
    size_t end = OL_PARTITION(starts, table->starts.count, start, *start < to);
    first -= first > 0;
    list->count = 0;
    if (from >= to)
        return;
    if (first < end) {
        size_t size = batch_size(table);
        ol_elf_relocations_in(table->elf,
                              (ol_bytes){table->run.data + first * size, (end - first) * size},
                              table->encoding, list, &(ol_error){0});
        size_t skipped = ol_relocations_from(list, from);
        list->count = ol_relocations_from(list, to) - skipped;
        memmove(list->items, list->items + skipped, list->count * sizeof *list->items);
    }
    for (size_t i = ol_relocations_from(&table->rest, from);
         i < table->rest.count && table->rest.items[i].offset < to; i++)
        OL_PUSH(list, table->rest.items[i]);
    ol_relocations_sort(list);
}

uint64_t ol_elf_relocation_cut(const ol_elf_by_address *table, size_t number)
{
    size_t batch = (number + 1) * BATCHES_IN_PART;
    if (table->rest.count > BATCH * table->starts.count)
        return batch * BATCH < table->rest.count ? table->rest.items[batch * BATCH].offset : 0;
    return batch < table->starts.count ? table->starts.items[batch] : 0;
}
