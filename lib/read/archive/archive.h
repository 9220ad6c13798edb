/* Archives in the GNU, BSD, Microsoft and thin dialects of ar. libelf reads only the first. */
#pragma once

#include "base/arena.h"
#include "base/dict.h"
#include "base/vector.h"

enum { OL_ARCHIVE_HEADER_SIZE = 60 };

typedef struct ol_member {
    const char *name; /* in a thin archive, the path from the current directory */
    uint64_t offset;  /* of its header, which is how the index refers to it */
    ol_bytes header;
    ol_bytes bytes; /* empty in a thin archive */
    /* A thin archive can list a member of another archive, which then holds it. */
    const ol_archive *holder;
    size_t index_in_holder;
} ol_member;

/* The symbol index as stored. */
typedef struct ol_stored_index {
    ol_bytes bytes;
    uint8_t width; /* of its numbers; 0 in an archive without an index */
    bool bsd;
} ol_stored_index;

struct ol_archive {
    ol_file *file;
    bool thin;
    bool is_object; /* it only stands for `file`, its one member */
    ol_error damage;
    OL_VECTOR(ol_member) members;
    ol_stored_index index;
    ol_bytes long_names;
    OL_VECTOR(ol_archive *) holders;
    ol_dict holder_by_path; /* to its place in `holders`, plus 1 */
    ol_arena arena;
};

/* For --start-lib, under which an object is an archive of one member. */
ol_archive *ol_archive_of_object(ol_file *file);

/* The member whose header is at `offset`; false where none is. */
bool ol_archive_member_at(const ol_archive *archive, uint64_t offset, size_t *member);

/* The rest of a member's header. */
typedef struct ol_member_status {
    uint64_t time, owner, group, mode;
} ol_member_status;

ol_member_status ol_archive_member_status(const ol_archive *archive, size_t member);

typedef struct ol_index_entry {
    const char *name;
    size_t member;
} ol_index_entry;

typedef OL_VECTOR(ol_index_entry) ol_index;

/* Appends the symbols that ranlib recorded, in the file's order. */
bool ol_archive_index(const ol_archive *archive, ol_index *index, ol_error *error);
/* The header offset in the index's last entry, by which a cut between two members shows. */
uint64_t ol_archive_last_indexed_offset(const ol_archive *archive);
