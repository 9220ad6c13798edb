/* Build attributes: for each vendor, lists of tags with values, each list for the whole file or
 * for some sections or symbols. ARM's ABI defines the format; RISC-V and GNU borrow it. */
#pragma once

#include "read/elf/elf.h"

enum ol_elf_vendor { OL_VENDOR_OTHER, OL_VENDOR_ARM, OL_VENDOR_RISCV, OL_VENDOR_GNU };
enum { OL_SCOPE_FILE = 1, OL_SCOPE_SECTIONS, OL_SCOPE_SYMBOLS };
enum { OL_TAG_COMPATIBILITY = 32, OL_TAG_ARM_CPU_ARCH = 6, OL_TAG_ARM_ALSO_COMPATIBLE = 65 };

typedef struct ol_elf_attribute {
    uint64_t tag;
    uint64_t number;
    const char *text; /* NULL for a number alone */
} ol_elf_attribute;

typedef struct ol_elf_attribute_visitor {
    void (*vendor)(void *context, const char *name, enum ol_elf_vendor vendor);
    /* `indexes` are those of the sections or symbols that the list is for. */
    void (*scope)(void *context, unsigned scope, const uint64_t *indexes, size_t count);
    void (*attribute)(void *context, const ol_elf_attribute *attribute);
    /* A list whose vendor or scope is not known, so that its values cannot be told apart. */
    void (*opaque)(void *context, ol_bytes list);
} ol_elf_attribute_visitor;

bool ol_elf_holds_attributes(const ol_elf *elf, size_t section);
bool ol_elf_visit_attributes(const ol_elf *elf, size_t section,
                             const ol_elf_attribute_visitor *visitor, void *context,
                             ol_error *error);
