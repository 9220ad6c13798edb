#pragma once

#include "diagnose/context.h"

void ol_check_interposed(ol_context *context);
