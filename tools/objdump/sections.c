/* -h: the section table. */
#include "objdump/sections.h"

#include "base/text.h"
#include "common/small_data.h"
#include "objdump/coff/coff.h"
#include "read/elf/core.h"
#include "read/elf/members.h"
#include "read/elf/mips.h"

enum { NAME_WIDTH = 13 };

/* In the order of enum section_trait. */
static const char *const trait_names[] = {
    "CONTENTS",
    "ALLOC",
    "LOAD",
    "RELOC",
    "READONLY",
    "CODE",
    "DATA",
    "DEBUGGING",
    "EXCLUDE",
    "SMALL_DATA",
    "SHARED",
    "NOREAD",
    "OCTETS",
    "PURECODE",
    "THREAD_LOCAL",
    "GROUP",
    "LINK_ONCE_DISCARD",
    "LINK_ONCE_SAME_SIZE",
    "LINK_ONCE_SAME_CONTENTS",
};

static uint32_t machine_traits(const ol_elf *elf, const GElf_Shdr *header)
{
    enum { ARM_PURECODE = 0x20000000 };
    switch (elf->header.e_machine) {
    case EM_ARM:
        return header->sh_flags & ARM_PURECODE ? TRAIT_PURECODE : 0;
    case EM_MIPS:
        return header->sh_type == SHT_MIPS_REGINFO || header->sh_type == OL_SHT_MIPS_ABIFLAGS
                   ? TRAIT_SAME_SIZE
                   : 0;
    default:
        return 0;
    }
}

static const char *const counted_in_octets[] = {
    ".debug",    ".zdebug", ".gnu.debuglto_.debug_", ".gnu.linkonce.wi.", ".gnu.build.attributes",
    ".note.gnu", NULL};

static bool is_comdat(const struct dump *dump, size_t index)
{
    const ol_section *section = &dump->object->sections[index];
    if (section->role != OL_SECTION_GROUP)
        return !(dump->elf->sections[index].sh_flags & SHF_GROUP) &&
               ol_starts_with(section->name, ".gnu.linkonce");
    ol_elf_group group;
    return ol_elf_group_of(dump->elf, index, &group, &(ol_error){0}) && group.flags & GRP_COMDAT;
}

static uint32_t plain_traits(const ol_section *section)
{
    static const struct {
        enum ol_section_flag flag;
        enum section_trait trait;
    } plain[] = {
        {OL_SECTION_STORED, TRAIT_CONTENTS},  {OL_SECTION_ALLOC, TRAIT_ALLOC},
        {OL_SECTION_RELOCATED, TRAIT_RELOC},  {OL_SECTION_CODE, TRAIT_CODE},
        {OL_SECTION_DEBUG, TRAIT_DEBUGGING},  {OL_SECTION_EXCLUDE, TRAIT_EXCLUDE},
        {OL_SECTION_TLS, TRAIT_THREAD_LOCAL},
    };
    uint32_t traits = section->flags & OL_SECTION_WRITE ? 0 : TRAIT_READONLY;
    for (size_t i = 0; i < OL_COUNT(plain); i++)
        if (section->flags & plain[i].flag)
            traits |= plain[i].trait;
    return traits & TRAIT_ALLOC && traits & TRAIT_CONTENTS ? traits | TRAIT_LOAD : traits;
}

static uint32_t elf_traits(const struct dump *dump, size_t index)
{
    const ol_section *section = &dump->object->sections[index];
    uint32_t traits =
        plain_traits(section) | machine_traits(dump->elf, &dump->elf->sections[index]);
    if (gnu_is_small_data(dump->object, section))
        traits |= TRAIT_SMALL_DATA;
    if (traits & TRAIT_LOAD && !(traits & TRAIT_CODE))
        traits |= TRAIT_DATA;
    if (!(traits & TRAIT_ALLOC) && ol_starts_with_any(section->name, counted_in_octets))
        traits |= TRAIT_OCTETS;
    if (section->role == OL_SECTION_GROUP)
        traits |= TRAIT_GROUP;
    return is_comdat(dump, index) ? traits | TRAIT_DISCARD : traits;
}

static uint32_t traits_of(const struct dump *dump, size_t index)
{
    if (dump->coff)
        return coff_traits(dump, index);
    if (dump->elf && dump->elf->section_count)
        return elf_traits(dump, index);
    /* The sections of a core or a raw image are made up. */
    return plain_traits(&dump->object->sections[index]) |
           (dump->settings->reading == OL_READ_BYTES ? TRAIT_DATA : 0);
}

