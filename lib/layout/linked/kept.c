/* An output that has kept its relocations, by --emit-relocs. It is read as one object, each of
 * whose sections went to its own address, and whose fields are already patched. */
#include "layout/linked/kept.h"

#include "layout/linked/symbols/symbols.h"

static void count_from_sections(const ol_layout *layout, ol_object *object)
{
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC])
        if (symbol->place == OL_SYMBOL_IN_SECTION)
            symbol->value = symbol->kind == OL_KIND_SECTION
                                ? 0
                                : ol_output_symbol_address(layout, symbol) -
                                      object->sections[symbol->section].address;
}

void ol_linked_open_kept_records(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    ol_file *file = layout->output->file;
    ol_problem problem = {{.code = OL_ERROR_NO_KEPT_RECORDS}, .file = ol_file_name(file)};
    OL_RESERVE(&linked->inputs, 1);
    ol_object *object =
        ol_object_keeps_relocations(layout->output) ? ol_object_open(file, &problem.error) : NULL;
    if (!object || !ol_object_load_symbols(object, OL_SYMBOLS_STATIC, &problem.error)) {
        ol_object_close(object);
        ol_layout_fail(layout, problem);
        return;
    }
    count_from_sections(layout, object);
    ol_input *input = ol_layout_new_input(layout, problem.file, object, OL_NOTE_NONE);
    OL_PUSH(&linked->inputs, input);
    input->is_patched = true;
    input->state = OL_NEW(&layout->arena, ol_linked_input, 1);
    *ol_state_of(input) =
        (ol_linked_input){OL_MAP_NO_FILE, .is_wanted = true, .is_ready = true,
                          .names = OL_NEW(&layout->arena, uint32_t, input->symbol_count)};
    for (size_t i = 1; i < input->section_count; i++)
        input->placements[i] = (ol_placement){ol_known(layout->outputs[i].address, OL_DERIVED),
                                              .output = &layout->outputs[i]};
    /* Its symbols are those that --wrap has chosen. */
    for (size_t i = 0; i < input->symbol_count; i++)
        if (ol_symbol_is_global(&input->symbols[i]))
            ol_state_of(input)->names[i] = ol_linked_name(linked, input->symbols[i].name);
    linked->symbols->guesses_wraps = false;
}

bool ol_linked_read(const ol_layout *layout, const ol_input *input, size_t section,
                    ol_bytes *contents, ol_relocations *list, ol_error *error)
{
    if (!ol_layout_read(layout, input, section, contents, list, error))
        return false;
    /* The record of what was discarded is made one of no type, at no particular address. */
    uint64_t start = input->is_patched ? input->sections[section].address : 0;
    for (size_t i = 0; start && i < list->count; i++)
        list->items[i].offset = list->items[i].type || list->items[i].offset >= start
                                    ? list->items[i].offset - start
                                    : 0;
    return true;
}
