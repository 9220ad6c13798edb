#pragma once

#include "diagnose/context.h"

/* True where a file is lost to the link, so that missing symbols are only a symptom. */
bool ol_check_files(ol_context *context);
