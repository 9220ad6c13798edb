#include "readelf/symbol.h"

#include "read/elf/loaded.h"
#include "readelf/machine.h"

static const struct symbol_table no_symbols = {0};

static bool read_table(struct view *view, struct symbol_table *table, ol_error *error)
{
    const ol_elf *elf = &view->elf;
    if (!table->section)
        return ol_elf_loaded_symbols(elf, dynamic_of(view), &table->symbols, error) &&
               ol_elf_dynamic_versions(elf, dynamic_of(view), &table->versions, error);
    return ol_elf_symbols_of(elf, table->section, &table->symbols, error) &&
           (!table->symbols.version_count || ol_elf_versions_of(elf, &table->versions, error));
}

const struct symbol_table *section_symbols(struct view *view, size_t section)
{
    for (size_t i = 0; i < view->table_count; i++)
        if (view->tables[i].section == section)
            return &view->tables[i];
    /* The file is past the limit, and has been refused. */
    if (view->table_count == OL_COUNT(view->tables))
        return &no_symbols;
    struct symbol_table *table = &view->tables[view->table_count++];
    table->section = section;
    ol_error error;
    if (!read_table(view, table, &error))
        fault(view, &error);
    return table;
}

const struct symbol_table *loaded_symbols(struct view *view)
{
    return section_symbols(view, 0);
}

static bool holds_symbols(const GElf_Shdr *section)
{
    return section->sh_type == SHT_SYMTAB || section->sh_type == SHT_DYNSYM;
}

const struct symbol_table *linked_symbols(struct view *view, size_t section)
{
    size_t link = view->elf.sections[section].sh_link;
    if (!link)
        return &no_symbols;
    if (link < view->elf.section_count && holds_symbols(&view->elf.sections[link]))
        return section_symbols(view, link);
    fault(view, &(ol_error){OL_ERROR_BAD_SECTION_LINK, {section}});
    return &no_symbols;
}

bool each_symbol_table(struct view *view,
                       void (*visit)(struct view *view, const struct symbol_table *table))
{
    bool all = shows(view, SHOW_SYMBOLS);
    if (all && view->settings->use_dynamic) {
        const struct symbol_table *table = loaded_symbols(view);
        if (table->symbols.count) {
            visit(view, table);
            return true;
        }
        if (!shows(view, SHOW_DYNAMIC_SYMBOLS))
            return false;
    }
    for (size_t i = 1; !view->elf.refusal.code && i < view->elf.section_count; i++) {
        const GElf_Shdr *section = &view->elf.sections[i];
        if (all ? holds_symbols(section) : section->sh_type == SHT_DYNSYM)
            visit(view, section_symbols(view, i));
    }
    return view->elf.section_count || !all;
}

static bool is_in_section(const struct view *view, const struct symbol *symbol)
{
    if (symbol->entry.st_shndx == SHN_XINDEX)
        return symbol->section != SHN_XINDEX || view->elf.section_count > SHN_XINDEX;
    return symbol->section && symbol->section < SHN_LORESERVE;
}

/* The symbol that stands for a version shares its name, and is shown without it. */
static void add_version(const struct symbol_table *table, size_t index, struct symbol *symbol)
{
    uint16_t entry = ol_elf_symbol_version(&table->symbols, index);
    const ol_elf_version *version = ol_elf_version_at(&table->versions, entry);
    if (!version || version->is_base ||
        (!version->file && (version->name == symbol->name || !symbol->section)))
        return;
    symbol->version = version->name;
    symbol->version_index = entry & OL_VERSION_INDEX;
    symbol->version_kind = version->file               ? VERSION_NEEDED
                           : entry & OL_VERSION_HIDDEN ? VERSION_HIDDEN
                                                       : VERSION_DEFAULT;
}

bool read_symbol(const struct view *view, const struct symbol_table *table, size_t index,
                 struct symbol *symbol)
{
    const GElf_Sym *entry = &symbol->entry;
    if (!ol_elf_symbol(&table->symbols, index, &symbol->entry, &symbol->section))
        return false;
    if (!entry->st_name && GELF_ST_TYPE(entry->st_info) == STT_SECTION &&
        is_in_section(view, symbol) && symbol->section < view->elf.section_count)
        symbol->name = section_name(view, symbol->section);
    else
        symbol->name = entry->st_name ? ol_string_at(table->symbols.names, entry->st_name) : "";
    symbol->version = NULL;
    if (table->symbols.version_count)
        add_version(table, index, symbol);
    return true;
}

static const char *unnamed(unsigned value, struct word *word)
{
    const char *range = value >= STT_LOPROC ? "processor specific"
                        : value >= STT_LOOS ? "OS specific"
                                            : "unknown";
    return format_word(word, "<%s>: %u", range, value);
}

const char *symbol_type(const struct view *view, const GElf_Sym *entry, struct word *word)
{
    static const char *const types[] = {"NOTYPE", "OBJECT", "FUNC", "SECTION", "FILE",
                                        "COMMON", "TLS",    NULL,   "RELC",    "SRELC"};
    unsigned type = GELF_ST_TYPE(entry->st_info);
    uint8_t abi = view->elf.header.e_ident[EI_OSABI];
    if (type == STT_GNU_IFUNC && (abi == ELFOSABI_GNU || abi == ELFOSABI_FREEBSD))
        return "IFUNC";
    const char *name = OL_LOOKUP(types, type);
    return name || (name = name_in(view->machine->symbol_types, type)) ? name : unnamed(type, word);
}

const char *symbol_binding(const struct view *view, const GElf_Sym *entry, struct word *word)
{
    static const char *const bindings[] = {"LOCAL", "GLOBAL", "WEAK"};
    unsigned binding = GELF_ST_BIND(entry->st_info);
    if (binding == STB_GNU_UNIQUE && view->elf.header.e_ident[EI_OSABI] == ELFOSABI_GNU)
        return "UNIQUE";
    return binding < OL_COUNT(bindings) ? bindings[binding] : unnamed(binding, word);
}

const char *symbol_visibility(const GElf_Sym *entry)
{
    static const char *const visibilities[] = {"DEFAULT", "INTERNAL", "HIDDEN", "PROTECTED"};
    return visibilities[GELF_ST_VISIBILITY(entry->st_other)];
}

const char *symbol_place(const struct view *view, const struct symbol *symbol, struct word *word)
{
    static const struct name places[] = {
        {SHN_UNDEF, "UND"}, {SHN_ABS, "ABS"}, {SHN_COMMON, "COM"}, {0}};
    uint32_t index = symbol->section;
    if (is_in_section(view, symbol))
        return !view->elf.section_count || index < view->elf.section_count
                   ? NULL
                   : format_word(word, "bad section index[%3u]", index);
    const char *name = name_in(places, index);
    if (name || (name = name_in(view->machine->special_sections, index)))
        return name;
    const char *range = index <= SHN_HIPROC ? "PRC" : index <= SHN_HIOS ? "OS " : "RSV";
    return format_word(word, "%s[0x%04x]", range, index);
}
