/* -l and -S: where in the source an instruction or a relocation comes from. */
#pragma once

#include "objdump/objdump.h"

struct source;

/* NULL without either option, which the next three also take. */
struct source *source_open(const struct dump *dump);
/* Reports debug information that could not be read. */
void source_close(struct source *source, const struct dump *dump);
/* Those that -S takes from a stripped file's debug file; or NULL. */
const ol_symbols *source_symbols(const struct source *source, const struct dump *dump);
/* The next place is named in full, even if it is the same as the last. */
void source_start_over(struct source *source);

/* Prints what has changed since the last place. */
void print_source(struct source *source, struct dump *dump, size_t section, uint64_t offset);
