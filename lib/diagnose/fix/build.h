#pragma once

#include "diagnose/context.h"

/* A finding's fix as a line for the build system's own files, or NULL. */
const char *ol_build_fix(ol_context *context, const ol_finding *finding);
