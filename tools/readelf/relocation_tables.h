/* The tables of relocations that -r and -D choose. */
#pragma once

#include "arch/arch.h"
#include "readelf/symbol.h"

struct relocation_table {
    size_t section;    /* 0 under -D */
    const char *title; /* under -D: "RELA", "PLT" and so on */
    uint64_t offset, size;
    uint32_t encoding; /* SHT_* */
    ol_relocations entries;
    const struct symbol_table *symbols;
    const ol_arch *arch;
    bool has_three_types; /* as on MIPS64, a byte each */
};

struct relocation_table empty_relocation_table(const struct view *view);
/* Appends to `table->entries`. False where nothing could be read, which it reports. */
bool read_relocation_section(struct view *view, size_t index, struct relocation_table *table);
/* Returns how many tables there are, the damaged ones included. */
size_t each_relocation_table(struct view *view,
                             void (*visit)(struct view *view,
                                           const struct relocation_table *table));
/* Whether the dynamic section points to any. */
bool has_loaded_relocations(struct view *view);
void report_bad_relocation(struct view *view, const struct relocation_table *table, size_t index);
