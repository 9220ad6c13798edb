/* Whether a map is cut short. What a map does not list counts as discarded, so half a map would
 * pass for a link that dropped its code. No linker marks the end of its map; the output has to
 * show that something is missing, as a section that the map lacks or leaves unfinished. */
#include "layout/linked/place/place.h"

#include "base/file.h"

/* Not one that objcopy or a debugger's tool has added since. */
static bool is_from_link(const ol_linked *linked, const ol_output_section *output)
{
    if (output->flags & OL_SECTION_ALLOC)
        return output->is_in_segment;
    OL_EACH (input, &linked->inputs)
        for (size_t i = 1; i < (*input)->section_count; i++)
            if ((*input)->sections[i].flags & (OL_SECTION_RELOCATED | OL_SECTION_DEBUG) &&
                ol_same((*input)->sections[i].name, output->name))
                return true;
    return false;
}

static bool is_unfinished(const ol_link_map *map, const ol_map_section *section, uint64_t alignment)
{
    uint64_t covered = 0;
    for (size_t i = 0; i < section->piece_count; i++) {
        const ol_map_piece *piece = &map->pieces.items[section->first_piece + i];
        /* Without an address, a piece follows the one before it. */
        uint64_t start =
            piece->address_unknown || !piece->address ? covered : piece->address - section->address;
        covered = OL_MAX(covered, start + piece->size);
    }
    /* GNU ld lists its stubs without the padding that it gives them. */
    bool ends_in_stubs = section->piece_count &&
                         map->pieces.items[section->first_piece + section->piece_count - 1].kind ==
                             OL_PIECE_SYNTHETIC &&
                         map->linker->map_omits_stub_padding;
    return !ends_in_stubs && ol_align_up(covered, alignment) < section->size;
}

static const char *first_lacking(const ol_linked *linked, const ol_dict *listed)
{
    const ol_layout *layout = &linked->layout;
    const ol_link_map *map = linked->map;
    const ol_map_section *last =
        map->sections.count ? &map->sections.items[map->sections.count - 1] : NULL;
    for (size_t i = 1; i < layout->output_count; i++) {
        const ol_output_section *output = &layout->outputs[i];
        /* Maps do not list all the pieces of a merged section, nor lld's own in PE. */
        bool is_listed_whole =
            linked->pe ? !(output->flags & OL_SECTION_ALLOC) : !(output->flags & OL_SECTION_MERGE);
        bool is_lacking =
            last && ol_same(last->name, output->name)
                ? is_listed_whole && is_unfinished(map, last,
                                                   !linked->pe && i < layout->output->section_count
                                                       ? layout->output->sections[i].alignment
                                                       : 1)
                : !ol_dict_find(listed, output->name);
        if (is_lacking && output->size && is_from_link(linked, output))
            return output->name;
    }
    return NULL;
}

bool ol_linked_check_map_is_whole(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    OL_LOCAL ol_dict listed = {0};
    OL_EACH (section, &linked->map->sections)
        ol_dict_add(&listed, section->name);
    const char *lacking = first_lacking(linked, &listed);
    return !lacking || ol_layout_fail(layout, (ol_problem){{.code = OL_ERROR_MAP_CUT},
                                                           linked->map->text->name,
                                                           layout->output->file->name,
                                                           .subject = lacking});
}
