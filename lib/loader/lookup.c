/* Which definition a reference binds to: the first in the scope whose version suits it. Each file
 * is asked through its own hash table, so only the symbols that are wanted are ever decoded. Of
 *
 *     libc.so.6 memcpy@GLIBC_2.2.5, libc.so.6 memcpy@@GLIBC_2.14, libother.so memcpy
 *
 * a reference to memcpy@GLIBC_2.14 takes the second, and one without a version the first. musl
 * knows no versions, and takes the second for both.
 *
 * One name at a time, a lookup would mostly wait for memory. So a batch of names goes from file to
 * file, and each drops out where it is found. */
#include "loader/state.h"

#include "base/file.h"

enum { OLDEST_VERSION = 2 }; /* the first index after "local" and the file's own name */

enum { BATCH = 256 };

struct lookup {
    const ol_loader *loader;
    struct budget *budget;
    ol_symbol wanted;
    ol_elf_key key;
    ol_reference *reference;
};

/* The lookups that have yet to end. */
struct batch {
    struct lookup *lookups[BATCH];
    uint32_t hashes[BATCH];
    size_t count;
};

/* A dynamic symbol that a lookup may end at. */
struct offer {
    ol_symbol symbol;
    uint32_t number;
    uint16_t version; /* its entry in the file's version table */
};

struct budget ol_loader_budget(const ol_loader *loader)
{
    uint64_t size = 0;
    OL_EACH (library, &loader->listed)
        if ((*library)->loaded.object)
            size += (*library)->loaded.object->file->bytes.size;
    return (struct budget){.left = ol_extent(0, size, OL_LIMIT_NAME_SHARING)};
}

static bool is_private(const ol_symbol *symbol)
{
    return symbol->binding == OL_BIND_LOCAL || symbol->visibility == OL_VISIBILITY_HIDDEN ||
           symbol->visibility == OL_VISIBILITY_INTERNAL;
}

/* An undefined symbol with a value is a PLT entry that serves as the function's address. */
static bool is_offered(const ol_loader *loader, const ol_symbol *symbol)
{
    bool may_be_zero = symbol->place == OL_SYMBOL_ABSOLUTE ||
                       (symbol->kind == OL_KIND_TLS && symbol->place != OL_SYMBOL_UNDEFINED);
    bool named_kind = symbol->raw_type == STT_NOTYPE || symbol->kind == OL_KIND_DATA ||
                      symbol->kind == OL_KIND_FUNCTION || symbol->kind == OL_KIND_TLS ||
                      (symbol->kind == OL_KIND_IFUNC && !loader->is_musl);
    return (symbol->value || may_be_zero) && named_kind && !is_private(symbol) &&
           symbol->binding != OL_BIND_OTHER;
}

static bool has_name(const struct lookup *lookup, const ol_symbol *symbol)
{
    return symbol->name == lookup->key.name ||
           (ol_loader_spend(lookup->budget, lookup->key.length) &&
            ol_same(symbol->name, lookup->key.name));
}

static bool next_offer(const struct lookup *lookup, const struct library *library,
                       ol_elf_chain *chain, struct offer *offer)
{
    while ((offer->number = ol_elf_chain_next(chain)))
        if (ol_elf_view_symbol(&library->view, offer->number, &offer->symbol, &offer->version) &&
            has_name(lookup, &offer->symbol) && is_offered(lookup->loader, &offer->symbol))
            return true;
    if (chain->steps > OL_LIMIT_DEFINITIONS)
        OL_FAIL(&lookup->budget->error, OL_ERROR_DEFINITION_LIMIT, OL_LIMIT_DEFINITIONS);
    return false;
}

/* A reference with a version takes that version, or a definition without any. One without was
 * linked before the library had versions, so it takes the oldest. */
static bool versions_agree(const struct lookup *lookup, const struct offer *offer)
{
    const char *wanted = lookup->wanted.version, *offered = offer->symbol.version;
    if (!lookup->loader->is_musl && !wanted)
        return (offer->version & OL_VERSION_INDEX) <= OLDEST_VERSION;
    if (lookup->loader->is_musl || !offered)
        return !(offer->version & OL_VERSION_HIDDEN);
    return offered == wanted ||
           (ol_loader_spend(lookup->budget, strlen(wanted)) && ol_same(offered, wanted));
}

