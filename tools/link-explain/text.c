/* Names, paths and sizes for people. */
#include "link-explain/view.h"

#include <limits.h>
#include <locale.h>

void link_print_header(struct link_view *view, const char *const *keys)
{
    if (view->as_records && !view->has_header)
        record_header(view->out, view->format, keys);
    view->has_header = true;
}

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

size_t link_print_path(struct out *out, const char *name, size_t columns)
{
    OL_LOCAL struct out tidy = {0};
    link_tidy_path(&tidy, name);
    /* On a screen, the directories of the toolchain are only in the way. */
    const char *path = out_string(&tidy), *start = path;
    if (*path == '/' && screen_columns() != NO_SCREEN && !ol_link_is_own(NULL, path))
        start = (const char *)memrchr(path, '/', strcspn(path, "(")) + 1;
    return out_short_path(out, start, columns);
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

void link_print_count(struct out *out, uint64_t count, size_t columns)
{
    OL_LOCAL struct out text = {0}, digits = {0};
    out_printf(&digits, "%'ju", (uintmax_t)count);
    bool is_grouped = *localeconv()->thousands_sep;
    for (size_t i = 0, size = out_size(&digits); i < size; i++) {
        if (!is_grouped && i && (size - i) % 3 == 0)
            out_char(&text, ',');
        out_char(&text, digits.start[i]);
    }
    out_spaces(out, (ptrdiff_t)columns - (ptrdiff_t)out_columns(&text));
    out_text(out, out_string(&text));
}

size_t link_print_symbol(struct link_view *view, struct out *out, const char *symbol,
                         size_t columns)
{
    return out_short_name(out, link_symbol_name(view, symbol), columns);
}

size_t link_print_section(struct link_view *view, struct out *out, const char *section,
                          size_t columns)
{
    return out_short_section(out, section, view->demangle, columns);
}
