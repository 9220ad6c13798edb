/* GNU's index is a count, that many header offsets, and the names one after another; big-endian.
 * BSD's is a size, pairs of name offset and header offset, a size, and the names; little-endian. */
#include "read/archive/archive.h"

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"

struct parts {
    ol_cursor entries;
    ol_cursor names;
};

static uint64_t peek_number(const ol_archive *archive, ol_cursor *cursor)
{
    uint8_t room[sizeof(uint64_t)];
    ol_bytes number = ol_take_bytes(cursor, archive->index.width);
    number = ol_file_peek(archive->file, number, room);
    return ol_load(number.data, (unsigned)number.size, cursor->big_endian);
}

static struct parts split(const ol_archive *archive)
{
    const ol_stored_index index = archive->index;
    ol_cursor cursor = {index.bytes, !index.bsd, false};
    uint64_t size = peek_number(archive, &cursor);
    ol_bytes entries = ol_take_bytes(&cursor, index.bsd ? size : ol_extent(0, size, index.width));
    if (index.bsd)
        ol_take_bytes(&cursor, index.width);
    return (struct parts){{entries, cursor.big_endian, cursor.failed}, cursor};
}

uint64_t ol_archive_last_indexed_offset(const ol_archive *archive)
{
    ol_cursor entries = split(archive).entries;
    entries.rest = ol_skip(entries.rest, entries.rest.size - archive->index.width);
    return peek_number(archive, &entries);
}

static const char *name_of(const void *entries, size_t index)
{
    return ((const ol_index_entry *)entries)[index].name;
}

bool ol_archive_index(const ol_archive *archive, ol_index *index, ol_error *error)
{
    ol_stored_index stored = archive->index;
    struct parts parts = split(archive);
    ol_strings bsd_names = ol_strings_from(parts.names.rest);
    while (parts.entries.rest.size) {
        ol_index_entry entry = {
            .name = stored.bsd ? ol_string_at(bsd_names, ol_take(&parts.entries, stored.width))
                               : ol_take_string(&parts.names),
        };
        if (!entry.name || parts.names.failed ||
            !ol_archive_member_at(archive, ol_take(&parts.entries, stored.width), &entry.member))
            return OL_FAIL(error, OL_ERROR_BAD_ARCHIVE_INDEX);
        OL_PUSH(index, entry);
    }
    if (parts.entries.failed)
        return OL_FAIL(error, OL_ERROR_BAD_ARCHIVE_INDEX);
    if (!stored.bsd || ol_names_fit(bsd_names, archive->file->bytes.size, index->items,
                                    index->count, name_of, error))
        return true;
    index->count = 0;
    return false;
}
