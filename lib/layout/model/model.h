/* A model link: the simplest layout that a linker could make of the inputs. */
#pragma once

#include "layout/layout.h"
#include "resolve/resolver.h"

typedef struct ol_model {
    ol_layout layout;
    ol_resolver *resolver;
    ol_input **input_of; /* by ol_link_input.number */

    ol_dict slots; /* GOT slots and PLT entries, to their offsets plus 1 */
    uint64_t got_size, plt_size;
    const ol_output_section *got, *plt;
    ol_place *commons; /* by ol_global.number; NULL without any */
} ol_model;

/* slots.c: makes the GOT slots and PLT entries that the formulas' letters call for. */
void ol_model_make_slots(ol_model *model);
/* The offset of a slot, or of the PLT entry for the letter L. False where there is none. */
bool ol_model_slot(const ol_model *model, const ol_site *site, enum ol_letter letter,
                   uint64_t *offset);

/* sections.c: merges the sections and gives them addresses. */
void ol_model_place_sections(ol_model *model, const ol_layout_options *options);

/* symbols.c: fills in `site->target`, all but `has_plt`. */
void ol_model_find_target(const ol_model *model, ol_site *site);
