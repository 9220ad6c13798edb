/* Files that are not on the line, but perhaps should be. */
#pragma once

#include "diagnose/evidence/definitions.h"
#include "diagnose/evidence/tree.h"

void ol_survey_nearby(ol_context *context, enum tier tier);
/* The directories of the user's own inputs and libraries, or those of the tree. The list is not
 * the caller's. */
ol_names ol_nearby_directories(ol_context *context, enum tier tier);
/* "m" for .../libm.so; NULL for a name that -l cannot stand for. */
const char *ol_library_name(ol_context *context, const char *path);
/* The same, but also "m" for .../libm.so.6. */
const char *ol_release_name(ol_context *context, const char *path);
/* From 1 for the libraries that programs forget most often, such as "m"; 0 for any other. */
size_t ol_usual_library_rank(const char *name);
/* Whether a file is named like an object or a library. */
bool ol_is_linkable(const char *path);
/* The name of such a file, if that is all the text at `path`; otherwise NULL. */
const char *ol_lost_link_target(ol_context *context, const char *path);
/* Whether it is Git LFS's, for the real file. */
bool ol_is_placeholder(ol_context *context, const char *path);
