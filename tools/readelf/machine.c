#include "readelf/machine.h"

static const struct name x86_64_sections[] = {
    {0x70000001, "X86_64_UNWIND"},
    {0},
};

static const struct name x86_64_special[] = {{0xff02, "LARGE_COM"}, {0}};

static const struct name arm_sections[] = {
    {0x70000001, "ARM_EXIDX"},          {0x70000002, "ARM_PREEMPTMAP"},
    {0x70000003, "ARM_ATTRIBUTES"},     {0x70000004, "ARM_DEBUGOVERLAY"},
    {0x70000005, "ARM_OVERLAYSECTION"}, {0},
};

static const struct name arm_os_abis[] = {{65, "ARM FDPIC"}, {ELFOSABI_ARM, "ARM"}, {0}};
static const struct name arm_segments[] = {{PT_ARM_EXIDX, "EXIDX"}, {0}};
static const struct name arm_symbols[] = {{STT_ARM_TFUNC, "THUMB_FUNC"}, {0}};

static const struct name aarch64_sections[] = {
    {0x70000003, "AARCH64_ATTRIBUTES"},
    {0},
};

static const struct name aarch64_segments[] = {
    {0x70000000, "AARCH64_ARCHEXT"},
    {0x70000002, "AARCH64_MEMTAG_MTE"},
    {0},
};

static const struct name aarch64_tags[] = {
    {0x70000001, "AARCH64_BTI_PLT"},
    {0x70000003, "AARCH64_PAC_PLT"},
    {0x70000005, "AARCH64_VARIANT_PCS"},
    {0},
};

static const struct name riscv_sections[] = {
    {0x70000003, "RISCV_ATTRIBUTES"},
    {0},
};

static const struct name riscv_segments[] = {
    {0x70000003, "RISCV_ATTRIBUTES"},
    {0},
};

static const struct name riscv_tags[] = {
    {0x70000001, "RISCV_VARIANT_CC"},
    {0},
};

static const struct name ppc_tags[] = {
    {0x70000000, "PPC_GOT"},
    {0x70000001, "PPC_OPT"},
    {0},
};

static const struct name ppc64_tags[] = {
    {0x70000000, "PPC64_GLINK"},
    {0x70000001, "PPC64_OPD"},
    {0x70000002, "PPC64_OPDSZ"},
    {0x70000003, "PPC64_OPT"},
    {0},
};

static const struct name s390_segments[] = {
    {0x70000000, "S390_PGSTE"},
    {0},
};

static const struct name sparc64_tags[] = {{DT_SPARC_REGISTER, "SPARC_REGISTER"}, {0}};
static const struct name sparc64_symbols[] = {{STT_SPARC_REGISTER, "REGISTER"}, {0}};

static const struct name mips_sections[] = {
    {0x70000000, "MIPS_LIBLIST"},       {0x70000001, "MIPS_MSYM"},
    {0x70000002, "MIPS_CONFLICT"},      {0x70000003, "MIPS_GPTAB"},
    {0x70000004, "MIPS_UCODE"},         {0x70000005, "MIPS_DEBUG"},
    {0x70000006, "MIPS_REGINFO"},       {0x70000007, "MIPS_PACKAGE"},
    {0x70000008, "MIPS_PACKSYM"},       {0x70000009, "MIPS_RELD"},
    {0x7000000b, "MIPS_IFACE"},         {0x7000000c, "MIPS_CONTENT"},
    {0x7000000d, "MIPS_OPTIONS"},       {0x70000010, "MIPS_SHDR"},
    {0x70000011, "MIPS_FDESC"},         {0x70000012, "MIPS_EXTSYM"},
    {0x70000013, "MIPS_DENSE"},         {0x70000014, "MIPS_PDESC"},
    {0x70000015, "MIPS_LOCSYM"},        {0x70000016, "MIPS_AUXSYM"},
    {0x70000017, "MIPS_OPTSYM"},        {0x70000018, "MIPS_LOCSTR"},
    {0x70000019, "MIPS_LINE"},          {0x7000001a, "MIPS_RFDESC"},
    {0x7000001b, "MIPS_DELTASYM"},      {0x7000001c, "MIPS_DELTAINST"},
    {0x7000001d, "MIPS_DELTACLASS"},    {0x7000001e, "MIPS_DWARF"},
    {0x7000001f, "MIPS_DELTADECL"},     {0x70000020, "MIPS_SYMBOL_LIB"},
    {0x70000021, "MIPS_EVENTS"},        {0x70000022, "MIPS_TRANSLATE"},
    {0x70000023, "MIPS_PIXIE"},         {0x70000024, "MIPS_XLATE"},
    {0x70000025, "MIPS_XLATE_DEBUG"},   {0x70000026, "MIPS_WHIRL"},
    {0x70000027, "MIPS_EH_REGION"},     {0x70000028, "MIPS_XLATE_OLD"},
    {0x70000029, "MIPS_PDR_EXCEPTION"}, {0x7000002a, "MIPS_ABIFLAGS"},
    {0x7000002b, "MIPS_XHASH"},         {0},
};

