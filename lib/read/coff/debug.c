#include "read/coff/debug.h"

#include "base/error.h"
#include "base/file.h"
#include "read/coff/image.h"

#include <limits.h>

enum { ENTRY_SIZE = 28, TYPE_AT = 12 };

static void read_codeview(ol_bytes file, ol_pe_debug_entry *entry)
{
    /* The sizes of the little-endian numbers that make up each kind of signature. */
    static const uint8_t guid[] = {4, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 0}, stamp[] = {1, 1, 1, 1, 0};
    ol_cursor record = {0};
    ol_slice(file, entry->file_offset, OL_MIN(entry->size, PATH_MAX), &record.rest);
    bool is_new = ol_bytes_start_with(record.rest, "RSDS");
    if (!is_new && !ol_bytes_start_with(record.rest, "NB10"))
        return;
    ol_take_bytes(&record, is_new ? 4 : 8);
    for (const uint8_t *size = is_new ? guid : stamp; *size; entry->signature_size += *size++)
        ol_store(entry->signature + entry->signature_size, *size, true, ol_take(&record, *size));
    entry->age = (uint32_t)ol_take(&record, 4);
    entry->pdb = ol_take_string(&record);
    entry->format = record.failed ? NULL : is_new ? "RSDS" : "NB10";
}

bool ol_pe_debug_entries_of(const ol_object *image, ol_pe_debug_entries *entries, ol_error *error)
{
    ol_pe_table place = ol_pe_table_of(image, OL_PE_DEBUG);
    ol_cursor table = {0};
    if (!ol_slice(ol_pe_bytes_at(image, place.address), 0, place.size, &table.rest))
        return OL_FAIL(error, OL_ERROR_BAD_DEBUG_DIRECTORY);
    while (table.rest.size >= ENTRY_SIZE) {
        ol_take_bytes(&table, TYPE_AT);
        ol_pe_debug_entry entry = {.type = (uint32_t)ol_take(&table, 4)};
        entry.size = (uint32_t)ol_take(&table, 4);
        entry.rva = (uint32_t)ol_take(&table, 4);
        entry.file_offset = (uint32_t)ol_take(&table, 4);
        if (entry.type == OL_PE_DEBUG_CODEVIEW)
            read_codeview(image->file->bytes, &entry);
        OL_PUSH(entries, entry);
    }
    return true;
}
