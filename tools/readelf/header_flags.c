/* e_flags in words. */
#include "readelf/machine.h"

/* Rows with the same mask that follow each other are one field: the first that fits names it. */
struct flag {
    uint32_t mask, value;
    const char *text;
};

#define BIT(bit, text) \
    {                  \
        bit, bit, text \
    }
#define ANY_OTHER UINT32_MAX /* as a value: any but 0 */

// clang-format off
static const struct flag arm_common[] = {
    BIT(0x1, "relocatable executable"), BIT(0x20, "position independent"), {0},
};

static const struct flag arm_gnu[] = {
    {0, 0, "GNU EABI"}, BIT(0x4, "interworking enabled"), BIT(0x8, "uses APCS/26"),
    BIT(0x10, "uses APCS/float"), BIT(0x40, "8 bit structure alignment"),
    BIT(0x80, "uses new ABI"), BIT(0x100, "uses old ABI"), BIT(0x200, "software FP"),
    BIT(0x400, "VFP"), BIT(0x800, "Maverick FP"), {0xfff002, ANY_OTHER, "<unknown>"}, {0},
};

static const struct flag arm_1[] = {
    {0, 0, "Version1 EABI"}, BIT(0x4, "sorted symbol tables"),
    {0xffffda, ANY_OTHER, "<unknown>"}, {0},
};

static const struct flag arm_2[] = {
    {0, 0, "Version2 EABI"}, BIT(0x4, "sorted symbol tables"),
    BIT(0x8, "dynamic symbols use segment index"), BIT(0x10, "mapping symbols precede others"),
    {0xffffc2, ANY_OTHER, "<unknown>"}, {0},
};

static const struct flag arm_3[] = {{0, 0, "Version3 EABI"}, {0}};

static const struct flag arm_4[] = {
    {0, 0, "Version4 EABI"}, BIT(0x400000, "LE8"), BIT(0x800000, "BE8"),
    {0x3fffde, ANY_OTHER, "<unknown>"}, {0},
};

static const struct flag arm_5[] = {
    {0, 0, "Version5 EABI"}, BIT(0x200, "soft-float ABI"), BIT(0x400, "hard-float ABI"),
    BIT(0x400000, "LE8"), BIT(0x800000, "BE8"), {0x3ff9de, ANY_OTHER, "<unknown>"}, {0},
};

static const struct flag arm_later[] = {
    {0, 0, "<unrecognized EABI>"}, {0xffffde, ANY_OTHER, "<unknown>"}, {0},
};

static const struct flag riscv[] = {
    BIT(0x1, "RVC"), BIT(0x8, "RVE"), BIT(0x10, "TSO"),
    {6, 0, "soft-float ABI"}, {6, 2, "single-float ABI"}, {6, 4, "double-float ABI"},
    {6, 6, "quad-float ABI"}, {0},
};

static const struct flag loongarch[] = {
    {7, 1, "SOFT-FLOAT"}, {7, 2, "SINGLE-FLOAT"}, {7, 3, "DOUBLE-FLOAT"},
    {0xc0, 0, "OBJ-v0"}, {0xc0, 0x40, "OBJ-v1"}, {0},
};

static const struct flag ppc[] = {
    BIT(0x80000000, "emb"), BIT(0x10000, "relocatable"), BIT(0x8000, "relocatable-lib"), {0},
};

static const struct flag ppc64[] = {{3, 1, "abiv1"}, {3, 2, "abiv2"}, {3, 3, "abiv3"}, {0}};
static const struct flag s390[] = {BIT(0x1, "highgprs"), {0}};

static const struct flag sparc64[] = {
    BIT(0x100, "v8+"), BIT(0x200, "ultrasparcI"), BIT(0x800, "ultrasparcIII"), BIT(0x400, "halr1"),
    BIT(0x800000, "ledata"), {3, 0, "tso"}, {3, 1, "pso"}, {3, 2, "rmo"}, {0},
};

#define CORE(number) {0x7f, number, "avr:" #number}

