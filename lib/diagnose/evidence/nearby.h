/* Files that are not on the line, but perhaps should be. */
#pragma once

#include "diagnose/evidence/definitions.h"

void ol_survey_nearby(ol_context *context, enum tier tier);
/* The directories of the user's own inputs and libraries, or those under the current one. */
ol_names ol_nearby_directories(ol_context *context, enum tier tier);
/* The paths in a directory, sorted, and no more than the limit. The caller frees both lists. */
ol_names ol_list_directory(ol_context *context, const char *directory);
/* "m" for .../libm.so; NULL for a name that -l cannot stand for. */
const char *ol_library_name(ol_context *context, const char *path);
/* From 1 for the libraries that programs forget most often, such as "m"; 0 for any other. */
size_t ol_usual_library_rank(const char *name);
