/* The headers, sections and relocations of COFF objects and PE images. */
#include "read/coff/parts.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/names.h"

enum {
    HEADER_SIZE = 20,
    BIG_HEADER_SIZE = 56,
    DOS_HEADER_SIZE = 64, /* its last four bytes say where the PE signature is */
    SECTION_SIZE = 40,
    RELOCATION_SIZE = 10,
    SYMBOL_SIZE = 18,
    BIG_SYMBOL_SIZE = 20,
    PE32_MAGIC = 0x10b,
    PE32_PLUS_MAGIC = 0x20b,
    DEFAULT_ALIGNMENT = 16,
};

static const struct machine {
    uint16_t number;
    uint8_t word_size;
    const char *formats[OL_COFF_IMAGE + 1];
} machines[] = {
    {OL_COFF_I386, 4, {"pe-i386", "pe-bigobj-i386", "pei-i386"}},
    {OL_COFF_AMD64, 8, {"pe-x86-64", "pe-bigobj-x86-64", "pei-x86-64"}},
    {OL_COFF_ARM64, 8, {"pe-aarch64-little", "pe-bigobj-aarch64-little", "pei-aarch64-little"}},
    {OL_COFF_ARM64EC, 8, {"pe-arm64ec", "pe-bigobj-arm64ec", "pei-arm64ec"}},
    {OL_COFF_ARMNT, 4, {"pe-arm-little", "pe-bigobj-arm-little", "pei-arm-little"}},
    {0, 4, {"pe-unknown", "pe-bigobj-unknown", "pei-unknown"}},
};

/* Where the header says that the tables are. */
struct tables {
    uint64_t sections, section_count;
    uint64_t symbols, symbol_count;
};

static const struct machine *machine_of(uint16_t number)
{
    const struct machine *machine = machines;
    while (machine->number && machine->number != number)
        machine++;
    return machine;
}

const ol_coff *ol_object_coff(const ol_object *object)
{
    return object->header.format == OL_FORMAT_COFF ? object->format_state : NULL;
}

const char *ol_coff_format_name(const ol_object *object)
{
    return machine_of(object->header.machine)
        ->formats[OL_MIN(ol_object_coff(object)->variant, OL_COFF_IMAGE)];
}

bool ol_coff_is_format_name(const char *name)
{
    for (const struct machine *machine = machines; machine->number; machine++)
        for (size_t i = 0; i < OL_COUNT(machine->formats); i++)
            if (ol_same(name, machine->formats[i]))
                return true;
    return false;
}

ol_bytes ol_coff_stored(const ol_object *object, size_t section)
{
    const ol_section *header = &object->sections[section];
    ol_bytes bytes = {0};
    if (header->flags & OL_SECTION_STORED)
        ol_slice(object->file->bytes, header->file_offset, header->size, &bytes);
    return bytes;
}

const char *ol_coff_padded_name(ol_object *object, ol_bytes field)
{
    if (!field.size || memchr(field.data, '\0', field.size))
        return field.size ? (const char *)field.data : "";
    return ol_arena_copy(&object->arena, field.data, field.size);
}

static bool require(const ol_object *object, uint64_t offset, uint64_t size, ol_bytes *bytes,
                    enum ol_error_code code, uint64_t index, ol_error *error)
{
    ol_bytes image = object->file->bytes;
    return ol_slice(image, offset, size, bytes) ||
           OL_FAIL(error, code, ol_extent(offset, size, 1), image.size, index);
}

static bool header_at(const ol_object *object, uint64_t offset, uint64_t size, ol_cursor *header,
                      ol_error *error)
{
    *header = (ol_cursor){0};
    return require(object, offset, size, &header->rest, OL_ERROR_HEADER_CUT, 0, error);
}

static bool read_relocations(ol_object *object, size_t section, ol_relocations *list,
                             ol_error *error)
{
    const ol_coff_section *raw = &ol_object_coff(object)->sections[section];
    size_t count = raw->relocations.size / RELOCATION_SIZE;
    if (!ol_object_load_symbols(object, OL_SYMBOLS_STATIC, error))
        return false;
    OL_RESERVE(list, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *record = raw->relocations.data + i * RELOCATION_SIZE;
        ol_relocation relocation = {
            .offset = (uint32_t)(ol_load(record, 4, false) - raw->virtual_address),
            .symbol = (uint32_t)ol_load(record + 4, 4, false),
            .type = (uint32_t)ol_load(record + 8, 2, false),
        };
        const ol_symbol *symbol = ol_object_symbol(object, OL_SYMBOLS_STATIC, relocation.symbol);
        if (!symbol || symbol->kind == OL_KIND_PADDING)
            return OL_FAIL(error, OL_ERROR_BAD_RELOCATION, section, i);
        list->items[list->count++] = relocation;
    }
    return true;
}

