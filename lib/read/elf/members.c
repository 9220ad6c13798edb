#include "read/elf/members.h"

#include "base/error.h"

static bool describes_memory(uint32_t type)
{
    return type == PT_LOAD || type == PT_DYNAMIC || type == PT_GNU_EH_FRAME ||
           type == PT_GNU_STACK || type == PT_GNU_RELRO || type == OL_PT_GNU_SFRAME;
}

/* .tbss takes room in each thread's block, but none in the segments around its address. */
static bool suits(uint32_t type, const GElf_Shdr *section)
{
    if (!(section->sh_flags & SHF_ALLOC) && describes_memory(type))
        return false;
    if (!(section->sh_flags & SHF_TLS))
        return type != PT_TLS && type != PT_PHDR;
    return type == PT_TLS ||
           (section->sh_type != SHT_NOBITS && (type == PT_LOAD || type == PT_GNU_RELRO));
}

/* An empty section at the end of a range belongs to what follows. */
static bool within(uint64_t start, uint64_t size, uint64_t range, uint64_t range_size,
                   bool past_start)
{
    uint64_t offset = start - range;
    return start >= range && (offset || !past_start) &&
           (range_size ? offset < range_size : !offset) && size <= range_size - offset;
}

bool ol_elf_segment_holds(const GElf_Phdr *segment, const GElf_Shdr *section)
{
    /* Nor is an empty section at the start of these two a part of them. */
    bool past_start = (segment->p_type == PT_DYNAMIC || segment->p_type == PT_NOTE) &&
                      !section->sh_size && segment->p_memsz;
    return suits(segment->p_type, section) &&
           (section->sh_type == SHT_NOBITS ||
            within(section->sh_offset, section->sh_size, segment->p_offset, segment->p_filesz,
                   past_start)) &&
           (!(section->sh_flags & SHF_ALLOC) ||
            within(section->sh_addr, section->sh_size, segment->p_vaddr, segment->p_memsz,
                   past_start));
}

bool ol_elf_segment_bytes(const ol_elf *elf, size_t segment, ol_bytes *bytes, ol_error *error)
{
    const GElf_Phdr *header = &elf->segments[segment];
    *bytes = (ol_bytes){0};
    return !header->p_filesz || ol_slice(elf->image, header->p_offset, header->p_filesz, bytes) ||
           OL_FAIL(error, OL_ERROR_SEGMENT_CUT, ol_extent(header->p_offset, header->p_filesz, 1),
                   elf->image.size, segment);
}

const char *ol_elf_interpreter(const ol_elf *elf, size_t segment)
{
    ol_bytes bytes;
    if (elf->segments[segment].p_type != PT_INTERP ||
        !ol_elf_segment_bytes(elf, segment, &bytes, &(ol_error){0}))
        return NULL;
    return ol_string_at(ol_strings_from(bytes), 0);
}

bool ol_elf_group_of(const ol_elf *elf, size_t section, ol_elf_group *group, ol_error *error)
{
    ol_cursor words = {.big_endian = elf->big_endian};
    if (!ol_elf_section_bytes(elf, section, &words.rest, error))
        return false;
    group->flags = (uint32_t)ol_take(&words, 4);
    group->members = words.rest;
    group->member_count = words.rest.size / 4;
    return !words.failed || OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
}
