/* Names and paths for a column that is too narrow. Those that write, write escaped text. Those that
 * take `columns` return how many they have used. */
#pragma once

#include "base/vector.h"
#include "common/out.h"

/* A demangled name loses what says least first: the depths of its template arguments, its result
 * and parameters, its outer scopes, and only then its middle.
 *
 *     void std::vector<std::pair<int, int>, std::allocator<...> >::emplace_back<int>(int&&)
 *     std::vector<...>::emplace_back<...>(int&&)
 *     ...::emplace_back<...>(...)
 */
size_t out_short_name(struct out *out, const char *name, size_t columns);
/* .text._Z3addii becomes .text[add(int, int)]. */
size_t out_short_section(struct out *out, const char *section, bool demangle, size_t columns);
/* A path loses its directories, from the left. */
size_t out_short_path(struct out *out, const char *path, size_t columns);
/* The start of a string, in quotes, as C would write it. */
void out_literal(struct out *out, ol_bytes text);

/* As a user would type it: demangled, and without ABI tags. */
const char *bare_name(const char *symbol, bool with_parameters, ol_text *buffer);
char *remove_abi_tags(char *name);