ol_coff *ol_coff_start(ol_object *object, uint16_t machine)
{
    static const ol_reader reader = {
        .symbols = ol_coff_symbols,
        .relocations = read_relocations,
        .groups = ol_coff_groups,
    };
    ol_coff *coff = OL_NEW(&object->arena, ol_coff, 1);
    coff->symbol_size = SYMBOL_SIZE;
    object->format_state = coff;
    object->reader = &reader;
    object->header = (ol_header){
        .format = OL_FORMAT_COFF,
        .kind = OL_OBJECT_RELOCATABLE,
        .machine = machine,
        .word_size = machine_of(machine)->word_size,
    };
    return coff;
}

void ol_coff_add_sections(ol_object *object, size_t count)
{
    ol_coff *coff = object->format_state;
    object->sections = OL_NEW(&object->arena, ol_section, count + 1);
    coff->sections = OL_NEW(&object->arena, ol_coff_section, count + 1);
    object->section_count = count + 1;
    object->sections[0] = (ol_section){.name = "", .role = OL_SECTION_BOOKKEEPING};
}

static bool read_header(ol_object *object, uint64_t offset, struct tables *tables, ol_error *error)
{
    ol_cursor header;
    if (!header_at(object, offset, HEADER_SIZE, &header, error))
        return false;
    ol_coff *coff = ol_coff_start(object, (uint16_t)ol_take(&header, 2));
    tables->section_count = ol_take(&header, 2);
    coff->timestamp = (uint32_t)ol_take(&header, 4);
    tables->symbols = ol_take(&header, 4);
    tables->symbol_count = ol_take(&header, 4);
    tables->sections = offset + HEADER_SIZE + ol_take(&header, 2);
    coff->characteristics = (uint16_t)ol_take(&header, 2);
    return true;
}

/* An "anonymous" header has a class ID that says what follows. */
static bool read_big_header(ol_object *object, struct tables *tables, ol_error *error)
{
    static const char big_object_class[] =
        "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b\xaf\x20\xfa\xf6\x6a\xa4\xdc\xb8";
    ol_cursor header;
    if (!header_at(object, 0, BIG_HEADER_SIZE, &header, error))
        return false;
    ol_take_bytes(&header, 6);
    ol_coff *coff = ol_coff_start(object, (uint16_t)ol_take(&header, 2));
    coff->variant = OL_COFF_BIG_OBJECT;
    coff->symbol_size = BIG_SYMBOL_SIZE;
    coff->timestamp = (uint32_t)ol_take(&header, 4);
    if (!ol_bytes_start_with(ol_take_bytes(&header, 32), big_object_class))
        return OL_FAIL(error, OL_ERROR_ANONYMOUS_OBJECT);
    tables->sections = BIG_HEADER_SIZE;
    tables->section_count = ol_take(&header, 4);
    tables->symbols = ol_take(&header, 4);
    tables->symbol_count = ol_take(&header, 4);
    return true;
}

static bool read_optional_header(ol_object *object, ol_cursor *header, ol_error *error)
{
    ol_coff *coff = object->format_state;
    coff->optional_header = header->rest;
    uint64_t magic = ol_take(header, 2);
    uint8_t word_size = magic == PE32_PLUS_MAGIC ? 8 : 4;
    ol_take_bytes(header, 14);
    uint64_t entry = ol_take(header, 4);
    ol_take_bytes(header, 12 - word_size);
    coff->variant = OL_COFF_IMAGE;
    coff->image_base = ol_take(header, word_size);
    coff->section_alignment = (uint32_t)ol_take(header, 4);
    ol_cursor rest = *header; /* which an image can do without */
    coff->file_alignment = (uint32_t)ol_take(&rest, 4);
    ol_take_bytes(&rest, 36 + 4U * word_size);
    uint64_t directory_size = 8 * ol_take(&rest, 4);
    coff->directories = (ol_bytes){rest.rest.data, OL_MIN(rest.rest.size, directory_size)};
    object->header.kind =
        coff->characteristics & OL_COFF_DLL ? OL_OBJECT_SHARED : OL_OBJECT_EXECUTABLE;
    object->header.word_size = word_size;
    object->header.entry = entry ? coff->image_base + entry : 0;
    return (!header->failed && (magic == PE32_MAGIC || magic == PE32_PLUS_MAGIC)) ||
           OL_FAIL(error, OL_ERROR_BAD_HEADER);
}

