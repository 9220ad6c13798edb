#include "layout/linked/treatment.h"

#include "read/elf/object.h"

enum ol_treatment ol_treatment_of(const ol_input *input, size_t index)
{
    static const char *const rebuilt[] = {".stab", ".ctf",         ".gnu.warning", ".comment",
                                          ".note", ".debug_names", ".gnu_debug"};
    const ol_section *section = &input->sections[index];
    uint32_t type = ol_object_elf(input->object)->sections[index].sh_type;
    if (section->role != OL_SECTION_CONTENT)
        return OL_TREAT_SKIP;
    if (section->flags & OL_SECTION_CODE)
        return OL_TREAT_COPY;
    if (section->flags & OL_SECTION_MERGE && section->entry_size &&
        (section->flags & (OL_SECTION_RELOCATED | OL_SECTION_STORED)) == OL_SECTION_STORED)
        return OL_TREAT_MERGE;
    if (strcmp(section->name, ".eh_frame") == 0)
        return OL_TREAT_FRAMES;
    if (strcmp(section->name, ".sframe") == 0)
        return OL_TREAT_SFRAME;
    if (type && type == input->object->arch->elf.unwind_index)
        return OL_TREAT_EXIDX;
    for (size_t i = 0; i < OL_COUNT(rebuilt); i++)
        if (ol_starts_with(section->name, rebuilt[i]))
            return OL_TREAT_OTHER;
    return type == SHT_NOTE || type >= SHT_LOOS ? OL_TREAT_OTHER : OL_TREAT_COPY;
}

uint64_t ol_alignment_of(const ol_input *input, size_t index)
{
    ol_elf_compression compression;
    ol_error error;
    return input->sections[index].flags & OL_SECTION_COMPRESSED &&
                   ol_elf_compression_of(ol_object_elf(input->object), index, &compression, &error)
               ? compression.alignment
               : input->sections[index].alignment;
}
