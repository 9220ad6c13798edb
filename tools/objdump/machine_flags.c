/* The last line of -p: e_flags in words. */
#include "objdump/objdump.h"

#include <inttypes.h>

/* What is said where the bits of `mask` have that value. */
struct meaning {
    uint32_t mask, value;
    const char *text;
};

// clang-format off
#define BIT(bit, text) {bit, bit, text}
#define EABI(version, mask, value, text) \
    {EF_ARM_EABIMASK | (mask), (uint32_t)(version) << 24 | (value), text}
#define EABI_BIT(version, bit, text) EABI(version, bit, bit, text)
#define ISA(number, text) {EF_MIPS_ARCH, (uint32_t)(number) << 28, text}

enum { ARM_FORMATS = EF_ARM_VFP_FLOAT | EF_ARM_MAVERICK_FLOAT };

static const struct meaning arm_meanings[] = {
    EABI_BIT(0, EF_ARM_INTERWORK, "interworking enabled"),
    EABI_BIT(0, EF_ARM_APCS_26, "APCS-26"), EABI(0, EF_ARM_APCS_26, 0, "APCS-32"),
    EABI_BIT(0, EF_ARM_VFP_FLOAT, "VFP float format"),
    EABI(0, ARM_FORMATS, EF_ARM_MAVERICK_FLOAT, "Maverick float format"),
    EABI(0, ARM_FORMATS, 0, "FPA float format"),
    EABI_BIT(0, EF_ARM_APCS_FLOAT, "floats passed in float registers"),
    EABI_BIT(0, EF_ARM_PIC, "position independent"),
    EABI_BIT(0, EF_ARM_NEW_ABI, "new ABI"), EABI_BIT(0, EF_ARM_OLD_ABI, "old ABI"),
    EABI_BIT(0, EF_ARM_SOFT_FLOAT, "software FP"),
    EABI_BIT(1, EF_ARM_SYMSARESORTED, "sorted symbol table"),
    EABI(1, EF_ARM_SYMSARESORTED, 0, "unsorted symbol table"),
    EABI_BIT(2, EF_ARM_SYMSARESORTED, "sorted symbol table"),
    EABI(2, EF_ARM_SYMSARESORTED, 0, "unsorted symbol table"),
    EABI_BIT(2, EF_ARM_DYNSYMSUSESEGIDX, "dynamic symbols use segment index"),
    EABI_BIT(2, EF_ARM_MAPSYMSFIRST, "mapping symbols precede others"),
    EABI_BIT(4, EF_ARM_BE8, "BE8"), EABI_BIT(4, EF_ARM_LE8, "LE8"),
    EABI_BIT(5, EF_ARM_ABI_FLOAT_SOFT, "soft-float ABI"),
    EABI_BIT(5, EF_ARM_ABI_FLOAT_HARD, "hard-float ABI"),
    EABI_BIT(5, EF_ARM_BE8, "BE8"), EABI_BIT(5, EF_ARM_LE8, "LE8"),
    BIT(EF_ARM_RELEXEC, "relocatable executable"), BIT(EF_ARM_PIC, "position independent"),
    {0},
};

static const struct meaning mips_meanings[] = {
    ISA(0, "mips1"), ISA(1, "mips2"), ISA(2, "mips3"), ISA(3, "mips4"), ISA(4, "mips5"),
    ISA(5, "mips32"), ISA(6, "mips64"), ISA(7, "mips32r2"), ISA(8, "mips64r2"), ISA(9, "mips32r6"),
    ISA(10, "mips64r6"), ISA(11, "unknown ISA"), {0xc0000000, 0xc0000000, "unknown ISA"},
    BIT(0x8000000, "mdmx"), BIT(0x4000000, "mips16"), BIT(0x2000000, "micromips"),
    BIT(EF_MIPS_NAN2008, "nan2008"), BIT(EF_MIPS_FP64, "old fp64"),
    BIT(0x100, "32bitmode"), {0x100, 0, "not 32bitmode"},
    BIT(EF_MIPS_NOREORDER, "noreorder"), BIT(EF_MIPS_PIC, "PIC"), BIT(EF_MIPS_CPIC, "CPIC"),
    BIT(EF_MIPS_XGOT, "XGOT"), BIT(0x10, "UCODE"),
    {0},
};
// clang-format on

/* Returns the flags that nothing was said of. None is spoken of twice. */
static uint32_t print_meanings(struct out *out, const struct meaning *meaning, uint32_t flags)
{
    uint32_t left = flags;
    for (; meaning->text; meaning++) {
        bool is_said = meaning->mask == meaning->value && !(left & meaning->mask);
        if ((flags & meaning->mask) == meaning->value && !is_said) {
            out_printf(out, " [%s]", meaning->text);
            left &= ~meaning->mask;
        }
    }
    return left;
}

static uint32_t print_arm_flags(struct out *out, uint32_t flags)
{
    uint32_t version = flags >> 24;
    if (version > 5)
        out_text(out, " <EABI version unrecognised>");
    else if (version)
        out_printf(out, " [Version%" PRIu32 " EABI]", version);
    return print_meanings(out, arm_meanings, flags) & ~(uint32_t)EF_ARM_EABIMASK;
}

static const char *mips_abi(const ol_elf *elf)
{
    static const char *const stated[] = {NULL, "abi=O32", "abi=O64", "abi=EABI32", "abi=EABI64"};
    uint32_t number = elf->header.e_flags >> 12 & 0xf;
    if (number)
        return number < OL_COUNT(stated) ? stated[number] : "abi unknown";
    return elf->header.e_flags & EF_MIPS_ABI2 ? "abi=N32"
           : elf->word_size == 8              ? "abi=64"
                                              : "no abi set";
}

void print_machine_flags(struct out *out, const ol_elf *elf)
{
    const uint16_t machine = elf->header.e_machine;
    const uint32_t flags = elf->header.e_flags;
    if (machine == EM_ARM || machine == EM_AARCH64) {
        out_printf(out, "private flags = 0x%" PRIx32 ":", flags);
        if (machine == EM_ARM ? print_arm_flags(out, flags) : flags)
            out_text(out, " <Unrecognised flag bits set>");
        out_char(out, '\n');
    } else if (machine == EM_PPC64 && flags) {
        out_printf(out, "private flags = 0x%" PRIx32 ": [abiv%" PRIu32 "]\n", flags,
                   flags & EF_PPC64_ABI);
    } else if (machine == EM_MIPS) {
        out_printf(out, "private flags = %" PRIx32 ": [%s]", flags, mips_abi(elf));
        print_meanings(out, mips_meanings, flags);
        out_char(out, '\n');
    }
}
