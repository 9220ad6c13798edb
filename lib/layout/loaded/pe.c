/* A PE image as the loader moves it. Its rows are the base relocations, which name no symbol. */
#include "layout/loaded/loaded.h"

#include "arch/based.h"
#include "base/error.h"
#include "base/file.h"
#include "layout/memory.h"
#include "read/coff/image.h"

struct moved_image {
    ol_layout layout;
    ol_object *object;
    ol_arch arch;
    ol_relocations relocations;
};

static const struct moved_image *moved_of(const ol_layout *layout)
{
    return (const struct moved_image *)layout;
}

static bool read_section(const ol_layout *layout, const ol_input *input, size_t section,
                         ol_bytes *contents, ol_relocations *list, ol_error *error)
{
    const ol_relocations *all = &moved_of(layout)->relocations;
    uint64_t start = input->sections[section].address;
    list->count = 0;
    if (!ol_object_contents(input->object, section, contents, error))
        return false;
    for (size_t i = ol_relocations_from(all, start);
         i < all->count && ol_pe_section_at(input->object, all->items[i].offset) == section; i++) {
        ol_relocation relocation = {all->items[i].offset - start, .type = all->items[i].type};
        const ol_reloc_type *type = ol_based_type(relocation.type);
        ol_cursor field = {.rest = ol_skip(*contents, relocation.offset)};
        if ((relocation.has_addend = type && type->field))
            relocation.addend = (int64_t)(ol_take(&field, type->field->size) -
                                          ol_object_image(input->object)->image_base);
        OL_PUSH(list, relocation);
    }
    return true;
}

static void resolve(const ol_layout *layout, ol_site *site)
{
    (void)layout;
    site->target.place.address = ol_known(0, OL_DERIVED);
}

static ol_fact term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                    size_t choice)
{
    (void)site, (void)choice;
    return letter == OL_LETTER_B ? layout->base : ol_missing(OL_NOTE_NO_TERM);
}

static void release(ol_layout *layout)
{
    ol_object_close(moved_of(layout)->object);
}

static void add_input(struct moved_image *image)
{
    ol_layout *layout = &image->layout;
    ol_object *object = image->object;
    ol_input *input = ol_layout_new_input(layout, object->file->name, object, OL_NOTE_NONE);
    ol_section *sections = OL_NEW(&layout->arena, ol_section, object->section_count);
    layout->outputs = OL_NEW(&layout->arena, ol_output_section, object->section_count);
    layout->output_count = object->section_count;
    for (size_t i = 0; i < object->section_count; i++) {
        ol_output_section *output = &layout->outputs[i];
        *output = ol_output_section_of(object, i);
        output->address += layout->base.value - ol_object_image(object)->image_base;
        input->placements[i] =
            (ol_placement){ol_known(output->address, layout->base.certainty), .output = output};
        sections[i] = object->sections[i];
        sections[i].flags |= OL_SECTION_RELOCATED;
    }
    input->sections = sections;
    OL_PUSH(&layout->inputs, input);
}

static bool open_image(struct moved_image *image, const ol_load_request *request, ol_error *error)
{
    ol_layout *layout = &image->layout;
    const uint64_t *base = request->options.base;
    OL_KEEP(&layout->arena, &image->relocations);
    if (!(image->object = ol_object_open(request->program, error)) ||
        !ol_pe_base_relocations(image->object, &image->relocations, error))
        return false;
    const ol_coff *coff = ol_object_image(image->object);
    if (base && *base != coff->image_base && !ol_pe_can_move(coff))
        return OL_FAIL(error, OL_ERROR_FIXED_ADDRESS);
    if (base && *base > ol_mask(8U * image->object->header.word_size))
        return OL_FAIL(error, OL_ERROR_BASE_TOO_HIGH);
    ol_relocations_sort(&image->relocations);
    if (image->relocations.count &&
        !ol_pe_section_at(image->object, image->relocations.items[0].offset))
        return OL_FAIL(error, OL_ERROR_BAD_BASE_RELOCATIONS);
    layout->base = base
                       ? ol_known(*base, OL_DERIVED)
                       : ol_known(coff->image_base, ol_pe_can_move(coff) ? OL_ASSUMED : OL_DERIVED);
    image->arch = ol_arch_based(image->object->arch, image->object->header.word_size);
    layout->arch = &image->arch;
    return true;
}

static void make(ol_layout *layout, const void *record)
{
    const ol_load_request *request = record;
    ol_problem problem = {.file = request->program->name};
    if (open_image((struct moved_image *)layout, request, &problem.error))
        add_input((struct moved_image *)layout);
    else
        ol_layout_fail(layout, problem);
}

const ol_layout_kind ol_moved_image = {
    sizeof(struct moved_image), make, NULL, read_section, resolve, term, .release = release};
