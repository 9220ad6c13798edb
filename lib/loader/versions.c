/* The versions that a file needs and its libraries lack. glibc checks these before it binds
 * anything, and musl never does. */
#include "loader/state.h"

static bool is_version(const char *version, const char *name, size_t length, struct budget *budget)
{
    return ol_loader_spend(budget, length + 1) && version && ol_same(version, name);
}

/* The version that is named after the file itself counts too. */
static bool defines(const struct library *library, const char *name, struct budget *budget)
{
    size_t length = strlen(name);
    OL_EACH (version, &library->view.versions.by_index)
        if (is_version(version->file ? NULL : version->name, name, length, budget))
            return true;
    return false;
}

/* Two libraries may have a version of one name, so this goes by its index. */
static void list_symbols(const struct library *library, uint16_t index, ol_names *names,
                         struct budget *budget)
{
    OL_LOCAL ol_dict seen = {0};
    OL_EACH (reference, &library->loaded.references) {
        ol_symbol symbol;
        uint16_t entry;
        if (!ol_loader_spend(budget, sizeof symbol))
            return;
        if (ol_elf_view_symbol(&library->view, reference->symbol, &symbol, &entry) &&
            !((entry ^ index) & OL_VERSION_INDEX) && ol_loader_spend(budget, strlen(symbol.name)) &&
            ol_dict_add(&seen, symbol.name))
            OL_PUSH(names, symbol.name);
    }
}

static void check(struct library *library, const ol_elf_version_name *wanted,
                  const struct library *offerer, struct budget *budget)
{
    if (!wanted->name || budget->error.code || defines(offerer, wanted->name, budget))
        return;
    bool only_warns =
        wanted->need.vna_flags & VER_FLG_WEAK || !offerer->view.versions.definitions.count;
    ol_loaded *loaded = &library->loaded;
    OL_PUSH(&loaded->missing_versions,
            (ol_missing_version){wanted->name, &offerer->loaded, .only_warns = only_warns});
    list_symbols(library, wanted->need.vna_other,
                 &loaded->missing_versions.items[loaded->missing_versions.count - 1].symbols,
                 budget);
}

void ol_loader_check_versions(ol_loader *loader, struct library *library, struct budget *budget)
{
    const ol_elf_versions *own = &library->view.versions;
    if (loader->is_musl || !library->loaded.object)
        return;
    OL_EACH (need, &own->needs) {
        if (!ol_loader_spend(budget, strlen(need->file)))
            return;
        uint32_t number = ol_dict_find(&loader->by_name, need->file);
        const struct library *offerer = number ? loader->all.items[number - 1] : NULL;
        for (size_t i = 0; offerer && offerer->loaded.object && i < need->name_count; i++)
            check(library, &own->names.items[need->first_name + i], offerer, budget);
    }
}
