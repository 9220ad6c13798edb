#pragma once

#include "diagnose/evidence/missing.h"

/* Claims the symbols of each version that is missing. */
void ol_check_versions(ol_context *context);

missing_rule ol_rule_other_copy, ol_rule_runtime, ol_rule_unexported, ol_rule_other_version,
    ol_rule_underlinked, ol_rule_unbound;
