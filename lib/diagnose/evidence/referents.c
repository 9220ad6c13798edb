/* An assembler turns a reference to a static variable into one to its section, and GCC's section
 * anchors do the same for any variable. This finds the name that the user wrote. */
#include "diagnose/evidence/sites.h"

/* How far past its symbol the relocation points, where that can be told. */
static bool find_distance(ol_object *object, size_t section, const ol_relocation *relocation,
                          uint64_t *distance)
{
    const ol_reloc_type *type = ol_arch_type(object->arch, relocation->type);
    ol_bytes contents;
    ol_patch patch;
    if (!type || !type->field || !ol_object_contents(object, section, &contents, &(ol_error){0}) ||
        !ol_patch_read(&patch, type->field, &object->header, ol_skip(contents, relocation->offset)))
        return false;
    *distance = (uint64_t)(relocation->has_addend ? relocation->addend : ol_patch_stored(&patch));
    if (!ol_formula_uses(&type->formula, OL_LETTER_P))
        return true;
    if (object->arch->immediate_size && object->sections[section].flags & OL_SECTION_CODE)
        *distance +=
            patch.size + (type->flags & OL_TYPE_BRANCH
                              ? 0
                              : object->arch->immediate_size(contents, relocation->offset));
    return relocation->has_addend;
}

const char *ol_target_name(const ol_link_input *input, size_t section,
                           const ol_relocation *relocation)
{
    const ol_symbol *base = &input->symbols[relocation->symbol];
    uint64_t distance;
    if ((base->kind != OL_KIND_SECTION && !ol_starts_with(base->name, ".LANCHOR")) ||
        !find_distance(input->object, section, relocation, &distance))
        return base->name;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        if (symbol->place == OL_SYMBOL_IN_SECTION && symbol->section == base->section &&
            symbol->kind != OL_KIND_SECTION && !strchr(".$", *symbol->name) &&
            base->value + distance - symbol->value < OL_MAX(symbol->size, 1))
            return symbol->name;
    }
    return base->name;
}
