/* What one file's DWARF says of the things that other files can have too. */
#pragma once

#include "read/dwarf/lines.h"

enum ol_entity_kind {
    OL_ENTITY_FUNCTION, /* one with code that somebody wrote */
    OL_ENTITY_VARIABLE, /* an external one, defined or only declared */
    OL_ENTITY_CLASS,    /* a complete one with a name, outside any anonymous namespace */
};

enum ol_shape {
    OL_SHAPE_OPEN, /* no size, or just a token one: void, char x[], int x[1] */
    OL_SHAPE_SCALAR,
    OL_SHAPE_POINTER, /* to anything but void */
    OL_SHAPE_ARRAY,
    OL_SHAPE_RECORD,
};

typedef struct ol_entity {
    enum ol_entity_kind kind;
    const char *name; /* a symbol's; for a class, with its scopes */
    enum ol_shape shape;
    uint64_t size;
    void *entry; /* for ol_entity_source */
} ol_entity;

/* An entity lasts until `each` returns. */
void ol_lines_entities(ol_lines *lines, void (*each)(const ol_entity *entity, void *context),
                       void *context);
bool ol_entity_source(ol_lines *lines, const ol_entity *entity, ol_source_line *found);
