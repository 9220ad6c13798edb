/* An output that has kept its relocations, by --emit-relocs. It is read as one object, each of
 * whose sections went to its own address, and whose fields are already patched.
 *
 * No linker updates all of those records. Where it is known not to, a section is doubtful. */
#include "layout/linked/kept.h"

#include "layout/linked/symbols/symbols.h"
#include "layout/linked/treatment.h"

static void make_like_object(const ol_layout *layout, ol_object *object)
{
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC]) {
        if (symbol->place == OL_SYMBOL_IN_SECTION)
            symbol->value = symbol->kind == OL_KIND_SECTION
                                ? 0
                                : ol_output_symbol_address(layout, symbol) -
                                      object->sections[symbol->section].address;
        /* What was weak and missing may have become local. */
        if (symbol->place == OL_SYMBOL_UNDEFINED && symbol->kind != OL_KIND_PADDING &&
            symbol->binding == OL_BIND_LOCAL)
            symbol->binding = OL_BIND_WEAK;
    }
}

static bool may_be_stale(const ol_linked *linked, const ol_input *input, size_t section)
{
    const ol_arch *arch = linked->layout.arch;
    const ol_linker *linker = linked->linker;
    uint32_t flags = input->sections[section].flags;
    enum ol_treatment treatment = ol_treatment_of(input, section);
    if (flags & OL_SECTION_CODE)
        return (linker->keeps_unshrunk_records && ol_arch_deletes_code(arch)) ||
               (linker->keeps_records_before_stubs && arch->stub_count);
    /* It is the target that counts there: the addend is not that of the merged piece. */
    if (flags & OL_SECTION_MERGE)
        return linker->keeps_unmerged_addends;
    return treatment == OL_TREAT_FRAMES || treatment == OL_TREAT_EXIDX ||
           treatment == OL_TREAT_SFRAME;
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
    make_like_object(layout, object);
    ol_input *input = ol_layout_new_input(layout, problem.file, object, OL_NOTE_NONE);
    OL_PUSH(&linked->inputs, input);
    input->is_patched = true;
    input->state = OL_NEW(&layout->arena, ol_linked_input, 1);
    *ol_state_of(input) =
        (ol_linked_input){OL_MAP_NO_FILE, .is_wanted = true, .is_ready = true,
                          .names = OL_NEW(&layout->arena, uint32_t, input->symbol_count)};
    for (size_t i = 1; i < input->section_count; i++)
        input->placements[i] = (ol_placement){ol_known(layout->outputs[i].address, OL_DERIVED),
                                              .output = &layout->outputs[i],
                                              .is_doubtful = may_be_stale(linked, input, i)};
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
    for (size_t i = 0; input->is_patched && i < list->count; i++)
        list->items[i].offset -= input->sections[section].address;
    return true;
}
