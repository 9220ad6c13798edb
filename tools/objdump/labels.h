/* The symbols that name addresses in a disassembly, and GNU's choice among them. */
#pragma once

#include "objdump/objdump.h"

struct label {
    uint64_t address;
    const ol_symbol *symbol;
    uint32_t section; /* 0 for an absolute symbol */
    uint8_t rank;     /* among labels at one address, the lowest wins */
    bool made_up;     /* name@plt */
};

/* In the order of address, and of preference at each address. */
struct label_list {
    const struct label *items;
    size_t count;
};

/* A list, and the same again section by section. */
struct label_index {
    OL_VECTOR(struct label) all;
    struct label *by_section;
    size_t *section_start;
};

struct labels {
    struct label_index names;
    /* On machines with mapping symbols, every symbol: also those that name nothing. */
    struct label_index marks;
    bool relocatable;       /* sections overlap, so an address does not tell its section */
    ol_relocations dynamic; /* by address */
    ol_arena arena;
};

/* From `symbols`, or the object's own for NULL. False once it has reported a fault. Free `labels`
 * either way. */
bool labels_read(const struct dump *dump, const ol_symbols *symbols, struct labels *labels);
void labels_free(struct labels *labels);

struct label_list labels_in(const struct label_index *index, size_t section);
/* How many of the list lie at or before the address. */
size_t labels_up_to(struct label_list list, uint64_t address);
/* The best label at or before the address, or else the first one after it; NULL in an empty list.
 */
const struct label *nearest_label(struct label_list list, uint64_t address);
/* What to call an address that an instruction in `section` refers to. Where no label will do,
 * `symbol` is NULL. */
struct label label_for(const struct dump *dump, const struct labels *labels, size_t section,
                       uint64_t address);
