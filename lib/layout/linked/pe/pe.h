/* What a finished PE link has that an ELF one lacks. Sections are placed and names resolved as for
 * ELF; these steps supply the rest. There is no GOT and no PLT, but the compiler asks for the same
 * by name:
 *
 *     call *__imp_f(%rip)     __imp_f is a slot of the import address table
 *     call f                  f is a thunk that jumps through that slot
 *     .quad g                 the linker writes g's address, and lists P as a base relocation
 */
#pragma once

#include "layout/linked/linked.h"
#include "read/coff/image.h"

#define OL_IMPORT_PREFIX "__imp_"

/* MinGW's start-up code adds to a field how far a variable of a DLL is from its slot. */
typedef struct ol_pseudo_relocation {
    uint64_t field, slot;
    uint8_t bits;
} ol_pseudo_relocation;

struct ol_pe {
    OL_VECTOR(ol_pe_import) described; /* by the short members of the libraries at hand */
    ol_dict described_by_slot;         /* from the name of a slot to its place there, plus 1 */
    ol_pe_imports imports;             /* by slot */
    ol_relocations base_relocations;   /* by address */
    OL_VECTOR(ol_pseudo_relocation) pseudo_relocations; /* by field */
    bool has_pseudo_list;
};

/* image.c */
bool ol_pe_read_tables(ol_linked *linked, ol_error *error);
/* Says of its sections what COFF leaves unsaid. */
void ol_pe_adopt_input(ol_linked *linked, ol_input *input);
/* For an image without symbols, once the inputs are open. */
void ol_pe_take_symbols_from_map(ol_linked *linked);
/* Whether a linker may write a byte that no relocation names. */
bool ol_pe_may_edit(const ol_object *image, uint64_t address);
/* For lld, once the sections are placed. */
void ol_pe_finish_placing(ol_linked *linked);

/* names.c: the first gives each reference a name, and the second the linker's own a meaning. */
void ol_pe_add_references(ol_linked *linked);
void ol_pe_settle_names(ol_linked *linked);
/* Whether a target's section gave way to another file's COMDAT. Its jump table may have stayed. */
bool ol_pe_has_lost(const ol_linked *linked, const ol_target *target);

/* imports.c */
/* Takes note of a short import member; passes over any other object. */
void ol_pe_describe_import(ol_linked *linked, const ol_object *member);
void ol_pe_settle_imports(ol_linked *linked);
/* The import whose slot or thunk is at an address of a layout; NULL for none. */
const ol_pe_import *ol_import_behind(const ol_layout *layout, uint64_t address);

/* fixups.c */
void ol_pe_read_pseudo_relocations(ol_linked *linked);
/* S, with a note if the field lacks what must correct it once the image is loaded. */
ol_fact ol_pe_with_fixups(const ol_linked *linked, const ol_site *site, ol_fact symbol);

/* pdata.c */
void ol_pe_place_function_tables(ol_linked *linked);
