#pragma once

#include "objdump/objdump.h"

/* What -h says of a section, in the order in which it says it. */
enum section_trait {
    TRAIT_CONTENTS = 1 << 0,
    TRAIT_ALLOC = 1 << 1,
    TRAIT_LOAD = 1 << 2,
    TRAIT_RELOC = 1 << 3,
    TRAIT_READONLY = 1 << 4,
    TRAIT_CODE = 1 << 5,
    TRAIT_DATA = 1 << 6,
    TRAIT_DEBUGGING = 1 << 7,
    TRAIT_EXCLUDE = 1 << 8,
    TRAIT_SMALL_DATA = 1 << 9,
    TRAIT_SHARED = 1 << 10,
    TRAIT_NOREAD = 1 << 11,
    TRAIT_OCTETS = 1 << 12,
    TRAIT_PURECODE = 1 << 13,
    TRAIT_THREAD_LOCAL = 1 << 14,
    TRAIT_GROUP = 1 << 15,
    /* What a linker does about a second copy. */
    TRAIT_DISCARD = 1 << 16,
    TRAIT_SAME_SIZE = 1 << 17,
    TRAIT_SAME_CONTENTS = 1 << 18,
};
