/* What the other files here supply to lines.c. */
#pragma once

#include "object/object.h"
#include "read/dwarf/lines.h"

#include <elfutils/libdw.h>

/* lines.c has these for entities.c. The first is NULL past the last unit. */

Dwarf_Die *ol_lines_unit(const ol_lines *lines, size_t number);
bool ol_lines_declared_at(ol_lines *lines, Dwarf_Die *die, ol_source_line *found);
const char *ol_linkage_name(Dwarf_Die *die);

/* open.c: an object's DWARF, handed to libdw. */

typedef struct ol_dwarf {
    Dwarf *handle; /* NULL for an object without DWARF */
    Elf *frame;
    void *image; /* the frame's bytes */
    size_t size; /* of its sections together */
} ol_dwarf;

bool ol_has_dwarf(const ol_object *object);
/* Each section's address in the DWARF, in the object's arena. Those of a relocatable object are
 * made up so that no two overlap. */
const uint64_t *ol_dwarf_addresses(ol_object *object);
/* Close `dwarf` even after a failure. */
bool ol_dwarf_open(ol_dwarf *dwarf, ol_object *object, const uint64_t *addresses, ol_error *error);
void ol_dwarf_close(ol_dwarf *dwarf);

/* files.c: DWARF that lies in another file. NULL where no matching one is installed. */

/* What `objcopy --only-keep-debug` took out of `object`. */
ol_object *ol_open_debug_file(ol_object *object);
/* What dwz moved out of `object`, to share it with other files. */
ol_object *ol_open_supplement(ol_object *object);

/* spans.c: which of many ranges holds an address. */

typedef struct ol_span {
    uint64_t start, end;
    size_t owner;
} ol_span;

typedef OL_VECTOR(ol_span) ol_spans;

/* Cuts the spans into disjoint ones. Where they overlap, the one that starts later wins, then the
 * shorter, then the higher owner. */
void ol_spans_flatten(ol_spans *spans);
const ol_span *ol_spans_find(const ol_spans *spans, uint64_t address);

/* symbols.c: what the symbol table alone says about a place. */

typedef struct ol_label {
    const ol_symbol *symbol;
    const char *file;
    uint64_t offset;
} ol_label;

typedef OL_VECTOR(ol_label) ol_labels;

bool ol_labels_read(ol_object *object, ol_labels *labels, ol_error *error);
/* The last label at or before the place, or NULL. */
const ol_label *ol_labels_find(const ol_labels *labels, size_t section, uint64_t offset);
