#pragma once

#include "diagnose/context.h"

/* True where the linker could not read a script, so that all else is only a symptom. */
bool ol_check_scripts(ol_context *context);
void ol_check_overlaps(ol_context *context);
void ol_check_discarded(ol_context *context);
