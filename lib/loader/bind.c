/* Which definition a reference binds to: the first in the scope whose version suits it. Every
 * definition of a name is chained in that order, so a lookup hashes the name once:
 *
 *     "memcpy" -> libc.so.6 @GLIBC_2.2.5 -> libc.so.6 @@GLIBC_2.14 -> libother.so
 *
 * A reference to memcpy@GLIBC_2.14 takes the second, and one without a version the first. */
#include "loader/state.h"

#include "base/error.h"
#include "base/limits.h"
#include "read/elf/loaded.h"
#include "read/elf/object.h"

enum {
    OLDEST_VERSION = 2, /* the first index after "local" and the file's own name */
    ANY_FILE = INT32_MAX,
};

enum ol_lookup_class ol_lookup_class_of(const ol_arch *arch, uint32_t relocation_type)
{
    return !arch || !relocation_type                 ? OL_LOOKUP_DATA
           : relocation_type == arch->jump_slot_type ? OL_LOOKUP_PLT
           : relocation_type == arch->copy_type      ? OL_LOOKUP_COPY
                                                     : OL_LOOKUP_DATA;
}

static const ol_symbol *symbol_at(const ol_loader *loader, size_t file, size_t symbol)
{
    const ol_object *object = loader->scope.items[file]->loaded.object;
    return object ? ol_object_symbol(object, OL_SYMBOLS_DYNAMIC, symbol) : NULL;
}

static const ol_symbol *offered(const ol_loader *loader, const struct offer *offer)
{
    return symbol_at(loader, offer->file, offer->symbol);
}

static const struct offer *offer_numbered(const ol_loader *loader, uint32_t number)
{
    return number ? &loader->offers.items[number - 1] : NULL;
}

static const struct offer *offer_named(const ol_loader *loader, const ol_dict *dict,
                                       const char *name)
{
    return offer_numbered(loader, ol_dict_find(dict, name));
}

static bool is_private(const ol_symbol *symbol)
{
    return symbol->binding == OL_BIND_LOCAL || symbol->visibility == OL_VISIBILITY_HIDDEN ||
           symbol->visibility == OL_VISIBILITY_INTERNAL;
}

/* An undefined symbol with a value is a PLT entry that serves as the function's address. */
static bool is_offered(const ol_symbol *symbol)
{
    bool may_be_zero = symbol->place == OL_SYMBOL_ABSOLUTE ||
                       (symbol->kind == OL_KIND_TLS && symbol->place != OL_SYMBOL_UNDEFINED);
    bool named_kind = symbol->raw_type == STT_NOTYPE || symbol->kind == OL_KIND_DATA ||
                      symbol->kind == OL_KIND_FUNCTION || symbol->kind == OL_KIND_TLS ||
                      symbol->kind == OL_KIND_IFUNC;
    return (symbol->value || may_be_zero) && named_kind && !is_private(symbol) &&
           symbol->binding != OL_BIND_OTHER;
}

/* A reference with a version takes that version, or a definition without any. One without was
 * linked before the library had versions, so it takes the oldest. */
static bool versions_agree(const ol_symbol *reference, const ol_symbol *symbol, uint16_t entry)
{
    if (!reference->version)
        return (entry & OL_VERSION_INDEX) <= OLDEST_VERSION;
    return symbol->version ? ol_same(symbol->version, reference->version)
                           : !(entry & OL_VERSION_HIDDEN);
}

/* Goes through the offers of one file, which are next to each other, and leaves `*rest` behind
 * them. A reference without a version settles for a later one if that is the only one visible. */
static const struct offer *best_in_file(const ol_loader *loader, const struct offer **rest,
                                        const ol_symbol *reference, enum ol_lookup_class class)
{
    const struct offer *exact = NULL, *later = NULL;
    size_t later_count = 0;
    const struct offer *offer = *rest;
    for (; offer && offer->file == (*rest)->file; offer = offer_numbered(loader, offer->next)) {
        const ol_symbol *symbol = offered(loader, offer);
        if (exact || (class == OL_LOOKUP_PLT && symbol->place == OL_SYMBOL_UNDEFINED))
            continue;
        if (versions_agree(reference, symbol, offer->version))
            exact = offer;
        else if (!reference->version && !(offer->version & OL_VERSION_HIDDEN) && !later_count++)
            later = offer;
    }
    *rest = offer;
    return exact ? exact : later_count == 1 ? later : NULL;
}

/* The first definition wins, weak or not. */
static const struct offer *search(const ol_loader *loader, uint32_t file,
                                  const ol_symbol *reference, enum ol_lookup_class class)
{
    const struct offer *rest = offer_named(loader, &loader->first_offer, reference->name);
    while (rest) {
        const struct offer *best = best_in_file(loader, &rest, reference, class);
        if (best && (file == ANY_FILE || best->file == file) &&
            (class != OL_LOOKUP_COPY || best->file != 0))
            return best;
    }
    return NULL;
}

static const struct offer *search_own(const ol_loader *loader, size_t file,
                                      const ol_symbol *reference, enum ol_lookup_class class)
{
    return loader->scope.items[file]->symbolic ? search(loader, (uint32_t)file, reference, class)
                                               : NULL;
}