static bool read_image_headers(ol_object *object, struct tables *tables, ol_error *error)
{
    ol_cursor header;
    if (!header_at(object, DOS_HEADER_SIZE - 4, 4, &header, error))
        return false;
    uint64_t signature = ol_take(&header, 4);
    if (!header_at(object, signature, 4, &header, error))
        return false;
    if (memcmp(header.rest.data, "PE\0", 4) != 0)
        return OL_FAIL(error, OL_ERROR_WRONG_KIND, OL_FILE_UNKNOWN);
    uint64_t optional = signature + 4 + HEADER_SIZE;
    return read_header(object, signature + 4, tables, error) &&
           header_at(object, optional, tables->sections - optional, &header, error) &&
           read_optional_header(object, &header, error);
}

/* The strings follow the symbols, and start with their own size. */
static bool find_symbols(ol_object *object, const struct tables *tables, ol_error *error)
{
    ol_coff *coff = object->format_state;
    if (!tables->symbols)
        return true;
    uint64_t size = tables->symbol_count * coff->symbol_size;
    ol_bytes bytes;
    if (!require(object, tables->symbols, size + 4, &bytes, OL_ERROR_SYMBOL_TABLE_CUT, 0, error))
        return false;
    coff->symbols = (ol_bytes){bytes.data, size};
    if (!require(object, tables->symbols + size, ol_load(bytes.data + size, 4, false), &bytes,
                 OL_ERROR_SYMBOL_TABLE_CUT, 0, error))
        return false;
    coff->strings = ol_strings_from(bytes);
    return true;
}

/* A long name is "/DECIMAL" or, past seven digits, "//BASE64": an offset in the strings. */
static const char *long_name(const ol_coff *coff, const char *name)
{
    bool wide = name[1] == '/';
    const char *digits =
        wide ? "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" : "0123456789";
    const char *at = name + 1 + wide;
    if (!*at || at[strspn(at, digits)])
        return name;
    uint64_t offset = 0;
    for (; *at; at++)
        offset = offset * strlen(digits) + (uint64_t)(strchr(digits, *at) - digits);
    /* Stripping an image can take the strings and leave the offsets. */
    return coff->variant == OL_COFF_IMAGE && !coff->strings.size
               ? name
               : ol_string_at(coff->strings, offset);
}

static uint32_t flags_of(const char *name, uint32_t characteristics)
{
    static const struct {
        uint32_t any_of;
        enum ol_section_flag flag;
    } meanings[] = {
        {OL_SCN_CNT_CODE | OL_SCN_CNT_INITIALIZED_DATA | OL_SCN_CNT_UNINITIALIZED_DATA,
         OL_SECTION_ALLOC},
        {OL_SCN_CNT_CODE | OL_SCN_MEM_EXECUTE, OL_SECTION_CODE},
        {OL_SCN_MEM_WRITE, OL_SECTION_WRITE},
        {OL_SCN_LNK_REMOVE | OL_SCN_LNK_INFO, OL_SECTION_EXCLUDE},
    };
    uint32_t flags = 0;
    for (size_t i = 0; i < OL_COUNT(meanings); i++)
        if (characteristics & meanings[i].any_of)
            flags |= meanings[i].flag;
    if (ol_is_debug_name(name) || ol_starts_with(name, ".gnu_debug"))
        return (flags & OL_SECTION_EXCLUDE) | OL_SECTION_DEBUG;
    /* GNU as marks its directives as ordinary data. */
    return ol_same(name, ".drectve") ? flags | OL_SECTION_EXCLUDE : flags;
}

/* Past 65,535, the count is in an extra first record, which it includes. */
static bool find_relocations(ol_object *object, size_t index, uint64_t offset, uint64_t count,
                             ol_error *error)
{
    ol_coff_section *raw = &ol_object_coff(object)->sections[index];
    if (!count)
        return true;
    if (raw->characteristics & OL_SCN_LNK_NRELOC_OVFL && count == UINT16_MAX) {
        ol_bytes first;
        if (!require(object, offset, RELOCATION_SIZE, &first, OL_ERROR_SECTION_CUT, index, error))
            return false;
        count = (uint32_t)(ol_load(first.data, 4, false) - 1);
        offset += RELOCATION_SIZE;
    }
    object->sections[index].flags |= OL_SECTION_RELOCATED;
    return require(object, offset, count * RELOCATION_SIZE, &raw->relocations, OL_ERROR_SECTION_CUT,
                   index, error);
}

