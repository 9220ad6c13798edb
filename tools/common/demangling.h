#pragma once

#include <stdbool.h>

/* Whether --demangle[=STYLE] asks for demangling. A style replaces the one in `flags`, which are
 * for ol_demangle. An unknown one ends the program. */
bool parse_demangling_style(const char *style, unsigned *flags);
