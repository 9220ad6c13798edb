#include "arch/table.h"

#include <fnmatch.h>

static const ol_arch *const arches[] = {
    &ol_arch_x86_64,      &ol_arch_x32,        &ol_arch_i386,          &ol_arch_aarch64,
    &ol_arch_arm,         &ol_arch_riscv64,    &ol_arch_riscv32,       &ol_arch_coff_amd64,
    &ol_arch_coff_i386,   &ol_arch_coff_arm64, &ol_arch_aarch64_ilp32, &ol_arch_mips,
    &ol_arch_mips64,      &ol_arch_ppc,        &ol_arch_ppc64,         &ol_arch_s390,
    &ol_arch_s390x,       &ol_arch_avr,        &ol_arch_bpf,           &ol_arch_loongarch32,
    &ol_arch_loongarch64, &ol_arch_sparc,      &ol_arch_sparc32plus,   &ol_arch_sparc64,
    &ol_arch_xtensa,
};

const ol_arch *ol_arch_at(size_t index)
{
    return OL_LOOKUP(arches, index);
}

const ol_arch *ol_arch_find(enum ol_format format, uint16_t machine, unsigned word_size)
{
    for (size_t i = 0; i < OL_COUNT(arches); i++) {
        const ol_arch *arch = arches[i];
        if (arch->format == format && arch->machine == machine && arch->word_size == word_size)
            return arch;
    }
    return NULL;
}

static const ol_advice *advice_in(const ol_advice *rows, const ol_reloc_type *type)
{
    for (; rows && rows->types; rows++)
        if (fnmatch(rows->types, type->name, 0) == 0)
            return rows;
    return NULL;
}

const char *ol_arch_advice(const ol_arch *arch, const ol_reloc_type *type, bool is_pushed)
{
    static const char wider[] = N_("Use a wider field or instruction for this value.");
    static const ol_advice general[] = {
        {"R_*_ABS[0-9]*", wider, NULL},
        {"R_*[_C]8", wider, NULL},
        {"R_*[_C]16", wider, NULL},
        {"*", N_("Place the two ends closer together, or use code with a longer reach."), NULL},
    };
    const ol_advice *row = advice_in(arch->advice, type);
    row = row ? row : advice_in(general, type);
    return is_pushed || !row->if_placed ? row->if_pushed : row->if_placed;
}

const ol_field ol_field_none = {0};
const ol_field ol_field_data6 = {OL_CONTAINER_DATA, 1, .slices = {BITS(5, 0, 0)}};
const ol_field ol_field_data8 = {OL_CONTAINER_DATA, 1, .slices = {BITS(7, 0, 0)}};
const ol_field ol_field_data16 = {OL_CONTAINER_DATA, 2, .slices = {BITS(15, 0, 0)}};
const ol_field ol_field_data32 = {OL_CONTAINER_DATA, 4, .slices = {BITS(31, 0, 0)}};
const ol_field ol_field_data64 = {OL_CONTAINER_DATA, 8, .slices = {BITS(63, 0, 0)}};
const ol_field ol_field_word = {OL_CONTAINER_WORD, .slices = {BITS(63, 0, 0)}};
const ol_field ol_field_uleb128 = {OL_CONTAINER_ULEB128, .unsigned_addend = true,
                                   .slices = {BITS(63, 0, 0)}};
