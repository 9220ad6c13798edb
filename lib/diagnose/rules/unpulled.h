#pragma once

#include "diagnose/context.h"

void ol_check_unpulled(ol_context *context);
