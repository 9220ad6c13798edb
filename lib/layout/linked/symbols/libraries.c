/* Which shared library each imported symbol comes from, and which of its own another may replace.
 */
#include "layout/linked/symbols/symbols.h"

#include "base/file.h"
#include "read/elf/object.h"

/* The linker notes which library has each versioned symbol. */
static void credit_by_version(ol_linked *linked)
{
    const ol_object *output = linked->layout.output;
    const ol_elf *elf = ol_object_elf(output);
    size_t section = elf ? ol_elf_find_section(elf, SHT_DYNSYM) : 0;
    ol_elf_symbols table = {0};
    ol_elf_versions versions = {0};
    ol_error error;
    bool ok = section && ol_elf_symbols_of(elf, section, &table, &error) &&
              ol_elf_versions_of(elf, &versions, &error);
    for (size_t i = 1; ok && i < output->symbols[OL_SYMBOLS_DYNAMIC].count; i++) {
        const ol_elf_version *version =
            ol_elf_version_at(&versions, ol_elf_symbol_version(&table, i));
        uint32_t number =
            version && version->file
                ? ol_linked_name(linked, output->symbols[OL_SYMBOLS_DYNAMIC].items[i].name)
                : 0;
        if (number && !ol_name_at(linked, number)->target.input)
            ol_name_at(linked, number)->target.defined_in = version->file;
    }
    ol_elf_symbols_free(&table);
    ol_elf_versions_free(&versions);
}

static void credit_exports(ol_linked *linked, const char *name, ol_object *library)
{
    const ol_symbols *symbols = &library->symbols[OL_SYMBOLS_DYNAMIC];
    for (size_t i = 0; i < symbols->count; i++) {
        uint32_t number = symbols->items[i].place == OL_SYMBOL_UNDEFINED
                              ? 0
                              : ol_linked_name(linked, symbols->items[i].name);
        ol_target *target = number ? &ol_name_at(linked, number)->target : NULL;
        if (target && !target->defined_in &&
            (target->origin == OL_ORIGIN_LIBRARY || target->origin == OL_ORIGIN_COPY))
            target->defined_in = name;
    }
}

/* For the other symbols, GNU ld's map lists the libraries in the order in which they were read. */
static void credit_listed_libraries(ol_linked *linked)
{
    OL_EACH (number, &linked->map->loads) {
        const ol_map_file *listed = &linked->map->files.items[*number];
        ol_object *library = strstr(listed->path, ".so") ? ol_object_at(listed->path) : NULL;
        if (library && ol_object_load_symbols(library, OL_SYMBOLS_DYNAMIC, &(ol_error){0}))
            credit_exports(linked, listed->name, library);
        ol_object_close(library);
    }
}

void ol_linked_credit_libraries(ol_linked *linked)
{
    credit_by_version(linked);
    if (linked->map)
        credit_listed_libraries(linked);
}

/* No flag of a library says what -Bsymbolic-functions or a dynamic list has bound. But it is all
 * references to a name or none, so one that is left to the loader tells. */
void ol_linked_find_preemptible(ol_linked *linked)
{
    const ol_layout *layout = &linked->layout;
    uint32_t previous = 0;
    for (size_t i = 0; !layout->is_program && i < layout->dynamic.count; i++) {
        const ol_relocation *record = &layout->dynamic.items[i];
        const ol_symbol *symbol =
            ol_object_symbol(layout->output, OL_SYMBOLS_DYNAMIC, record->symbol);
        if (record->symbol == previous || !record->type || !symbol || !symbol->section ||
            symbol->visibility || symbol->kind == OL_KIND_IFUNC)
            continue;
        previous = record->symbol;
        uint32_t number =
            symbol->binding == OL_BIND_LOCAL ? 0 : ol_linked_name(linked, symbol->name);
        ol_target *target = number ? &ol_name_at(linked, number)->target : NULL;
        if (target && target->input && !target->definition->visibility &&
            target->place.address.value == symbol->value)
            target->is_preemptible = true;
    }
}
