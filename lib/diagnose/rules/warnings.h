#ifndef OL_DIAGNOSE_RULES_WARNINGS_H
#define OL_DIAGNOSE_RULES_WARNINGS_H

#include "diagnose/context.h"

void ol_check_warnings(ol_context *context);

#endif
