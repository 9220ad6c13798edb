/* Goes through every file's relocations as the loader does, and looks each symbol up once. */
#include "loader/state.h"

struct binder {
    ol_loader *loader;
    struct budget *budget;
    ol_relocations batch;
    /* By symbol of the file at hand: a bit for each class that is looked up, and STATIC_TLS. */
    OL_VECTOR(uint8_t) uses;
    OL_VECTOR(ol_reference) uniques;
    ol_dict unique_by_name; /* to the place in `uniques`, plus 1 */
};

enum { STATIC_TLS = 1 << OL_LOOKUP_CLASS_COUNT };

enum ol_lookup_class ol_lookup_class_of(const ol_arch *arch, uint32_t relocation_type)
{
    return !arch || !relocation_type                 ? OL_LOOKUP_DATA
           : relocation_type == arch->jump_slot_type ? OL_LOOKUP_PLT
           : relocation_type == arch->copy_type      ? OL_LOOKUP_COPY
                                                     : OL_LOOKUP_DATA;
}

uint64_t ol_loader_copy_size(const ol_loader *loader, const ol_symbol *copy,
                             const ol_symbol *original)
{
    return loader->is_musl ? copy->size : OL_MIN(copy->size, original->size);
}

/* The first lookup to end at a unique symbol decides that name for all, whatever their versions
 * or scopes. */
static void settle_unique(struct binder *binder, const ol_loaded *file, ol_reference *reference)
{
    const char *name = ol_loaded_symbol(file, reference->symbol).name;
    uint32_t *first = ol_dict_at(&binder->unique_by_name, name);
    if (!*first) {
        OL_PUSH(&binder->uniques, *reference);
        *first = (uint32_t)binder->uniques.count;
    } else if (reference->lookup_class != OL_LOOKUP_COPY) {
        reference->bound_to = binder->uniques.items[*first - 1].bound_to;
        reference->definition = binder->uniques.items[*first - 1].definition;
    }
}

static uint8_t *uses_of(struct binder *binder, uint32_t symbol)
{
    size_t more = symbol < binder->uses.count ? 0 : symbol + 1 - binder->uses.count;
    if (more) {
        OL_RESERVE(&binder->uses, more);
        memset(binder->uses.items + binder->uses.count, 0, more);
        binder->uses.count += more;
    }
    return &binder->uses.items[symbol];
}

static bool counts_from_thread_pointer(const ol_arch *arch, uint32_t number)
{
    const ol_reloc_type *type = ol_arch_type(arch, number);
    return type && ol_formula_uses(&type->formula, OL_LETTER_TP);
}

static bool note_use(struct binder *binder, struct library *library,
                     const ol_relocation *relocation)
{
    const ol_arch *arch = library->loaded.object->arch;
    enum ol_lookup_class class = ol_lookup_class_of(arch, relocation->type);
    if (!relocation->type)
        return true;
    if (relocation->symbol > library->view.entries.size / sizeof(Elf32_Sym))
        return OL_FAIL(&library->loaded.error, OL_ERROR_BAD_DYNAMIC);
    uint8_t *uses = uses_of(binder, relocation->symbol);
    if (relocation->symbol && !(*uses & 1 << class))
        OL_PUSH(&library->loaded.references,
                (ol_reference){.symbol = relocation->symbol,
                               .lookup_class = (uint8_t) class,
                               .is_lazy = class == OL_LOOKUP_PLT && !library->loaded.binds_now});
    *uses |= 1 << class;
    if (library->loaded.plugin && counts_from_thread_pointer(arch, relocation->type))
        *uses |= STATIC_TLS;
    return true;
}

/* Without a symbol, a relocation is for the file's own block. */
static void claim_static_tls(struct binder *binder, struct library *library)
{
    if (*uses_of(binder, 0) & STATIC_TLS)
        ol_loader_want_static_tls(library, library);
    OL_EACH (reference, &library->loaded.references)
        if (*uses_of(binder, reference->symbol) & STATIC_TLS && reference->bound_to)
            ol_loader_want_static_tls(library, library_of(reference->bound_to));
}

static void list_references(struct binder *binder, struct library *library)
{
    ol_elf_relocation_walk rest = {0};
    binder->uses.count = 0;
    while (ol_elf_next_symbolic(library->view.elf, &library->dynamic, &rest, &binder->batch,
                                &library->loaded.error))
        OL_EACH (relocation, &binder->batch)
            if (!note_use(binder, library, relocation))
                return;
}

/* The loader relocates a file after those that it needs. */
static void relocate(struct binder *binder, struct library *library)
{
    if (library->is_relocated || !library->loaded.object)
        return;
    library->is_relocated = true;
    OL_EACH (need, &library->loaded.needs)
        if (need->file->number)
            relocate(binder, library_of(need->file));
    list_references(binder, library);
    ol_loader_look_up(binder->loader, library, binder->budget);
    OL_EACH (reference, &library->loaded.references)
        if (reference->is_unique)
            settle_unique(binder, &library->loaded, reference);
    if (library->loaded.plugin)
        claim_static_tls(binder, library);
}

static void relocate_scope(struct binder *binder, const libraries *scope)
{
    for (size_t i = scope->count; i--;)
        relocate(binder, scope->items[i]);
}

void ol_loader_bind(ol_loader *loader, struct budget *budget)
{
    struct binder *binder = OL_NEW(&loader->arena, struct binder, 1);
    *binder = (struct binder){loader, .budget = budget};
    OL_KEEP(&loader->arena, &binder->batch, &binder->uses, &binder->uniques,
            &binder->unique_by_name);
    relocate_scope(binder, &loader->global);
    for (size_t i = 0; i < loader->options.plugin_count; i++)
        relocate_scope(binder, &loader->plugins[i].scope);
}
