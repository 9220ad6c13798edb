#include "read/coff/image.h"

#include "arch/based.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"

enum { RVA_SIZE = 4 };

const ol_coff *ol_object_image(const ol_object *object)
{
    const ol_coff *coff = ol_object_coff(object);
    return coff && coff->variant == OL_COFF_IMAGE ? coff : NULL;
}

void ol_pe_header_of(const ol_object *image, uint64_t fields[OL_PE_FIELD_COUNT])
{
    const uint8_t word = image->header.word_size;
    const uint8_t sizes[OL_PE_FIELD_COUNT] = {2, 1, 1, 4, 4,    4,    4,    4,    8 - word, word,
                                              4, 4, 2, 2, 2,    2,    2,    2,    4,        4,
                                              4, 4, 2, 2, word, word, word, word, 4,        4};
    ol_cursor header = {.rest = ol_object_coff(image)->optional_header};
    for (size_t i = 0; i < OL_PE_FIELD_COUNT; i++)
        fields[i] = ol_take(&header, sizes[i]);
}

ol_pe_table ol_pe_directory_entry(const ol_object *image, unsigned number)
{
    ol_bytes directories = ol_object_coff(image)->directories;
    ol_cursor entry = {.rest = ol_skip(directories, (uint64_t)number * 2 * RVA_SIZE)};
    uint64_t rva = ol_take(&entry, RVA_SIZE);
    return (ol_pe_table){rva, ol_take(&entry, RVA_SIZE)};
}

ol_pe_table ol_pe_table_of(const ol_object *image, enum ol_pe_directory which)
{
    ol_pe_table table = ol_pe_directory_entry(image, which);
    return table.address && table.size
               ? (ol_pe_table){ol_object_coff(image)->image_base + table.address, table.size}
               : (ol_pe_table){0};
}

/* The format keeps sections in the order of their addresses. */
size_t ol_pe_section_at(const ol_object *image, uint64_t address)
{
    return OL_PARTITION(image->sections + 1, image->section_count - 1, section,
                        section->address <= address);
}

uint64_t ol_pe_memory_size(const ol_object *image, size_t section)
{
    return OL_MAX(ol_object_coff(image)->sections[section].virtual_size,
                  image->sections[section].size);
}

ol_bytes ol_pe_bytes_at(const ol_object *image, uint64_t address)
{
    size_t section = ol_pe_section_at(image, address);
    return ol_skip(ol_coff_stored(image, section), address - image->sections[section].address);
}

static ol_cursor cursor_at(const ol_object *image, uint64_t rva)
{
    return (ol_cursor){.rest = ol_pe_bytes_at(image, ol_object_coff(image)->image_base + rva)};
}

/* Each entry of a table could point to the same name. So one that does not end soon, or takes
 * `total` past the limit, fails `cursor`. */
static const char *take_name(const ol_object *image, ol_cursor *cursor, uint64_t *total)
{
    bool has_room = *total / OL_LIMIT_NAME_SHARING <= image->file->bytes.size;
    cursor->rest.size = OL_MIN(cursor->rest.size, has_room ? (size_t)OL_LIMIT_MANGLED_NAME : 0);
    const char *name = ol_take_string(cursor);
    *total += strlen(name);
    return name;
}

ol_cursor ol_pe_blocks_of(const ol_object *image)
{
    ol_pe_table table = ol_pe_table_of(image, OL_PE_BASE_RELOCATIONS);
    ol_cursor blocks = {0};
    blocks.failed = !ol_slice(ol_pe_bytes_at(image, table.address), 0, table.size, &blocks.rest);
    return blocks;
}

/* A block has the address of a page, its own size, and a type and an offset for each field. */
bool ol_pe_take_block(ol_cursor *blocks, ol_pe_block *block)
{
    enum { BLOCK_HEADER_SIZE = 8 };
    if (!blocks->rest.size || blocks->failed)
        return false;
    *block = (ol_pe_block){.page = (uint32_t)ol_take(blocks, RVA_SIZE)};
    block->size = (uint32_t)ol_take(blocks, RVA_SIZE);
    if (!block->page && !block->size)
        return false;
    block->entries.rest = ol_take_bytes(blocks, (uint64_t)block->size - BLOCK_HEADER_SIZE);
    return !blocks->failed;
}

