/* Xtensa, by name. */
#include "arch/table.h"

#define TYPE_ROWS "arch/other/xtensa_types.def"
#include "arch/types.h"

// clang-format off
static const ol_reloc_type data_types[] = {
    KEEPS(R_XTENSA_NONE), INCREASES(R_XTENSA_32, DATA32), RELATIVE(R_XTENSA_32_PCREL, DATA32),
    KEEPS(R_XTENSA_DIFF8), KEEPS(R_XTENSA_DIFF16), KEEPS(R_XTENSA_DIFF32),
    KEEPS(R_XTENSA_PDIFF8), KEEPS(R_XTENSA_PDIFF16), KEEPS(R_XTENSA_PDIFF32),
    KEEPS(R_XTENSA_NDIFF8), KEEPS(R_XTENSA_NDIFF16), KEEPS(R_XTENSA_NDIFF32),
    {0},
};
// clang-format on

const ol_arch ol_arch_xtensa = {NAMES("Xtensa", EM_XTENSA, 4, types),
                                .relative_type = R_XTENSA_RELATIVE,
                                .jump_slot_type = R_XTENSA_JMP_SLOT, .data_types = data_types};
