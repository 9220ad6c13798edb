/* The debug directory of a PE image, which leads a debugger to the PDB file. */
#pragma once

#include "read/coff/coff.h"

/* IMAGE_DEBUG_TYPE_* */
enum { OL_PE_DEBUG_CODEVIEW = 2, OL_PE_DEBUG_REPRO = 16 };

typedef struct ol_pe_debug_entry {
    uint32_t type, size, rva, file_offset;
    /* Of a CodeView record. Without one that can be read, `format` is NULL. */
    const char *format;
    uint8_t signature[16]; /* in the order in which a GUID is written */
    uint8_t signature_size;
    uint32_t age;
    const char *pdb;
} ol_pe_debug_entry;

typedef OL_VECTOR(ol_pe_debug_entry) ol_pe_debug_entries;

bool ol_pe_debug_entries_of(const ol_object *image, ol_pe_debug_entries *entries, ol_error *error);
