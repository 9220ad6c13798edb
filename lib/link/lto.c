/* The objects that LTO compiles in the course of a link, which the run has the linker keep.
 *
 * lld's map calls them by names that no file has, and nothing says which kept file is which. So
 * each is known by a section that it alone has: if only prog.lto.o2 has a .text.add of 20 bytes, it
 * is the file that the map credits with that. */
#include "link/link.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <unistd.h>

#define SEVERAL UINT32_MAX

bool ol_link_compiles(const ol_replay *replay)
{
    OL_EACH (input, &replay->resolver->objects)
        if ((*input)->code)
            return true;
    return false;
}

bool ol_link_compiles_file(const ol_link *link, const ol_input_file *file)
{
    return file && link->replay->resolver->inputs.items[file->number]->code;
}

bool ol_is_compiled_name(const char *name)
{
    static const char *const patterns[] = {
        "*.ltrans.o", "*.lto.o", "*.lto.o[0-9]*", "*.lto.obj", "*.lto.*.obj", "llvmcache-*", NULL};
    return ol_matches_any(name, patterns);
}

static int is_kept_object(const struct dirent *entry)
{
    return ol_is_compiled_name(entry->d_name);
}

/* LLVM's are beside the output, and GCC's in TMPDIR. */
static ol_names list_kept(ol_link *link)
{
    const char *const directories[] = {link->run.directory, link->sandbox.directory};
    ol_names paths = {0};
    for (size_t k = 0; k < OL_COUNT(directories); k++) {
        struct dirent **entries = NULL;
        int count = scandir(directories[k], &entries, is_kept_object, versionsort);
        for (int i = 0; i < count; i++) {
            OL_PUSH(&paths,
                    ol_arena_printf(&link->arena, "%s/%s", directories[k], entries[i]->d_name));
            free(entries[i]);
        }
        free(entries);
    }
    return paths;
}

/* The private directory means nothing to the user, nor do the random letters of GCC's names. */
static const char *shown_name(ol_link *link, const char *path)
{
    const char *name = basename(path);
    return ol_matches_any(name, (const char *const[]){"cc??????.*.o", NULL})
               ? ol_arena_printf(&link->arena, "%s%s", basename(link->run.user_output),
                                 strchr(name, '.'))
               : name;
}

void ol_link_replay_compiled(ol_link *link)
{
    OL_LOCAL ol_names kept = ol_link_compiles(link->replay) ? list_kept(link) : (ol_names){0};
    OL_EACH (path, &kept) {
        ol_file *file = ol_file_open_regular(*path, &(ol_error){0});
        if (file) {
            ol_file_rename(file, shown_name(link, *path));
            ol_resolver_add_compiled(link->replay->resolver, file);
        }
        ol_file_close(file);
    }
}

static void vote(uint32_t *choice, uint32_t number)
{
    *choice = !*choice || *choice == number ? number : SEVERAL;
}

static const char *section_key(ol_arena *arena, const char *name, size_t length, uint64_t size)
{
    return ol_arena_printf(arena, "%ju %.*s", (uintmax_t)size, (int)length, name);
}

/* From each section to the object that has it, from 1; or to SEVERAL. */
static ol_dict index_sections(ol_arena *arena, ol_names kept)
{
    ol_dict owners = {0};
    for (uint32_t number = 1; number <= kept.count; number++) {
        ol_object *object = ol_object_at(kept.items[number - 1]);
        for (const ol_section *section = object ? object->sections : NULL;
             object && ++section < object->sections + object->section_count;)
            vote(ol_dict_at(&owners, section_key(arena, section->name, strlen(section->name),
                                                 section->size)),
                 number);
        ol_object_close(object);
    }
    return owners;
}

/* For PE, an archive's member too is named as a file that does not exist. */
static bool may_be_compiled(const ol_link_map *map, const ol_map_file *file)
{
    return access(file->path, F_OK) != 0 &&
           (!map->linker->is_for_windows || ol_is_compiled_name(file->name));
}

static void identify_kept(ol_link_map *map, ol_names kept)
{
    ol_arena scratch = {0};
    OL_LOCAL ol_dict owners = index_sections(&scratch, kept);
    uint32_t *choices = OL_NEW(&scratch, uint32_t, map->files.count);
    for (size_t i = 0; i < map->files.count; i++)
        choices[i] = may_be_compiled(map, &map->files.items[i]) ? 0 : SEVERAL;
    OL_EACH (piece, &map->pieces) {
        if (piece->file == OL_MAP_NO_FILE || piece->is_run || choices[piece->file] == SEVERAL)
            continue;
        uint32_t owner = ol_dict_find(
            &owners, section_key(&scratch, piece->name, piece->name_length, piece->size));
        if (owner && owner != SEVERAL)
            vote(&choices[piece->file], owner);
    }
    for (size_t i = 0; i < map->files.count; i++)
        if (choices[i] && choices[i] != SEVERAL)
            map->files.items[i] = (ol_map_file){basename(map->files.items[i].name),
                                                .path = kept.items[choices[i] - 1]};
    ol_arena_free(&scratch);
}

void ol_link_find_compiled(ol_link *link, ol_link_map *map)
{
    OL_LOCAL ol_names kept = map->linker->map_renames_lto_objects ? list_kept(link) : (ol_names){0};
    if (kept.count)
        identify_kept(map, kept);
    OL_EACH (file, &map->files)
        if (ol_starts_with(file->name, link->sandbox.directory))
            file->name = shown_name(link, file->name);
}
