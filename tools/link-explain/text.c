/* Names, paths and sizes for people. */
#include "link-explain/view.h"

#include <limits.h>

const char *link_symbol_name(struct link_view *view, const char *symbol)
{
    return view->demangle ? ol_demangle(symbol, OL_DEMANGLE_LONG_NAMES, &view->demangled) : symbol;
}

/* Only the file system knows where ".." leads after a symbolic link. */
void link_tidy_path(struct out *out, const char *name)
{
    const char *rest = name;
    for (const char *at = name; *name == '/' && (at = strstr(at, "/../")); at += strlen("/.."))
        rest = at + strlen("/..");
    char real[PATH_MAX], *start = ol_allocated(strndup(name, (size_t)(rest - name)));
    if (rest != name && realpath(start, real))
        out_text(out, real[1] ? real : "");
    else
        rest = name + (ol_starts_with(name, "./") ? strlen("./") : 0);
    out_text(out, rest);
    free(start);
}

void link_print_path(struct out *out, const char *name)
{
    OL_LOCAL struct out tidy = {0};
    link_tidy_path(&tidy, name);
    out_safe(out, out_string(&tidy));
}

void link_print_size(struct out *out, uint64_t size)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    if (size < 1024) {
        out_printf(out, PLURAL("%u byte", "%u bytes", size), (unsigned)size);
        return;
    }
    size_t unit = 0;
    while (size >> 10 * (unit + 1) >= 1024)
        unit++;
    uint64_t scale = UINT64_C(1) << 10 * (unit + 1);
    out_printf(out, "%.*f %s", size % scale ? 1 : 0, (double)size / (double)scale, units[unit]);
}
