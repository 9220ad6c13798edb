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

/* -p. The first, in header.c, calls the others, which are in tables.c or a file of their own. */

void print_coff_headers(struct dump *dump);
void print_imports(const struct dump *dump);
void print_exports(const struct dump *dump);
void print_functions(const struct dump *dump);
void print_base_relocations(const struct dump *dump);
void print_debug_directory(const struct dump *dump);
void print_resources(const struct dump *dump);
/* Whether a hash stands in for the time of the link. */
bool is_reproducible(const struct dump *dump);
