/* A short import member is a header, a symbol's name and a DLL's. From it a linker makes a slot,
 * __imp_NAME, that the loader fills; and for a function a jump through that slot, NAME. */
#include "read/coff/parts.h"

#include "base/error.h"
#include "base/file.h"

enum { HEADER_SIZE = 20, X86_JUMP_SIZE = 6, ARM_JUMP_SIZE = 12 };
enum { SLOT_SECTION = 1, JUMP_SECTION };

enum import_type { IMPORT_CODE, IMPORT_DATA, IMPORT_CONST, IMPORT_TYPE_MASK };
enum name_type { BY_ORDINAL, BY_NAME, NO_PREFIX, UNDECORATED, EXPORT_AS, NAME_TYPE_MASK = 7 };

static void set_section(ol_object *object, size_t index, const char *name, uint64_t size,
                        uint64_t alignment)
{
    bool is_code = index == JUMP_SECTION;
    object->sections[index] = (ol_section){
        .name = name,
        .size = size,
        .expanded_size = size,
        .alignment = alignment,
        .flags = OL_SECTION_ALLOC | (is_code ? OL_SECTION_CODE : 0),
    };
    ol_object_coff(object)->sections[index].characteristics =
        OL_SCN_MEM_READ |
        (is_code ? OL_SCN_CNT_CODE | OL_SCN_MEM_EXECUTE : OL_SCN_CNT_INITIALIZED_DATA);
}

static ol_symbol external(const char *name, uint32_t section)
{
    return (ol_symbol){
        .name = name,
        .section = section,
        .place = OL_SYMBOL_IN_SECTION,
        .binding = OL_BIND_GLOBAL,
        .kind = section == JUMP_SECTION ? OL_KIND_FUNCTION : OL_KIND_NONE,
        .raw_type = OL_CLASS_EXTERNAL,
    };
}

static void define(ol_object *object, const char *name, enum import_type type)
{
    uint32_t last = type == IMPORT_CODE ? JUMP_SECTION : SLOT_SECTION;
    const char *slot = ol_arena_printf(&object->arena, "__imp_%s", name);
    ol_symbol *symbols = OL_NEW(&object->arena, ol_symbol, 2);
    ol_coff_add_sections(object, last);
    const ol_header *header = &object->header;
    bool is_x86 = header->machine == OL_COFF_I386 || header->machine == OL_COFF_AMD64;
    set_section(object, SLOT_SECTION, ".idata$5", header->word_size, header->word_size);
    if (type == IMPORT_CODE)
        set_section(object, JUMP_SECTION, ".text", is_x86 ? X86_JUMP_SIZE : ARM_JUMP_SIZE, 4);
    symbols[0] = external(slot, SLOT_SECTION);
    symbols[1] = external(name, last);
    object->symbols[OL_SYMBOLS_STATIC] = (ol_symbols){symbols, type == IMPORT_DATA ? 1 : 2, true};
}

static const char *exported_name(ol_object *object, const char *symbol, enum name_type type,
                                 ol_cursor *rest)
{
    const char *stem = symbol + (*symbol && strchr("?@_", *symbol));
    return type == BY_ORDINAL    ? NULL
           : type == NO_PREFIX   ? stem
           : type == UNDECORATED ? ol_arena_copy(&object->arena, stem, strcspn(stem, "@"))
           : type == EXPORT_AS   ? ol_take_string(rest)
                                 : symbol;
}

bool ol_coff_open_import(ol_object *object, ol_error *error)
{
    ol_bytes image = object->file->bytes;
    ol_cursor member = {.rest = ol_skip(image, 6)};
    ol_coff *coff = ol_coff_start(object, (uint16_t)ol_take(&member, 2));
    coff->variant = OL_COFF_IMPORT;
    coff->timestamp = (uint32_t)ol_take(&member, 4);
    uint64_t size = ol_take(&member, 4);
    coff->import.ordinal = (uint16_t)ol_take(&member, 2);
    uint64_t types = ol_take(&member, 2);
    enum import_type type = types & IMPORT_TYPE_MASK;
    ol_cursor names = {.rest = ol_take_bytes(&member, size)};
    if (member.failed)
        return OL_FAIL(error, OL_ERROR_HEADER_CUT, HEADER_SIZE + size, image.size);
    const char *name = ol_take_string(&names);
    if (names.failed || type > IMPORT_CONST)
        return OL_FAIL(error, OL_ERROR_BAD_HEADER);
    coff->import.dll = ol_take_string(&names);
    coff->import.name = exported_name(object, name, types >> 2 & NAME_TYPE_MASK, &names);
    define(object, name, type);
    return true;
}
