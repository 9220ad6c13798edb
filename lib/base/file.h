/* The bytes of an input, wherever they came from. */
#pragma once

#include "objlens.h"

#include <stdatomic.h>

enum { OL_FILE_HEAD_SIZE = 64 }; /* holds any magic number, and an ELF header */

struct ol_file {
    ol_bytes bytes;
    char *name;             /* the path, or "archive(member)" */
    const char *short_name; /* the path, or "member" */
    ol_file *holder;        /* the archive that holds or lists this member */
    unsigned depth;         /* of archives around it */
    enum { OL_STORAGE_BORROWED, OL_STORAGE_MAPPED, OL_STORAGE_HEAP } storage;
    atomic_uint references;

    bool is_skimmed; /* only then are the rest set */
    int descriptor;  /* of the file that is mapped */
    uint64_t origin; /* where `bytes` start in that */
    uint8_t head[OL_FILE_HEAD_SIZE];
};

/* For paths that come from inside a file, which must not make us wait on a pipe or a terminal. */
ol_file *ol_file_open_regular(const char *path, ol_error *error);
/* For a reader of little but headers. The kernel maps many pages around each one that is touched,
 * which costs more than a read. So a large file stays open for the two functions below. Of the
 * sections of an ELF object in it, only the loaded ones are decoded: their size, flags and role. */
ol_file *ol_file_open_skimmed(const char *path, ol_error *error);
/* A part of the file's bytes. That of a skimmed file is a copy in `room`, which must hold it. */
ol_bytes ol_file_peek(const ol_file *file, ol_bytes part, void *room);

static inline ol_bytes ol_file_head(const ol_file *file)
{
    size_t size = file->bytes.size < OL_FILE_HEAD_SIZE ? file->bytes.size : OL_FILE_HEAD_SIZE;
    return (ol_bytes){file->is_skimmed ? file->head : file->bytes.data, size};
}

ol_file *ol_file_retain(ol_file *file);
/* Takes a part that is no longer needed out of resident memory. It can still be read. */
void ol_file_release(const ol_file *file, uint64_t offset, uint64_t size);
/* Makes `file` a member of `holder`, under that name. */
ol_file *ol_file_adopt(ol_file *holder, ol_file *file, const char *name);
void ol_file_rename(ol_file *file, const char *name);
