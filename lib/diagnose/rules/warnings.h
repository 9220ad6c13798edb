#pragma once

#include "diagnose/context.h"

void ol_check_warnings(ol_context *context);
