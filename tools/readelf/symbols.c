/* -s and --dyn-syms: the symbol tables. */
#include "readelf/machine.h"
#include "readelf/symbol.h"

enum { NAME_WIDTH = 21, SIZE_DIGITS = 5, LARGEST_DECIMAL_SIZE = 99999 };

struct listing {
    /* The columns from Type to Vis, and their st_info and st_other. Symbols come in runs. */
    struct out kind;
    int kind_key;
    bool names_as_stored; /* none is cut, demangled or escaped */
};

static void describe_kind(const struct view *view, const GElf_Sym *entry, struct out *text)
{
    struct word word;
    out_clear(text);
    out_char(text, ' ');
    out_padded(text, symbol_type(view, entry, &word), -7);
    out_char(text, ' ');
    out_padded(text, symbol_binding(view, entry, &word), -6);
    out_char(text, ' ');
    out_padded(text, symbol_visibility(entry), -7);
    unsigned other = entry->st_other ^ GELF_ST_VISIBILITY(entry->st_other);
    if (other) {
        const char *name =
            view->machine->describe_other ? view->machine->describe_other(other, &word) : NULL;
        out_printf(text, " [%s] ", name ? name : format_word(&word, "<other>: %x", other));
    }
    out_char(text, ' ');
}

/* The version is never cut: the name gives way to it. */
static void out_versioned_name(struct view *view, const struct symbol *symbol)
{
    struct out *out = view->out;
    bool needed = symbol->version_kind == VERSION_NEEDED;
    size_t length = strlen(version_mark(symbol)) + strlen(symbol->version) +
                    (needed ? strlen(" ()") + (size_t)digit_count(symbol->version_index, 10) : 0);
    int width = NAME_WIDTH - (view->settings->wide ? 0 : (int)OL_MIN(length, INT16_MAX));
    out_column(view, or_corrupt(symbol->name), width);
    out_text(out, version_mark(symbol));
    out_name(out, symbol->version);
    if (needed) {
        out_text(out, " (");
        out_decimal(out, symbol->version_index, 0);
        out_char(out, ')');
    }
}

static void out_symbol_size(struct out *out, uint64_t size, unsigned base)
{
    if (base == 8) {
        out_number(out, size, base, SIZE_DIGITS, ' ');
    } else if (base == 10 || (!base && size <= LARGEST_DECIMAL_SIZE)) {
        out_decimal(out, size, SIZE_DIGITS);
    } else {
        out_text(out, "0x");
        out_hex(out, size, SIZE_DIGITS);
    }
}

static void show_symbol(struct view *view, size_t index, const struct symbol *symbol,
                        struct listing *listing)
{
    struct out *out = view->out;
    const GElf_Sym *entry = &symbol->entry;
    out_decimal(out, index, 6);
    out_text(out, ": ");
    out_address(view, entry->st_value);
    out_char(out, ' ');
    out_symbol_size(out, entry->st_size, view->settings->size_base);

    int key = entry->st_info << 8 | entry->st_other;
    if (!listing->kind.start || key != listing->kind_key)
        describe_kind(view, entry, &listing->kind);
    listing->kind_key = key;
    out_bytes(out, out_string(&listing->kind), out_size(&listing->kind));

    struct word word;
    const char *place = symbol_place(view, symbol, &word);
    if (place)
        out_padded(out, place, 4);
    else
        out_decimal(out, symbol->section, 4);
    out_char(out, ' ');
    if (symbol->version)
        out_versioned_name(view, symbol);
    else if (listing->names_as_stored && entry->st_name)
        out_text(out, or_corrupt(symbol->name));
    else
        out_column(view, or_corrupt(symbol->name), NAME_WIDTH);
    out_char(out, '\n');
}

static void show_table(struct view *view, const struct symbol_table *table)
{
    struct out *out = view->out;
    size_t count = table->symbols.count;
    if (!count && view->elf.sections[table->section].sh_size) /* unreadable, and reported */
        return;
    out_text(out, table->section ? "\nSymbol table '" : "\nSymbol table for image");
    if (table->section) {
        out_section_name(view, table->section);
        out_char(out, '\'');
    }
    out_printf(out,
               " contains %zu %s:\n   Num:    Value%s  Size Type    Bind   Vis      Ndx Name\n",
               count, plural(count, "entry", "entries"), is_64_bit(view) ? "        " : "");

    ol_strings names = table->symbols.names;
    struct listing listing = {.names_as_stored = view->settings->wide &&
                                                 !view->settings->demangle &&
                                                 is_plain_ascii(names.data, names.size)};
    struct symbol symbol;
    size_t unnamed = 0;
    for (size_t i = 0; read_symbol(view, table, i, &symbol); i++) {
        show_symbol(view, i, &symbol, &listing);
        if (!symbol.name && !unnamed++)
            fault(view, &(ol_error){OL_ERROR_BAD_SYMBOL, {i}});
    }
    out_free(&listing.kind);
}

void show_symbols(struct view *view)
{
    if (!each_symbol_table(view, show_table))
        say_absent(view, "Dynamic symbol information is not available for displaying symbols.");
}
