#ifndef OL_DIAGNOSE_RULES_NEVER_DEFINED_H
#define OL_DIAGNOSE_RULES_NEVER_DEFINED_H

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_vtable, ol_rule_wrap, ol_rule_never_defined;

#endif
