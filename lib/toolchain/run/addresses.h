#pragma once

#include "toolchain/run/run.h"

/* Sets `keeping_option` or `has_other_base`, where a private output would have other addresses. */
void ol_keep_addresses(ol_real_link *run);
