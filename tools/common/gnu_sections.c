/* The order is the file's, except that GNU's tools list a section as soon as another one needs
 * it: the first member of any group brings in all groups, and relocations bring in their target. */
#include "common/gnu_sections.h"

#include "common/report.h"
#include "read/elf/object.h"

struct ordering {
    const ol_object *object;
    const GElf_Shdr *headers; /* NULL in a core, and in other formats */
    section_numbers order;
    bool *placed;
    bool groups_placed;
};

static void place(struct ordering *ordering, size_t index)
{
    const ol_object *object = ordering->object;
    if (index >= object->section_count || ordering->placed[index] ||
        object->sections[index].role == OL_SECTION_BOOKKEEPING)
        return;
    ordering->placed[index] = true;
    OL_PUSH(&ordering->order, (uint32_t)index);

    if (!ordering->headers || !(ordering->headers[index].sh_flags & SHF_GROUP) ||
        ordering->groups_placed)
        return;
    ordering->groups_placed = true;
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].role == OL_SECTION_GROUP)
            place(ordering, i);
}

section_numbers gnu_section_order(const ol_object *object)
{
    const ol_elf *elf = ol_object_elf(object);
    const GElf_Shdr *headers = elf ? elf->sections : NULL;
    struct ordering ordering = {
        .object = object,
        .headers = headers,
        .placed = OL_ALLOCATE(bool, object->section_count),
    };
    for (size_t i = 1; i < object->section_count; i++) {
        if (headers && ol_elf_holds_relocations(&headers[i]))
            place(&ordering, object->sections[i].role == OL_SECTION_BOOKKEEPING
                                 ? headers[i].sh_info
                                 : headers[i].sh_link);
        place(&ordering, i);
    }
    free(ordering.placed);
    return ordering.order;
}

const char *gnu_section_name(const ol_object *object, const ol_symbol *symbol)
{
    const ol_section *section = &object->sections[symbol->section];
    if (symbol->place == OL_SYMBOL_UNDEFINED)
        return "*UND*";
    if (symbol->place == OL_SYMBOL_COMMON)
        return symbol->flags & OL_SYMBOL_LARGE   ? "LARGE_COMMON"
               : symbol->flags & OL_SYMBOL_SMALL ? ".scommon"
                                                 : "*COM*";
    if (symbol->place == OL_SYMBOL_IN_SECTION && object->section_count == 1)
        return "";
    return section->role == OL_SECTION_BOOKKEEPING ? "*ABS*" : section->name;
}
