#pragma once

#include "diagnose/context.h"

void ol_check_odr(ol_context *context);
