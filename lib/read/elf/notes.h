/* Notes, and the payloads that have a structure of their own. Each `take` reads one item off the
 * front of a cursor, and is false at its end; the cursor's `failed` then tells of damage. */
#pragma once

#include "read/elf/elf.h"

typedef struct ol_elf_note {
    uint32_t type;
    ol_bytes owner; /* as stored, so with its NUL if it has one */
    ol_bytes payload;
} ol_elf_note;

/* The notes of one section or segment. */
typedef struct ol_elf_notes {
    ol_bytes bytes;
    ol_elf_table table;
    size_t offset; /* of the next */
    bool failed;
} ol_elf_notes;

ol_elf_notes ol_elf_notes_in(const ol_elf *elf, ol_bytes bytes, uint64_t alignment);
bool ol_elf_take_note(ol_elf_notes *notes, ol_elf_note *note);
bool ol_elf_note_is_from(const ol_elf_note *note, const char *owner);
/* The first `count` 32-bit words of the payload; false where it is shorter. */
bool ol_elf_note_words(const ol_elf *elf, const ol_elf_note *note, uint32_t *words, size_t count);

/* In NT_GNU_PROPERTY_TYPE_0. */
typedef struct ol_elf_property {
    uint32_t type;
    ol_bytes data;
    uint64_t value; /* where the data is one number */
} ol_elf_property;

bool ol_elf_take_property(const ol_elf *elf, ol_cursor *payload, ol_elf_property *property);

/* A SystemTap probe. */
typedef struct ol_elf_probe {
    uint64_t location, base, semaphore;
    const char *provider, *name, *arguments;
} ol_elf_probe;

bool ol_elf_probe_of(const ol_elf *elf, const ol_elf_note *note, ol_elf_probe *probe);

/* NT_FILE of a core dump. */
typedef struct ol_elf_mappings {
    uint64_t page_size;
    ol_cursor ranges, paths;
} ol_elf_mappings;

typedef struct ol_elf_mapping {
    uint64_t start, end, first_page;
    const char *path;
} ol_elf_mapping;

ol_elf_mappings ol_elf_mappings_of(const ol_elf *elf, const ol_elf_note *note);
/* Damage shows in `mappings->paths`. */
bool ol_elf_take_mapping(const ol_elf *elf, ol_elf_mappings *mappings, ol_elf_mapping *mapping);

/* annobin's notes keep an attribute where the owner would be, and its addresses in the payload. */
enum { OL_NT_BUILD_ATTRIBUTE_OPEN = 0x100, OL_NT_BUILD_ATTRIBUTE_FUNCTION = 0x101 };

typedef struct ol_elf_build_attribute {
    char kind;        /* '$' text, '*' number, '+' true, '!' false */
    uint8_t id;       /* of a standard attribute */
    const char *name; /* of any other; else NULL */
    const char *text;
    uint64_t number;
    bool has_range; /* otherwise that of the last note of its type holds */
    uint64_t start, end;
} ol_elf_build_attribute;

/* False for any other note. */
bool ol_elf_build_attribute_of(const ol_elf *elf, const ol_elf_note *note,
                               ol_elf_build_attribute *attribute);
