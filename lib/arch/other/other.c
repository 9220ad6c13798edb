/* Machines whose relocation types are known by name only, for the listings. Those that patch plain
 * data have formulas too, for DWARF and for dumps. */
#include "arch/table.h"

#include <elf.h>

static const ol_reloc_type *const mips_types[] = {
#include "arch/other/mips_types.def"
};

static const ol_reloc_type *const ppc_types[] = {
#include "arch/other/ppc_types.def"
};

static const ol_reloc_type *const ppc64_types[] = {
#include "arch/other/ppc64_types.def"
};

static const ol_reloc_type *const s390_types[] = {
#include "arch/other/s390_types.def"
};

static const ol_reloc_type *const sparc_types[] = {
#include "arch/other/sparc_types.def"
};

// clang-format off
static const ol_reloc_type mips_data[] = {
    KEEPS(R_MIPS_NONE), ABSOLUTE(R_MIPS_32, DATA32), ABSOLUTE(R_MIPS_64, DATA64), {0},
};

static const ol_reloc_type ppc_data[] = {
    KEEPS(R_PPC_NONE), ABSOLUTE(R_PPC_ADDR32, DATA32), RELATIVE(R_PPC_REL32, DATA32),
    ABSOLUTE(R_PPC64_ADDR64, DATA64), RELATIVE(R_PPC64_REL64, DATA64), {0},
};

static const ol_reloc_type s390_data[] = {
    KEEPS(R_390_NONE), ABSOLUTE(R_390_32, DATA32), RELATIVE(R_390_PC32, DATA32),
    ABSOLUTE(R_390_64, DATA64), RELATIVE(R_390_PC64, DATA64), {0},
};

static const ol_reloc_type sparc_data[] = {
    KEEPS(R_SPARC_NONE),
    ABSOLUTE(R_SPARC_32, DATA32), ABSOLUTE(R_SPARC_UA32, DATA32), RELATIVE(R_SPARC_DISP32, DATA32),
    ABSOLUTE(R_SPARC_64, DATA64), ABSOLUTE(R_SPARC_UA64, DATA64), RELATIVE(R_SPARC_DISP64, DATA64),
    {0},
};
// clang-format on

#define MIPS                                                                       \
    .relative_type = R_MIPS_REL32, .data_types = mips_data,                        \
    .symbols = {.mapping = "",                                                     \
                .reserved = "",                                                    \
                .keeps_labels = true,                                              \
                .indexes = {{SHN_MIPS_SCOMMON, OL_SYMBOL_COMMON, OL_SYMBOL_SMALL}, \
                            {SHN_MIPS_SUNDEFINED, OL_SYMBOL_UNDEFINED, 0}}}
#define PPC                                                                                     \
    .relative_type = R_PPC_RELATIVE, .copy_type = R_PPC_COPY, .jump_slot_type = R_PPC_JMP_SLOT, \
    .data_types = ppc_data
#define S390                                                                                    \
    .relative_type = R_390_RELATIVE, .copy_type = R_390_COPY, .jump_slot_type = R_390_JMP_SLOT, \
    .data_types = s390_data
#define SPARC                                                     \
    .relative_type = R_SPARC_RELATIVE, .copy_type = R_SPARC_COPY, \
    .jump_slot_type = R_SPARC_JMP_SLOT, .data_types = sparc_data

const ol_arch ol_arch_mips = {NAMES("MIPS", EM_MIPS, 4, mips_types), MIPS};
const ol_arch ol_arch_mips64 = {NAMES("MIPS64", EM_MIPS, 8, mips_types), MIPS};
const ol_arch ol_arch_ppc = {NAMES("PowerPC", EM_PPC, 4, ppc_types), PPC};
const ol_arch ol_arch_ppc64 = {
    NAMES("PowerPC64", EM_PPC64, 8, ppc64_types), PPC,
    .loader.directories = {"lib/powerpc64le-linux-gnu", "lib/powerpc64-linux-gnu", "lib64"},
    .loader.any_processor = {{"power10", "power9"}, .platforms = {"power10", "power9", "power8"}}};
const ol_arch ol_arch_s390 = {NAMES("s390", EM_S390, 4, s390_types), S390};
const ol_arch ol_arch_s390x = {NAMES("s390x", EM_S390, 8, s390_types), S390,
                               .loader.directories = {"lib/s390x-linux-gnu", "lib64"},
                               .loader.any_processor = {{"z16", "z15", "z14", "z13"},
                                                        .platforms = {"z16", "z15", "z14", "z13"}}};
const ol_arch ol_arch_sparc = {NAMES("SPARC", EM_SPARC, 4, sparc_types), SPARC};
const ol_arch ol_arch_sparc32plus = {NAMES("SPARC V8+", EM_SPARC32PLUS, 4, sparc_types), SPARC};
const ol_arch ol_arch_sparc64 = {NAMES("SPARC V9", EM_SPARCV9, 8, sparc_types), SPARC,
                                 .elf.type_with_data = R_SPARC_OLO10};
