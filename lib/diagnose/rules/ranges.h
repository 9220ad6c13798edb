#pragma once

#include "diagnose/context.h"

void ol_check_ranges(ol_context *context);
/* For a link that cannot be measured, where the linker's word is all there is. */
void ol_repeat_range_messages(ol_context *context);
