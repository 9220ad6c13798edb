/* The base relocations of a PE image, which have the same numbers on every machine. */
#pragma once

#include "arch/arch.h"

/* IMAGE_REL_BASED_* */
enum { OL_BASED_HIGHLOW = 3, OL_BASED_HIGHADJ = 4, OL_BASED_DIR64 = 10 };

/* NULL for a number that means something else on each machine. */
const ol_reloc_type *ol_based_type(uint32_t number);
/* The machine, which may be NULL, with these as its types. */
ol_arch ol_arch_based(const ol_arch *machine, uint8_t word_size);
