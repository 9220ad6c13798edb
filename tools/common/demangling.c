#include "common/demangling.h"

#include "base/demangle.h"
#include "common/options.h"

bool parse_demangling_style(const char *style, unsigned *flags)
{
    enum { NONE = -1 };
    static const struct choice styles[] = {
        {"auto", OL_DEMANGLE_AUTO},
        {"gnu-v3", OL_DEMANGLE_CXX},
        {"rust", OL_DEMANGLE_RUST},
        {"dlang", OL_DEMANGLE_D},
        {"gnat", OL_DEMANGLE_ADA},
        {"java", OL_DEMANGLE_JAVA},
        {"none", NONE},
        {0},
    };
    if (!style)
        return true;
    int chosen = parse_choice("--demangle", style, styles);
    if (chosen != NONE)
        *flags = (*flags & ~(unsigned)OL_DEMANGLE_STYLE) | (unsigned)chosen;
    return chosen != NONE;
}
