/* Finds separate debug files where GDB looks for them. A file counts only if its build ID or its
 * checksum is the wanted one, since a stale one would give wrong lines. */
#include "read/dwarf/parts.h"

#include "base/file.h"
#include "base/path.h"
#include "read/elf/object.h"

#include <elfutils/libdwelf.h>
#include <zlib.h>

#define DEBUG_DIRECTORY "/usr/lib/debug"

enum { LONGEST_BUILD_ID = 64 };

static ol_bytes build_id_of(const ol_object *object)
{
    const ol_elf *elf = ol_object_elf(object);
    const void *id = NULL;
    ssize_t size = elf ? dwelf_elf_gnu_build_id(ol_elf_handle(elf), &id) : 0;
    return (ol_bytes){id, (size_t)OL_MAX(size, 0)};
}

static ol_bytes contents_of(ol_object *object, const char *name)
{
    ol_bytes contents;
    return ol_object_contents(object, ol_object_find_section(object, name), &contents,
                              &(ol_error){0})
               ? contents
               : (ol_bytes){0};
}

static ol_object *open_with_id(const char *path, ol_bytes id)
{
    ol_object *found = ol_object_at(path);
    ol_bytes own = found ? build_id_of(found) : (ol_bytes){0};
    if (own.size && ol_bytes_equal(own, id))
        return found;
    ol_object_close(found);
    return NULL;
}

static ol_object *open_by_id(ol_arena *arena, ol_bytes id)
{
    static const char digits[] = "0123456789abcdef";
    char hex[2 * LONGEST_BUILD_ID + 1] = "";
    if (id.size < 2 || id.size > LONGEST_BUILD_ID)
        return NULL;
    for (size_t i = 0; i < 2 * id.size; i++)
        hex[i] = digits[id.data[i / 2] >> (i % 2 ? 0 : 4) & 0xf];
    return open_with_id(
        ol_arena_printf(arena, DEBUG_DIRECTORY "/.build-id/%.2s/%s.debug", hex, hex + 2), id);
}

/* The directory that really holds the object, behind any symbolic links; or NULL. */
static const char *directory_of(ol_object *object)
{
    const ol_file *file = object->file;
    while (file->holder)
        file = file->holder;
    const char *path = ol_real_path(&object->arena, file->name);
    return path ? ol_directory_of(&object->arena, path) : NULL;
}

/* .gnu_debuglink holds a name, padding to four bytes, and the CRC-32 of that file. */
static ol_object *open_by_link(ol_object *object)
{
    static const struct {
        const char *before, *after;
    } places[] = {{"", ""}, {"", "/.debug"}, {DEBUG_DIRECTORY, ""}};
    ol_cursor link = {contents_of(object, ".gnu_debuglink"), object->header.big_endian, false};
    const char *name = ol_take_string(&link);
    ol_take_bytes(&link, 3 - strlen(name) % 4);
    uint64_t checksum = ol_take(&link, 4);
    const char *directory = link.failed ? NULL : directory_of(object);
    for (size_t i = 0; directory && i < OL_COUNT(places); i++) {
        ol_object *found = ol_object_at(ol_arena_printf(
            &object->arena, "%s%s%s/%s", places[i].before, directory, places[i].after, name));
        if (found && crc32_z(0, found->file->bytes.data, found->file->bytes.size) == checksum)
            return found;
        ol_object_close(found);
    }
    return NULL;
}

ol_object *ol_open_debug_file(ol_object *object)
{
    ol_object *found = open_by_id(&object->arena, build_id_of(object));
    return found ? found : open_by_link(object);
}

/* .gnu_debugaltlink holds a path and the build ID of that file. */
ol_object *ol_open_supplement(ol_object *object)
{
    ol_cursor link = {.rest = contents_of(object, ".gnu_debugaltlink")};
    const char *path = ol_take_string(&link);
    if (link.failed)
        return NULL;
    ol_object *found = open_by_id(&object->arena, link.rest);
    const char *directory = path[0] == '/' ? "" : directory_of(object);
    if (found || !directory)
        return found;
    return open_with_id(ol_arena_printf(&object->arena, "%s/%s", directory, path), link.rest);
}
