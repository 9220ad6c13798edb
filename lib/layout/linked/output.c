/* The output of a finished link: its sections, segments, symbols and dynamic relocations. */
#include "layout/linked/files.h"

#include "base/error.h"
#include "layout/linked/pe/pe.h"
#include "layout/memory.h"
#include "read/elf/object.h"

static void read_segments(ol_layout *layout)
{
    const ol_elf *elf = ol_object_elf(layout->output);
    for (size_t i = elf->segment_count; i-- > 0;) {
        const GElf_Phdr *segment = &elf->segments[i];
        if (segment->p_type == PT_TLS)
            layout->tls =
                (ol_tls_block){segment->p_vaddr, segment->p_memsz, OL_MAX(segment->p_align, 1)};
        if (segment->p_type != PT_LOAD)
            continue;
        layout->base = ol_known(segment->p_vaddr - segment->p_offset, OL_DERIVED);
        for (size_t k = 0; k < layout->output_count; k++) {
            if (layout->outputs[k].address - segment->p_vaddr >= segment->p_memsz)
                continue;
            layout->outputs[k].segment_start = segment->p_vaddr;
            layout->outputs[k].is_in_segment = true;
        }
    }
}

static bool read_sections(ol_layout *layout, ol_error *error)
{
    ol_object *object = layout->output;
    ol_relocations_sort(&layout->dynamic);
    layout->outputs = OL_NEW(&layout->arena, ol_output_section, object->section_count);
    layout->output_count = object->section_count;
    for (uint32_t i = 0; i < object->section_count; i++) {
        ol_output_section *output = &layout->outputs[i];
        *output = ol_output_section_of(object, i);
        if (!ol_object_contents(object, i, &output->bytes, error))
            return false;
        if (ol_layout_is_partial(layout)) {
            OL_KEEP(&layout->arena, &output->carried);
            if (!ol_object_relocations(object, i, &output->carried, error))
                return false;
            ol_relocations_sort(&output->carried);
        }
        output->has_dynamic_relocations =
            output->flags & OL_SECTION_ALLOC &&
            ol_relocations_from(&layout->dynamic, output->address) <
                ol_relocations_from(&layout->dynamic, output->address + output->size);
    }
    return true;
}

static bool read_dynamic(ol_layout *layout, ol_error *error)
{
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    if (!ol_elf_dynamic_of(ol_object_elf(layout->output), &dynamic, error))
        return false;
    /* Older linkers mark a position-independent program only by the debugger's entry. */
    layout->is_program = layout->output->header.kind == OL_OBJECT_EXECUTABLE ||
                         ol_elf_dynamic_value(&dynamic, DT_FLAGS_1) & DF_1_PIE ||
                         ol_elf_dynamic_find(&dynamic, DT_DEBUG);
    return true;
}

static bool read_elf(ol_layout *layout, ol_error *error)
{
    ol_object *object = layout->output;
    if (ol_object_elf(object)->header.e_flags & layout->arch->elf.swapped_code)
        return OL_FAIL(error, OL_ERROR_SWAPPED_CODE);
    layout->is_position_independent = object->header.kind == OL_OBJECT_SHARED;
    if (!ol_object_load_symbols(object, OL_SYMBOLS_DYNAMIC, error) ||
        !(ol_layout_is_partial(layout) ||
          ol_elf_loader_relocations(object, &layout->dynamic, error)) ||
        !read_sections(layout, error))
        return false;
    read_segments(layout);
    return read_dynamic(layout, error);
}

bool ol_linked_read_output(ol_linked *linked, ol_file *file, ol_error *error)
{
    ol_layout *layout = &linked->layout;
    ol_object *object = layout->output = ol_object_open(file, error);
    if (!object)
        return false;
    bool is_pe = ol_object_image(object);
    if ((!is_pe && !ol_object_elf(object)) || object->header.kind == OL_OBJECT_OTHER)
        return OL_FAIL(error, OL_ERROR_NOT_LINKED);
    if (object->section_count <= 1)
        return OL_FAIL(error, OL_ERROR_NO_SECTION_HEADERS);
    layout->arch = object->arch;
    if (!layout->arch || !(layout->arch->plt_entry_size || layout->arch->import_thunks))
        return OL_FAIL(error, OL_ERROR_NO_FORMULAS, object->header.machine);
    return ol_object_load_symbols(object, OL_SYMBOLS_STATIC, error) &&
           (is_pe ? read_sections(layout, error) && ol_pe_read_tables(linked, error)
                  : read_elf(layout, error));
}
