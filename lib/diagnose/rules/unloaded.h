#pragma once

#include "diagnose/context.h"

/* True where a file that the process needs is not in it, so that symbols are only a symptom. */
bool ol_check_unloaded(ol_context *context);
