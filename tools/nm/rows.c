/* --format=tsv and json: what the file says of each symbol, without GNU nm's conventions. */
#include "nm/nm.h"

static const char *const keys[] = {
    "object",  "symbol",  "demangled", "version",    "version_kind", "letter", "value", "size",
    "section", "binding", "kind",      "visibility", "source",       "line",   NULL,
};

static const char *const bindings[OL_BIND_OTHER + 1] = {
    [OL_BIND_LOCAL] = "local",
    [OL_BIND_GLOBAL] = "global",
    [OL_BIND_WEAK] = "weak",
    [OL_BIND_UNIQUE] = "unique",
};

static const char *const kinds[OL_KIND_PADDING + 1] = {
    [OL_KIND_DATA] = "data", [OL_KIND_FUNCTION] = "function", [OL_KIND_SECTION] = "section",
    [OL_KIND_FILE] = "file", [OL_KIND_TLS] = "tls",           [OL_KIND_IFUNC] = "ifunc",
};

static const char *const visibilities[] = {"default", "internal", "hidden", "protected"};

static const char *version_kind(const ol_symbol *symbol)
{
    if (!symbol->version)
        return NULL;
    return symbol->flags & OL_SYMBOL_NEEDED_VERSION    ? "needed"
           : symbol->flags & OL_SYMBOL_DEFAULT_VERSION ? "default"
                                                       : "hidden";
}

void nm_print_header(struct out *out, const struct nm_settings *settings)
{
    record_header(out, settings->format == NM_JSON ? RECORD_JSON : RECORD_TSV, keys);
}

static void record_place(struct record *record, const ol_object *object,
                         const struct nm_entry *entry)
{
    const ol_symbol *symbol = entry->symbol;
    bool has_value = symbol->place == OL_SYMBOL_IN_SECTION || symbol->place == OL_SYMBOL_ABSOLUTE;
    record_hex_or_null(record, has_value, entry->value, false);
    /* Of the other symbols, only ELF's state a size. */
    if (symbol->place == OL_SYMBOL_COMMON ||
        (object->header.format == OL_FORMAT_ELF && has_value && !entry->is_made_up))
        record_count(record, symbol->size);
    else
        record_null(record);
    record_text(record, symbol->section ? object->sections[symbol->section].name : NULL);
}

void nm_print_row(struct nm_listing *listing, const struct nm_entry *entry)
{
    const struct nm_settings *settings = listing->settings;
    const ol_object *object = listing->object;
    const ol_symbol *symbol = entry->symbol;
    struct record record =
        record_start(listing->out, settings->format == NM_JSON ? RECORD_JSON : RECORD_TSV, keys);
    record_text(&record, object->file->name);
    record_text(&record, symbol->name);
    record_text(&record, settings->demangle ? nm_shown_name(listing, entry).text : NULL);
    record_text(&record, symbol->version);
    record_word(&record, version_kind(symbol));
    record_word(&record, (char[]){entry->letter, '\0'});
    record_place(&record, object, entry);
    record_text(&record, bindings[symbol->binding]);
    record_text(&record, kinds[symbol->kind]);
    record_text(&record,
                object->header.format == OL_FORMAT_ELF ? visibilities[symbol->visibility] : NULL);
    ol_source_line found;
    if (settings->line_numbers && nm_line_of(&listing->lines, symbol, &found) && found.line) {
        record_text(&record, found.file);
        record_count(&record, found.line);
    } else {
        record_null(&record);
        record_null(&record);
    }
    record_end(&record);
}
