#ifndef OL_DIAGNOSE_RULES_CLASHES_H
#define OL_DIAGNOSE_RULES_CLASHES_H

#include "diagnose/context.h"

void ol_check_tls(ol_context *context);
void ol_check_duplicates(ol_context *context);
void ol_check_exports(ol_context *context);

#endif
