/* Windows on ARM64, from the PE/COFF specification, "Type Indicators". x86/coff.c says how COFF's
 * types differ from ELF's. */
#include "arch/aarch64/fields.h"

static const ol_reloc_type *const types[] = {
#include "arch/aarch64/coff_types.def"
};

#define EACH_LOAD(formula) \
    LOAD(8, formula), LOAD(16, formula), LOAD(32, formula), LOAD(64, formula), LOAD(128, formula)
// clang-format off
#define LOAD(bits, ...) {0, NULL, {{__VA_ARGS__}}, &load##bits, ANY_ADDRESS, 0}
// clang-format on

/* One type serves loads and stores of every size, so the instruction must say which it is. */
static const ol_reloc_type *refine(const ol_reloc_type *type, const ol_code_site *site)
{
    static const ol_reloc_type in_page[] = {EACH_LOAD(ADD(S, A))};
    static const ol_reloc_type in_section[] = {EACH_LOAD(FROM(SECTION))};
    enum { VECTOR_128 = 0x04800000 };

    if (type->field != &load8 || !ol_fits(site->section, site->offset, 4))
        return type;
    uint64_t instruction = ol_load(site->section.data + site->offset, 4, false);
    size_t log = (instruction & VECTOR_128) == VECTOR_128 ? 4 : instruction >> 30;
    return ol_formula_uses(&type->formula, SECTION) ? &in_section[log] : &in_page[log];
}

const ol_arch ol_arch_coff_arm64 = {
    .name = "ARM64 COFF", COFF(0xaa64, 8, 0x140000000), TYPES(types), .refine = refine};
