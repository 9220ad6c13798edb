#pragma once

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_spelling;
