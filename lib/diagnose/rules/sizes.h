#pragma once

#include "diagnose/context.h"

void ol_check_sizes(ol_context *context);