/* Some linkers leave every physical address at 0, which says nothing. */
static bool has_load_addresses(const ol_elf *elf)
{
    size_t loads = 0;
    for (size_t i = 0; i < elf->segment_count; i++) {
        if (elf->segments[i].p_paddr)
            return true;
        loads += elf->segments[i].p_type == PT_LOAD && elf->segments[i].p_memsz;
    }
    return loads == 1;
}

static bool lies_within(uint64_t start, uint64_t size, uint64_t outer_start, uint64_t outer_size)
{
    return start >= outer_start && size <= outer_size && start - outer_start <= outer_size - size;
}

/* Where the section is kept until the program runs: in firmware, its copy in flash. */
static uint64_t load_address(const ol_elf *elf, const GElf_Shdr *section)
{
    bool stored = section->sh_type != SHT_NOBITS;
    uint32_t wanted = section->sh_flags & SHF_TLS ? PT_TLS : PT_LOAD;
    for (size_t i = 0; section->sh_flags & SHF_ALLOC && i < elf->segment_count; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        if (segment->p_type != wanted ||
            !lies_within(section->sh_addr, section->sh_size, segment->p_vaddr, segment->p_memsz))
            continue;
        if (!stored)
            return segment->p_paddr + section->sh_addr - segment->p_vaddr;
        if (lies_within(section->sh_offset, section->sh_size, segment->p_offset, segment->p_filesz))
            return segment->p_paddr + section->sh_offset - segment->p_offset;
    }
    return section->sh_addr;
}

static uint64_t alignment_of(const struct dump *dump, size_t index, bool as_stored)
{
    if (dump->coff)
        return coff_alignment(dump, index);
    const ol_section *section = &dump->object->sections[index];
    ol_elf_compression compression;
    bool expanded = !as_stored && dump->elf && section->flags & OL_SECTION_COMPRESSED &&
                    ol_elf_compression_of(dump->elf, index, &compression, &(ol_error){0});
    if (!expanded)
        return section->alignment;
    /* The header of a .zdebug section has no room for one. */
    return dump->elf->sections[index].sh_flags & SHF_COMPRESSED ? compression.alignment : 1;
}

struct table {
    const struct dump *dump;
    int name_width;
    bool has_load_addresses, has_relocations;
};

static void print_section(const struct table *table, size_t number, size_t index)
{
    const struct dump *dump = table->dump;
    struct out *out = dump->out;
    const ol_section *section = &dump->object->sections[index];
    uint64_t address = section_address(dump, index);
    const ol_elf_core *core = ol_object_core(dump->object);
    uint64_t load = core ? core->load_addresses.items[index]
                    : table->has_load_addresses
                        ? load_address(dump->elf, &dump->elf->sections[index])
                        : section->address;
    /* -s shows the stored bytes, and the table then agrees with it. */
    bool as_stored = dump->settings->views & SHOW_CONTENTS;

    out_decimal(out, number, 3);
    out_char(out, ' ');
    out_spaces(out, table->name_width - (ptrdiff_t)out_name(out, section->name));
    out_char(out, ' ');
    out_hex(out, as_stored ? section->size : section->expanded_size, 8);
    out_spaces(out, 2);
    print_address(dump, address);
    out_spaces(out, 2);
    print_address(dump, table->has_relocations ? load + address - section->address : load);
    out_spaces(out, 2);
    out_hex(out, section->file_offset, 8);
    out_text(out, "  2**");
    uint64_t alignment = alignment_of(dump, index, as_stored);
    out_decimal(out, alignment ? (unsigned)__builtin_ctzll(alignment) : 0, 0);
    out_text(out, dump->settings->wide ? "  " : "\n                  ");
    print_flag_names(out, traits_of(dump, index), trait_names);
    if (dump->coff)
        print_comdat(dump, index);
    out_char(out, '\n');
}

void show_sections(struct dump *dump)
{
    struct table table = {
        .dump = dump,
        .name_width = NAME_WIDTH,
        .has_load_addresses = dump->elf && has_load_addresses(dump->elf),
        .has_relocations = has_relocations(dump),
    };
    const ol_section *sections = dump->object->sections;
    bool wide = dump->settings->wide;
    OL_EACH (index, &dump->order)
        if (wide && section_is_chosen(dump, sections[*index].name))
            table.name_width = OL_MAX(table.name_width, (int)strlen(sections[*index].name));

    out_printf(dump->out, "Sections:\nIdx %-*s Size      %-*s%-*sFile off  Algn%s\n",
               table.name_width, "Name", dump->digits + 2, "VMA", dump->digits + 2, "LMA",
               wide ? "  Flags" : "");
    for (size_t i = 0; i < dump->order.count; i++)
        if (section_is_chosen(dump, sections[dump->order.items[i]].name))
            print_section(&table, i, dump->order.items[i]);
}
