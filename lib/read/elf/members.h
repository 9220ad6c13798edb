/* Which sections belong to a segment or a group, and what a segment holds. */
#pragma once

#include "read/elf/elf.h"

enum { OL_PT_GNU_SFRAME = 0x6474e554 };

bool ol_elf_segment_holds(const GElf_Phdr *segment, const GElf_Shdr *section);
bool ol_elf_segment_bytes(const ol_elf *elf, size_t segment, ol_bytes *bytes, ol_error *error);
/* The path in a PT_INTERP segment. NULL where it has none, as in a separate debug file. */
const char *ol_elf_interpreter(const ol_elf *elf, size_t segment);

typedef struct ol_elf_group {
    uint32_t flags; /* GRP_* */
    size_t member_count;
    ol_bytes members;
} ol_elf_group;

bool ol_elf_group_of(const ol_elf *elf, size_t section, ol_elf_group *group, ol_error *error);

/* A section's index, not yet checked. */
static inline uint32_t ol_elf_group_member(const ol_elf *elf, const ol_elf_group *group,
                                           size_t member)
{
    return (uint32_t)ol_load(group->members.data + 4 * member, 4, elf->big_endian);
}
