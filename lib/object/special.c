#include "object/special.h"

#include "base/bytes.h"
#include "object/object.h"

bool ol_has_special_symbols(const ol_object *object)
{
    return object->arch && object->arch->symbols.reserved;
}

static bool is_dollar(const ol_arch *arch, const char *name, const char *letters)
{
    return name[0] == '$' && name[1] && strchr(letters, name[1]) &&
           (!name[2] || name[2] == '.' || arch->symbols.has_suffixes);
}

char ol_mapping_symbol(const ol_object *object, const ol_symbol *symbol)
{
    if (ol_has_special_symbols(object) &&
        is_dollar(object->arch, symbol->name, object->arch->symbols.mapping))
        return symbol->name[1];
    return 0;
}

static bool is_label(const char *name)
{
    return ol_starts_with(name, ".L") || ol_starts_with(name, "..") || ol_starts_with(name, "_.L_");
}

bool ol_symbol_is_special(const ol_object *object, const ol_symbol *symbol)
{
    const ol_arch *arch = object->arch;
    const char *name = symbol->name;
    return ol_has_special_symbols(object) && (is_dollar(arch, name, arch->symbols.reserved) ||
                                              (arch->symbols.keeps_labels && is_label(name)) ||
                                              (arch->symbols.keeps_nameless && !*name));
}

const char *ol_source_name(const ol_object *object, const char *name)
{
    return name + (object && object->arch && object->arch->symbols.adds_underscore && *name == '_');
}
