#include "layout/locate.h"

#include "base/text.h"
#include "layout/linked/linked.h"
#include "layout/memory.h"
#include "object/index.h"

ol_use_site ol_source_at(ol_arena *arena, ol_lines *lines, const ol_object *object, size_t section,
                         uint64_t offset, const ol_symbol *symbol)
{
    ol_source_line found = {0};
    if (object->sections[section].flags & OL_SECTION_CODE)
        ol_lines_find(lines, section, offset, &found);
    else if (symbol && !ol_lines_declaration(lines, symbol, &found))
        found.line = 0;
    return found.line && found.file ? (ol_use_site){ol_arena_string(arena, found.function),
                                                    ol_arena_string(arena, found.file), found.line}
                                    : (ol_use_site){0};
}

static void name_place(ol_layout *layout, ol_object *object, size_t section, uint64_t offset,
                       ol_location *location)
{
    bool is_linked = object->header.kind != OL_OBJECT_RELOCATABLE;
    uint64_t value = offset + (is_linked ? object->sections[section].address : 0);
    OL_LOCAL ol_symbol_index index = {0};
    const ol_symbol *symbol = NULL;
    for (enum ol_symbol_table table = OL_SYMBOLS_STATIC; table <= OL_SYMBOLS_DYNAMIC && !symbol;
         table++) {
        ol_object_load_symbols(object, table, &(ol_error){0});
        ol_index_symbols(&index, object, table);
        symbol = ol_symbol_at(&index, section, value);
        /* In a linked file, what follows a label such as _edata need not be the label's. */
        if (symbol && is_linked && !symbol->size && symbol->value != value)
            symbol = NULL;
    }
    location->symbol = symbol ? symbol->name : NULL;
    location->within = symbol ? value - symbol->value : 0;
    ol_lines *lines = ol_lines_open(object);
    location->source = ol_source_at(&layout->arena, lines, object, section, offset, symbol);
    ol_lines_close(lines);
}

/* The way back from an address to the input, from which a linker may have deleted bytes. */
static uint64_t offset_of(const ol_placement *placement, uint64_t address)
{
    uint64_t offset = address - placement->start.value;
    for (size_t i = 0; placement->has_deltas && i < placement->run_count; i++)
        if (placement->runs[i].address.value <= address)
            offset = placement->runs[i].offset + (address - placement->runs[i].address.value);
    return offset;
}

static bool find_input(ol_layout *layout, ol_location *location)
{
    OL_EACH (entry, &layout->inputs) {
        const ol_input *input = *entry;
        for (size_t i = 1;
             input->object->header.kind == OL_OBJECT_RELOCATABLE && i < input->section_count; i++) {
            const ol_placement *placement = &input->placements[i];
            if (placement->output != location->output || !placement->start.is_known ||
                location->address - placement->start.value >= ol_placed_size(input, i))
                continue;
            location->file = input->name;
            location->section = input->sections[i].name;
            uint64_t offset = offset_of(placement, location->address);
            name_place(layout, input->object, i, offset, location);
            /* Relaxed code is shorter than it was. */
            if (location->symbol && placement->has_deltas)
                location->within = location->address -
                                   ol_place_of(input, i, offset - location->within).address.value;
            return true;
        }
    }
    return false;
}

static bool find_plt_entry(const ol_layout *layout, ol_location *location)
{
    const ol_plt_entry *entry = ol_plt_entry_at(&layout->plt, location->address);
    const ol_relocation *record = entry ? ol_dynamic_relocation_at(layout, entry->slot) : NULL;
    const ol_symbol *symbol =
        record && record->symbol
            ? ol_object_symbol(layout->output, OL_SYMBOLS_DYNAMIC, record->symbol)
            : NULL;
    if (symbol) {
        location->symbol = symbol->name;
        location->within = location->address - entry->address;
    }
    return location->is_plt_entry = symbol;
}

static void find_string(const ol_layout *layout, ol_location *location)
{
    enum { SHORTEST = 2 };
    OL_EACH (gap, &layout->gaps) {
        uint64_t at = location->address - gap->address, start = at;
        ol_bytes bytes = ol_output_bytes(gap->output, gap->address);
        if (gap->output != location->output || at >= OL_MIN(gap->size, bytes.size))
            continue;
        while (start && bytes.data[start - 1])
            start--;
        ol_bytes text = ol_text_at(ol_skip(bytes, start));
        if (text.size >= SHORTEST) {
            location->string = text;
            location->within = at - start;
        }
    }
}

/* At load time, each input has sections of its own. */
static ol_object *owner_of(const ol_layout *layout, const ol_output_section *output)
{
    OL_EACH (input, &layout->inputs)
        for (size_t i = 1; !layout->output && i < (*input)->section_count; i++)
            if ((*input)->placements[i].output == output)
                return (*input)->object;
    return layout->output ? layout->output : layout->inputs.items[0]->object;
}

static void describe(ol_layout *layout, ol_location *location)
{
    const ol_output_section *output = location->output;
    ol_object *image = owner_of(layout, output);
    if (find_input(layout, location) || find_plt_entry(layout, location))
        return;
    if (image->header.kind != OL_OBJECT_RELOCATABLE && output->number &&
        output->number < image->section_count)
        name_place(layout, image, output->number, location->address - output->address, location);
    if (!location->symbol)
        find_string(layout, location);
}

void ol_locate(ol_layout *layout, uint64_t address, ol_locations *found)
{
    const ol_linked *linked = layout->output ? ol_linked_of(layout) : NULL;
    if (linked && linked->map)
        ol_assign_regions(&layout->arena, layout->outputs, layout->output_count, linked->map,
                          linked->link);
    found->count = 0;
    for (size_t i = 0; layout->inputs.count && i < layout->output_count; i++) {
        const ol_output_section *output = &layout->outputs[i];
        bool runs_there = address - output->address < output->size;
        ol_location location = {output, runs_there ? address : address - output->load_offset,
                                .is_stored_there = !runs_there};
        if (!ol_output_takes_room(output) || location.address - output->address >= output->size)
            continue;
        describe(layout, &location);
        OL_PUSH(found, location);
    }
}
