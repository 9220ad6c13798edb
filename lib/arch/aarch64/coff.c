/* Windows on ARM64, from the PE/COFF specification, "Type Indicators". x86/coff.c says how COFF's
 * types differ from ELF's. */
#include "arch/aarch64/fields.h"

#define TYPE_ROWS "arch/aarch64/coff_types.def"
#include "arch/types.h"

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

/* adrp x16; add x16; br x16 */
static const ol_stub stubs[] = {
    {ADRP(X16) " " ADD_LOW(X16) BR_X16,
     .parts = {{0, IMAGE_REL_ARM64_PAGEBASE_REL21, 0}, {4, IMAGE_REL_ARM64_PAGEOFFSET_12A, 0}}}};

/* adrp x16, slot; ldr x16, [x16, #low]; br x16 */
static const ol_plt_form thunk[] = {{ADRP(X16) " 1111100101____________" X16 X16 BR_X16,
                                     OL_PLT_FROM_PAGE, .parts = {{0, &adrp}, {4, &load64}}}};
static const ol_plt_code thunks = {PLT_FORMS(thunk), .step = 4};

const ol_arch ol_arch_coff_arm64 = {.name = "ARM64 COFF",
                                    COFF(0xaa64, 8, 0x140000000),
                                    TYPES(types),
                                    .refine = refine,
                                    STUBS(stubs),
                                    .import_thunks = &thunks,
                                    .function_entry_size = 8};
