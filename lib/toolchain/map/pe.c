/* A map of a PE link says some things in other terms than its image does:
 *
 *     00001000 000000a6  4096 .text             lld counts from the image's base
 *     .eh_frame  0x405000  0x200                GNU ld rounds the size; the image has .eh_fram
 *     .rdata  0x404700  0x8 a_exe_rtr000000.o   and it names files that never existed
 */
#include "toolchain/map/map.h"

#include "base/path.h"
#include "base/text.h"
#include "read/coff/image.h"

static void rebase(ol_link_map *map, uint64_t base)
{
    OL_EACH (section, &map->sections)
        section->load_address = section->address += base;
    OL_EACH (piece, &map->pieces)
        piece->address += base;
    OL_EACH (symbol, &map->symbols)
        symbol->address += base;
}

/* The tables for auto-import, and the import library that it makes of a DLL on its line. */
static void disown_invented_files(ol_link_map *map)
{
    static const char *const invented[] = {"dll stuff", "*[dhkru][0-9][0-9][0-9][0-9][0-9][0-9].o",
                                           NULL};
    bool *is_invented = OL_NEW(&map->arena, bool, map->files.count);
    for (size_t i = 0; i < map->files.count; i++) {
        const ol_map_file *file = &map->files.items[i];
        is_invented[i] =
            !file->member && ol_matches_any(file->path, invented) && !ol_is_file(file->path);
    }
    OL_EACH (piece, &map->pieces) {
        if (piece->file != OL_MAP_NO_FILE && is_invented[piece->file]) {
            piece->file = OL_MAP_NO_FILE;
            piece->kind = OL_PIECE_SYNTHETIC;
        }
    }
}

/* GNU ld merges the resources after it has written the map. */
static void conform_section(ol_link_map *map, ol_map_section *section, const ol_object *image)
{
    const ol_coff *coff = ol_object_image(image);
    size_t index = ol_pe_section_at(image, section->address);
    const ol_section *there = &image->sections[index];
    uint64_t size = ol_pe_memory_size(image, index);
    bool has_name = ol_starts_with(section->name, there->name) || *there->name == '/';
    bool has_size = ol_align_up(size, coff->file_alignment) ==
                        ol_align_up(section->size, coff->file_alignment) ||
                    ol_same(section->name, ".rsrc");
    if (index && section->size && there->address == section->address && has_name && has_size) {
        section->name = ol_arena_string(&map->arena, there->name);
        section->size = size;
    } else if (ol_is_debug_name(section->name)) {
        section->address = 0; /* as in ELF, where one may be stripped too */
    }
}

void ol_link_map_conform(ol_link_map *map, const ol_object *output)
{
    const ol_coff *coff = ol_object_image(output);
    if (!coff || map->is_conformed)
        return;
    map->is_conformed = true;
    if (map->linker->is_for_windows)
        rebase(map, coff->image_base);
    else
        disown_invented_files(map);
    OL_EACH (section, &map->sections)
        conform_section(map, section, output);
}
