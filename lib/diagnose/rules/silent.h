#pragma once

#include "diagnose/context.h"

void ol_check_silent_faults(ol_context *context);
