#pragma once

#include "base/bytes.h"

/* As ol_arch.immediate_size, for 64-bit code in any format. */
uint64_t ol_x86_immediate_size(ol_bytes code, uint64_t offset);
