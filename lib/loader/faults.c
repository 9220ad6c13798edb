/* Why the loader would give up on a program whose libraries are all there. */
#include "loader/state.h"

#include "read/elf/object.h"

static bool read_versions(const struct library *library, ol_elf_versions *versions)
{
    *versions = (ol_elf_versions){0};
    return library->loaded.object &&
           ol_elf_dynamic_versions(ol_object_elf(library->loaded.object), &library->dynamic,
                                   versions, &(ol_error){0});
}

/* Over a library without any versions, the loader only warns. */
static bool lacks_version(const ol_elf_versions *versions, const char *name)
{
    OL_EACH (version, &versions->by_index)
        if (version->name && !version->file && ol_same(version->name, name))
            return false;
    return versions->definitions.count;
}

const char *ol_loader_missing_version(const ol_loader *loader, size_t file,
                                      const ol_loaded **lacking)
{
    const char *missing = NULL;
    ol_elf_versions own, offered;
    bool ok = read_versions(loader->scope.items[file], &own);
    for (size_t i = 0; ok && !missing && i < own.needs.count; i++) {
        const ol_elf_version_record *need = &own.needs.items[i];
        uint32_t number = ol_dict_find(&loader->by_name, need->file);
        if (!number)
            continue;
        const struct library *library = loader->all.items[number - 1];
        bool is_read = read_versions(library, &offered);
        for (size_t k = 0; is_read && !missing && k < need->name_count; k++) {
            const ol_elf_version_name *name = &own.names.items[need->first_name + k];
            if (name->name && !(name->need.vna_flags & VER_FLG_WEAK) &&
                lacks_version(&offered, name->name))
                missing = name->name;
        }
        *lacking = &library->loaded;
        ol_elf_versions_free(&offered);
    }
    ol_elf_versions_free(&own);
    return missing;
}

static const ol_symbol *unbound(const ol_loader *loader, size_t file, uint32_t index,
                                enum ol_lookup_class class)
{
    const ol_symbol *symbol =
        ol_object_symbol(loader->scope.items[file]->loaded.object, OL_SYMBOLS_DYNAMIC, index);
    if (!index || !symbol || symbol->binding != OL_BIND_GLOBAL ||
        (symbol->place != OL_SYMBOL_UNDEFINED && class != OL_LOOKUP_COPY))
        return NULL;
    ol_binding binding = ol_loader_bind(loader, file, index, class);
    return binding.file || binding.doubt ? NULL : symbol;
}

const char *ol_loader_unbound_symbol(const ol_loader *loader, size_t file)
{
    ol_object *object = loader->scope.items[file]->loaded.object;
    /* Only a relocation makes the loader look, but a library has far fewer undefined symbols. */
    bool is_suspect = object && !file;
    for (uint32_t i = 0; object && !is_suspect && i < object->symbols[OL_SYMBOLS_DYNAMIC].count;
         i++)
        is_suspect = unbound(loader, file, i, OL_LOOKUP_PLT);
    const ol_symbol *symbol = NULL;
    OL_LOCAL ol_relocations list = {0};
    if (is_suspect && ol_object_dynamic_relocations(object, &list, &(ol_error){0}))
        for (size_t i = 0; !symbol && i < list.count; i++)
            symbol = unbound(loader, file, list.items[i].symbol,
                             ol_lookup_class_of(object->arch, list.items[i].type));
    return symbol ? symbol->name : NULL;
}
