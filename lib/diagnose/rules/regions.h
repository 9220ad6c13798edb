#pragma once

#include "diagnose/context.h"

void ol_check_regions(ol_context *context);
