/* COFF symbols as ol_symbols. Auxiliary records keep their places, since relocations count them. */
#include "read/coff/parts.h"

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"

enum {
    LAST_NARROW_SECTION = 0xfeff, /* higher 16-bit numbers are the negative ones */
    LARGEST_COMMON_ALIGNMENT = 32,
};

static ol_bytes records_at(const ol_coff *coff, size_t index, size_t count)
{
    ol_bytes records = {0};
    ol_slice(coff->symbols, index * coff->symbol_size, count * coff->symbol_size, &records);
    return records;
}

ol_coff_symbol ol_coff_symbol_at(const ol_coff *coff, size_t index)
{
    ol_bytes record = records_at(coff, index, 1);
    if (!record.size)
        return (ol_coff_symbol){0};
    bool big = coff->variant == OL_COFF_BIG_OBJECT;
    uint64_t section = ol_load(record.data + 12, big ? 4 : 2, false);
    const uint8_t *end = record.data + record.size;
    return (ol_coff_symbol){
        .value = (uint32_t)ol_load(record.data + OL_COFF_NAME_SIZE, 4, false),
        .section =
            (int32_t)ol_sign_extend(section, big || section <= LAST_NARROW_SECTION ? 32 : 16),
        .type = (uint16_t)ol_load(end - 4, 2, false),
        .storage_class = end[-2],
        .aux_count = end[-1],
    };
}

ol_coff_aux ol_coff_aux_at(const ol_coff *coff, size_t index)
{
    ol_cursor record = {.rest = records_at(coff, index, 1)};
    uint32_t words[4];
    for (size_t i = 0; i < OL_COUNT(words); i++)
        words[i] = (uint32_t)ol_take(&record, 4);
    uint32_t high = coff->variant == OL_COFF_BIG_OBJECT ? (uint32_t)ol_take(&record, 2) : 0;
    return (ol_coff_aux){
        .section = {words[0], (uint16_t)words[1], (uint16_t)(words[1] >> 16), words[2],
                    high << 16 | (uint16_t)words[3], (uint8_t)(words[3] >> 16)},
        .function = {words[0], words[1], words[2], words[3]},
        .weak = {words[0], words[1]},
    };
}

/* The name itself, or four zero bytes and then its offset in the strings. */
static bool read_name(ol_object *object, ol_bytes field, size_t index, const char **name,
                      ol_error *error)
{
    uint64_t offset = ol_load(field.data + 4, 4, false);
    bool is_short = ol_load(field.data, 4, false) || !offset;
    *name = is_short ? ol_coff_padded_name(object, field)
                     : ol_string_at(ol_object_coff(object)->strings, offset);
    return *name || OL_FAIL(error, OL_ERROR_BAD_SYMBOL, index);
}

static enum ol_symbol_binding binding_of(ol_coff_symbol raw)
{
    static const uint8_t bindings[] = {
        [OL_CLASS_EXTERNAL] = OL_BIND_GLOBAL,
        [OL_CLASS_WEAK_EXTERNAL] = OL_BIND_WEAK,
    };
    uint8_t class = raw.storage_class;
    bool local = class == OL_CLASS_STATIC || class == OL_CLASS_LABEL || class == OL_CLASS_SECTION;
    /* The other classes describe the source for debuggers. */
    if (raw.section == OL_COFF_DEBUG || !(local || OL_LOOKUP(bindings, class)))
        return OL_BIND_OTHER;
    return bindings[class];
}

static enum ol_symbol_kind kind_of(ol_coff_symbol raw)
{
    if (raw.storage_class == OL_CLASS_FILE)
        return OL_KIND_FILE;
    if (raw.storage_class == OL_CLASS_SECTION ||
        (raw.storage_class == OL_CLASS_STATIC && !raw.type && raw.aux_count && raw.section > 0))
        return OL_KIND_SECTION;
    return ol_coff_is_function(raw) ? OL_KIND_FUNCTION : OL_KIND_NONE;
}

