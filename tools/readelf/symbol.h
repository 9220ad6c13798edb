/* Symbols, for the views that list or refer to them. */
#pragma once

#include "readelf/text.h"

struct symbol {
    GElf_Sym entry;
    uint32_t section;    /* st_shndx, or the extended index */
    const char *name;    /* its section's for a section symbol; NULL outside the string table */
    const char *version; /* NULL without one */
    uint16_t version_index;
    enum { VERSION_DEFAULT, VERSION_HIDDEN, VERSION_NEEDED } version_kind;
};

/* Each table is read once. One that cannot be read is reported and empty. */
const struct symbol_table *section_symbols(struct view *view, size_t section);
/* The one that a section names in sh_link. */
const struct symbol_table *linked_symbols(struct view *view, size_t section);
const struct symbol_table *loaded_symbols(struct view *view);

/* False past the end of the table. */
bool read_symbol(const struct view *view, const struct symbol_table *table, size_t index,
                 struct symbol *symbol);

/* Calls `visit` for each table that -s, --dyn-syms and -D choose. False where -s finds no place
 * to look. */
bool each_symbol_table(struct view *view,
                       void (*visit)(struct view *view, const struct symbol_table *table));

static inline const char *version_mark(const struct symbol *symbol)
{
    return symbol->version_kind == VERSION_DEFAULT ? "@@" : "@";
}

const char *symbol_type(const struct view *view, const GElf_Sym *entry, struct word *word);
const char *symbol_binding(const struct view *view, const GElf_Sym *entry, struct word *word);
const char *symbol_visibility(const GElf_Sym *entry);
/* "UND", "ABS" and the like; NULL for a symbol that is in a section. */
const char *symbol_place(const struct view *view, const struct symbol *symbol, struct word *word);
