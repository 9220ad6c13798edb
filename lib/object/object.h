/* The records that every object format is decoded into. */
#pragma once

#include "arch/arch.h"
#include "base/arena.h"
#include "base/vector.h"

/* Sections of which a link keeps the first copy with that signature: COMDAT. */
typedef struct ol_group {
    const char *signature;
    const uint32_t *sections;
    size_t count;
} ol_group;

typedef OL_VECTOR(ol_group) ol_groups;

typedef struct ol_symbols {
    ol_symbol *items;
    size_t count;
    bool loaded;
} ol_symbols;

/* What a format supplies. Whatever these allocate goes in the object's arena. */
typedef struct ol_reader {
    bool (*symbols)(ol_object *object, enum ol_symbol_table table, ol_symbols *symbols,
                    ol_error *error);
    /* Only for a compressed section; fills `expanded_size` bytes. */
    bool (*inflate)(ol_object *object, size_t section, uint8_t *into, ol_error *error);
    /* These three append to their list. A format that has no such thing leaves one out. */
    bool (*relocations)(ol_object *object, size_t section, ol_relocations *list, ol_error *error);
    bool (*dynamic_relocations)(ol_object *object, ol_relocations *list, ol_error *error);
    bool (*groups)(ol_object *object, ol_groups *groups, ol_error *error);
} ol_reader;

struct ol_object {
    ol_header header;
    ol_file *file;
    const ol_arch *arch; /* NULL for a machine without a relocation table */
    const ol_reader *reader;
    void *format_state; /* the reader's own */
    ol_arena arena;

    /* A reader has checked that each stored section lies inside the file, except in a core. */
    ol_section *sections;
    size_t section_count;
    struct ol_inflated *inflated; /* by section; NULL until one is needed */
    ol_symbols symbols[OL_SYMBOLS_LTO + 1];
};

/* For a reader that finds its sections one by one. The list starts with section 0, belongs to the
 * object, and keeps its `sections` up to date. A section moves when the next is added. */
typedef struct ol_section_list ol_section_list;
ol_section_list *ol_section_list_start(ol_object *object);
ol_section *ol_section_list_add(ol_section_list *list, ol_section section);

/* NULL where there is no such file, or it is no object. */
ol_object *ol_object_at(const char *path);
/* The first section of that name; 0 where there is none. */
size_t ol_object_find_section(const ol_object *object, const char *name);
/* Whether a linked file still has relocations of its inputs, as after --emit-relocs. */
static inline bool ol_object_keeps_relocations(const ol_object *object)
{
    for (size_t i = 1; object->header.kind != OL_OBJECT_RELOCATABLE && i < object->section_count;
         i++)
        if (object->sections[i].flags & OL_SECTION_RELOCATED)
            return true;
    return false;
}

/* No format has a flag for debug information, so readers go by the section's name. */
bool ol_is_debug_name(const char *name);

/* Replaces what `groups` holds. */
bool ol_object_groups(ol_object *object, ol_groups *groups, ol_error *error);

/* By offset, keeping the order of those at one. */
void ol_relocations_sort(ol_relocations *list);

/* The first at or after `offset` in a sorted list; its count where there is none. */
static inline size_t ol_relocations_from(const ol_relocations *list, uint64_t offset)
{
    return OL_PARTITION(list->items, list->count, item, item->offset < offset);
}

/* The first at exactly that offset, or NULL. */
static inline const ol_relocation *ol_relocation_at(const ol_relocations *list, uint64_t offset)
{
    size_t i = ol_relocations_from(list, offset);
    return i < list->count && list->items[i].offset == offset ? &list->items[i] : NULL;
}

#define OL_EACH_RELOCATION_AT(item, list, place)                      \
    for (const ol_relocation *(item) = ol_relocation_at(list, place); \
         (item) && (item) < (list)->items + (list)->count && (item)->offset == (place); (item)++)

/* Where a symbol lies in memory, which a relocatable object gives relative to its section. */
static inline uint64_t ol_symbol_address(const ol_object *object, const ol_symbol *symbol)
{
    bool relative =
        object->header.kind == OL_OBJECT_RELOCATABLE && symbol->place == OL_SYMBOL_IN_SECTION;
    return symbol->value + (relative ? object->sections[symbol->section].address : 0);
}

/* Where a symbol lies in its section. Not for TLS in a linked file, which counts from the block. */
static inline uint64_t ol_symbol_offset(const ol_object *object, const ol_symbol *symbol)
{
    return ol_symbol_address(object, symbol) - object->sections[symbol->section].address;
}
