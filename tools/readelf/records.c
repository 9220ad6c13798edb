/* --format=tsv and json: sections, symbols or relocations as rows, with whole names. */
#include "common/record.h"
#include "readelf/relocation_tables.h"
#include "readelf/section_words.h"

static const char *const section_keys[] = {"object", "index",     "name",       "type",  "address",
                                           "offset", "size",      "entry_size", "flags", "link",
                                           "info",   "alignment", NULL};
static const char *const symbol_keys[] = {
    "object",  "table",      "index",   "name",          "value",   "size",         "type",
    "binding", "visibility", "section", "section_index", "version", "version_kind", NULL};
static const char *const relocation_keys[] = {
    "object",       "table",        "section", "offset", "type", "symbol",
    "symbol_index", "symbol_value", "version", "addend", NULL};

static enum record_format format_of(const struct readelf_settings *settings)
{
    return settings->format == FORMAT_JSON ? RECORD_JSON : RECORD_TSV;
}

static struct record start_row(struct view *view, const char *const *keys)
{
    struct record row = record_start(view->out, format_of(view->settings), keys);
    record_text(&row, view->file_name);
    return row;
}

static const char *symbol_name(struct view *view, const struct symbol *symbol)
{
    const struct readelf_settings *settings = view->settings;
    return symbol->name && settings->demangle
               ? ol_demangle(symbol->name, settings->demangle_flags, &view->demangled)
               : symbol->name;
}

static void section_row(struct view *view, size_t index)
{
    const GElf_Shdr *section = &view->elf.sections[index];
    const char *name = ol_elf_section_name(&view->elf, index);
    struct record row = start_row(view, section_keys);
    struct word word;
    record_count(&row, index);
    record_text(&row, name);
    record_word(&row, section_type(view, section->sh_type, &word));
    record_hex(&row, section->sh_addr, false);
    record_hex(&row, section->sh_offset, false);
    record_hex(&row, section->sh_size, false);
    record_hex(&row, section->sh_entsize, false);
    record_word(&row, section_letters(view, section->sh_flags, &word));
    record_count(&row, section->sh_link);
    record_count(&row, section->sh_info);
    record_hex(&row, section->sh_addralign, false);
    record_end(&row);
    if (!name && view->elf.section_names.size)
        fault(view, &(ol_error){OL_ERROR_BAD_SECTION_NAME, {index}});
}

static void symbol_rows(struct view *view, const struct symbol_table *table)
{
    static const char *const version_kinds[] = {
        [VERSION_DEFAULT] = "default", [VERSION_HIDDEN] = "hidden", [VERSION_NEEDED] = "needed"};
    struct symbol symbol;
    struct word word;
    size_t unnamed = 0;
    for (size_t i = 0; read_symbol(view, table, i, &symbol); i++) {
        struct record row = start_row(view, symbol_keys);
        record_text(&row, table->section ? ol_elf_section_name(&view->elf, table->section) : NULL);
        record_count(&row, i);
        record_text(&row, symbol_name(view, &symbol));
        record_hex(&row, symbol.entry.st_value, false);
        record_hex(&row, symbol.entry.st_size, false);
        record_word(&row, symbol_type(view, &symbol.entry, &word));
        record_word(&row, symbol_binding(view, &symbol.entry, &word));
        record_word(&row, symbol_visibility(&symbol.entry));
        const char *place = symbol_place(view, &symbol, &word);
        record_text(&row, place ? place : ol_elf_section_name(&view->elf, symbol.section));
        if (place)
            record_null(&row);
        else
            record_count(&row, symbol.section);
        record_text(&row, symbol.version);
        record_text(&row, symbol.version ? version_kinds[symbol.version_kind] : NULL);
        record_end(&row);
        if (!symbol.name && !unnamed++)
            fault(view, &(ol_error){OL_ERROR_BAD_SYMBOL, {i}});
    }
}

/* MIPS64's second and third types follow the first, each after a slash. */
static const char *type_name(struct view *view, const struct relocation_table *table,
                             uint32_t types)
{
    uint32_t mask = table->has_three_types ? 0xff : UINT32_MAX;
    out_clear(&view->scratch);
    for (types &= table->has_three_types ? 0xffffff : UINT32_MAX;; types >>= 8) {
        const ol_reloc_type *type = ol_arch_type(table->arch, types & mask);
        if (type)
            out_text(&view->scratch, type->name);
        else
            out_prefixed_hex(&view->scratch, types & mask, false);
        if (types <= mask)
            return out_string(&view->scratch);
        out_char(&view->scratch, '/');
    }
}

static void relocation_rows(struct view *view, const struct relocation_table *table)
{
    const ol_elf *elf = &view->elf;
    size_t patched = table->section ? elf->sections[table->section].sh_info : 0;
    size_t invalid = 0;
    OL_EACH (entry, &table->entries) {
        struct symbol symbol = {0};
        bool named = entry->symbol && read_symbol(view, table->symbols, entry->symbol, &symbol);
        struct record row = start_row(view, relocation_keys);
        record_text(&row, table->section ? ol_elf_section_name(elf, table->section) : table->title);
        record_text(&row, patched ? ol_elf_section_name(elf, patched) : NULL);
        record_hex(&row, entry->offset, false);
        record_word(&row, type_name(view, table, entry->type));
        record_text(&row, symbol_name(view, &symbol));
        record_count(&row, entry->symbol);
        record_hex_or_null(&row, named, symbol.entry.st_value, false);
        record_text(&row, symbol.version);
        record_hex_or_null(&row, entry->has_addend, (uint64_t)entry->addend, true);
        record_end(&row);
        if (entry->symbol && !named && !invalid++)
            report_bad_relocation(view, table, (size_t)(entry - table->entries.items));
    }
}

void start_records(struct out *out, const struct readelf_settings *settings)
{
    uint32_t views = settings->views;
    const char *const *keys = views == SHOW_SECTIONS                              ? section_keys
                              : views == SHOW_RELOCATIONS                         ? relocation_keys
                              : !(views & ~(SHOW_SYMBOLS | SHOW_DYNAMIC_SYMBOLS)) ? symbol_keys
                                                                                  : NULL;
    if (!keys)
        usage_error(_("TSV and JSON show one kind of row: give one of -S, -s, --dyn-syms and -r"));
    record_header(out, format_of(settings), keys);
}

void show_records(struct view *view)
{
    if (shows(view, SHOW_RELOCATIONS))
        each_relocation_table(view, relocation_rows);
    else if (shows(view, SHOW_SYMBOLS | SHOW_DYNAMIC_SYMBOLS))
        each_symbol_table(view, symbol_rows);
    for (size_t i = 0; shows(view, SHOW_SECTIONS) && i < view->elf.section_count; i++)
        section_row(view, i);
}
