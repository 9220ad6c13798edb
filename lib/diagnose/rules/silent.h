#ifndef OL_DIAGNOSE_RULES_SILENT_H
#define OL_DIAGNOSE_RULES_SILENT_H

#include "diagnose/context.h"

void ol_check_silent_faults(ol_context *context);

#endif
