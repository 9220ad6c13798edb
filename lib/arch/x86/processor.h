/* The `this_processor` of the two machines. */
#pragma once

#include "arch/arch.h"

#define OL_X86_64_ANY_PROCESSOR                                                     \
    {                                                                               \
        {"x86-64-v4", "x86-64-v3", "x86-64-v2"}, {"xeon_phi", "haswell", "x86_64"}, \
            {"avx512_1", "x86_64"},                                                 \
    }

bool ol_x86_64_processor(ol_processor *processor);
bool ol_i386_processor(ol_processor *processor);
