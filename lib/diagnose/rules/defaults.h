#pragma once

#include "diagnose/context.h"

void ol_check_defaults(ol_context *context);
