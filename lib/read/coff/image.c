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

ol_pe_table ol_pe_table_of(const ol_object *image, enum ol_pe_directory which)
{
    const ol_coff *coff = ol_object_coff(image);
    ol_cursor entry = {.rest = ol_skip(coff->directories, (uint64_t)which * 2 * RVA_SIZE)};
    uint64_t rva = ol_take(&entry, RVA_SIZE), size = ol_take(&entry, RVA_SIZE);
    return rva && size ? (ol_pe_table){coff->image_base + rva, size} : (ol_pe_table){0};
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
    const ol_section *section = &image->sections[ol_pe_section_at(image, address)];
    ol_bytes bytes = {0};
    if (section->flags & OL_SECTION_STORED)
        ol_slice(image->file->bytes, section->file_offset, section->size, &bytes);
    return ol_skip(bytes, address - section->address);
}

static ol_cursor cursor_at(const ol_object *image, uint64_t rva)
{
    return (ol_cursor){.rest = ol_pe_bytes_at(image, ol_object_coff(image)->image_base + rva)};
}

/* A name that does not end soon fails `cursor`. Each entry of a table could point to the same. */
static const char *take_name(ol_cursor *cursor)
{
    cursor->rest.size = OL_MIN(cursor->rest.size, (size_t)OL_LIMIT_MANGLED_NAME);
    return ol_take_string(cursor);
}

/* A block has the address of a page, its own size, and a type and an offset for each field. */
bool ol_pe_base_relocations(const ol_object *image, ol_relocations *list, ol_error *error)
{
    enum { BLOCK_HEADER_SIZE = 8, OFFSET_BITS = 12 };
    ol_pe_table table = ol_pe_table_of(image, OL_PE_BASE_RELOCATIONS);
    ol_cursor blocks = {0};
    blocks.failed = !ol_slice(ol_pe_bytes_at(image, table.address), 0, table.size, &blocks.rest);
    while (blocks.rest.size && !blocks.failed) {
        uint64_t page = ol_take(&blocks, RVA_SIZE), size = ol_take(&blocks, RVA_SIZE);
        if (!page && !size)
            break;
        ol_cursor entries = {.rest = ol_take_bytes(&blocks, size - BLOCK_HEADER_SIZE)};
        while (entries.rest.size && !entries.failed) {
            uint64_t entry = ol_take(&entries, 2);
            ol_relocation relocation = {.offset = ol_object_coff(image)->image_base + page +
                                                  (entry & ol_mask(OFFSET_BITS)),
                                        .type = (uint32_t)(entry >> OFFSET_BITS)};
            if (relocation.type == OL_BASED_HIGHADJ)
                ol_take(&entries, 2);
            if (relocation.type)
                OL_PUSH(list, relocation);
        }
        blocks.failed |= entries.failed;
    }
    return !blocks.failed || OL_FAIL(error, OL_ERROR_BAD_BASE_RELOCATIONS);
}

/* A DLL's record in one of the two directories, as 32-bit words. */
struct descriptor_form {
    enum ol_pe_directory directory;
    uint8_t size, name, lookups, slots;
};

static bool read_dll(const ol_object *image, const struct descriptor_form *form,
                     const uint32_t *words, ol_pe_imports *imports)
{
    unsigned size = image->header.word_size;
    ol_cursor name = cursor_at(image, words[form->name]);
    /* Until it is loaded, the address table is a copy of the other, which old linkers leave out. */
    ol_cursor lookups = cursor_at(image, words[words[form->lookups] ? form->lookups : form->slots]);
    ol_pe_import import = {take_name(&name),
                           .slot = ol_object_coff(image)->image_base + words[form->slots],
                           .is_delayed = form->directory == OL_PE_DELAYED_IMPORTS};
    for (uint64_t entry; (entry = ol_take(&lookups, size)); import.slot += size) {
        bool is_ordinal = entry >> (8 * size - 1);
        ol_cursor text = is_ordinal ? (ol_cursor){0} : cursor_at(image, entry);
        import.number = (uint16_t)(is_ordinal ? entry : ol_take(&text, 2));
        import.name = is_ordinal ? NULL : take_name(&text);
        /* DLLs that shared one table would multiply it. */
        if (text.failed || imports->count >= image->file->bytes.size / size)
            return false;
        OL_PUSH(imports, import);
    }
    return !name.failed && !lookups.failed;
}

bool ol_pe_imports_of(const ol_object *image, ol_pe_imports *imports, ol_error *error)
{
    enum { MOST_WORDS = 8 };
    static const struct descriptor_form forms[] = {
        {OL_PE_IMPORTS, .size = 5, .name = 3, .lookups = 0, .slots = 4},
        {OL_PE_DELAYED_IMPORTS, .size = MOST_WORDS, .name = 1, .lookups = 4, .slots = 3},
    };
    for (const struct descriptor_form *form = forms; form < forms + OL_COUNT(forms); form++) {
        uint64_t address = ol_pe_table_of(image, form->directory).address;
        for (ol_cursor table = {.rest = ol_pe_bytes_at(image, address)}; address;) {
            uint32_t words[MOST_WORDS] = {0};
            for (size_t i = 0; i < form->size; i++)
                words[i] = (uint32_t)ol_take(&table, RVA_SIZE);
            if (table.failed || (words[form->name] && !read_dll(image, form, words, imports)))
                return OL_FAIL(error, OL_ERROR_BAD_IMPORTS);
            if (!words[form->name])
                break;
        }
    }
    return true;
}

bool ol_pe_exports_of(const ol_object *image, ol_pe_exports *exports, ol_error *error)
{
    enum { COUNTS_OFFSET = 20 };
    uint64_t address = ol_pe_table_of(image, OL_PE_EXPORTS).address;
    exports->count = 0;
    if (!address)
        return true;
    ol_cursor header = {.rest = ol_skip(ol_pe_bytes_at(image, address), COUNTS_OFFSET)};
    uint64_t count = ol_take(&header, RVA_SIZE), name_count = ol_take(&header, RVA_SIZE);
    ol_cursor addresses = cursor_at(image, ol_take(&header, RVA_SIZE));
    ol_cursor names = cursor_at(image, ol_take(&header, RVA_SIZE));
    ol_cursor ordinals = cursor_at(image, ol_take(&header, RVA_SIZE));
    while (exports->count < count && !addresses.failed) {
        uint64_t rva = ol_take(&addresses, RVA_SIZE);
        OL_PUSH(exports,
                (ol_pe_export){.address = rva ? ol_object_coff(image)->image_base + rva : 0});
    }
    bool failed = header.failed || addresses.failed;
    for (uint64_t i = 0; i < name_count && !failed; i++) {
        ol_cursor text = cursor_at(image, ol_take(&names, RVA_SIZE));
        const char *name = take_name(&text);
        uint64_t index = ol_take(&ordinals, 2);
        failed = text.failed || names.failed || ordinals.failed || index >= exports->count;
        if (!failed)
            exports->items[index].name = name;
    }
    return !failed || OL_FAIL(error, OL_ERROR_BAD_EXPORTS);
}
