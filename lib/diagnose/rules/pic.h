#pragma once

#include "diagnose/context.h"

void ol_check_pic(ol_context *context);
