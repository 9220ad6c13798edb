#ifndef OL_DIAGNOSE_RULES_REGIONS_H
#define OL_DIAGNOSE_RULES_REGIONS_H

#include "diagnose/context.h"

void ol_check_regions(ol_context *context);

#endif
