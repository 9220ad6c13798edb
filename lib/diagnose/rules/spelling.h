#ifndef OL_DIAGNOSE_RULES_SPELLING_H
#define OL_DIAGNOSE_RULES_SPELLING_H

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_spelling;

#endif
