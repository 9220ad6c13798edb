/* An archive is a row of members, each behind a header of 60 bytes of text. The dialects differ in
 * where they keep a name of over 15 bytes:
 *
 *     add.o/       the name itself
 *     /120         GNU and Microsoft: at that offset in the member called "//"
 *     #1/20        BSD: the first 20 bytes of the member
 *     /120:3456    thin: the member at byte 3456 of the archive whose path is at offset 120 */
#include "read/archive/archive.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"

enum { MAGIC_SIZE = 8, MOST_RESIDENT = 24 << 20 };

struct column {
    uint8_t start, width, base;
};

static const struct column name_column = {0, 16, 10}, time_column = {16, 12, 10},
                           owner_column = {28, 6, 10}, group_column = {34, 6, 10},
                           mode_column = {40, 8, 8}, size_column = {48, 10, 10};

static const struct {
    const char *name;
    ol_stored_index index;
} index_names[] = {
    {"/", {.width = 4}},
    {"/SYM64/", {.width = 8}},
    {"__.SYMDEF", {.width = 4, .bsd = true}},
    {"__.SYMDEF SORTED", {.width = 4, .bsd = true}},
    {"__.SYMDEF_64", {.width = 8, .bsd = true}},
    {"__.SYMDEF_64 SORTED", {.width = 8, .bsd = true}},
};

static ol_bytes column_text(ol_bytes header, struct column column)
{
    ol_bytes text = {header.data + column.start, column.width};
    while (text.size && text.data[text.size - 1] == ' ')
        text.size--;
    return text;
}

/* Takes the leading digits off `text`. No column is wide enough to overflow. */
static uint64_t take_number(ol_bytes *text, unsigned base)
{
    uint64_t number = 0;
    for (; text->size && text->data[0] - (unsigned)'0' < base; *text = ol_skip(*text, 1))
        number = number * base + (text->data[0] - (unsigned)'0');
    return number;
}

static uint64_t column_number(ol_bytes header, struct column column)
{
    ol_bytes text = column_text(header, column);
    return take_number(&text, column.base);
}

/* Up to a newline or, in Microsoft's and BSD's dialects, a NUL; without GNU's closing slash. */
static ol_bytes trim_name(ol_bytes text)
{
    size_t size = 0;
    size_t most = OL_MIN(text.size, OL_LIMIT_MEMBER_NAME + 2); /* too long even without a slash */
    while (size < most && text.data[size] && text.data[size] != '\n')
        size++;
    if (size && text.data[size - 1] == '/')
        size--;
    return (ol_bytes){text.data, size};
}

/* Takes in the members that describe the archive, and says whether this is one. */
static bool take_special(ol_archive *archive, ol_bytes name, ol_bytes bytes)
{
    for (size_t i = 0; i < OL_COUNT(index_names); i++) {
        if (!ol_bytes_are(name, index_names[i].name))
            continue;
        /* Microsoft's second index repeats the first. */
        if (!archive->index.width) {
            archive->index = index_names[i].index;
            archive->index.bytes = bytes;
        }
        return true;
    }
    if (ol_bytes_are(name, "//")) {
        size_t room = archive->file->is_skimmed ? bytes.size : 0;
        archive->long_names =
            ol_file_peek(archive->file, bytes, OL_NEW(&archive->arena, uint8_t, room));
    }
    return ol_bytes_are(name, "//") || ol_bytes_start_with(name, "/<");
}

/* A thin archive's paths are relative to the archive's own directory. */
static const char *member_path(ol_archive *archive, ol_bytes name)
{
    const char *stored = ol_arena_copy(&archive->arena, name.data, name.size);
    return archive->thin ? ol_path_beside(&archive->arena, archive->file->short_name, stored)
                         : stored;
}

static const ol_archive *open_holder(ol_archive *archive, const char *path, ol_error *error)
{
    uint32_t *number = ol_dict_at(&archive->holder_by_path, path);
    OL_RESERVE(&archive->holders, 1);
    if (*number)
        return archive->holders.items[*number - 1];
    ol_file *file = ol_file_open_regular(path, error);
    /* ar flattens a thin archive that is added to another, so no chain of them is valid. */
    bool usable = file && (ol_bytes_start_with(file->bytes, "!<arch>\n") ||
                           OL_FAIL(error, OL_ERROR_WRONG_KIND, ol_file_kind(file)));
    ol_archive *holder = usable ? ol_archive_open(file, error) : NULL;
    ol_file_close(file);
    if (holder) {
        archive->holders.items[archive->holders.count++] = holder;
        *number = (uint32_t)archive->holders.count;
    }
    return holder;
}

