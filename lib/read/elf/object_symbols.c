/* ELF symbols as ol_symbols. */
#include "read/elf/object.h"

#include "base/error.h"
#include "read/elf/loaded.h"

static const uint8_t kinds[16] = {
    [STT_OBJECT] = OL_KIND_DATA,     [STT_FUNC] = OL_KIND_FUNCTION, [STT_SECTION] = OL_KIND_SECTION,
    [STT_FILE] = OL_KIND_FILE,       [STT_COMMON] = OL_KIND_DATA,   [STT_TLS] = OL_KIND_TLS,
    [STT_GNU_IFUNC] = OL_KIND_IFUNC,
};

static enum ol_symbol_binding binding_of(unsigned binding)
{
    static const uint8_t usual[] = {
        [STB_LOCAL] = OL_BIND_LOCAL, [STB_GLOBAL] = OL_BIND_GLOBAL, [STB_WEAK] = OL_BIND_WEAK};
    if (binding < OL_COUNT(usual))
        return usual[binding];
    return binding == STB_GNU_UNIQUE ? OL_BIND_UNIQUE : OL_BIND_OTHER;
}

static bool set_place(const ol_object *object, const GElf_Sym *entry, uint32_t section,
                      ol_symbol *symbol)
{
    if (entry->st_shndx >= SHN_LORESERVE && entry->st_shndx != SHN_XINDEX) {
        symbol->place = section == SHN_COMMON ? OL_SYMBOL_COMMON : OL_SYMBOL_ABSOLUTE;
        for (size_t i = 0; object->arch && i < OL_COUNT(object->arch->symbols.indexes); i++) {
            const ol_reserved_index *reserved = &object->arch->symbols.indexes[i];
            if (reserved->index == section) {
                symbol->place = reserved->place;
                symbol->flags |= reserved->flags;
            }
        }
    } else if (section != SHN_UNDEF) {
        symbol->place = OL_SYMBOL_IN_SECTION;
        /* The loader ignores the number, and tools that strip sections leave it stale. */
        if (section >= object->section_count)
            return object->header.kind != OL_OBJECT_RELOCATABLE;
        symbol->section = section;
    }
    return true;
}

static inline bool decode(const ol_object *object, ol_strings names, const GElf_Sym *entry,
                          uint32_t section, ol_symbol *symbol)
{
    unsigned type = GELF_ST_TYPE(entry->st_info);
    *symbol = (ol_symbol){
        .name = entry->st_name ? ol_string_at(names, entry->st_name) : "",
        .value = entry->st_value,
        .size = entry->st_size,
        .binding = binding_of(GELF_ST_BIND(entry->st_info)),
        .kind = kinds[type],
        .visibility = GELF_ST_VISIBILITY(entry->st_other),
        .raw_type = (uint8_t)type,
    };
    if (!symbol->name || !set_place(object, entry, section, symbol))
        return false;
    if (type == STT_SECTION && !entry->st_name)
        symbol->name = object->sections[symbol->section].name;
    if (symbol->value & 1 && (type == STT_FUNC || type == STT_GNU_IFUNC) && object->arch &&
        object->arch->symbols.marks_thumb) {
        symbol->value--;
        symbol->flags |= OL_SYMBOL_THUMB;
    }
    return true;
}

static inline bool set_version(const ol_elf_versions *versions, uint16_t entry, ol_symbol *symbol)
{
    const ol_elf_version *version = ol_elf_version_at(versions, entry);
    if (!version || version->is_base)
        return version || (entry & OL_VERSION_INDEX) <= VER_NDX_GLOBAL;
    symbol->version = version->name;
    if (version->file)
        symbol->flags |= OL_SYMBOL_NEEDED_VERSION;
    else if (!(entry & OL_VERSION_HIDDEN) && symbol->place != OL_SYMBOL_UNDEFINED)
        symbol->flags |= OL_SYMBOL_DEFAULT_VERSION;
    return true;
}

/* `dynamic` is NULL where there are sections to go by. */
static bool add_versions(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                         const ol_elf_symbols *table, ol_symbols *symbols, ol_error *error)
{
    ol_elf_versions versions;
    bool ok = dynamic ? ol_elf_dynamic_versions(elf, dynamic, &versions, error)
                      : ol_elf_versions_of(elf, &versions, error);
    for (size_t i = 1; ok && i < symbols->count; i++)
        ok = set_version(&versions, ol_elf_symbol_version(table, i), &symbols->items[i]) ||
             OL_FAIL(error, OL_ERROR_BAD_SYMBOL, i);
    ol_elf_versions_free(&versions);
    return ok;
}

static bool decode_table(ol_object *object, const ol_elf_dynamic *dynamic,
                         const ol_elf_symbols *raw, ol_symbols *symbols, ol_error *error)
{
    if (!raw->count)
        return true;
    symbols->count = raw->count;
    symbols->items = OL_NEW(&object->arena, ol_symbol, symbols->count);
    symbols->items[0] = (ol_symbol){.name = "", .kind = OL_KIND_PADDING};
    GElf_Sym entry;
    uint32_t section;
    for (size_t i = 1; ol_elf_symbol(raw, i, &entry, &section); i++)
        if (!decode(object, raw->names, &entry, section, &symbols->items[i]))
            return OL_FAIL(error, OL_ERROR_BAD_SYMBOL, i);
    return !raw->version_count || add_versions(ol_object_elf(object), dynamic, raw, symbols, error);
}

bool ol_elf_object_symbols(ol_object *object, enum ol_symbol_table table, ol_symbols *symbols,
                           ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    ol_elf_symbols raw = {0};
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    size_t section = ol_elf_find_section(elf, table == OL_SYMBOLS_STATIC ? SHT_SYMTAB : SHT_DYNSYM);
    bool is_unlisted = table == OL_SYMBOLS_DYNAMIC && ol_elf_unlisted_dynamic(elf);
    bool ok = is_unlisted ? ol_elf_dynamic_of(elf, &dynamic, error) &&
                                ol_elf_loaded_symbols(elf, &dynamic, &raw, error)
                          : !section || ol_elf_symbols_of(elf, section, &raw, error);
    ok = ok && decode_table(object, is_unlisted ? &dynamic : NULL, &raw, symbols, error);
    ol_elf_symbols_free(&raw);
    return ok;
}

bool ol_elf_view_of(const ol_object *object, const ol_elf_dynamic *dynamic, ol_elf_view *view,
                    ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    *view = (ol_elf_view){
        .object = object,
        .elf = elf,
        .entries = ol_elf_dynamic_bytes(elf, dynamic, DT_SYMTAB),
        .version_entries = ol_elf_dynamic_bytes(elf, dynamic, DT_VERSYM),
        .names = dynamic->strings,
    };
    return ol_elf_dynamic_versions(elf, dynamic, &view->versions, error) &&
           ol_elf_hash_table_of(elf, dynamic, &view->hash, error);
}

bool ol_elf_view_symbol(const ol_elf_view *view, uint32_t index, ol_symbol *symbol,
                        uint16_t *version_entry)
{
    GElf_Sym entry;
    ol_bytes stored = ol_skip(view->version_entries, (uint64_t)index * sizeof *version_entry);
    *version_entry = stored.size < 2 ? 0 : (uint16_t)ol_load(stored.data, 2, view->elf->big_endian);
    return ol_elf_symbol_in(view->elf, view->entries, index, &entry) &&
           decode(view->object, view->names, &entry, entry.st_shndx, symbol) &&
           set_version(&view->versions, *version_entry, symbol);
}
