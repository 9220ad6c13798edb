#pragma once

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_sanitized_library, ol_rule_freestanding, ol_rule_supplied, ol_rule_wide_main;
