/* From the PE/COFF specification, "Base Relocation Types". The loader adds to the field how far the
 * image has moved. So with A for the field less the image's preferred base, the result is B + A. */
#include "arch/based.h"

#include "arch/table.h"

// clang-format off
static const ol_reloc_type *const types[] = {
    NAMED(1, IMAGE_REL_BASED_HIGH)
    NAMED(2, IMAGE_REL_BASED_LOW)
    ROW(OL_BASED_HIGHLOW, IMAGE_REL_BASED_HIGHLOW, ADD(B, A), DATA32, UNSIGNED(32), DYNAMIC)
    NAMED(OL_BASED_HIGHADJ, IMAGE_REL_BASED_HIGHADJ)
    ROW(OL_BASED_DIR64, IMAGE_REL_BASED_DIR64, ADD(B, A), DATA64, ANY_ADDRESS, DYNAMIC)
};
// clang-format on

const ol_reloc_type *ol_based_type(uint32_t number)
{
    return OL_LOOKUP(types, number);
}

ol_arch ol_arch_based(const ol_arch *machine, uint8_t word_size)
{
    ol_arch arch = machine ? *machine : (ol_arch){COFF(0, word_size, 0)};
    arch.types = types;
    arch.type_count = OL_COUNT(types);
    arch.refine = NULL;
    return arch;
}
