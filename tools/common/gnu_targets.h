/* The names by which GNU's tools know formats. */
#pragma once

#include "read/open.h"

struct gnu_target {
    uint16_t machine; /* EM_NONE for one that has no name of its own */
    uint8_t word_size;
    const char *little, *big;
    const char *architecture;
};

/* For an ELF file. */
const struct gnu_target *gnu_target_of(const ol_header *header);
/* Such as "elf64-x86-64". */
const char *gnu_format_name(const ol_object *object);
/* How --target=NAME has files read. Ends the program for a name that is not known. */
enum ol_reading parse_target(const char *name);
