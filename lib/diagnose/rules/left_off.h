#pragma once

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_shadowed, ol_rule_dependency, ol_rule_beside, ol_rule_system, ol_rule_below,
    ol_rule_duplicating, ol_rule_source, ol_rule_lost_dependency, ol_rule_start_files;
