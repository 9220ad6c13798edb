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
               OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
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
    const ol_section *header = ol_object_section(object, section);
    OL_ON_NO_MEMORY (error)
        return false;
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

static int compare_offsets(const void *left, const void *right)
{
    const ol_relocation *a = *(const ol_relocation *const *)left;
    const ol_relocation *b = *(const ol_relocation *const *)right;
    return a->offset != b->offset ? OL_COMPARE(a->offset, b->offset) : OL_COMPARE(a, b);
}

void ol_relocations_sort(ol_relocations *list)
{
    size_t in_order = 1;
    while (in_order < list->count &&
           list->items[in_order - 1].offset <= list->items[in_order].offset)
        in_order++;
    if (in_order >= list->count)
        return;

    ol_relocations sorted = {0};
    OL_RESERVE(&sorted, list->count);
    const ol_relocation **order = OL_ALLOCATE(const ol_relocation *, list->count);
    for (size_t i = 0; i < list->count; i++)
        order[i] = &list->items[i];
    qsort(order, list->count, sizeof(const ol_relocation *), compare_offsets);
    for (; sorted.count < list->count; sorted.count++)
        sorted.items[sorted.count] = *order[sorted.count];
    free(order);
    free(list->items);
    *list = sorted;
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
    return object->reader->groups(object, groups, error);
}
