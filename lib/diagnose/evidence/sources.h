/* Looks for the missing names in the sources and scripts beside the inputs, and in the tree. */
#pragma once

#include "diagnose/context.h"

/* Fills in `written_in` and what goes with it, once. */
void ol_read_sources(ol_context *context);
