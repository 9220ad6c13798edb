/* -f: the machine and the file's flags. */
#include "objdump/objdump.h"

#include "common/gnu_targets.h"
#include "read/elf/file_attribute.h"

enum { PAGE = 0x1000 };

enum file_flag {
    HAS_RELOC = 0x1,
    EXEC_P = 0x2,
    HAS_LINENO = 0x4,
    HAS_DEBUG = 0x8,
    HAS_SYMS = 0x10,
    HAS_LOCALS = 0x20,
    DYNAMIC = 0x40,
    D_PAGED = 0x100,
};

/* By Tag_CPU_arch. */
static const char *const arm_architectures[] = {
    "armv3m",
    "armv4",
    "armv4t",
    "armv5t",
    "armv5te",
    "armv5tej",
    "armv6",
    "armv6kz",
    "armv6t2",
    "armv6k",
    "armv7",
    "armv6-m",
    "armv6s-m",
    "armv7e-m",
    "armv8-a",
    "armv8-r",
    "armv8-m.base",
    "armv8-m.main",
    [21] = "armv8.1-m.main",
    "armv9-a",
};

/* By the top four bits of e_flags. */
static const char *const mips_architectures[] = {
    "mips:3000",  "mips:6000",    "mips:4000",    "mips:8000",    "mips:mips5",   "mips:isa32",
    "mips:isa64", "mips:isa32r2", "mips:isa64r2", "mips:isa32r6", "mips:isa64r6",
};

/* Newest first, by the bits of two attributes and of e_flags that only it has. */
static const struct {
    uint32_t capabilities, more_capabilities, flags;
    const char *wide, *narrow;
} sparc_architectures[] = {
    {0, 0x1fe0000, 0, "sparc:v9m8", "sparc:v8plusm8"},
    {0, 0x78, 0, "sparc:v9m", "sparc:v8plusm"},
    {0xc000, 0, 0, "sparc:v9v", "sparc:v8plusv"},
    {0x3ffe0000, 0, 0, "sparc:v9e", "sparc:v8pluse"},
    {0xd00, 0, 0, "sparc:v9d", "sparc:v8plusd"},
    {0x80, 0, 0, "sparc:v9c", "sparc:v8plusc"},
    {0, 0, EF_SPARC_SUN_US3, "sparc:v9b", "sparc:v8plusb"},
    {0, 0, EF_SPARC_SUN_US1, "sparc:v9a", "sparc:v8plusa"},
};

static const char *sparc_architecture(const ol_elf *elf)
{
    enum { TAG_HWCAPS = 4, TAG_HWCAPS2 = 8 };
    ol_elf_attribute first = {0}, second = {0};
    ol_elf_file_attribute(elf, OL_VENDOR_GNU, TAG_HWCAPS, &first);
    ol_elf_file_attribute(elf, OL_VENDOR_GNU, TAG_HWCAPS2, &second);
    for (size_t i = 0; i < OL_COUNT(sparc_architectures); i++)
        if (first.number & sparc_architectures[i].capabilities ||
            second.number & sparc_architectures[i].more_capabilities ||
            elf->header.e_flags & sparc_architectures[i].flags)
            return elf->word_size == 8 ? sparc_architectures[i].wide
                                       : sparc_architectures[i].narrow;
    return NULL;
}

static const char *elf_architecture(const struct dump *dump)
{
    const struct gnu_target *target = gnu_target_of(&dump->object->header);
    const char *variant = NULL;
    ol_elf_attribute stated = {0};
    if (target->machine == EM_ARM) {
        ol_elf_file_attribute(dump->elf, OL_VENDOR_ARM, OL_TAG_ARM_CPU_ARCH, &stated);
        variant = OL_LOOKUP(arm_architectures, stated.number);
    }
    if (target->machine == EM_MIPS)
        variant = OL_LOOKUP(mips_architectures, dump->elf->header.e_flags >> 28);
    if (target->machine == EM_SPARCV9 || target->machine == EM_SPARC32PLUS)
        variant = sparc_architecture(dump->elf);
    return variant ? variant : target->architecture;
}

