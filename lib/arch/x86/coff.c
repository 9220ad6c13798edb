/* Windows on x86-64 and i386, from the PE/COFF specification, "Type Indicators".
 *
 * The addend is stored in the field. Unlike ELF's, the x86 types count from the end of the
 * instruction themselves, so A is usually 0. "NB" is an offset from the image's base, B. There is
 * no GOT: an imported symbol is reached through a pointer with a name of its own, __imp_NAME. */
#include "arch/table.h"
#include "arch/x86/immediate.h"

static const ol_field data7 = {OL_CONTAINER_DATA, 1, .unsigned_addend = true,
                               .slices = {BITS(6, 0, 0)}};

static const ol_reloc_type *const amd64_types[] = {
#include "arch/x86/coff_amd64_types.def"
};

static const ol_reloc_type *const i386_types[] = {
#include "arch/x86/coff_i386_types.def"
};

/* jmp *slot(%rip), and jmp *slot */
static const ol_plt_form amd64_thunk[] = {
    {"ff 25" F, OL_PLT_FROM_PLACE, .place = 6, .parts = {{2, &DATA32}}}};
static const ol_plt_form i386_thunk[] = {{"ff 25" F, OL_PLT_FROM_ZERO, .parts = {{2, &DATA32}}}};
static const ol_plt_code amd64_thunks = {PLT_FORMS(amd64_thunk), .step = 1};
static const ol_plt_code i386_thunks = {PLT_FORMS(i386_thunk), .step = 1};

const ol_arch ol_arch_coff_amd64 = {.name = "x86-64 COFF",
                                    COFF(0x8664, 8, 0x140000000),
                                    TYPES(amd64_types),
                                    .import_thunks = &amd64_thunks,
                                    .function_entry_size = 12,
                                    .weak_may_overflow = true,
                                    .immediate_size = ol_x86_immediate_size,
                                    .pc_origin = OL_PC_AFTER_FIELD};
const ol_arch ol_arch_coff_i386 = {.name = "i386 COFF",
                                   COFF(0x14c, 4, 0x400000),
                                   TYPES(i386_types),
                                   .import_thunks = &i386_thunks,
                                   .symbols.adds_underscore = true,
                                   .pc_origin = OL_PC_AFTER_FIELD};
