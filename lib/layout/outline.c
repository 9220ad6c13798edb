#include "layout/outline.h"

#include "object/special.h"
#include "read/elf/object.h"

ol_segment ol_outline_segment_of(const ol_object *output, const ol_section *section)
{
    const ol_elf *elf = ol_object_elf(output);
    for (size_t i = 0; elf && section->flags & OL_SECTION_ALLOC && i < elf->segment_count; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        if (segment->p_type == PT_LOAD && section->address - segment->p_vaddr < segment->p_memsz)
            return (ol_segment){
                .number = i + 1,
                .address = segment->p_vaddr,
                .memory_size = segment->p_memsz,
                .file_size = segment->p_filesz,
                .is_readable = segment->p_flags & PF_R,
                .is_writable = segment->p_flags & PF_W,
                .is_executable = segment->p_flags & PF_X,
            };
    }
    return (ol_segment){0};
}

const char *ol_outline_entry_name(ol_object *output)
{
    const char *name = NULL;
    ol_object_load_symbols(output, OL_SYMBOLS_STATIC, &(ol_error){0});
    OL_EACH (symbol, &output->symbols[OL_SYMBOLS_STATIC]) {
        uint64_t address = symbol->value + (symbol->flags & OL_SYMBOL_THUMB ? 1 : 0);
        if (address == output->header.entry && symbol->place == OL_SYMBOL_IN_SECTION &&
            symbol->kind != OL_KIND_SECTION && !ol_symbol_is_special(output, symbol) &&
            (!name || symbol->kind == OL_KIND_FUNCTION))
            name = symbol->name;
    }
    return name;
}

/* Sections of one name pair up in order. */
static void pair_sections(ol_arena *arena, const ol_outline *outline)
{
    const ol_object *output = outline->output;
    uint32_t *next_of_name = OL_NEW(arena, uint32_t, output->section_count);
    OL_LOCAL ol_dict by_name = {0};
    for (size_t i = output->section_count - 1; i; i--) {
        uint32_t *first = ol_dict_at(&by_name, output->sections[i].name);
        next_of_name[i] = *first;
        *first = (uint32_t)i;
    }
    for (size_t i = 0; i < outline->map->sections.count; i++) {
        const ol_map_section *section = &outline->map->sections.items[i];
        uint32_t *first = ol_dict_at(&by_name, section->name);
        if (*first && section->size) {
            outline->sections[i] = &output->sections[*first];
            *first = next_of_name[*first];
        }
    }
}

/* Among the pieces of one name that the map credits it with, the object's own come first. */
static void disown_pieces(const ol_outline *outline, const ol_link_input *first)
{
    const ol_link_map *map = outline->map;
    OL_LOCAL ol_dict unclaimed = {0};
    for (size_t i = 1; i < first->object->section_count; i++)
        *ol_dict_at(&unclaimed, first->object->sections[i].name) +=
            first->object->sections[i].role == OL_SECTION_CONTENT;
    for (size_t i = 0; i < map->pieces.count; i++) {
        const ol_map_piece *piece = &map->pieces.items[i];
        if (piece->kind != OL_PIECE_INPUT || piece->file == OL_MAP_NO_FILE ||
            !ol_same(map->files.items[piece->file].name, first->name))
            continue;
        uint32_t *left = ol_dict_put(&unclaimed, piece->name, piece->name_length);
        if (*left)
            --*left;
        else
            outline->files[i] = OL_MAP_NO_FILE;
    }
}

static void release(void *record)
{
    ol_object_close(((ol_outline *)record)->output);
}

const ol_outline *ol_outline_of(ol_link *link, ol_problem *problem)
{
    ol_outline *outline = OL_NEW_HOLDER(&link->arena, ol_outline, release);
    const ol_link_map *map = outline->map = ol_link_map_of(link);
    *problem = (ol_problem){link->map_error, .file = map ? link->outcome.output : NULL};
    if (!map || !ol_link_replay(link) ||
        !(outline->output = ol_object_open(link->output, &problem->error)))
        return NULL;
    outline->sections = OL_NEW(&link->arena, const ol_section *, map->sections.count);
    outline->files = OL_NEW(&link->arena, uint32_t, map->pieces.count);
    outline->is_own = OL_NEW(&link->arena, bool, map->files.count);
    for (size_t i = 0; i < map->pieces.count; i++)
        outline->files[i] = map->pieces.items[i].file;
    for (size_t i = 0; i < map->files.count; i++)
        outline->is_own[i] = ol_link_is_own(link, map->files.items[i].path);
    pair_sections(&link->arena, outline);
    const ol_link_inputs *objects = &link->replay->resolver->objects;
    if (map->linker->map_credits_first_object && objects->count && !objects->items[0]->code)
        disown_pieces(outline, objects->items[0]);
    return outline;
}
