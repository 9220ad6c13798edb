/* The names that differ from machine to machine. */
#pragma once

#include "readelf/text.h"

/* Any member may be empty. */
struct machine {
    uint16_t number;
    const struct name *os_abis, *section_types, *segment_types, *dynamic_tags;
    const struct name *symbol_types, *special_sections;
    struct {
        uint32_t bit;
        char letter;
        const char *meaning, *name;
    } section_flag;
    /* The bits of st_other besides the visibility; NULL where they have no name. */
    const char *(*describe_other)(unsigned other, struct word *word);
};

/* Never NULL. */
const struct machine *machine_for(uint16_t number);
const char *machine_title(uint16_t number, struct word *word);
/* e_flags in words, each after a comma. */
void out_header_flags(struct out *out, uint16_t machine, uint32_t flags);
