#include "layout/linked/treatment.h"

#include "base/text.h"
#include "read/elf/object.h"

/* Even .eh_frame is copied whole there. */
static enum ol_treatment treatment_in_pe(const ol_arch *arch, const char *name)
{
    static const char *const rebuilt[] = {".rsrc", ".stab", NULL};
    return arch && arch->function_entry_size && ol_starts_with(name, ".pdata") ? OL_TREAT_PDATA
           : ol_starts_with_any(name, rebuilt)                                 ? OL_TREAT_OTHER
                                                                               : OL_TREAT_COPY;
}

enum ol_treatment ol_treatment_of(const ol_input *input, size_t index)
{
    static const char *const rebuilt[] = {".stab", ".ctf",         ".gnu.warning", ".comment",
                                          ".note", ".debug_names", ".gnu_debug",   NULL};
    const ol_section *section = &input->sections[index];
    if (section->role != OL_SECTION_CONTENT)
        return OL_TREAT_SKIP;
    if (section->flags & OL_SECTION_CODE)
        return OL_TREAT_COPY;
    if (section->flags & OL_SECTION_MERGE && section->entry_size &&
        (section->flags & (OL_SECTION_RELOCATED | OL_SECTION_STORED)) == OL_SECTION_STORED)
        return OL_TREAT_MERGE;
    if (input->object->header.format == OL_FORMAT_COFF)
        return treatment_in_pe(input->object->arch, section->name);
    uint32_t type = ol_object_elf(input->object)->sections[index].sh_type;
    if (ol_same(section->name, ".eh_frame"))
        return OL_TREAT_FRAMES;
    if (ol_same(section->name, ".sframe"))
        return OL_TREAT_SFRAME;
    if (type && type == input->object->arch->elf.unwind_index)
        return OL_TREAT_EXIDX;
    return ol_starts_with_any(section->name, rebuilt) || type == SHT_NOTE || type >= SHT_LOOS
               ? OL_TREAT_OTHER
               : OL_TREAT_COPY;
}

bool ol_holds_frames(const ol_input *input, size_t index)
{
    return input->object->header.format == OL_FORMAT_COFF
               ? ol_starts_with(input->sections[index].name, ".eh_frame")
               : ol_treatment_of(input, index) == OL_TREAT_FRAMES;
}

uint64_t ol_alignment_of(const ol_input *input, size_t index)
{
    ol_elf_compression compression;
    return input->sections[index].flags & OL_SECTION_COMPRESSED &&
                   ol_elf_compression_of(ol_object_elf(input->object), index, &compression,
                                         &(ol_error){0})
               ? compression.alignment
               : input->sections[index].alignment;
}
