/* The attributes of ARM's "aeabi" vendor. */
#include "readelf/attributes/attributes.h"

static const char *const architectures[] = {"Pre-v4",
                                            "v4",
                                            "v4T",
                                            "v5T",
                                            "v5TE",
                                            "v5TEJ",
                                            "v6",
                                            "v6KZ",
                                            "v6T2",
                                            "v6K",
                                            "v7",
                                            "v6-M",
                                            "v6S-M",
                                            "v7E-M",
                                            "v8",
                                            "v8-R",
                                            "v8-M.baseline",
                                            "v8-M.mainline",
                                            "v8.1-A",
                                            "v8.2-A",
                                            "v8.3-A",
                                            "v8.1-M.mainline",
                                            "v9",
                                            NULL};

static void describe_profile(struct out *out, const ol_elf_attribute *attribute)
{
    static const struct name profiles[] = {
        {0, "None"},
        {'A', "Application"},
        {'R', "Realtime"},
        {'M', "Microcontroller"},
        {'S', "Application or Realtime"},
        {0},
    };
    const char *name = name_in(profiles, attribute->number);
    if (name)
        out_text(out, name);
    else
        out_printf(out, "??? (%ju)", (uintmax_t)attribute->number);
}

/* From 4 to 12, the number is the logarithm of an extended alignment. */
static void out_alignment(struct out *out, const char *const *values, uint64_t number)
{
    if (number >= 4 && number <= 12)
        out_printf(out, "8-byte and up to %u-byte extended", 1U << number);
    else
        out_attribute_value(out, values, number);
}

static void describe_needed(struct out *out, const ol_elf_attribute *attribute)
{
    out_alignment(out, VALUES("None", "8-byte", "4-byte", "??? 3"), attribute->number);
}

static void describe_preserved(struct out *out, const ol_elf_attribute *attribute)
{
    out_alignment(out, VALUES("None", "8-byte, except leaf SP", "8-byte", "??? 3"),
                  attribute->number);
}

static void describe_present(struct out *out, const ol_elf_attribute *attribute)
{
    (void)attribute;
    out_text(out, "True");
}

static void describe_also_compatible(struct out *out, const ol_elf_attribute *attribute)
{
    if (attribute->text)
        out_text(out, "???");
    else
        out_attribute_value(out, architectures, attribute->number);
}

