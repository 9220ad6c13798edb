/* Which reader an object, or a table of its symbols, goes to. */
#include "read/open.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "read/coff/parts.h"
#include "read/elf/object.h"
#include "read/lto/gcc.h"
#include "read/raw/raw.h"

typedef bool opener(ol_object *object, ol_error *error);

static opener *const openers[] = {
    [OL_FILE_ELF] = ol_elf_open_object,
    [OL_FILE_COFF] = ol_coff_open_object,
    [OL_FILE_COFF_IMPORT] = ol_coff_open_import,
    [OL_FILE_PE] = ol_coff_open_object,
};

static opener *const image_openers[] = {
    [OL_FILE_ELF] = ol_elf_open_object_or_core,
    [OL_FILE_INTEL_HEX] = ol_raw_open_records,
    [OL_FILE_S_RECORDS] = ol_raw_open_records,
};

static opener *opener_of(enum ol_file_kind kind, enum ol_reading reading)
{
    if (reading == OL_READ_BYTES)
        return ol_raw_open_binary;
    opener *of_image = reading == OL_READ_IMAGES ? OL_LOOKUP(image_openers, kind) : NULL;
    return of_image ? of_image : OL_LOOKUP(openers, kind);
}

ol_object *ol_object_open(ol_file *file, ol_error *error)
{
    return ol_object_open_as(file, OL_READ_OBJECTS, error);
}

ol_object *ol_object_open_as(ol_file *file, enum ol_reading reading, ol_error *error)
{
    enum ol_file_kind kind = ol_file_kind(file);
    opener *open_format = opener_of(kind, reading);
    if (!open_format) {
        OL_FAIL(error, OL_ERROR_WRONG_KIND, kind);
        return NULL;
    }
    ol_object *volatile object = NULL;
    OL_ON_NO_MEMORY (error) {
        ol_object_close(object);
        return NULL;
    }
    object = OL_ALLOCATE(ol_object, 1);
    object->file = ol_file_retain(file);
    if (!open_format(object, error)) {
        ol_object_close(object);
        return NULL;
    }
    const ol_header *header = &object->header;
    object->arch = ol_arch_find(header->format, header->machine, header->word_size);
    return object;
}

bool ol_object_load_symbols(ol_object *object, enum ol_symbol_table table, ol_error *error)
{
    if (object->symbols[table].loaded)
        return true;
    OL_ON_NO_MEMORY (error)
        return false;
    ol_symbols symbols = {.loaded = true};
    if (table == OL_SYMBOLS_LTO ? !ol_lto_symbols(object, &symbols, error)
                                : !object->reader->symbols(object, table, &symbols, error))
        return false;
    object->symbols[table] = symbols;
    return true;
}

ol_object *ol_object_at(const char *path)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    ol_object *object = file ? ol_object_open(file, &(ol_error){0}) : NULL;
    ol_file_close(file);
    return object;
}
