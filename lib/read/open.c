/* Which reader an object, or a table of its symbols, goes to. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "read/coff/parts.h"
#include "read/elf/object.h"
#include "read/lto/gcc.h"

typedef bool opener(ol_object *object, ol_error *error);

static opener *const openers[] = {
    [OL_FILE_ELF] = ol_elf_open_object,
    [OL_FILE_COFF] = ol_coff_open_object,
    [OL_FILE_COFF_IMPORT] = ol_coff_open_import,
    [OL_FILE_PE] = ol_coff_open_object,
};

ol_object *ol_object_open(ol_file *file, ol_error *error)
{
    enum ol_file_kind kind = ol_file_kind(file);
    opener *open_format = OL_LOOKUP(openers, kind);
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