// clang-format off
const struct attribute_name arm_attributes[] = {
    {4, "CPU_raw_name", .values = NULL},
    {5, "CPU_name", .values = NULL},
    {6, "CPU_arch", .values = architectures},
    {7, "CPU_arch_profile", .describe = describe_profile},
    {8, "ARM_ISA_use", .values = VALUES("No", "Yes")},
    {9, "THUMB_ISA_use", .values = VALUES("No", "Thumb-1", "Thumb-2", "Yes")},
    {10, "FP_arch", .values = VALUES(
        "No", "VFPv1", "VFPv2", "VFPv3", "VFPv3-D16", "VFPv4", "VFPv4-D16", "FP for ARMv8",
        "FPv5/FP-D16 for ARMv8")},
    {11, "WMMX_arch", .values = VALUES("No", "WMMXv1", "WMMXv2")},
    {12, "Advanced_SIMD_arch", .values = VALUES(
        "No", "NEONv1", "NEONv1 with Fused-MAC", "NEON for ARMv8", "NEON for ARMv8.1")},
    {13, "PCS_config", .values = VALUES(
        "None", "Bare platform", "Linux application", "Linux DSO", "PalmOS 2004",
        "PalmOS (reserved)", "SymbianOS 2004", "SymbianOS (reserved)")},
    {14, "ABI_PCS_R9_use", .values = VALUES("V6", "SB", "TLS", "Unused")},
    {15, "ABI_PCS_RW_data", .values = VALUES("Absolute", "PC-relative", "SB-relative", "None")},
    {16, "ABI_PCS_RO_data", .values = VALUES("Absolute", "PC-relative", "None")},
    {17, "ABI_PCS_GOT_use", .values = VALUES("None", "direct", "GOT-indirect")},
    {18, "ABI_PCS_wchar_t", .values = VALUES("None", "??? 1", "2", "??? 3", "4")},
    {19, "ABI_FP_rounding", .values = VALUES("Unused", "Needed")},
    {20, "ABI_FP_denormal", .values = VALUES("Unused", "Needed", "Sign only")},
    {21, "ABI_FP_exceptions", .values = VALUES("Unused", "Needed")},
    {22, "ABI_FP_user_exceptions", .values = VALUES("Unused", "Needed")},
    {23, "ABI_FP_number_model", .values = VALUES("Unused", "Finite", "RTABI", "IEEE 754")},
    {24, "ABI_align_needed", .describe = describe_needed},
    {25, "ABI_align_preserved", .describe = describe_preserved},
    {26, "ABI_enum_size", .values = VALUES("Unused", "small", "int", "forced to int")},
    {27, "ABI_HardFP_use", .values = VALUES("As Tag_FP_arch", "SP only", "Reserved", "Deprecated")},
    {28, "ABI_VFP_args", .values = VALUES("AAPCS", "VFP registers", "custom", "compatible")},
    {29, "ABI_WMMX_args", .values = VALUES("AAPCS", "WMMX registers", "custom")},
    {30, "ABI_optimization_goals", .values = VALUES(
        "None", "Prefer Speed", "Aggressive Speed", "Prefer Size", "Aggressive Size",
        "Prefer Debug", "Aggressive Debug")},
    {31, "ABI_FP_optimization_goals", .values = VALUES(
        "None", "Prefer Speed", "Aggressive Speed", "Prefer Size", "Aggressive Size",
        "Prefer Accuracy", "Aggressive Accuracy")},
    {34, "CPU_unaligned_access", .values = VALUES("None", "v6")},
    {36, "FP_HP_extension", .values = VALUES("Not Allowed", "Allowed")},
    {38, "ABI_FP_16bit_format", .values = VALUES("None", "IEEE 754", "Alternative Format")},
    {42, "MPextension_use", .values = VALUES("Not Allowed", "Allowed")},
    {44, "DIV_use", .values = VALUES(
        "Allowed in Thumb-ISA, v7-R or v7-M", "Not allowed",
        "Allowed in v7-A with integer division extension")},
    {46, "DSP_extension", .values = VALUES("Follow architecture", "Allowed")},
    {48, "MVE_arch", .values = VALUES("No MVE", "MVE Integer only", "MVE Integer and FP")},
    {50, "PAC_extension", .values = VALUES(
        "No PAC/AUT instructions", "PAC/AUT instructions permitted in the NOP space",
        "PAC/AUT instructions permitted in the NOP and in the non-NOP space")},
    {52, "BTI_extension", .values = VALUES(
        "BTI instructions not permitted", "BTI instructions permitted in the NOP space",
        "BTI instructions permitted in the NOP and in the non-NOP space")},
    {64, "nodefaults", .describe = describe_present},
    {65, "also_compatible_with", .describe = describe_also_compatible},
    {66, "T2EE_use", .values = VALUES("Not Allowed", "Allowed")},
    {67, "conformance", .values = NULL},
    {68, "Virtualization_use", .values = VALUES(
        "Not Allowed", "TrustZone", "Virtualization Extensions",
        "TrustZone and Virtualization Extensions")},
    {70, "MPextension_use_legacy", .values = VALUES("Not Allowed", "Allowed")},
    {74, "BTI_use", .values = VALUES(
        "Compiled without branch target enforcement", "Compiled with branch target enforcement")},
    {76, "PACRET_use", .values = VALUES(
        "Compiled without return address signing and authentication",
        "Compiled with return address signing and authentication")},
    {0},
};
// clang-format on
