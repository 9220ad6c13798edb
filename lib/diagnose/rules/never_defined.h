#pragma once

#include "diagnose/evidence/missing.h"

missing_rule ol_rule_rtti, ol_rule_vtable, ol_rule_wrap, ol_rule_never_defined;
