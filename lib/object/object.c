#include "object/object.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

void ol_object_close(ol_object *object)
{
    if (!object)
        return;
    ol_arena_free(&object->arena);
    ol_file_close(object->file);
    free(object);
}

const ol_header *ol_object_header(const ol_object *object)
{
    return &object->header;
}

size_t ol_object_section_count(const ol_object *object)
{
    return object->section_count;
}

const ol_section *ol_object_section(const ol_object *object, size_t index)
{
    return index < object->section_count ? &object->sections[index] : NULL;
}

struct ol_section_list {
    OL_VECTOR(ol_section) sections;
    ol_object *object;
};

ol_section_list *ol_section_list_start(ol_object *object)
{
    ol_section_list *list = OL_NEW_HOLDER(&object->arena, ol_section_list, ol_container_free);
    list->object = object;
    ol_section_list_add(list, (ol_section){.name = "", .role = OL_SECTION_BOOKKEEPING});
    return list;
}

ol_section *ol_section_list_add(ol_section_list *list, ol_section section)
{
    OL_PUSH(&list->sections, section);
    list->object->sections = list->sections.items;
    list->object->section_count = list->sections.count;
    return &list->sections.items[list->sections.count - 1];
}

size_t ol_object_find_section(const ol_object *object, const char *name)
{
    for (size_t i = 1; i < object->section_count; i++)
        if (ol_same(object->sections[i].name, name))
            return i;
    return 0;
}

bool ol_is_debug_name(const char *name)
{
    static const char *const prefixes[] = {
        ".debug",     ".zdebug", ".gnu.debuglto_.debug_", ".gnu.linkonce.wi.", ".line", ".stab",
        ".gdb_index", NULL};
    return ol_starts_with_any(name, prefixes);
}

/* A failure is kept too, or each question about a damaged section would inflate it anew. */
struct ol_inflated {
    uint8_t *data;
    ol_error failure;
};

static void list_inflated(ol_object *object)
{
    object->inflated = OL_NEW(&object->arena, struct ol_inflated, object->section_count);
    uint64_t total = 0;
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].flags & OL_SECTION_COMPRESSED)
            total = ol_extent(total, object->sections[i].expanded_size, 1);
    for (size_t i = 1; total > (uint64_t)OL_LIMIT_INFLATED_GIB << 30 && i < object->section_count;
         i++)
        OL_FAIL(&object->inflated[i].failure, OL_ERROR_TOTAL_INFLATE_LIMIT, OL_LIMIT_INFLATED_GIB);
}

static bool inflate_section(ol_object *object, size_t index, ol_error *error)
{
    uint64_t size = object->sections[index].expanded_size;
    if (size > OL_LIMIT_INFLATED)
        return OL_FAIL(error, OL_ERROR_INFLATE_LIMIT, index, size, OL_LIMIT_INFLATED);
    OL_ON_NO_MEMORY (error)
        return false;
    if (!object->inflated)
        list_inflated(object);
    struct ol_inflated *inflated = &object->inflated[index];
    if (!inflated->data && !inflated->failure.code) {
        inflated->data = OL_NEW(&object->arena, uint8_t, size);
        object->reader->inflate(object, index, inflated->data, &inflated->failure);
    }
    return !inflated->failure.code || ol_set_error(error, inflated->failure);
}

bool ol_object_contents(ol_object *object, size_t section, ol_bytes *contents, ol_error *error)
{
    const ol_section *header = ol_object_section(object, section);
    *contents = (ol_bytes){0};
    if (!header || !(header->flags & OL_SECTION_STORED))
        return true;
    if (!(header->flags & OL_SECTION_COMPRESSED))
        return ol_slice(object->file->bytes, header->file_offset, header->size, contents) ||
               OL_FAIL(error, OL_ERROR_SECTION_CUT, ol_extent(header->file_offset, header->size, 1),
                       object->file->bytes.size, section);
    if (!inflate_section(object, section, error))
        return false;
    *contents = (ol_bytes){object->inflated[section].data, header->expanded_size};
    return true;
}

size_t ol_object_symbol_count(const ol_object *object, enum ol_symbol_table table)
{
    return object->symbols[table].count;
}

const ol_symbol *ol_object_symbol(const ol_object *object, enum ol_symbol_table table, size_t index)
{
    return index < object->symbols[table].count ? &object->symbols[table].items[index] : NULL;
}

bool ol_object_relocations(ol_object *object, size_t section, ol_relocations *list, ol_error *error)
{
    OL_ON_NO_MEMORY (error)
        return false;
    const ol_section *header = ol_object_section(object, section);
    list->count = 0;
    return !header || !(header->flags & OL_SECTION_RELOCATED) ||
           object->reader->relocations(object, section, list, error);
}

bool ol_object_dynamic_relocations(ol_object *object, ol_relocations *list, ol_error *error)
{
    OL_ON_NO_MEMORY (error)
        return false;
    list->count = 0;
    return !object->reader->dynamic_relocations ||
           object->reader->dynamic_relocations(object, list, error);
}

static size_t count_sorted(const ol_relocation *items, size_t count)
{
    size_t sorted = count > 0;
    while (sorted < count && items[sorted - 1].offset <= items[sorted].offset)
        sorted++;
    return sorted;
}

/* Merges two sorted runs from the back, so that only the second needs other room. */
static void merge(ol_relocation *items, size_t middle, size_t count, ol_relocation *spare)
{
    size_t left = middle, right = count - middle;
    memcpy(spare, items + middle, right * sizeof *items);
    while (right)
        if (left && items[left - 1].offset > spare[right - 1].offset)
            items[--count] = items[--left];
        else
            items[--count] = spare[--right];
}

/* The first `sorted` are in order. They stay one run if they are most of the list, as a linked
 * file's relative relocations are. */
static void merge_sort(ol_relocation *items, size_t sorted, size_t count, ol_relocation *spare)
{
    size_t middle = OL_MAX(sorted, (count + 1) / 2), rest = count - middle;
    if (sorted >= count)
        return;
    merge_sort(items, sorted, middle, spare);
    merge_sort(items + middle, count_sorted(items + middle, rest), rest, spare);
    merge(items, middle, count, spare);
}

void ol_relocations_sort(ol_relocations *list)
{
    size_t sorted = count_sorted(list->items, list->count);
    if (sorted == list->count)
        return;
    ol_relocation *spare = OL_ALLOCATE(ol_relocation, list->count - sorted);
    merge_sort(list->items, sorted, list->count, spare);
    free(spare);
}

void ol_relocations_free(ol_relocations *list)
{
    free(list->items);
    *list = (ol_relocations){0};
}

const char *ol_relocation_name(const ol_object *object, uint32_t type)
{
    const ol_reloc_type *row = ol_arch_type(object->arch, type);
    return row ? row->name : NULL;
}

bool ol_object_groups(ol_object *object, ol_groups *groups, ol_error *error)
{
    groups->count = 0;
    return !object->reader->groups || object->reader->groups(object, groups, error);
}
