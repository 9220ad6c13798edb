/* The bytes of an input, wherever they came from. */
#pragma once

#include "objlens.h"

#include <stdatomic.h>

struct ol_file {
    ol_bytes bytes;
    char *name;             /* the path, or "archive(member)" */
    const char *short_name; /* the path, or "member" */
    ol_file *holder;        /* the archive that holds or lists this member */
    unsigned depth;         /* of archives around it */
    enum { OL_STORAGE_BORROWED, OL_STORAGE_MAPPED, OL_STORAGE_HEAP } storage;
    atomic_uint references;
};

/* For paths that come from inside a file, which must not make us wait on a pipe or a terminal. */
ol_file *ol_file_open_regular(const char *path, ol_error *error);
ol_file *ol_file_retain(ol_file *file);
/* Takes a part that is no longer needed out of resident memory. It can still be read. */
void ol_file_release(const ol_file *file, uint64_t offset, uint64_t size);
/* Makes `file` a member of `holder`, under that name. */
ol_file *ol_file_adopt(ol_file *holder, ol_file *file, const char *name);
void ol_file_rename(ol_file *file, const char *name);
