#pragma once

#include "object/object.h"

/* Whether GNU's tools mark a section as one that the global pointer reaches. They do so on a few
 * machines only: not on MIPS, RISC-V or 32-bit PowerPC, which have such sections too. */
bool gnu_is_small_data(const ol_object *object, const ol_section *section);
