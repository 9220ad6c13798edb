/* Bitcode is a sequence of blocks that each state their length. Two of them hold one plain blob
 * each, the symbol table and its names, so the code itself never has to be decoded. */
#include "read/lto/llvm.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"

enum { NAMES_BLOCK = 23, SYMBOLS_BLOCK = 25 };
enum { SYMBOL_RANGE_AT = 28, SYMBOL_SIZE = 24, EXTRA_SIZE = 24 };
enum { WRAPPER_MAGIC = 0x0b17c0de };
/* A blob's block starts with the abbreviation that describes it, and that abbreviation's number. */
enum { BLOB_LENGTH_BIT = 24 };

enum {
    VISIBILITY_MASK = 3,
    HAS_EXTRA = 1 << 2, /* the next record of a second table, which starts with a common's size */
    UNDEFINED = 1 << 3,
    WEAK = 1 << 4,
    COMMON = 1 << 5,
    TLS = 1 << 8,
    GLOBAL = 1 << 10,
    INTERNAL_TO_LLVM = 1 << 11,
    EXECUTABLE = 1 << 13,
};

/* The length comes five bits at a time, with a sixth for "more"; the bytes start at a word. */
static ol_bytes blob_of(ol_bytes block)
{
    uint64_t bits = ol_load(block.data, (unsigned)OL_MIN(block.size, 8), false), length = 0;
    unsigned at = BLOB_LENGTH_BIT;
    for (bool more = true; more && at + 6 <= 64; at += 6) {
        length |= (bits >> at & 0x1f) << (at - BLOB_LENGTH_BIT) / 6 * 5;
        more = bits >> at & 0x20;
    }
    ol_bytes blob = {0};
    ol_slice(block, ol_align_up(at, 32) / 8, length, &blob);
    return blob;
}

/* For Apple's targets, a header says where in the file the bitcode is. */
static ol_bytes unwrap(ol_bytes image)
{
    ol_cursor header = {.rest = image};
    if (ol_take(&header, 4) != WRAPPER_MAGIC)
        return image;
    ol_take(&header, 4);
    uint64_t start = ol_take(&header, 4), size = ol_take(&header, 4);
    ol_bytes inner = {0};
    ol_slice(image, start, size, &inner);
    return inner;
}

/* A block's first word is a 1 in two bits, then its kind in eight. */
static ol_bytes find_blob(ol_bytes image, unsigned kind)
{
    ol_cursor blocks = {.rest = ol_skip(unwrap(image), 4)};
    while (blocks.rest.size && !blocks.failed) {
        uint64_t start = ol_take(&blocks, 4);
        ol_bytes block = ol_take_bytes(&blocks, 4 * ol_take(&blocks, 4));
        if ((start & 0x3ff) == (kind << 2 | 1))
            return blob_of(block);
    }
    return (ol_bytes){0};
}

static ol_symbol decode(uint64_t flags, bool in_group)
{
    static const uint8_t visibilities[VISIBILITY_MASK + 1] = {
        OL_VISIBILITY_DEFAULT, OL_VISIBILITY_HIDDEN, OL_VISIBILITY_PROTECTED};
    return (ol_symbol){
        .place = flags & UNDEFINED    ? OL_SYMBOL_UNDEFINED
                 : flags & COMMON     ? OL_SYMBOL_COMMON
                 : flags & EXECUTABLE ? OL_SYMBOL_LTO_CODE
                                      : OL_SYMBOL_LTO_DATA,
        .binding = !(flags & GLOBAL) || flags & INTERNAL_TO_LLVM ? OL_BIND_LOCAL
                   : flags & WEAK || in_group                    ? OL_BIND_WEAK
                                                                 : OL_BIND_GLOBAL,
        .kind = flags & TLS ? OL_KIND_TLS : OL_KIND_NONE,
        .visibility = visibilities[flags & VISIBILITY_MASK],
    };
}

static bool read_symbols(ol_bytes image, bool groups_are_weak, ol_arena *arena, ol_symbols *symbols,
                         ol_error *error)
{
    ol_bytes table = find_blob(image, SYMBOLS_BLOCK), names = find_blob(image, NAMES_BLOCK);
    ol_cursor range = {.rest = ol_skip(table, SYMBOL_RANGE_AT)}, entries = {0};
    uint64_t start = ol_take(&range, 4), count = ol_take(&range, 4);
    ol_cursor extras = {.rest = ol_skip(table, ol_take(&range, 4))};
    /* One copy of all names, with room to end each, so that overlapping ones cannot multiply. */
    uint64_t room = 2 * (uint64_t)names.size + count;
    if (range.failed || !ol_slice(table, start, count * SYMBOL_SIZE, &entries.rest))
        return OL_FAIL(error, OL_ERROR_BAD_BITCODE);
    *symbols = (ol_symbols){OL_NEW(arena, ol_symbol, count), count, true};
    char *text = OL_NEW(arena, char, room);
    for (size_t i = 0; i < count; i++) {
        uint64_t offset = ol_take(&entries, 4), length = ol_take(&entries, 4);
        ol_take(&entries, 8);
        bool in_group = ol_take(&entries, 4) != UINT32_MAX;
        if (!ol_fits(names, offset, length) || length >= room)
            return OL_FAIL(error, OL_ERROR_BAD_BITCODE);
        uint64_t flags = ol_take(&entries, 4);
        ol_cursor extra = {.rest = ol_take_bytes(&extras, flags & HAS_EXTRA ? EXTRA_SIZE : 0)};
        symbols->items[i] = decode(flags, in_group && groups_are_weak);
        symbols->items[i].size = ol_take(&extra, 4);
        symbols->items[i].name = length ? memcpy(text, names.data + offset, length) : text;
        text += length + 1;
        room -= length + 1;
    }
    return true;
}

bool ol_bitcode_symbols(ol_bytes image, ol_arena *arena, ol_symbols *symbols, ol_error *error)
{
    return read_symbols(image, true, arena, symbols, error);
}

ol_object *ol_bitcode_open(ol_file *file, ol_error *error)
{
    ol_object *object = OL_ALLOCATE(ol_object, 1);
    object->file = ol_file_retain(file);
    object->header.kind = OL_OBJECT_RELOCATABLE;
    object->sections = OL_NEW(&object->arena, ol_section, 1);
    object->sections->name = "";
    object->section_count = 1;
    object->symbols[OL_SYMBOLS_STATIC].loaded = object->symbols[OL_SYMBOLS_DYNAMIC].loaded = true;
    ol_symbols *symbols = &object->symbols[OL_SYMBOLS_LTO];
    if (!read_symbols(file->bytes, false, &object->arena, symbols, error)) {
        ol_object_close(object);
        return NULL;
    }
    size_t kept = 0;
    OL_EACH (symbol, symbols)
        if (symbol->binding != OL_BIND_LOCAL)
            symbols->items[kept++] = *symbol;
    symbols->count = kept;
    return object;
}
