/* The tree in .rsrc: a table of types, for each a table of names, and for each one of languages. */
#pragma once

#include "read/coff/coff.h"

enum { OL_PE_RESOURCE_LEVELS = 3 };

typedef struct ol_pe_resource {
    enum { OL_PE_RESOURCE_TABLE, OL_PE_RESOURCE_ENTRY, OL_PE_RESOURCE_LEAF } kind;
    uint32_t offset; /* in the section */
    uint8_t level;   /* of the table that it is, is in, or hangs from */
    union {
        struct {
            uint32_t characteristics, timestamp;
            uint16_t major, minor, named_count, numbered_count;
        } table;
        struct {
            uint32_t id, value;
            bool is_named;
            ol_bytes name; /* in UTF-16 */
        } entry;
        struct {
            uint32_t address, size, code_page;
        } leaf;
    };
} ol_pe_resource;

typedef struct ol_pe_resources {
    OL_VECTOR(ol_pe_resource) nodes;  /* each before those under it */
    uint32_t first_name, first_bytes; /* offsets of the first that were met, or 0 */
} ol_pe_resources;

/* Keeps what it read before a fault. `resources` is a container. */
bool ol_pe_resources_of(const ol_object *object, size_t section, ol_pe_resources *resources,
                        ol_error *error);
