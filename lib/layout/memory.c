#include "layout/memory.h"

#include "base/limits.h"
#include "read/coff/image.h"
#include "read/elf/members.h"
#include "read/elf/object.h"
#include "toolchain/regions.h"

/* Overlays share their addresses, so it takes the file offsets to tell their segments apart. */
ol_output_section ol_output_section_of(const ol_object *output, size_t index)
{
    const ol_section *section = &output->sections[index];
    const ol_elf *elf = section->flags & OL_SECTION_ALLOC ? ol_object_elf(output) : NULL;
    ol_output_section result = {section->name, section->address, section->expanded_size,
                                .number = (uint32_t)index, .flags = section->flags};
    if (ol_object_image(output)) {
        result.size = ol_pe_memory_size(output, index);
        result.zeros = section->flags & OL_SECTION_STORED ? result.size - section->size : 0;
    }
    size_t count = elf && elf->segment_count <= OL_LIMIT_MAPPING / output->section_count
                       ? elf->segment_count
                       : 0;
    for (size_t i = 0; i < count && !result.segment; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        /* No segment holds .tbss, but it is best shown with the one at its address. */
        bool holds = ol_output_takes_room(&result)
                         ? ol_elf_segment_holds(segment, &elf->sections[index])
                         : section->address - segment->p_vaddr < segment->p_memsz;
        if (segment->p_type != PT_LOAD || !holds)
            continue;
        result.segment = (uint32_t)i + 1;
        if (section->flags & OL_SECTION_STORED)
            result.load_offset = segment->p_paddr - segment->p_vaddr;
    }
    return result;
}

/* The addresses that a section takes where it runs, or where it is stored. */
struct claim {
    uint64_t address, size;
    const ol_memory_region **region;
};

static int compare_claims(const void *left, const void *right)
{
    const struct claim *a = left, *b = right;
    return a->address != b->address ? OL_COMPARE(a->address, b->address)
                                    : OL_COMPARE(a->size, b->size);
}

/* Of regions inside each other, the smallest. What no region holds, or follows what has already
 * spilled over, belongs to the one that it has spilled out of. */
static ol_memory_region *region_for(ol_memory_regions regions, uint64_t address)
{
    enum { WIDEST_PADDING = 4096 };
    ol_memory_region *holder = NULL, *filled = NULL;
    OL_EACH (region, &regions) {
        uint64_t offset = address - region->origin;
        if (offset < region->length && (!holder || region->length < holder->length))
            holder = region;
        else if (offset >= region->length && region->used && offset - region->used < WIDEST_PADDING)
            filled = region;
    }
    return filled && (!holder || filled->used > filled->length) ? filled : holder;
}

ol_memory_regions ol_assign_regions(ol_arena *arena, ol_output_section *outputs, size_t count,
                                    const ol_link_map *map, ol_link *link)
{
    OL_LOCAL ol_map_regions declared = {0};
    if (link && !map->regions.count && ol_link_replay(link))
        ol_regions_declared(&link->replay->rules, arena, &declared);
    const ol_map_regions *given = declared.count ? &declared : &map->regions;
    ol_memory_regions regions = {OL_NEW(arena, ol_memory_region, given->count), 0};
    if (given->count * count > OL_LIMIT_MAPPING)
        return regions;
    OL_EACH (region, given)
        regions.items[regions.count++] =
            (ol_memory_region){region->name, region->origin, region->length, 0};

    OL_LOCAL OL_VECTOR(struct claim) claims = {0};
    for (ol_output_section *output = outputs; regions.count && output < outputs + count; output++) {
        if (!ol_output_takes_room(output) || !output->size)
            continue;
        OL_PUSH(&claims, (struct claim){output->address, output->size, &output->region});
        if (output->load_offset)
            OL_PUSH(&claims, (struct claim){output->address + output->load_offset, output->size,
                                            &output->load_region});
    }
    OL_SORT(&claims, compare_claims);
    OL_EACH (claim, &claims) {
        ol_memory_region *region = region_for(regions, claim->address);
        if (region)
            region->used = OL_MAX(region->used, claim->address - region->origin + claim->size);
        *claim->region = region;
    }
    return regions;
}
