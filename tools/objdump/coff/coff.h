/* What the views say of COFF alone. */
#pragma once

#include "objdump/objdump.h"

/* sections.c. The first two need the symbols loaded. */

/* enum section_trait */
uint32_t coff_traits(const struct dump *dump, size_t section);
/* " (COMDAT name index)", where that applies. */
void print_comdat(const struct dump *dump, size_t section);
uint64_t coff_alignment(const struct dump *dump, size_t section);

/* symbols.c */

void print_coff_symbols(struct dump *dump);