bool has_relocations(const struct dump *dump)
{
    if (dump->coff)
        return !(dump->coff->characteristics & OL_COFF_RELOCS_STRIPPED);
    OL_EACH (index, &dump->order)
        if (dump->object->sections[*index].flags & OL_SECTION_RELOCATED)
            return true;
    return false;
}

/* Whether the file could be mapped as it is. */
static bool is_paged(const ol_elf *elf, uint64_t page)
{
    for (size_t i = 1; i < elf->section_count; i++) {
        const GElf_Shdr *section = &elf->sections[i];
        if (section->sh_size && section->sh_flags & SHF_ALLOC && section->sh_type != SHT_NOBITS &&
            (section->sh_addr - section->sh_offset) % page)
            return false;
    }
    return elf->segment_count && elf->header.e_type != ET_CORE;
}

static unsigned elf_flags(const struct dump *dump)
{
    const ol_elf *elf = dump->elf;
    uint64_t page = gnu_target_of(&dump->object->header)->machine == EM_NONE ? 1 : PAGE;
    bool has_symbols = ol_elf_find_section(elf, SHT_SYMTAB) || ol_elf_find_section(elf, SHT_DYNSYM);
    return (has_relocations(dump) ? HAS_RELOC : 0) | (elf->header.e_type == ET_EXEC ? EXEC_P : 0) |
           (has_symbols ? HAS_SYMS : 0) | (elf->header.e_type == ET_DYN ? DYNAMIC : 0) |
           (is_paged(elf, page) ? D_PAGED : 0);
}

static const char *coff_architecture(uint16_t machine)
{
    return machine == OL_COFF_AMD64   ? "i386:x86-64"
           : machine == OL_COFF_I386  ? "i386"
           : machine == OL_COFF_ARM64 ? "aarch64"
           : machine == OL_COFF_ARMNT ? "arm"
                                      : "UNKNOWN!";
}

static unsigned coff_flags(const ol_coff *coff)
{
    static const struct {
        uint16_t stripped;
        enum file_flag flag;
    } kept[] = {
        {OL_COFF_RELOCS_STRIPPED, HAS_RELOC},
        {OL_COFF_LINE_NUMS_STRIPPED, HAS_LINENO},
        {OL_COFF_DEBUG_STRIPPED, HAS_DEBUG},
        {OL_COFF_LOCAL_SYMS_STRIPPED, HAS_LOCALS},
    };
    unsigned flags = coff->symbols.size || coff->variant == OL_COFF_IMPORT ? HAS_SYMS : 0;
    for (size_t i = 0; i < OL_COUNT(kept); i++)
        if (!(coff->characteristics & kept[i].stripped))
            flags |= kept[i].flag;
    return coff->characteristics & OL_COFF_EXECUTABLE_IMAGE ? flags | EXEC_P | D_PAGED : flags;
}

void show_file_header(struct dump *dump)
{
    static const char *const names[] = {"HAS_RELOC", "EXEC_P",   "HAS_LINENO",
                                        "HAS_DEBUG", "HAS_SYMS", "HAS_LOCALS",
                                        "DYNAMIC",   "WP_TEXT",  "D_PAGED"};
    unsigned flags = dump->coff ? coff_flags(dump->coff) : dump->elf ? elf_flags(dump) : 0;
    out_printf(dump->out, "architecture: %s, flags 0x%08x:\n",
               dump->elf ? elf_architecture(dump) : coff_architecture(dump->object->header.machine),
               flags);
    print_flag_names(dump->out, flags, names);
    out_text(dump->out, "\nstart address 0x");
    print_address(dump, dump->object->header.entry);
    out_char(dump->out, '\n');
}
