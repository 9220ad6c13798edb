#pragma once

#include "diagnose/context.h"

void ol_check_bindings(ol_context *context);
