/* The names of build attributes and of their values. */
#pragma once

#include "read/elf/attributes.h"
#include "readelf/text.h"

/* A table of these ends at a NULL name. */
struct attribute_name {
    uint32_t tag;
    const char *name; /* after "Tag_" */
    /* With neither, the value is shown as it is. */
    const char *const *values; /* ends at NULL */
    void (*describe)(struct out *out, const ol_elf_attribute *attribute);
};

#define VALUES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* One of `values`, or "??? (number)". */
void out_attribute_value(struct out *out, const char *const *values, uint64_t number);

extern const struct attribute_name arm_attributes[], mips_attributes[];
void show_mips_abi_flags(struct view *view);
void show_mips_gots(struct view *view);
