/* Machines whose relocation types are known by name only, for the listings. */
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

#define MIPS                                                                       \
    .relative_type = R_MIPS_REL32, .plain_types = {R_MIPS_32, R_MIPS_64},          \
    .symbols = {.mapping = "",                                                     \
                .reserved = "",                                                    \
                .keeps_labels = true,                                              \
                .indexes = {{SHN_MIPS_SCOMMON, OL_SYMBOL_COMMON, OL_SYMBOL_SMALL}, \
                            {SHN_MIPS_SUNDEFINED, OL_SYMBOL_UNDEFINED, 0}}}
#define PPC \
    .relative_type = R_PPC_RELATIVE, .copy_type = R_PPC_COPY, .jump_slot_type = R_PPC_JMP_SLOT
#define S390                                                                                    \
    .relative_type = R_390_RELATIVE, .copy_type = R_390_COPY, .jump_slot_type = R_390_JMP_SLOT, \
    .plain_types = {R_390_32, R_390_64}

const ol_arch ol_arch_mips = {NAMES("MIPS", EM_MIPS, 4, mips_types), MIPS};
const ol_arch ol_arch_mips64 = {NAMES("MIPS64", EM_MIPS, 8, mips_types), MIPS};
const ol_arch ol_arch_ppc = {NAMES("PowerPC", EM_PPC, 4, ppc_types), PPC,
                             .plain_types = {R_PPC_ADDR32, UINT32_MAX}};
const ol_arch ol_arch_ppc64 = {
    NAMES("PowerPC64", EM_PPC64, 8, ppc64_types), PPC,
    .plain_types = {R_PPC64_ADDR32, R_PPC64_ADDR64},
    .loader.directories = {"lib/powerpc64le-linux-gnu", "lib/powerpc64-linux-gnu", "lib64"},
    .loader.any_processor = {{"power10", "power9"}, .platforms = {"power10", "power9", "power8"}}};
const ol_arch ol_arch_s390 = {NAMES("s390", EM_S390, 4, s390_types), S390};
const ol_arch ol_arch_s390x = {NAMES("s390x", EM_S390, 8, s390_types), S390,
                               .loader.directories = {"lib/s390x-linux-gnu", "lib64"},
                               .loader.any_processor = {{"z16", "z15", "z14", "z13"},
                                                        .platforms = {"z16", "z15", "z14", "z13"}}};
