/* Names and paths for a column that is too narrow. Both write escaped text, and return its width.
 */
#pragma once

#include "common/out.h"

/* A demangled name loses what says least first: the depths of its template arguments, its result
 * and parameters, its outer scopes, and only then its middle.
 *
 *     void std::vector<std::pair<int, int>, std::allocator<...> >::emplace_back<int>(int&&)
 *     std::vector<...>::emplace_back<...>(int&&)
 *     ...::emplace_back<...>(...)
 */
size_t out_short_name(struct out *out, const char *name, size_t columns);
/* A path loses its directories, from the left. */
size_t out_short_path(struct out *out, const char *path, size_t columns);
