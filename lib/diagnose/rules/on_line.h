#pragma once

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_unusable_member, ol_rule_order, ol_rule_hidden, ol_rule_own_version,
    ol_rule_version, ol_rule_local, ol_rule_stripped;
