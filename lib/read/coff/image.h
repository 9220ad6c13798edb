/* The tables of a PE image that its loader reads. Addresses include the image's base. */
#pragma once

#include "read/coff/coff.h"

/* IMAGE_DIRECTORY_ENTRY_* */
enum ol_pe_directory {
    OL_PE_EXPORTS = 0,
    OL_PE_IMPORTS = 1,
    OL_PE_EXCEPTIONS = 3,
    OL_PE_BASE_RELOCATIONS = 5,
    OL_PE_DEBUG = 6,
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
/* The fields of the optional header, in the order of PE32's. Those that a file lacks are 0. */
enum { OL_PE_FIELD_COUNT = 30 };
void ol_pe_header_of(const ol_object *image, uint64_t fields[OL_PE_FIELD_COUNT]);
/* As stored, so without the base. */
ol_pe_table ol_pe_directory_entry(const ol_object *image, unsigned number);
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

/* The base relocations of one page. */
typedef struct ol_pe_block {
    uint32_t page, size; /* the page counts from the base */
    ol_cursor entries;
    uint32_t taken;
} ol_pe_block;

typedef struct ol_pe_fixup {
    uint32_t number; /* in its block */
    uint16_t offset, low_half;
    uint8_t type;
} ol_pe_fixup;

/* Each `take` is false at the end; the cursor's `failed` then tells of damage. */
ol_cursor ol_pe_blocks_of(const ol_object *image);
bool ol_pe_take_block(ol_cursor *blocks, ol_pe_block *block);
bool ol_pe_take_fixup(ol_pe_block *block, ol_pe_fixup *fixup);

/* Appends them without the padding. An offset is an address, and a type an IMAGE_REL_BASED_*. */
bool ol_pe_base_relocations(const ol_object *image, ol_relocations *list, ol_error *error);

/* A slot of an import address table. */
typedef struct ol_pe_import {
    const char *dll;
    const char *name; /* NULL for an import by ordinal */
    uint64_t slot;
    uint16_t number; /* the ordinal, or the hint that goes with the name */
    bool is_delayed;
    uint64_t lookup, bound; /* as stored: its entry in the lookup table, and the slot */
} ol_pe_import;

typedef OL_VECTOR(ol_pe_import) ol_pe_imports;

/* Appends them in the file's order, the delayed ones last. */
bool ol_pe_imports_of(const ol_object *image, ol_pe_imports *imports, ol_error *error);

/* A record of the import directory, as stored. */
typedef struct ol_pe_dll {
    uint32_t rva, lookups, timestamp, forwarders, name_rva, slots;
    const char *name;   /* NULL in the record that ends them */
    size_t imports_end; /* how many imports it and those before it have */
} ol_pe_dll;

typedef OL_VECTOR(ol_pe_dll) ol_pe_dlls;

/* Without the delayed ones. Keeps what it read before a fault. */
bool ol_pe_dlls_of(const ol_object *image, ol_pe_dlls *dlls, ol_pe_imports *imports,
                   ol_error *error);

typedef struct ol_pe_export {
    const char *name; /* one of its names, or NULL */
    uint64_t address; /* 0 for a gap among the ordinals; inside the table for a forwarder's text */
    const char *forwarder; /* that text, or NULL */
} ol_pe_export;

typedef OL_VECTOR(ol_pe_export) ol_pe_exports;

/* Replaces what `exports` holds. They are in the order of their ordinals. */
bool ol_pe_exports_of(const ol_object *image, ol_pe_exports *exports, ol_error *error);

typedef struct ol_pe_export_name {
    const char *text;
    uint16_t index; /* among the exports */
} ol_pe_export_name;

/* All of the export directory. */
typedef struct ol_pe_export_table {
    uint32_t flags, timestamp;
    uint16_t major, minor;
    uint32_t name_rva, first_ordinal, addresses_rva, names_rva, ordinals_rva;
    const char *name; /* empty if it cannot be read */
    ol_pe_exports exports;
    OL_VECTOR(ol_pe_export_name) names;
} ol_pe_export_table;

/* Appends to both vectors, which the caller frees either way. */
bool ol_pe_export_table_of(const ol_object *image, ol_pe_export_table *table, ol_error *error);