/* Without a section, an external with a value is a common symbol of that size. */
static bool place_outside(const ol_coff *coff, size_t index, ol_coff_symbol raw, ol_symbol *symbol)
{
    symbol->value = 0;
    if (raw.storage_class == OL_CLASS_EXTERNAL && raw.value) {
        symbol->place = OL_SYMBOL_COMMON;
        symbol->size = raw.value;
        for (symbol->value = 1; symbol->value < OL_MIN(raw.value, LARGEST_COMMON_ALIGNMENT);)
            symbol->value *= 2;
    } else if (raw.storage_class == OL_CLASS_WEAK_EXTERNAL && raw.aux_count) {
        symbol->flags |= OL_SYMBOL_HAS_DEFAULT;
        symbol->value = ol_coff_aux_at(coff, index + 1).weak.tag;
        return records_at(coff, symbol->value, 1).size != 0;
    }
    return true;
}

static bool set_place(const ol_object *object, size_t index, ol_coff_symbol raw, ol_symbol *symbol)
{
    if (raw.section == OL_COFF_UNDEFINED)
        return place_outside(ol_object_coff(object), index, raw, symbol);
    if (raw.section < 0) {
        symbol->place = OL_SYMBOL_ABSOLUTE;
        return raw.section >= OL_COFF_DEBUG;
    }
    if ((size_t)raw.section >= object->section_count)
        return false;
    symbol->place = OL_SYMBOL_IN_SECTION;
    symbol->section = (uint32_t)raw.section;
    /* The value of this class is a copy of the section's characteristics. */
    if (raw.storage_class == OL_CLASS_SECTION)
        symbol->value = 0;
    if (object->header.kind != OL_OBJECT_RELOCATABLE)
        symbol->value += object->sections[raw.section].address;
    return true;
}

static bool decode(ol_object *object, size_t index, ol_coff_symbol raw, ol_symbol *symbol,
                   ol_error *error)
{
    const ol_coff *coff = ol_object_coff(object);
    ol_bytes records = records_at(coff, index, 1U + raw.aux_count);
    *symbol = (ol_symbol){
        .value = raw.value,
        .binding = binding_of(raw),
        .kind = kind_of(raw),
        .raw_type = raw.storage_class,
    };
    if (!records.size || !set_place(object, index, raw, symbol))
        return OL_FAIL(error, OL_ERROR_BAD_SYMBOL, index);
    /* A file's name fills its auxiliary records. */
    ol_bytes name = symbol->kind == OL_KIND_FILE && raw.aux_count
                        ? ol_skip(records, coff->symbol_size)
                        : (ol_bytes){records.data, OL_COFF_NAME_SIZE};
    return read_name(object, name, index, &symbol->name, error);
}

static const char *name_of(const void *symbols, size_t index)
{
    return ((const ol_symbol *)symbols)[index].name;
}

bool ol_coff_symbols(ol_object *object, enum ol_symbol_table table, ol_symbols *symbols,
                     ol_error *error)
{
    const ol_coff *coff = ol_object_coff(object);
    if (table != OL_SYMBOLS_STATIC || !coff->symbols.size)
        return true;
    symbols->count = coff->symbols.size / coff->symbol_size;
    symbols->items = OL_NEW(&object->arena, ol_symbol, symbols->count);
    bool has_commons = false;
    for (size_t i = 0; i < symbols->count; i++) {
        ol_coff_symbol raw = ol_coff_symbol_at(coff, i);
        if (!decode(object, i, raw, &symbols->items[i], error))
            return false;
        has_commons |= symbols->items[i].place == OL_SYMBOL_COMMON;
        for (unsigned left = raw.aux_count; left; left--)
            symbols->items[++i] = (ol_symbol){.name = "", .kind = OL_KIND_PADDING};
    }
    if (!ol_names_fit(coff->strings, object->file->bytes.size, symbols->items, symbols->count,
                      name_of, error))
        return false;
    for (size_t i = 0; i < symbols->count; i++)
        ol_coff_note_comdat(object, symbols->items, i);
    return !has_commons || ol_coff_align_commons(object, symbols, error);
}
