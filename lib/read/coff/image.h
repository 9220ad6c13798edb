/* The tables of a PE image that its loader reads. Addresses include the image's base. */
#pragma once

#include "read/coff/coff.h"

/* IMAGE_DIRECTORY_ENTRY_* */
enum ol_pe_directory {
    OL_PE_EXPORTS = 0,
    OL_PE_IMPORTS = 1,
    OL_PE_EXCEPTIONS = 3,
    OL_PE_BASE_RELOCATIONS = 5,
    OL_PE_TLS = 9,
    OL_PE_LOAD_CONFIG = 10,
    OL_PE_IMPORT_SLOTS = 12,
    OL_PE_DELAYED_IMPORTS = 13,
};

typedef struct ol_pe_table {
    uint64_t address, size; /* both 0 in an image without it */
} ol_pe_table;

/* NULL for any other file. */
const ol_coff *ol_object_image(const ol_object *object);
ol_pe_table ol_pe_table_of(const ol_object *image, enum ol_pe_directory which);
/* The last section that starts at or before an address; 0 for none. */
size_t ol_pe_section_at(const ol_object *image, uint64_t address);
/* A section may end in zeros that the file does not hold. */
uint64_t ol_pe_memory_size(const ol_object *image, size_t section);
/* What the file holds from an address to the end of its section; empty where it holds nothing. */
ol_bytes ol_pe_bytes_at(const ol_object *image, uint64_t address);

/* Whether the loader may put it elsewhere than at its base. */
static inline bool ol_pe_can_move(const ol_coff *coff)
{
    return !(coff->characteristics & OL_COFF_RELOCS_STRIPPED);
}

/* Appends them without the padding. An offset is an address, and a type an IMAGE_REL_BASED_*. */
bool ol_pe_base_relocations(const ol_object *image, ol_relocations *list, ol_error *error);

/* A slot of an import address table. */
typedef struct ol_pe_import {
    const char *dll;
    const char *name; /* NULL for an import by ordinal */
    uint64_t slot;
    uint16_t number; /* the ordinal, or the hint that goes with the name */
    bool is_delayed;
} ol_pe_import;

typedef OL_VECTOR(ol_pe_import) ol_pe_imports;

/* Appends them in the file's order, the delayed ones last. */
bool ol_pe_imports_of(const ol_object *image, ol_pe_imports *imports, ol_error *error);

typedef struct ol_pe_export {
    const char *name; /* one of its names, or NULL */
    uint64_t address; /* 0 for a gap among the ordinals; inside the table for a forwarder's text */
} ol_pe_export;

typedef OL_VECTOR(ol_pe_export) ol_pe_exports;

/* Replaces what `exports` holds. They are in the order of their ordinals. */
bool ol_pe_exports_of(const ol_object *image, ol_pe_exports *exports, ol_error *error);
