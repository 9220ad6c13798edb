/* The references that the loader cannot bind, as the missing symbols of a link of the same files.
 * That lets the rules for a link explain them. */
#pragma once

#include "diagnose/evidence/missing.h"

/* Fills `context->missing`. Returns false, and makes no link, where there are none. */
bool ol_list_unbound(ol_context *context);
