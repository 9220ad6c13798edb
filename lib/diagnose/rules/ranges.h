#ifndef OL_DIAGNOSE_RULES_RANGES_H
#define OL_DIAGNOSE_RULES_RANGES_H

#include "diagnose/context.h"

void ol_check_ranges(ol_context *context);
/* For a link that cannot be measured, where the linker's word is all there is. */
void ol_repeat_range_messages(ol_context *context);

#endif
