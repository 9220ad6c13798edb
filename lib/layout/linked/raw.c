/* A raw image, as from --oformat=binary or objcopy -O binary. It holds the sections that have
 * bytes, each as far from its start as its load address is from the lowest:
 *
 *     .text   0x08000000  0x80                            at offset 0
 *     .data   0x20000000  0x10  load address 0x08000080   at offset 0x80
 *     .bss    0x20000010  0x40                            not in it */
#include "layout/linked/files.h"

#include "base/file.h"
#include "base/limits.h"

bool ol_may_be_raw(const ol_file *file)
{
    enum ol_file_kind kind = ol_file_kind(file);
    return kind != OL_FILE_ELF && kind != OL_FILE_PE && kind != OL_FILE_ARCHIVE &&
           kind != OL_FILE_EMPTY;
}

void ol_linked_start_raw(ol_layout *layout, ol_file *image)
{
    ol_object_close(layout->output);
    layout->output = NULL;
    ol_object *object = layout->output = OL_ALLOCATE(ol_object, 1);
    object->file = ol_file_retain(image);
    object->sections = OL_NEW(&object->arena, ol_section, 1);
    layout->arch = NULL;
    layout->is_program = true;
}

/* What the sections that went into it have between them. */
static uint32_t flags_of(const ol_link_map *map, const ol_map_section *section,
                         ol_input *const *by_file)
{
    const uint32_t passed_on =
        OL_SECTION_ALLOC | OL_SECTION_WRITE | OL_SECTION_CODE | OL_SECTION_STORED | OL_SECTION_TLS;
    uint32_t flags = 0;
    for (size_t i = 0; i < section->piece_count && !(flags & OL_SECTION_CODE); i++) {
        const ol_map_piece *piece = &map->pieces.items[section->first_piece + i];
        const ol_input *input = piece->file == OL_MAP_NO_FILE ? NULL : by_file[piece->file];
        size_t index = input ? input->section_count - 1 : 0;
        while (index && !ol_piece_is_named(piece, input->sections[index].name))
            index--;
        if (index && piece->size)
            flags |= input->sections[index].flags & passed_on;
        else if (piece->size && piece->kind != OL_PIECE_FILL && section->address)
            flags |= OL_SECTION_ALLOC | (piece->kind == OL_PIECE_COMMON ? 0 : OL_SECTION_STORED);
    }
    return flags;
}

bool ol_linked_list_sections(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    const ol_link_map *map = linked->map;
    if (!layout->arch || map->sections.count > OL_LIMIT_RAW_SECTIONS)
        return false;
    if (layout->output_count)
        return true;
    ol_input **by_file = OL_NEW(&layout->arena, ol_input *, map->files.count);
    OL_EACH (input, &linked->inputs)
        by_file[ol_state_of(*input)->map_file] = *input;
    layout->outputs = OL_NEW(&layout->arena, ol_output_section, map->sections.count + 1);
    layout->outputs[layout->output_count++].name = "";
    OL_EACH (section, &map->sections) {
        uint32_t flags = flags_of(map, section, by_file);
        if (!(flags & OL_SECTION_ALLOC))
            continue;
        layout->outputs[layout->output_count] = (ol_output_section){
            section->name,
            section->address,
            section->size,
            .segment_start = section->address,
            .load_offset = flags & OL_SECTION_STORED ? section->load_address - section->address : 0,
            .number = (uint32_t)layout->output_count,
            .flags = flags};
        layout->output_count++;
        if (flags & OL_SECTION_TLS && !layout->tls.alignment)
            layout->tls = (ol_tls_block){section->address, 0, 1};
        if (flags & OL_SECTION_TLS)
            layout->tls.size = section->address + section->size - layout->tls.start;
    }
    return true;
}

/* NULL for a section of the map that has no bytes to load. */
static ol_output_section *stored_output(const ol_layout *layout, const ol_map_section *section)
{
    const uint32_t wanted = OL_SECTION_ALLOC | OL_SECTION_STORED;
    for (size_t i = 0; section->size && i < layout->output_count; i++) {
        ol_output_section *output = &layout->outputs[i];
        if (output->address == section->address && (output->flags & wanted) == wanted &&
            ol_same(output->name, section->name))
            return output;
    }
    return NULL;
}

/* The lowest load address from which some section ends with the image, give or take padding to a
 * word. Going by the size leaves out what a script marks NOLOAD. */
static ol_fact find_origin(const ol_linked *linked, uint64_t size)
{
    ol_fact origin = {0};
    OL_LOCAL OL_VECTOR(const ol_map_section *) stored = {0};
    OL_EACH (section, &linked->map->sections)
        if (stored_output(&linked->layout, section))
            OL_PUSH(&stored, section);
    OL_EACH (first, &stored)
        OL_EACH (last, &stored)
            if (size - ((*last)->load_address + (*last)->size - (*first)->load_address) <
                    sizeof(uint64_t) &&
                (!origin.is_known || (*first)->load_address < origin.value))
                origin = ol_known((*first)->load_address, OL_DERIVED);
    /* gold starts with its first segment, which may be far below. */
    OL_EACH (last, &stored)
        if (linked->linker->pads_raw_image &&
            (!origin.is_known || (*last)->load_address + (*last)->size > origin.value + size))
            origin = ol_known((*last)->load_address + (*last)->size - size, OL_DERIVED);
    return origin;
}

/* What a script marks NOLOAD may lie between sections that are loaded. */
static bool is_gap(const ol_output_section *output)
{
    ol_bytes bytes = output->bytes;
    return output->flags & OL_SECTION_WRITE && !bytes.data[0] &&
           !memcmp(bytes.data, bytes.data + 1, bytes.size - 1);
}

bool ol_linked_read_raw(ol_linked *linked, const ol_file *image)
{
    ol_layout *layout = &linked->layout;
    if (!ol_linked_list_sections(linked))
        return false;
    ol_fact origin = find_origin(linked, image->bytes.size);
    OL_EACH (section, &linked->map->sections) {
        ol_output_section *output = stored_output(layout, section);
        if (output && (!ol_slice(image->bytes, section->load_address - origin.value, output->size,
                                 &output->bytes) ||
                       (!layout->output->reader && is_gap(output)))) {
            output->bytes = (ol_bytes){0};
            output->flags &= ~OL_SECTION_STORED;
        }
    }
    /* Debug information is not in it. */
    for (size_t i = 0; i < layout->output_count; i++)
        if (!(layout->outputs[i].flags & OL_SECTION_ALLOC))
            layout->outputs[i].flags &= ~OL_SECTION_STORED;
    return origin.is_known;
}
