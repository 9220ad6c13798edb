/* Applies relocations to a copy of one section, without a link: for reading its data. */
#pragma once

#include "arch/arch.h"

/* The row with a type's formula and field; NULL where it has none. */
const ol_reloc_type *ol_applicable_type(const ol_arch *arch, uint32_t number);

/* Patches the field at the relocation's offset. `values` has the letters, by enum ol_letter, but
 * for A and V, which this sets. False where the field does not lie inside the section. */
bool ol_apply(const ol_reloc_type *type, const ol_header *header, const ol_relocation *relocation,
              uint64_t values[OL_LETTER_COUNT], uint8_t *section, size_t size);
