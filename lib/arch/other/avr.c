/* AVR, by name. */
#include "arch/table.h"

#define TYPE_ROWS "arch/other/avr_types.def"
#include "arch/types.h"

enum { MACHINE = 83 };

// clang-format off
static const ol_reloc_type data_types[] = {
    KEEPS(R_AVR_NONE), KEEPS(R_AVR_DIFF8), KEEPS(R_AVR_DIFF16), KEEPS(R_AVR_DIFF32),
    ABSOLUTE(R_AVR_16, DATA16), ABSOLUTE(R_AVR_32, DATA32), RELATIVE(R_AVR_32_PCREL, DATA32),
    {0},
};
// clang-format on

const ol_arch ol_arch_avr = {NAMES("AVR", MACHINE, 4, types), .data_types = data_types};
