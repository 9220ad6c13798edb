/* MIPS's attributes, and the record of ABI flags that has mostly replaced them. */
#include "readelf/attributes/attributes.h"

#include "read/elf/mips.h"

static const char *const float_abis[] = {
    "Hard or soft float",
    "Hard float (double precision)",
    "Hard float (single precision)",
    "Soft float",
    "Hard float (MIPS32r2 64-bit FPU 12 callee-saved)",
    "Hard float (32-bit CPU, Any FPU)",
    "Hard float (32-bit CPU, 64-bit FPU)",
    "Hard float compat (32-bit CPU, 64-bit FPU)",
    "NaN 2008 compatibility",
    NULL,
};

const struct attribute_name mips_attributes[] = {
    {4, "GNU_MIPS_ABI_FP", .values = float_abis},
    {8, "GNU_MIPS_ABI_MSA", .values = VALUES("Any MSA or not", "128-bit MSA")},
    {0},
};

// clang-format off
static const char *const vendor_extensions[] = {
    "None", "RMI XLR", "Cavium Networks Octeon2", "Cavium Networks OcteonP", NULL,
    "Cavium Networks Octeon", "Toshiba R5900", "MIPS R4650", "LSI R4010", "NEC VR4100",
    "Toshiba R3900", "MIPS R10000", "Broadcom SB-1", "NEC VR4111/VR4181", "NEC VR4120",
    "NEC VR5400", "NEC VR5500", "ST Microelectronics Loongson 2E",
    "ST Microelectronics Loongson 2F", "Cavium Networks Octeon3", "Imagination interAptiv MR2",
};

/* By bit number. */
static const struct name application_extensions[] = {
    {0, "DSP"}, {1, "DSP R2"}, {13, "DSP R3"}, {2, "Enhanced VA Scheme"},
    {3, "MCU (MicroController)"}, {4, "MDMX"}, {5, "MIPS-3D"}, {6, "MT"}, {7, "SmartMIPS"},
    {8, "VZ"}, {9, "MSA"}, {10, "MIPS16"}, {11, "MICROMIPS"}, {12, "XPA"}, {14, "MIPS16e2"},
    {15, "CRC"}, {17, "GINV"}, {18, "Loongson MMI"}, {19, "Loongson CAM"}, {20, "Loongson EXT"},
    {21, "Loongson EXT2"}, {0},
};
// clang-format on

static int register_bits(unsigned code)
{
    return code > MIPS_AFL_REG_128 ? -1 : code ? 16 << code : 0;
}

static void out_application_extensions(struct out *out, uint32_t bits)
{
    out_text(out, bits ? "\nASEs:" : "\nASEs:\n\tNone");
    for (const struct name *name = application_extensions; name->text; name++) {
        uint32_t bit = 1U << name->value;
        if (bits & bit)
            out_printf(out, "\n\t%s%s", name->text, bit == MIPS_AFL_ASE_EVA ? "" : " ASE");
        bits &= ~bit;
    }
    if (bits)
        out_printf(out, "\n\tUnknown (%x)", bits);
}

void show_mips_abi_flags(struct view *view)
{
    struct out *out = view->out;
    size_t section = ol_elf_find_section(&view->elf, OL_SHT_MIPS_ABIFLAGS);
    Elf_MIPS_ABIFlags_v0 flags;
    ol_error error;
    if (!section)
        return;
    if (!ol_elf_mips_abi_flags(&view->elf, section, &flags, &error)) {
        fault(view, &error);
        return;
    }
    out_printf(out, "\nMIPS ABI Flags Version: %d\n\nISA: MIPS%d", flags.version, flags.isa_level);
    if (flags.isa_rev > 1)
        out_printf(out, "r%d", flags.isa_rev);
    out_printf(out, "\nGPR size: %d\nCPR1 size: %d\nCPR2 size: %d\nFP ABI: ",
               register_bits(flags.gpr_size), register_bits(flags.cpr1_size),
               register_bits(flags.cpr2_size));
    out_attribute_value(out, float_abis, flags.fp_abi);
    struct word word;
    const char *extension = OL_LOOKUP(vendor_extensions, flags.isa_ext);
    out_printf(out, "\nISA Extension: %s",
               extension ? extension : format_word(&word, "Unknown (%u)", flags.isa_ext));
    out_application_extensions(out, flags.ases);
    out_printf(out, "\nFLAGS 1: %08x\nFLAGS 2: %08x\n", flags.flags1, flags.flags2);
}
