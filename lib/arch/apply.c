#include "arch/apply.h"

#include "base/bytes.h"

const ol_reloc_type *ol_applicable_type(const ol_arch *arch, uint32_t number)
{
    const ol_reloc_type *type = ol_arch_type(arch, number);
    if (!type || type->field)
        return type;
    for (const ol_reloc_type *row = arch->data_types; row && row->field; row++)
        if (row->number == type->number)
            return row;
    return NULL;
}

bool ol_apply(const ol_reloc_type *type, const ol_header *header, const ol_relocation *relocation,
              uint64_t values[OL_LETTER_COUNT], uint8_t *section, size_t size)
{
    ol_patch patch;
    if (relocation->offset > size ||
        !ol_patch_read(&patch, type->field, header,
                       ol_skip((ol_bytes){section, size}, relocation->offset)))
        return false;
    values[OL_LETTER_V] = (uint64_t)ol_patch_stored(&patch);
    values[OL_LETTER_A] =
        relocation->has_addend ? (uint64_t)relocation->addend : values[OL_LETTER_V];
    ol_patch_insert(&patch, ol_formula_value(&type->formula, values));
    memcpy(section + relocation->offset, patch.bytes, patch.size);
    return true;
}
