/* On ARM, AArch64 and RISC-V, symbols say which bytes of a section are code, and of what kind. */
#pragma once

#include "objdump/labels.h"

/* Moves forward through one section. */
struct mapping {
    const ol_object *object;
    struct label_list ahead;
    bool is_data, is_thumb;
    bool is_explicit;       /* a mapping symbol has been passed, so function symbols say no more */
    uint64_t since;         /* the address at which the kind last changed */
    const char *extensions; /* the last mapping symbol that named RISC-V's, or NULL */
};

struct mapping mapping_start(const struct dump *dump, const struct labels *labels, size_t section);
void mapping_advance(struct mapping *mapping, uint64_t address);
/* The size of the piece of data at the current address, with `left` bytes to go in the section. */
unsigned mapping_data_size(const struct mapping *mapping, uint64_t address, uint64_t left);