static const struct flag avr[] = {
    CORE(1), CORE(2), CORE(3), CORE(4), CORE(5), CORE(6), CORE(25), CORE(31), CORE(35), CORE(51),
    CORE(100), CORE(101), CORE(102), CORE(103), CORE(104), CORE(105), CORE(106), CORE(107),
    {0x7f, 0, "avr:<unknown>"}, {0x7f, ANY_OTHER, "avr:<unknown>"}, BIT(0x80, "link-relax"), {0},
};

#define CPU(number, text) {0xff0000, (number) << 16, text}
#define ABI(number, text) {0xf000, (number) << 12, text}
#define ISA(number, text) {0xf0000000, (uint32_t)(number) << 28, text}

static const struct flag mips[] = {
    BIT(0x1, "noreorder"), BIT(0x2, "pic"), BIT(0x4, "cpic"), BIT(0x10, "ugen_reserved"),
    BIT(0x20, "abi2"), BIT(0x80, "odk first"), BIT(0x100, "32bitmode"), BIT(0x400, "nan2008"),
    BIT(0x200, "fp64"),
    CPU(0x81, "3900"), CPU(0x82, "4010"), CPU(0x83, "4100"), CPU(0x85, "4650"), CPU(0x87, "4120"),
    CPU(0x88, "4111"), CPU(0x8a, "sb1"), CPU(0x8b, "octeon"), CPU(0x8c, "xlr"),
    CPU(0x8d, "octeon2"), CPU(0x8e, "octeon3"), CPU(0x91, "5400"), CPU(0x92, "5900"),
    CPU(0x93, "interaptiv-mr2"), CPU(0x98, "5500"), CPU(0x99, "9000"), CPU(0xa0, "loongson-2e"),
    CPU(0xa1, "loongson-2f"), CPU(0xa2, "gs464"), CPU(0xa3, "gs464e"), CPU(0xa4, "gs264e"),
    {0xff0000, ANY_OTHER, "unknown CPU"},
    ABI(1, "o32"), ABI(2, "o64"), ABI(3, "eabi32"), ABI(4, "eabi64"),
    {0xf000, ANY_OTHER, "unknown ABI"},
    BIT(0x8000000, "mdmx"), BIT(0x4000000, "mips16"), BIT(0x2000000, "micromips"),
    ISA(0, "mips1"), ISA(1, "mips2"), ISA(2, "mips3"), ISA(3, "mips4"), ISA(4, "mips5"),
    ISA(5, "mips32"), ISA(6, "mips64"), ISA(7, "mips32r2"), ISA(8, "mips64r2"), ISA(9, "mips32r6"),
    ISA(10, "mips64r6"), {0xf0000000, ANY_OTHER, "unknown ISA"}, {0},
};
// clang-format on

static void out_flags(struct out *out, const struct flag *table, uint32_t flags)
{
    for (const struct flag *named = NULL; table->text; table++) {
        uint32_t field = flags & table->mask;
        if ((named && named->mask == table->mask) ||
            (table->value == ANY_OTHER ? !field : field != table->value))
            continue;
        out_printf(out, ", %s", table->text);
        named = table;
    }
}

void out_header_flags(struct out *out, uint16_t machine, uint32_t flags)
{
    static const struct {
        uint16_t machine;
        const struct flag *flags;
    } tables[] = {
        {EM_ARM, arm_common}, {EM_RISCV, riscv},     {EM_LOONGARCH, loongarch},
        {EM_PPC, ppc},        {EM_PPC64, ppc64},     {EM_S390, s390},
        {EM_MIPS, mips},      {EM_SPARCV9, sparc64}, {EM_AVR, avr},
    };
    static const struct flag *const arm_versions[] = {arm_gnu, arm_1, arm_2,    arm_3,
                                                      arm_4,   arm_5, arm_later};
    for (size_t i = 0; flags && i < OL_COUNT(tables); i++)
        if (tables[i].machine == machine)
            out_flags(out, tables[i].flags, flags);
    if (flags && machine == EM_ARM)
        out_flags(out, arm_versions[OL_MIN(flags >> 24, OL_COUNT(arm_versions) - 1)], flags);
}
