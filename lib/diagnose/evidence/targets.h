/* The targets of CMake and meson. Each is known by the directory of its objects, as seen from the
 * top of the build tree: core/CMakeFiles/geometry.dir, or lib/libunits.a.p. All of these are NULL
 * where there is no such thing. */
#pragma once

#include "diagnose/context.h"

/* For an object, a library or "archive(member)". */
const char *ol_target_making(ol_context *context, const char *path);
const char *ol_target_compiling(ol_context *context, const char *source);
/* One that compiles another source of that directory; `likely` for choice. */
const char *ol_target_near(ol_context *context, const char *source, const char *likely);
/* Whether it makes nothing but objects, as CMake's OBJECT libraries do. */
bool ol_target_only_compiles(ol_context *context, const char *target);

/* These two give paths from the link's directory. The second serves any build system. */
const char *ol_library_of_target(ol_context *context, const char *target);
const char *ol_source_of_object(ol_context *context, const char *object);
