/* What the files here supply to each other, and to open.c. */
#pragma once

#include "read/coff/coff.h"

enum { OL_COFF_NAME_SIZE = 8 };

bool ol_coff_open_object(ol_object *object, ol_error *error);
bool ol_coff_open_import(ol_object *object, ol_error *error);

/* Gives the object its ol_coff, and a header that is right for any variant but an image. */
ol_coff *ol_coff_start(ol_object *object, uint16_t machine);
/* Makes room for `count` sections after section 0. */
void ol_coff_add_sections(ol_object *object, size_t count);
/* A name in a field of its own, which it may fill without a NUL. */
const char *ol_coff_padded_name(ol_object *object, ol_bytes field);

/* For the ol_reader. */
bool ol_coff_symbols(ol_object *object, enum ol_symbol_table table, ol_symbols *symbols,
                     ol_error *error);
bool ol_coff_groups(ol_object *object, ol_groups *groups, ol_error *error);

/* Notes in the sections what a symbol says about COMDAT. Call it for each in the table's order. */
void ol_coff_note_comdat(ol_object *object, const ol_symbol *symbols, size_t index);
/* Raises the alignment of common symbols to what -aligncomm in .drectve asks for. */
bool ol_coff_align_commons(ol_object *object, ol_symbols *symbols, ol_error *error);
