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
    const ol_output_section *output = site->place.output;
    const uint64_t places[] = {site->place.address.value,
                               site->place.address.value + (output ? output->load_offset : 0)};
    for (size_t i = 0; i < OL_COUNT(places); i++)
        OL_EACH (address, &filter->addresses)
            if (*address - (places[i] - row->lead) < size ||
                (!row->rewrite && *address == places[i]))
                return true;
    return false;
}

static bool matches_name(struct page *page, const char *name)
{
    const struct reloc_settings *settings = page->run->settings;
    const ol_names *patterns = &settings->filter.symbols;
    return matches(patterns, name) ||
           (settings->demangle && (matches(patterns, shown_symbol(page, name)) ||
                                   matches(patterns, bare_name(name, false, &page->demangled))));
}

/* Only tables that describe a global function refer to it through its section. */
static bool matches_target(struct page *page, const ol_row *row)
{
    if (!row->site.symbol)
        return false;
    if (matches_name(page, row->site.symbol->name))
        return true;
    ol_pointee pointee = ol_site_is_loaded(&row->site) ? pointee_of(page, row) : (ol_pointee){0};
    return pointee.symbol
               ? (pointee.symbol->binding == OL_BIND_LOCAL ||
                  pointee.symbol->kind == OL_KIND_DATA) &&
                     matches_name(page, pointee.symbol->name)
               : matches(&page->run->settings->filter.symbols, shown_pointee(page, &pointee));
}

bool filter_takes_row(struct page *page, const ol_row *row)
{
    const struct filter *filter = &page->run->settings->filter;
    char number[TYPE_TEXT_SIZE];
    return (!filter->statuses || filter->statuses >> ol_row_status(row) & 1) &&
           (!filter->addresses.count || writes_any(filter, row)) &&
           matches(&filter->types, type_text(row, number)) &&
           matches(&filter->sections, ol_site_section(&row->site)->name) &&
           (!filter->symbols.count || matches_target(page, row));
}
