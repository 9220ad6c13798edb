/* The function table, .pdata, has an entry for each function that can be unwound. The linker
 * patches the entries where the map puts them, and then sorts them by function:
 *
 *     a.o .pdata           f     0x1000         entry 0
 *     a.o .pdata.startup   main  0x1200    ->   entry 2
 *     b.o .pdata           g     0x1100         entry 1
 *
 * So an entry's place is its function's rank. Where some files are not at hand, the rank can only
 * be read back from the table. */
#include "layout/linked/pe/pe.h"

#include "layout/linked/place/compare.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/linked/terms.h"
#include "layout/linked/treatment.h"

struct entry {
    ol_run *run;
    ol_placement *placement;
    ol_fact function;
    size_t order;
    ol_bytes rest; /* what follows its last field, as ARM64's packed unwind data does */
};

struct sorter {
    ol_linked *linked;
    ol_region table;
    size_t entry_size;
    OL_VECTOR(struct entry) entries;
    ol_comparison comparison;
};

static ol_fact function_of(const struct sorter *sorter, const ol_input *input, uint32_t section,
                           uint64_t offset)
{
    const ol_relocation *relocation = ol_relocation_at(&sorter->comparison.relocations, offset);
    if (!relocation)
        return ol_missing(OL_NOTE_REBUILT);
    ol_site site = {input, section, relocation, .symbol = &input->symbols[relocation->symbol]};
    ol_linked_resolve(&sorter->linked->layout, &site);
    site.target.place.address.value +=
        (uint64_t)ol_addend_of(input->object, relocation, sorter->comparison.contents);
    return site.target.place.address;
}

static void add_entries(struct sorter *sorter, const ol_input *input, uint32_t section)
{
    ol_placement *placement = &input->placements[section];
    const ol_relocations *list = &sorter->comparison.relocations;
    size_t count = sorter->comparison.contents.size / sorter->entry_size;
    ol_run *runs = OL_NEW(&sorter->linked->layout.arena, ol_run, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t offset = runs[i].offset = i * sorter->entry_size,
                 end = offset + sorter->entry_size;
        struct entry entry = {&runs[i], placement, function_of(sorter, input, section, offset),
                              .order = sorter->entries.count};
        if (!ol_relocation_at(list, end - sizeof(uint32_t)))
            ol_slice(sorter->comparison.contents, end - sizeof(uint32_t), sizeof(uint32_t),
                     &entry.rest);
        OL_PUSH(&sorter->entries, entry);
    }
    if (count)
        *placement = (ol_placement){placement->start,
                                    placement->size,
                                    sorter->table.output,
                                    runs,
                                    .run_count = (uint32_t)count,
                                    .is_doubtful = placement->is_doubtful &&
                                                   sorter->linked->may_confuse_sections};
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return a->function.value != b->function.value ? OL_COMPARE(a->function.value, b->function.value)
                                                  : OL_COMPARE(a->order, b->order);
}

static ol_fact read_back(const struct sorter *sorter, uint64_t function)
{
    ol_bytes table = ol_output_bytes(sorter->table.output, sorter->table.address);
    uint64_t wanted = function - sorter->linked->layout.base.value;
    size_t low = 0, count = OL_MIN(table.size, sorter->table.size) / sorter->entry_size;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        uint64_t found = ol_load(table.data + middle * sorter->entry_size, sizeof(uint32_t), false);
        if (found == wanted)
            return ol_known(sorter->table.address + middle * sorter->entry_size, OL_READ_BACK);
        *(found < wanted ? &low : &high) = middle + (found < wanted);
    }
    return ol_missing(OL_NOTE_NO_FRAME);
}

static void place_entries(struct sorter *sorter)
{
    size_t count = sorter->entries.count;
    bool has_all = count * sorter->entry_size == sorter->table.size;
    OL_EACH (entry, &sorter->entries)
        has_all &= entry->function.is_known;
    OL_SORT(&sorter->entries, compare_entries);
    for (size_t rank = 0; rank < count; rank++) {
        const struct entry *entry = &sorter->entries.items[rank];
        ol_fact *address = &entry->run->address;
        *address = has_all ? ol_known(sorter->table.address + rank * sorter->entry_size, OL_DERIVED)
                   : entry->function.is_known ? read_back(sorter, entry->function.value)
                                              : entry->function;
        /* Most stay where the map has them, and then the table has only confirmed that. */
        if (entry->placement->start.is_known &&
            address->value == entry->placement->start.value + entry->run->offset)
            address->certainty = OL_DERIVED;
        /* An empty function has the address of the next. */
        if (rank && entry[-1].function.value == entry->function.value)
            entry->placement->is_doubtful = entry[-1].placement->is_doubtful = true;
        ol_bytes there = ol_output_bytes(sorter->table.output,
                                         address->value + sorter->entry_size - entry->rest.size);
        there.size = OL_MIN(there.size, entry->rest.size);
        if (address->is_known && !ol_bytes_equal(there, entry->rest))
            *address = ol_missing(OL_NOTE_STRANGE_RECORD);
    }
}

void ol_pe_place_function_tables(ol_linked *linked)
{
    const ol_layout *layout = &linked->layout;
    ol_pe_table table = ol_pe_table_of(layout->output, OL_PE_EXCEPTIONS);
    struct sorter sorter = {linked,
                            {ol_output_at(layout, table.address), table.address, table.size},
                            .entry_size = layout->arch->function_entry_size};
    OL_EACH (entry, &linked->inputs) {
        const ol_input *input = *entry;
        if (linked->symbols->resolver->redirections.count)
            ol_linked_bind_references(linked, input);
        for (uint32_t i = 1; sorter.table.output && i < input->section_count; i++)
            if ((input->placements[i].start.is_known || !linked->map) &&
                ol_treatment_of(input, i) == OL_TREAT_PDATA &&
                ol_comparison_load(&sorter.comparison, linked, input, i,
                                   &ol_state_of(input)->problem.error))
                add_entries(&sorter, input, i);
    }
    if (sorter.table.output)
        place_entries(&sorter);
    free(sorter.entries.items);
    ol_relocations_free(&sorter.comparison.relocations);
}