static bool find_in_holder(ol_archive *archive, ol_member *member, uint64_t offset, ol_error *error)
{
    if (archive->holders.count > OL_LIMIT_INCLUDED_FILES)
        return OL_FAIL(error, OL_ERROR_INCLUSION_LIMIT, OL_LIMIT_INCLUDED_FILES);
    member->holder = open_holder(archive, member->name, error);
    if (!member->holder || !ol_archive_member_at(member->holder, offset, &member->index_in_holder))
        return OL_FAIL(error, OL_ERROR_BAD_THIN_MEMBER, member->offset);
    member->name = member->holder->members.items[member->index_in_holder].name;
    return true;
}

/* `name` is the header's: the name itself, "/OFFSET" in the long names, or "/OFFSET:ORIGIN". */
static bool add_member(ol_archive *archive, ol_member member, ol_bytes name, ol_error *error)
{
    ol_bytes origin = {0};
    if (ol_bytes_start_with(name, "/")) {
        origin = ol_skip(name, 1);
        name = ol_skip(archive->long_names, take_number(&origin, 10));
        if (!name.size)
            return OL_FAIL(error, OL_ERROR_BAD_MEMBER, member.offset);
    }
    name = trim_name(name);
    if (name.size > OL_LIMIT_MEMBER_NAME)
        return OL_FAIL(error, OL_ERROR_NAME_LIMIT, member.offset, OL_LIMIT_MEMBER_NAME);
    member.name = member_path(archive, name);
    if (archive->thin && ol_bytes_start_with(origin, ":")) {
        origin = ol_skip(origin, 1);
        if (!find_in_holder(archive, &member, take_number(&origin, 10), error))
            return false;
    }
    OL_PUSH(&archive->members, member);
    return true;
}

static bool require(const ol_archive *archive, uint64_t offset, uint64_t size, ol_bytes *bytes,
                    ol_error *error)
{
    ol_bytes image = archive->file->bytes;
    return ol_slice(image, offset, size, bytes) ||
           OL_FAIL(error, OL_ERROR_ARCHIVE_CUT, ol_extent(offset, size, 1), image.size);
}

static bool read_member(ol_archive *archive, uint64_t *offset, ol_error *error)
{
    ol_member member = {.offset = *offset};
    if (!require(archive, *offset, OL_ARCHIVE_HEADER_SIZE, &member.header, error))
        return false;
    uint8_t room[OL_ARCHIVE_HEADER_SIZE];
    ol_bytes header = ol_file_peek(archive->file, member.header, room);
    ol_bytes name = column_text(header, name_column);
    ol_bytes digits = column_text(header, size_column);
    uint64_t size = take_number(&digits, 10);
    if (digits.size || !ol_bytes_are(ol_skip(header, OL_ARCHIVE_HEADER_SIZE - 2), "`\n"))
        return OL_FAIL(error, OL_ERROR_BAD_MEMBER, *offset);

    bool stored = !archive->thin || ol_bytes_are(name, "/") || ol_bytes_are(name, "//") ||
                  ol_bytes_are(name, "/SYM64/");
    if (stored && !require(archive, *offset + OL_ARCHIVE_HEADER_SIZE, size, &member.bytes, error))
        return false;
    *offset = ol_align_up(*offset + OL_ARCHIVE_HEADER_SIZE + member.bytes.size, 2);

    /* BSD's "#1/LENGTH": the name comes first among the member's bytes. */
    if (ol_bytes_start_with(name, "#1/") && name.size > 3) {
        digits = ol_skip(name, 3);
        uint64_t length = take_number(&digits, 10);
        if (!ol_slice(member.bytes, 0, length, &name))
            return OL_FAIL(error, OL_ERROR_BAD_MEMBER, member.offset);
        member.bytes = ol_skip(member.bytes, length);
        name = trim_name(name);
    }
    return take_special(archive, name, member.bytes) || add_member(archive, member, name, error);
}

