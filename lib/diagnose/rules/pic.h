#ifndef OL_DIAGNOSE_RULES_PIC_H
#define OL_DIAGNOSE_RULES_PIC_H

#include "diagnose/context.h"

void ol_check_pic(ol_context *context);

#endif