/* A reference without a version settles for a later one if that is the only one visible. */
static bool find_in(struct lookup *lookup, const struct library *library, struct offer *offer)
{
    enum ol_lookup_class class = lookup->reference->lookup_class;
    if (lookup->budget->error.code ||
        (class == OL_LOOKUP_COPY && library == program_of(lookup->loader)))
        return false;
    ol_elf_chain chain = ol_elf_chain_of(&library->view.hash, &lookup->key);
    struct offer later;
    size_t later_count = 0;
    bool is_exact = false;
    while (!is_exact && next_offer(lookup, library, &chain, offer)) {
        if (class == OL_LOOKUP_PLT && offer->symbol.place == OL_SYMBOL_UNDEFINED)
            continue;
        is_exact = versions_agree(lookup, offer);
        if (!is_exact && !lookup->wanted.version && !(offer->version & OL_VERSION_HIDDEN) &&
            !later_count++)
            later = *offer;
    }
    if (!is_exact && later_count == 1)
        *offer = later;
    return ol_loader_spend(lookup->budget, chain.steps) && (is_exact || later_count == 1);
}

/* Most references are to a file's own symbols, which need no search once their file's turn comes.
 */
static bool is_own_offer(const struct lookup *lookup)
{
    return lookup->reference->is_own && !lookup->loader->is_musl &&
           is_offered(lookup->loader, &lookup->wanted);
}

static void end_at(struct lookup *lookup, const struct library *library, uint32_t number,
                   const ol_symbol *symbol)
{
    lookup->reference->bound_to = &library->loaded;
    lookup->reference->definition = number;
    lookup->reference->is_unique = symbol->binding == OL_BIND_UNIQUE && !lookup->loader->is_musl;
}

static void add(struct batch *batch, struct lookup *lookup)
{
    batch->lookups[batch->count] = lookup;
    batch->hashes[batch->count++] = lookup->key.gnu_hash;
}

/* The last takes its place. */
static void drop(struct batch *batch, size_t place)
{
    batch->lookups[place] = batch->lookups[--batch->count];
    batch->hashes[place] = batch->hashes[batch->count];
}

static void ask(struct batch *batch, const struct library *library, const struct library *from)
{
    for (size_t i = library == from ? batch->count : 0; i--;) {
        struct lookup *lookup = batch->lookups[i];
        if (is_own_offer(lookup)) {
            end_at(lookup, from, lookup->reference->symbol, &lookup->wanted);
            drop(batch, i);
        }
    }
    uint32_t places[BATCH];
    for (size_t i = ol_elf_hash_sift(&library->view.hash, batch->hashes, batch->count, places);
         i--;) {
        struct lookup *lookup = batch->lookups[places[i]];
        struct offer offer;
        if (find_in(lookup, library, &offer)) {
            end_at(lookup, library, offer.number, &offer.symbol);
            drop(batch, places[i]);
        }
    }
}

/* The first definition wins, weak or not. */
static void search(const ol_loader *loader, struct batch *batch, const struct library *from)
{
    const libraries *scope = scope_of(loader, from);
    if (from->loaded.is_symbolic)
        ask(batch, from, from);
    for (size_t i = 0; i < scope->count && batch->count; i++)
        ask(batch, scope->items[i], from);
}

/* A protected symbol cannot be interposed, though the program's PLT entry is still its address. */
static bool stays_home(const struct lookup *lookup, const struct library *from)
{
    if (lookup->wanted.place == OL_SYMBOL_UNDEFINED)
        return false;
    if (lookup->wanted.visibility != OL_VISIBILITY_PROTECTED || lookup->loader->is_musl)
        return is_private(&lookup->wanted);
    ol_reference real = {.symbol = lookup->reference->symbol, .lookup_class = OL_LOOKUP_PLT};
    struct lookup call = *lookup;
    call.reference = &real;
    struct batch batch = {0};
    add(&batch, &call);
    search(lookup->loader, &batch, from);
    return real.bound_to && real.bound_to != &from->loaded;
}

/* Where nothing was found, any copy of any library might have it. */
static bool is_doubtful(const struct lookup *lookup, const struct library *from)
{
    const struct library *definer = library_of(lookup->reference->bound_to);
    if (definer == from &&
        (from->loaded.is_symbolic || lookup->wanted.visibility != OL_VISIBILITY_DEFAULT ||
         is_private(&lookup->wanted)))
        return false;
    const libraries *scope = scope_of(lookup->loader, from);
    OL_EACH (library, scope) {
        const ol_loaded *file = &(*library)->loaded;
        if (*library == definer)
            return file->rival;
        if ((!file->object && !file->preloaded) || (file->rival && !definer))
            return true;
    }
    return false;
}

