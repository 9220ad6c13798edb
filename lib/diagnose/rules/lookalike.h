#pragma once

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_own_extern_c, ol_rule_extern_c, ol_rule_abi, ol_rule_signature, ol_rule_scope,
    ol_rule_template, ol_rule_dllimport;