static const struct offer *look_up(const ol_loader *loader, size_t file, const ol_symbol *reference,
                                   enum ol_lookup_class class)
{
    const struct offer *offer = search_own(loader, file, reference, class);
    return offer ? offer : search(loader, ANY_FILE, reference, class);
}

static bool is_unique(const ol_loader *loader, const struct offer *offer)
{
    return offer && offered(loader, offer)->binding == OL_BIND_UNIQUE;
}

/* A protected symbol cannot be interposed, though the program's PLT entry is still its address. */
static bool stays_home(const ol_loader *loader, size_t file, const ol_symbol *reference)
{
    if (reference->place == OL_SYMBOL_UNDEFINED)
        return false;
    if (reference->visibility != OL_VISIBILITY_PROTECTED)
        return is_private(reference);
    const struct offer *real = look_up(loader, file, reference, OL_LOOKUP_PLT);
    return real && real->file != file;
}

ol_binding ol_loader_bind(const ol_loader *loader, size_t file, uint32_t symbol,
                          enum ol_lookup_class lookup_class)
{
    const ol_symbol *reference = symbol ? symbol_at(loader, file, symbol) : NULL;
    if (!reference)
        return (ol_binding){0};
    if (stays_home(loader, file, reference))
        return (ol_binding){ol_loader_file(loader, file), reference, NULL};

    const struct offer *offer = look_up(loader, file, reference, lookup_class);
    const struct library *unread = loader->first_unread;
    bool sure = !unread || (offer && offer->file < unread->place) ||
                search_own(loader, file, reference, lookup_class);
    ol_binding binding = {.doubt = sure ? NULL : &unread->loaded};
    if (is_unique(loader, offer) && lookup_class != OL_LOOKUP_COPY) {
        const struct offer *first = offer_named(loader, &loader->unique_offer, reference->name);
        offer = first ? first : offer;
    }
    if (offer) {
        binding.file = ol_loader_file(loader, offer->file);
        binding.symbol = offered(loader, offer);
    }
    return binding;
}

/* Goes backwards, so that each name's list ends up in the order of the search. */
static void add_offers(ol_loader *loader, const struct library *library, bool *contested)
{
    const ol_object *object = library->loaded.object;
    const ol_symbols *symbols = &object->symbols[OL_SYMBOLS_DYNAMIC];
    ol_elf_symbols raw = {0};
    if (symbols->count)
        ol_elf_loaded_symbols(ol_object_elf(object), &library->dynamic, &raw, &loader->error);
    for (size_t i = symbols->count; i-- > 1 && !loader->error.code;) {
        const ol_symbol *symbol = &symbols->items[i];
        if (!is_offered(symbol))
            continue;
        uint32_t *first = ol_dict_at(&loader->first_offer, symbol->name);
        struct offer offer = {(uint32_t)library->place, (uint32_t)i, *first,
                              ol_elf_symbol_version(&raw, i),
                              *first ? offer_numbered(loader, *first)->later + 1 : 0};
        if (offer.later == OL_LIMIT_DEFINITIONS)
            OL_FAIL(&loader->error, OL_ERROR_DEFINITION_LIMIT, OL_LIMIT_DEFINITIONS);
        OL_PUSH(&loader->offers, offer);
        *contested |= *first && symbol->binding == OL_BIND_UNIQUE;
        *first = (uint32_t)loader->offers.count;
    }
    ol_elf_symbols_free(&raw);
}

/* The first lookup to end at a unique symbol decides that name for all, whatever their versions
 * or scopes. The loader relocates a file after those that it needs. */
static void settle_unique(ol_loader *loader, struct library *library, ol_relocations *list)
{
    if (library->settled)
        return;
    library->settled = true;
    OL_EACH (need, &library->needs)
        if ((*need)->place)
            settle_unique(loader, *need, list);
    ol_object *object = library->loaded.object;
    ol_error error = {0};
    if (!object || !ol_object_dynamic_relocations(object, list, &error)) {
        ol_pass_on_no_memory(&error);
        return;
    }
    OL_EACH (relocation, list) {
        const ol_symbol *reference = symbol_at(loader, library->place, relocation->symbol);
        if (!reference || is_private(reference))
            continue;
        const struct offer *offer = look_up(loader, library->place, reference,
                                            ol_lookup_class_of(object->arch, relocation->type));
        if (!is_unique(loader, offer))
            continue;
        uint32_t *first = ol_dict_at(&loader->unique_offer, reference->name);
        if (!*first)
            *first = (uint32_t)(offer - loader->offers.items) + 1;
    }
}

void ol_loader_index(ol_loader *loader)
{
    bool contested = false;
    for (size_t i = loader->scope.count; i-- && !loader->error.code;) {
        const struct library *library = loader->scope.items[i];
        if (library->loaded.object)
            add_offers(loader, library, &contested);
        else if (!library->loaded.preloaded)
            loader->first_unread = library;
    }
    OL_LOCAL ol_relocations list = {0};
    for (size_t i = loader->scope.count; contested && i-- && !loader->error.code;)
        settle_unique(loader, loader->scope.items[i], &list);
}