/* An image pads a section's bytes to the file's alignment, and stores none of one that is zero. */
static bool find_contents(ol_object *object, size_t index, ol_error *error)
{
    const ol_coff *coff = ol_object_coff(object);
    const ol_coff_section *raw = &coff->sections[index];
    ol_section *section = &object->sections[index];
    ol_bytes bytes;
    if (section->file_offset && section->size &&
        !require(object, section->file_offset, section->size, &bytes, OL_ERROR_SECTION_CUT, index,
                 error))
        return false;
    bool zeroed = raw->characteristics & OL_SCN_CNT_UNINITIALIZED_DATA;
    if (coff->variant == OL_COFF_IMAGE && raw->virtual_size &&
        (raw->virtual_size < section->size || (zeroed && !section->size))) {
        section->file_offset = section->size ? section->file_offset : 0;
        section->size = raw->virtual_size;
    }
    section->expanded_size = section->size;
    /* An empty section need not have a place in the file. */
    if (section->file_offset ||
        (!section->size && raw->characteristics & (OL_SCN_CNT_CODE | OL_SCN_CNT_INITIALIZED_DATA)))
        section->flags |= OL_SECTION_STORED;
    if (!section->size && section->file_offset > object->file->bytes.size)
        section->file_offset = 0;
    return true;
}

static bool read_section(ol_object *object, size_t index, ol_cursor *table, ol_error *error)
{
    const ol_coff *coff = ol_object_coff(object);
    ol_coff_section *raw = &coff->sections[index];
    ol_section *section = &object->sections[index];
    section->name = ol_coff_padded_name(object, ol_take_bytes(table, OL_COFF_NAME_SIZE));
    if (section->name[0] == '/' && !(section->name = long_name(coff, section->name)))
        return OL_FAIL(error, OL_ERROR_BAD_SECTION_NAME, index);
    raw->virtual_size = (uint32_t)ol_take(table, 4);
    raw->virtual_address = (uint32_t)ol_take(table, 4);
    section->size = ol_take(table, 4);
    section->file_offset = ol_take(table, 4);
    uint64_t relocations = ol_take(table, 4);
    ol_take(table, 4);
    uint64_t relocation_count = ol_take(table, 2);
    raw->line_number_count = (uint16_t)ol_take(table, 2);
    raw->characteristics = (uint32_t)ol_take(table, 4);

    unsigned stated = (raw->characteristics & OL_SCN_ALIGN_MASK) >> OL_SCN_ALIGN_SHIFT;
    section->alignment = coff->variant == OL_COFF_IMAGE ? coff->section_alignment
                         : stated                       ? UINT64_C(1) << (stated - 1)
                                                        : DEFAULT_ALIGNMENT;
    section->address = coff->image_base + raw->virtual_address;
    section->flags = flags_of(section->name, raw->characteristics);
    return find_contents(object, index, error) &&
           find_relocations(object, index, relocations, relocation_count, error);
}

static const char *name_of(const void *sections, size_t index)
{
    return ((const ol_section *)sections)[index].name;
}

bool ol_coff_open_object(ol_object *object, ol_error *error)
{
    ol_bytes image = object->file->bytes;
    struct tables tables = {0};
    bool has_header = image.data[0] == 'M' ? read_image_headers(object, &tables, error)
                      : image.data[0]      ? read_header(object, 0, &tables, error)
                                           : read_big_header(object, &tables, error);
    ol_cursor table = {0};
    if (!has_header ||
        !require(object, tables.sections, tables.section_count * SECTION_SIZE, &table.rest,
                 OL_ERROR_SECTION_TABLE_CUT, 0, error) ||
        !find_symbols(object, &tables, error))
        return false;
    ol_coff_add_sections(object, tables.section_count);
    /* Sections that shared their bytes would multiply them beyond what the file holds. */
    uint64_t relocation_bytes = 0, stored = 0;
    for (size_t i = 1; i < object->section_count; i++) {
        if (!read_section(object, i, &table, error))
            return false;
        relocation_bytes += ol_object_coff(object)->sections[i].relocations.size;
        if (relocation_bytes > image.size)
            return OL_FAIL(error, OL_ERROR_BAD_SECTION, i);
        stored += object->sections[i].flags & OL_SECTION_STORED ? object->sections[i].size : 0;
        if (stored / OL_LIMIT_OVERLAP > image.size)
            return OL_FAIL(error, OL_ERROR_OVERLAP_LIMIT, OL_LIMIT_OVERLAP);
    }
    return ol_names_fit(ol_object_coff(object)->strings, image.size, object->sections,
                        object->section_count, name_of, error);
}
