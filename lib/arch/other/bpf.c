/* BPF, by name. */
#include "arch/table.h"

#define TYPE_ROWS "arch/other/bpf_types.def"
#include "arch/types.h"

// clang-format off
static const ol_reloc_type data_types[] = {
    KEEPS(R_BPF_NONE),
    ABSOLUTE(R_BPF_64_ABS32, DATA32), ABSOLUTE(R_BPF_64_ABS64, DATA64),
    ABSOLUTE(R_BPF_DATA_32, DATA32), ABSOLUTE(R_BPF_DATA_64, DATA64),
    {0},
};
// clang-format on

const ol_arch ol_arch_bpf = {NAMES("BPF", EM_BPF, 8, types), .data_types = data_types};
