/* probe-link-map FILE: prints the record of a link map, for the tests of the command line. */
#include "toolchain/map/map.h"

#include "common/report.h"

#include <inttypes.h>

static const char *name_of(const ol_link_map *map, uint32_t file)
{
    return file == OL_MAP_NO_FILE ? "-" : map->files.items[file].name;
}

static void print_piece(struct out *out, const ol_link_map *map, const char *label,
                        const ol_map_piece *piece)
{
    static const char *const kinds[] = {"input", "common", "fill", "data", "synthetic"};
    out_printf(out, "%s|%s|%s|%.*s|%" PRIx64 "|%" PRIx64, label, kinds[piece->kind],
               name_of(map, piece->file), (int)piece->name_length, piece->name, piece->address,
               piece->size);
    if (piece->original_size != piece->size)
        out_printf(out, "|was %" PRIx64, piece->original_size);
    if (piece->is_run)
        out_printf(out, "|from %" PRIx32, piece->input_offset);
    out_text(out, piece->address_unknown ? "|no address\n" : "\n");
}

static void print_map(struct out *out, const ol_link_map *map)
{
    out_printf(out, "linker|%s\n", map->linker == &ol_gnu_ld ? "bfd" : map->linker->name);
    OL_EACH (file, &map->files)
        out_printf(out, "file|%s|%s\n", file->path, file->member ? file->member : "-");
    OL_EACH (member, &map->members)
        out_printf(out, "member|%s\n", name_of(map, *member));
    OL_EACH (file, &map->loads)
        out_printf(out, "load|%s\n", name_of(map, *file));
    OL_EACH (region, &map->regions)
        out_printf(out, "region|%s|%" PRIx64 "|%" PRIx64 "\n", region->name, region->origin,
                   region->length);
    OL_EACH (piece, &map->discarded)
        print_piece(out, map, "discarded", piece);
    OL_EACH (section, &map->sections) {
        out_printf(out, "section|%s|%" PRIx64 "|%" PRIx64 "|%" PRIx64 "\n", section->name,
                   section->address, section->size, section->load_address);
        for (size_t i = 0; i < section->piece_count; i++)
            print_piece(out, map, section->name, &map->pieces.items[section->first_piece + i]);
    }
    OL_EACH (assignment, &map->assignments)
        out_printf(out, "assign|%s|%" PRIx64 "\n", assignment->name, assignment->value);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        fatal("usage: probe-link-map FILE");
    struct out out = out_standard();
    ol_error error;
    ol_file *file = ol_file_open(argv[1], &error);
    ol_arena arena = {0};
    ol_link_map *map = file ? ol_link_map_read(&arena, file, &error) : NULL;
    ol_file_close(file);
    if (map)
        print_map(&out, map);
    else
        report_error(&out, argv[1], &error);
    ol_arena_free(&arena);
    return finish_output(&out);
}