/* Stops at a symbol that is not valid, and counts those before it. */
static size_t read_wanted(const struct library *from, struct lookup *lookups, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ol_elf_view_prefetch(&from->view, lookups[i].reference->symbol);
    for (size_t i = 0; i < count; i++) {
        ol_reference *reference = lookups[i].reference;
        ol_symbol *wanted = &lookups[i].wanted;
        if (!ol_elf_view_symbol(&from->view, reference->symbol, wanted, &(uint16_t){0}))
            return i;
        __builtin_prefetch(wanted->name);
        reference->is_weak = wanted->binding == OL_BIND_WEAK;
        reference->is_own =
            wanted->place != OL_SYMBOL_UNDEFINED && reference->lookup_class != OL_LOOKUP_COPY;
    }
    return count;
}

static void look_up_batch(const ol_loader *loader, const struct library *from,
                          struct lookup *lookups, size_t count)
{
    struct batch batch = {0};
    for (struct lookup *lookup = lookups; lookup < lookups + count; lookup++) {
        lookup->key = ol_elf_key_of(lookup->wanted.name);
        if (!ol_loader_spend(lookup->budget, lookup->key.length))
            return;
        if (stays_home(lookup, from))
            end_at(lookup, from, lookup->reference->symbol, &lookup->wanted);
        else
            add(&batch, lookup);
    }
    search(loader, &batch, from);
    for (struct lookup *lookup = lookups; loader->has_doubts && lookup < lookups + count; lookup++)
        lookup->reference->is_doubtful = is_doubtful(lookup, from);
}

void ol_loader_look_up(const ol_loader *loader, struct library *from, struct budget *budget)
{
    ol_loaded *loaded = &from->loaded;
    struct lookup lookups[BATCH];
    for (size_t done = 0; done < loaded->references.count && !budget->error.code; done += BATCH) {
        size_t count = OL_MIN(loaded->references.count - done, BATCH);
        for (size_t i = 0; i < count; i++)
            lookups[i] =
                (struct lookup){loader, budget, .reference = &loaded->references.items[done + i]};
        size_t valid = read_wanted(from, lookups, count);
        look_up_batch(loader, from, lookups, valid);
        if (valid < count) {
            OL_FAIL(&loaded->error, OL_ERROR_BAD_SYMBOL, lookups[valid].reference->symbol);
            loaded->references.count = done + valid;
        }
    }
}

static void add_definitions(struct lookup *lookup, const struct library *library, bool is_in_scope,
                            ol_definitions *list)
{
    ol_elf_chain chain = ol_elf_chain_of(&library->view.hash, &lookup->key);
    for (struct offer offer; next_offer(lookup, library, &chain, &offer);)
        if (offer.symbol.place != OL_SYMBOL_UNDEFINED)
            OL_PUSH(list,
                    (ol_definition){&library->loaded, offer.symbol, offer.number, is_in_scope});
}

void ol_loader_definitions(const ol_loader *loader, size_t file, const char *name,
                           ol_definitions *list)
{
    const struct library *from = loader->listed.items[file];
    const libraries *scope = scope_of(loader, from);
    struct budget budget = ol_loader_budget(loader);
    struct lookup lookup = {loader, &budget, .key = ol_elf_key_of(name)};
    bool is_asked[OL_LIMIT_INCLUDED_FILES] = {false};
    if ((is_asked[file] = from->loaded.is_symbolic))
        add_definitions(&lookup, from, true, list);
    for (size_t i = 0; i < scope->count + loader->listed.count; i++) {
        bool is_in_scope = i < scope->count;
        const struct library *library =
            is_in_scope ? scope->items[i] : loader->listed.items[i - scope->count];
        if (!is_asked[library->loaded.number])
            add_definitions(&lookup, library, is_in_scope, list);
        is_asked[library->loaded.number] = true;
    }
}

ol_symbol ol_loaded_symbol(const ol_loaded *file, uint32_t number)
{
    ol_symbol symbol;
    return file->object &&
                   ol_elf_view_symbol(&library_of(file)->view, number, &symbol, &(uint16_t){0})
               ? symbol
               : (ol_symbol){.name = ""};
}