bool ol_pe_take_fixup(ol_pe_block *block, ol_pe_fixup *fixup)
{
    enum { OFFSET_BITS = 12 };
    if (!block->entries.rest.size)
        return false;
    uint64_t entry = ol_take(&block->entries, 2);
    *fixup = (ol_pe_fixup){block->taken++, (uint16_t)(entry & ol_mask(OFFSET_BITS)),
                           .type = (uint8_t)(entry >> OFFSET_BITS)};
    if (fixup->type == OL_BASED_HIGHADJ) {
        fixup->low_half = (uint16_t)ol_take(&block->entries, 2);
        block->taken++;
    }
    return !block->entries.failed;
}

bool ol_pe_base_relocations(const ol_object *image, ol_relocations *list, ol_error *error)
{
    ol_cursor blocks = ol_pe_blocks_of(image);
    for (ol_pe_block block; ol_pe_take_block(&blocks, &block);) {
        uint64_t page = ol_object_coff(image)->image_base + block.page;
        for (ol_pe_fixup fixup; ol_pe_take_fixup(&block, &fixup);)
            if (fixup.type)
                OL_PUSH(list, (ol_relocation){.offset = page + fixup.offset, .type = fixup.type});
        blocks.failed |= block.entries.failed;
    }
    return !blocks.failed || OL_FAIL(error, OL_ERROR_BAD_BASE_RELOCATIONS);
}

/* A DLL's record in one of the two directories, as 32-bit words. */
struct descriptor_form {
    enum ol_pe_directory directory;
    uint8_t size, name, lookups, slots;
};

enum { MOST_WORDS = 8 };

static const struct descriptor_form usual_form = {OL_PE_IMPORTS, .size = 5, .name = 3, .lookups = 0,
                                                  .slots = 4},
                                    delayed_form = {OL_PE_DELAYED_IMPORTS, .size = MOST_WORDS,
                                                    .name = 1, .lookups = 4, .slots = 3};

static bool read_dll(const ol_object *image, ol_pe_dll *dll, bool is_delayed,
                     ol_pe_imports *imports, uint64_t *name_total)
{
    unsigned size = image->header.word_size;
    ol_cursor name = cursor_at(image, dll->name_rva), slots = cursor_at(image, dll->slots);
    /* Until it is loaded, the address table is a copy of the other, which old linkers leave out. */
    ol_cursor lookups = dll->lookups ? cursor_at(image, dll->lookups) : slots;
    dll->name = take_name(image, &name, name_total);
    ol_pe_import import = {dll->name, .slot = ol_object_coff(image)->image_base + dll->slots,
                           .is_delayed = is_delayed};
    for (; (import.lookup = ol_take(&lookups, size)); import.slot += size) {
        bool is_ordinal = import.lookup >> (8 * size - 1);
        ol_cursor text = is_ordinal ? (ol_cursor){0} : cursor_at(image, import.lookup);
        import.number = (uint16_t)(is_ordinal ? import.lookup : ol_take(&text, 2));
        import.name = is_ordinal ? NULL : take_name(image, &text, name_total);
        import.bound = ol_take(&slots, size);
        /* DLLs that shared one table would multiply it. */
        if (text.failed || imports->count >= image->file->bytes.size / size)
            return false;
        OL_PUSH(imports, import);
    }
    dll->imports_end = imports->count;
    return !name.failed && !lookups.failed;
}

static bool read_dlls(const ol_object *image, const struct descriptor_form *form, ol_pe_dlls *dlls,
                      ol_pe_imports *imports, ol_error *error)
{
    ol_pe_table place = ol_pe_table_of(image, form->directory);
    ol_cursor table = {.rest = ol_pe_bytes_at(image, place.address)};
    uint32_t rva = (uint32_t)(place.address - ol_object_coff(image)->image_base);
    uint64_t name_total = 0;
    for (bool goes_on = place.address; goes_on; rva += form->size * RVA_SIZE) {
        uint32_t words[MOST_WORDS] = {0};
        for (size_t i = 0; i < form->size; i++)
            words[i] = (uint32_t)ol_take(&table, RVA_SIZE);
        ol_pe_dll dll = {rva,      words[form->lookups], words[1],
                         words[2], words[form->name],    .slots = words[form->slots]};
        goes_on = dll.name_rva;
        if (table.failed ||
            (goes_on && !read_dll(image, &dll, form == &delayed_form, imports, &name_total)))
            return OL_FAIL(error, OL_ERROR_BAD_IMPORTS);
        OL_PUSH(dlls, dll);
    }
    return true;
}

