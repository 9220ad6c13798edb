/* The build attributes that say which instructions a file may hold. */
#pragma once

#include "read/elf/attributes.h"

enum { OL_TAG_RISCV_ARCH = 5 };

/* One that holds for the whole file. False where the file does not state it. */
bool ol_elf_file_attribute(const ol_elf *elf, enum ol_elf_vendor vendor, uint64_t tag,
                           ol_elf_attribute *found);