static void read_members(ol_archive *archive)
{
    for (uint64_t offset = MAGIC_SIZE, released = 0; offset < archive->file->bytes.size;) {
        if (!read_member(archive, &offset, &archive->damage))
            return;
        /* The kernel maps the pages around each header, which would add up to the whole file. */
        if (offset - released > MOST_RESIDENT) {
            ol_file_release(archive->file, released,
                            OL_MIN(offset, archive->file->bytes.size) - released);
            released = offset;
        }
    }
    uint64_t last = ol_archive_last_indexed_offset(archive);
    ol_bytes header;
    if (last)
        require(archive, last, OL_ARCHIVE_HEADER_SIZE, &header, &archive->damage);
}

ol_archive *ol_archive_open(ol_file *file, ol_error *error)
{
    enum ol_file_kind kind = ol_file_kind(file);
    ol_archive *volatile archive = NULL;
    OL_ON_NO_MEMORY (error) {
        ol_archive_close(archive);
        return NULL;
    }
    if (kind != OL_FILE_ARCHIVE)
        OL_FAIL(error, OL_ERROR_WRONG_KIND, kind);
    else if (file->depth >= OL_LIMIT_NESTING)
        OL_FAIL(error, OL_ERROR_NESTING_LIMIT, OL_LIMIT_NESTING);
    else if (file->holder && ol_bytes_start_with(ol_file_head(file), "!<thin>"))
        OL_FAIL(error, OL_ERROR_NESTED_THIN_ARCHIVE);
    else
        archive = OL_ALLOCATE(ol_archive, 1);
    if (!archive)
        return NULL;
    archive->file = ol_file_retain(file);
    archive->thin = ol_bytes_start_with(ol_file_head(file), "!<thin>");
    read_members(archive);
    return archive;
}

ol_archive *ol_archive_of_object(ol_file *file)
{
    ol_archive *archive = OL_ALLOCATE(ol_archive, 1);
    OL_PUSH(&archive->members, (ol_member){.name = file->name});
    archive->file = ol_file_retain(file);
    archive->is_object = true;
    return archive;
}

void ol_archive_close(ol_archive *archive)
{
    if (!archive)
        return;
    OL_EACH (holder, &archive->holders)
        ol_archive_close(*holder);
    free(archive->holders.items);
    ol_dict_free(&archive->holder_by_path);
    free(archive->members.items);
    ol_arena_free(&archive->arena);
    ol_file_close(archive->file);
    free(archive);
}

const ol_error *ol_archive_damage(const ol_archive *archive)
{
    return archive->damage.code ? &archive->damage : NULL;
}

size_t ol_archive_member_count(const ol_archive *archive)
{
    return archive->members.count;
}

const char *ol_archive_member_name(const ol_archive *archive, size_t member)
{
    return archive->members.items[member].name;
}

ol_file *ol_archive_extract(const ol_archive *archive, size_t member, ol_error *error)
{
    OL_ON_NO_MEMORY (error)
        return NULL;
    const ol_member *entry = &archive->members.items[member];
    if (archive->is_object)
        return ol_file_retain(archive->file);
    if (entry->holder)
        return ol_archive_extract(entry->holder, entry->index_in_holder, error);
    ol_file *file = archive->thin ? ol_file_open_regular(entry->name, error)
                                  : ol_file_from_memory("", entry->bytes, error);
    return file ? ol_file_adopt(archive->file, file, entry->name) : NULL;
}

bool ol_archive_member_at(const ol_archive *archive, uint64_t offset, size_t *member)
{
    const ol_member *members = archive->members.items;
    size_t found = OL_PARTITION(members, archive->members.count, each, each->offset < offset);
    if (found == archive->members.count || members[found].offset != offset)
        return false;
    *member = found;
    return true;
}

ol_member_status ol_archive_member_status(const ol_archive *archive, size_t member)
{
    ol_bytes header = archive->members.items[member].header;
    return (ol_member_status){
        .time = column_number(header, time_column),
        .owner = column_number(header, owner_column),
        .group = column_number(header, group_column),
        .mode = column_number(header, mode_column),
    };
}