bool ol_pe_dlls_of(const ol_object *image, ol_pe_dlls *dlls, ol_pe_imports *imports,
                   ol_error *error)
{
    return read_dlls(image, &usual_form, dlls, imports, error);
}

bool ol_pe_imports_of(const ol_object *image, ol_pe_imports *imports, ol_error *error)
{
    OL_LOCAL ol_pe_dlls dlls = {0};
    return read_dlls(image, &usual_form, &dlls, imports, error) &&
           read_dlls(image, &delayed_form, &dlls, imports, error);
}

static bool read_export_addresses(const ol_object *image, ol_pe_export_table *table, uint64_t count)
{
    ol_pe_table place = ol_pe_table_of(image, OL_PE_EXPORTS);
    ol_cursor addresses = cursor_at(image, table->addresses_rva);
    uint64_t name_total = 0;
    while (table->exports.count < count && !addresses.failed) {
        uint64_t rva = ol_take(&addresses, RVA_SIZE);
        ol_pe_export export = {.address = rva ? ol_object_coff(image)->image_base + rva : 0};
        if (rva && export.address - place.address < place.size) {
            ol_cursor text = cursor_at(image, rva);
            export.forwarder = take_name(image, &text, &name_total);
        }
        OL_PUSH(&table->exports, export);
    }
    return !addresses.failed;
}

static bool read_export_names(const ol_object *image, ol_pe_export_table *table, uint64_t count)
{
    ol_cursor names = cursor_at(image, table->names_rva);
    ol_cursor ordinals = cursor_at(image, table->ordinals_rva);
    uint64_t name_total = 0;
    while (table->names.count < count) {
        ol_cursor text = cursor_at(image, ol_take(&names, RVA_SIZE));
        ol_pe_export_name name = {take_name(image, &text, &name_total),
                                  (uint16_t)ol_take(&ordinals, 2)};
        if (text.failed || names.failed || ordinals.failed || name.index >= table->exports.count)
            return false;
        table->exports.items[name.index].name = name.text;
        OL_PUSH(&table->names, name);
    }
    return true;
}

bool ol_pe_export_table_of(const ol_object *image, ol_pe_export_table *table, ol_error *error)
{
    uint64_t address = ol_pe_table_of(image, OL_PE_EXPORTS).address;
    if (!address)
        return true;
    ol_cursor header = {.rest = ol_pe_bytes_at(image, address)};
    table->flags = (uint32_t)ol_take(&header, 4);
    table->timestamp = (uint32_t)ol_take(&header, 4);
    table->major = (uint16_t)ol_take(&header, 2);
    table->minor = (uint16_t)ol_take(&header, 2);
    table->name_rva = (uint32_t)ol_take(&header, RVA_SIZE);
    table->first_ordinal = (uint32_t)ol_take(&header, 4);
    uint64_t count = ol_take(&header, 4), name_count = ol_take(&header, 4);
    table->addresses_rva = (uint32_t)ol_take(&header, RVA_SIZE);
    table->names_rva = (uint32_t)ol_take(&header, RVA_SIZE);
    table->ordinals_rva = (uint32_t)ol_take(&header, RVA_SIZE);
    ol_cursor name = cursor_at(image, table->name_rva);
    table->name = take_name(image, &name, &(uint64_t){0});
    return (!header.failed && read_export_addresses(image, table, count) &&
            read_export_names(image, table, name_count)) ||
           OL_FAIL(error, OL_ERROR_BAD_EXPORTS);
}

bool ol_pe_exports_of(const ol_object *image, ol_pe_exports *exports, ol_error *error)
{
    ol_pe_export_table table = {0};
    bool whole = ol_pe_export_table_of(image, &table, error);
    free(table.names.items);
    free(exports->items);
    *exports = table.exports;
    return whole;
}
