#include "reloc-explain/reloc.h"

#include "base/path.h"

#include <fnmatch.h>

unsigned parse_statuses(const char *pattern)
{
    unsigned statuses = 0;
    for (unsigned i = 0; i < STATUS_COUNT; i++)
        statuses |= (unsigned)(fnmatch(pattern, ol_status_name(i), 0) == 0) << i;
    if (!statuses)
        usage_error(
            _("no status matches '%s'; they are: %s"), pattern,
            "ok, relaxed, runtime, discarded, undefined, overflow, misaligned, mismatch, unknown");
    return statuses;
}

bool filter_is_empty(const struct filter *filter)
{
    return !filter->symbols.count && !filter->sections.count && !filter->types.count &&
           !filter->objects.count && !filter->statuses && !filter->addresses.count;
}

/* A demangled name may hold brackets, so it also matches as plain text. */
static bool matches(const ol_names *patterns, const char *text)
{
    OL_EACH (pattern, patterns)
        if (text && (ol_same(*pattern, text) || fnmatch(*pattern, text, 0) == 0))
            return true;
    return !patterns->count;
}

/* "build/libx.a(y.o)" also goes by "libx.a(y.o)", "libx.a" and "y.o". */
bool filter_takes_object(const struct filter *filter, const char *name)
{
    if (matches(&filter->objects, name))
        return true;
    char *path = ol_allocated(strdup(name));
    size_t length = strlen(path);
    char *member = length && path[length - 1] == ')' ? strrchr(path, '(') : NULL;
    if (member) {
        *member++ = '\0';
        path[length - 1] = '\0';
    }
    int directory = ol_directory_length(path);
    bool taken = matches(&filter->objects, path) || matches(&filter->objects, path + directory) ||
                 matches(&filter->objects, name + directory) || matches(&filter->objects, member);
    free(path);
    return taken;
}

static bool writes_any(const struct filter *filter, const ol_row *row)
{
    const ol_site *site = &row->site;
    if (!site->place.address.is_known || !ol_site_is_loaded(site))
        return false;
    uint64_t size = row->rewrite ? row->size : row->before.size;
    OL_EACH (address, &filter->addresses)
        if (*address - (site->place.address.value - row->lead) < size ||
            (!row->rewrite && *address == site->place.address.value))
            return true;
    return false;
}

bool filter_takes_row(struct page *page, const ol_row *row)
{
    const struct filter *filter = &page->run->settings->filter;
    const ol_site *site = &row->site;
    const char *symbol = site->symbol ? site->symbol->name : NULL;
    char number[TYPE_TEXT_SIZE];
    return (!filter->statuses || filter->statuses >> ol_row_status(row) & 1) &&
           (!filter->addresses.count || writes_any(filter, row)) &&
           matches(&filter->types, type_text(row, number)) &&
           matches(&filter->sections, ol_site_section(site)->name) &&
           (matches(&filter->symbols, symbol) ||
            (symbol && page->run->settings->demangle &&
             matches(&filter->symbols, shown_symbol(page, symbol))));
}
