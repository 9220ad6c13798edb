/* Names may share the bytes of a string table, so a small file can hold gigabytes of them. */
#pragma once

#include "base/bytes.h"

/* The name of a record, or NULL. */
typedef const char *ol_name_getter(const void *records, size_t index);

/* Refuses `count` records whose names from `strings` are together far longer than the file. */
bool ol_names_fit(ol_strings strings, size_t file_size, const void *records, size_t count,
                  ol_name_getter *name_of, ol_error *error);
