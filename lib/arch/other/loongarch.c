/* LoongArch, by name. */
#include "arch/table.h"

#define TYPE_ROWS "arch/other/loongarch_types.def"
#include "arch/types.h"

// clang-format off
static const ol_reloc_type data_types[] = {
    KEEPS(R_LARCH_NONE),
    ABSOLUTE(R_LARCH_32, DATA32), RELATIVE(R_LARCH_32_PCREL, DATA32),
    ABSOLUTE(R_LARCH_64, DATA64), RELATIVE(R_LARCH_64_PCREL, DATA64),
    INCREASES(R_LARCH_ADD6, DATA6), DECREASES(R_LARCH_SUB6, DATA6),
    INCREASES(R_LARCH_ADD8, DATA8), DECREASES(R_LARCH_SUB8, DATA8),
    INCREASES(R_LARCH_ADD16, DATA16), DECREASES(R_LARCH_SUB16, DATA16),
    INCREASES(R_LARCH_ADD32, DATA32), DECREASES(R_LARCH_SUB32, DATA32),
    INCREASES(R_LARCH_ADD64, DATA64), DECREASES(R_LARCH_SUB64, DATA64),
    INCREASES(R_LARCH_ADD_ULEB128, ULEB128), DECREASES(R_LARCH_SUB_ULEB128, ULEB128),
    {0},
};
// clang-format on

#define LOONGARCH                                                 \
    .relative_type = R_LARCH_RELATIVE, .copy_type = R_LARCH_COPY, \
    .jump_slot_type = R_LARCH_JUMP_SLOT, .data_types = data_types

const ol_arch ol_arch_loongarch32 = {NAMES("LoongArch32", EM_LOONGARCH, 4, types), LOONGARCH};
const ol_arch ol_arch_loongarch64 = {NAMES("LoongArch64", EM_LOONGARCH, 8, types), LOONGARCH};
