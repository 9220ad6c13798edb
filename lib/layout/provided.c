/* Where the symbols are that linkers define, as far as the output sections alone place them. */
#include "layout/layout.h"

#include "read/elf/object.h"
#include "toolchain/symbols.h"

/* The last section that has these flags, or NULL. */
static const ol_output_section *last_with(const ol_layout *layout, uint32_t flags)
{
    const ol_output_section *last = NULL;
    for (size_t i = 0; i < layout->output_count; i++) {
        const ol_output_section *output = &layout->outputs[i];
        if ((output->flags & flags) == flags && output->size &&
            (!last || output->address + output->size > last->address + last->size))
            last = output;
    }
    return last;
}

/* A static program has no relocations but its IRELATIVE ones. */
static const ol_output_section *loaded_relocations(const ol_layout *layout)
{
    const ol_elf *elf = layout->output ? ol_object_elf(layout->output) : NULL;
    for (size_t i = 1; elf && i < elf->section_count; i++)
        if (ol_elf_holds_relocations(&elf->sections[i]) &&
            layout->outputs[i].flags & OL_SECTION_ALLOC && layout->outputs[i].size)
            return &layout->outputs[i];
    return NULL;
}

bool ol_target_provide(ol_target *target, const ol_layout *layout, const char *name,
                       enum ol_certainty certainty)
{
    enum { GP_REACH = 0x800 };
    ol_linker_symbol symbol = ol_linker_symbol_named(name);
    enum ol_mark mark = symbol.mark;
    const ol_output_section *output =
        symbol.section ? ol_output_named(layout, symbol.section) : NULL;
    if (mark == OL_MARK_IRELATIVE_START || mark == OL_MARK_IRELATIVE_END)
        output = loaded_relocations(layout);
    bool ends_part = mark >= OL_MARK_CODE_END && mark <= OL_MARK_IMAGE_END;
    if (ends_part)
        output =
            last_with(layout, OL_SECTION_ALLOC | (mark == OL_MARK_CODE_END   ? OL_SECTION_CODE
                                                  : mark == OL_MARK_DATA_END ? OL_SECTION_STORED
                                                                             : 0));
    uint64_t address;
    if (output)
        address = output->address +
                  (ends_part || mark == OL_MARK_END || mark == OL_MARK_IRELATIVE_END ? output->size
                   : mark == OL_MARK_SMALL_DATA                                      ? GP_REACH
                                                                                     : 0);
    else if (mark == OL_MARK_IMAGE_START)
        address = layout->base.value;
    else if (mark == OL_MARK_TLS_START && layout->tls.alignment)
        address = layout->tls.start;
    else
        return false;
    target->origin = OL_ORIGIN_LINKER;
    target->place = (ol_place){ol_known(address, certainty), output};
    return true;
}