static const struct name mips_segments[] = {
    {0x70000000, "REGINFO"},
    {0x70000001, "RTPROC"},
    {0x70000002, "OPTIONS"},
    {0x70000003, "ABIFLAGS"},
    {0},
};

static const struct name mips_tags[] = {
#include "common/mips_tags.def"
    {0},
};

static const struct name mips_special[] = {
    {0xff03, "SCOM"},
    {0xff04, "SUND"},
    {0},
};

static const char *aarch64_other(unsigned other, struct word *word)
{
    if (!(other & STO_AARCH64_VARIANT_PCS))
        return NULL;
    other ^= STO_AARCH64_VARIANT_PCS;
    return other ? format_word(word, "VARIANT_PCS | %x", other) : "VARIANT_PCS";
}

static const char *riscv_other(unsigned other, struct word *word)
{
    other &= ~(unsigned)STO_RISCV_VARIANT_CC;
    return other ? format_word(word, "%x", other) : "VARIANT_CC";
}

/* How far past its global entry point a function's local one lies. */
static const char *ppc64_other(unsigned other, struct word *word)
{
    unsigned code = other >> STO_PPC64_LOCAL_BIT;
    if (other & ~(unsigned)STO_PPC64_LOCAL_MASK || code == 7)
        return NULL;
    return format_word(word, "<localentry>: %u", code == 1 ? 1 : 1U << code);
}

static const char *mips_other(unsigned other, struct word *word)
{
    static const struct name names[] = {
        {0x04, "OPTIONAL"},
        {0x08, "MIPS PLT"},
        {0x20, "MIPS PIC"},
        {0x80, "MICROMIPS"},
        {0xa0, "MICROMIPS, MIPS PIC"},
        {0xf0, "MIPS16"},
        {0},
    };
    (void)word;
    return name_in(names, other);
}

static const struct machine machines[] = {
    {
        .number = EM_X86_64,
        .section_types = x86_64_sections,
        .special_sections = x86_64_special,
        .section_flag = {0x10000000, 'l', "large", NULL},
    },
    {
        .number = EM_ARM,
        .os_abis = arm_os_abis,
        .section_types = arm_sections,
        .segment_types = arm_segments,
        .symbol_types = arm_symbols,
        .section_flag = {0x20000000, 'y', "purecode", "ARM_PURECODE"},
    },
    {
        .number = EM_AARCH64,
        .section_types = aarch64_sections,
        .segment_types = aarch64_segments,
        .dynamic_tags = aarch64_tags,
        .describe_other = aarch64_other,
    },
    {
        .number = EM_RISCV,
        .section_types = riscv_sections,
        .segment_types = riscv_segments,
        .dynamic_tags = riscv_tags,
        .describe_other = riscv_other,
    },
    {.number = EM_PPC, .dynamic_tags = ppc_tags, .section_flag = {0x10000000, 'v', "VLE", "VLE"}},
    {.number = EM_PPC64, .dynamic_tags = ppc64_tags, .describe_other = ppc64_other},
    {.number = EM_S390, .segment_types = s390_segments},
    {.number = EM_SPARCV9, .dynamic_tags = sparc64_tags, .symbol_types = sparc64_symbols},
    {
        .number = EM_MIPS,
        .section_types = mips_sections,
        .segment_types = mips_segments,
        .dynamic_tags = mips_tags,
        .special_sections = mips_special,
        .describe_other = mips_other,
    },
};

const struct machine *machine_for(uint16_t number)
{
    static const struct machine plain = {0};
    for (size_t i = 0; i < OL_COUNT(machines); i++)
        if (machines[i].number == number)
            return &machines[i];
    return &plain;
}
