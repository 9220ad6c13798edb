/* What a shared library's symbols do to the table of global names. */
#include "resolve/steps.h"

#include "base/file.h"

/* Another library's need counts only if that library does not already depend on this one. */
bool ol_resolver_library_is_needed(const ol_resolver *resolver, const ol_link_input *library)
{
    const char *name = library->soname ? library->soname : basename(library->name);
    bool is_dependency = ol_dict_find(&resolver->dependencies, name);
    for (size_t i = 0; i < library->symbol_count; i++) {
        const ol_symbol *symbol = &library->symbols[i];
        const ol_global *global =
            ol_input_exports(library, symbol) ? ol_resolver_find(resolver, symbol->name) : NULL;
        if (global && ol_global_is_wanted(global) &&
            (global->flags & OL_GLOBAL_NEEDED || !is_dependency))
            return true;
    }
    return false;
}

/* Where a library and an archive rank the same, the earlier one wins. */
static bool loses_to_archive(const ol_resolver *resolver, const ol_global *global,
                             const ol_symbol *symbol)
{
    return resolver->linker->archives == OL_PULLS_AT_END && global->last_offer &&
           ol_resolver_first_offer(resolver, global)->rank >= ol_rank_of(symbol);
}

void ol_resolver_load_library(ol_resolver *resolver, ol_link_input *library)
{
    library->in_link = true;
    OL_PUSH(&resolver->libraries, library);
    ol_resolver_log(resolver, (ol_event){library, library->pulled_for, 0, OL_EVENT_LOAD});
    for (size_t i = 0; i < library->needed_count; i++)
        ol_dict_add(&resolver->dependencies, library->needed[i]);
    for (size_t i = 0; i < library->symbol_count; i++) {
        const ol_symbol *symbol = &library->symbols[i];
        /* A need for a version is a need for another shared library, and pulls no member. */
        bool needs = symbol->place == OL_SYMBOL_UNDEFINED && symbol->binding == OL_BIND_GLOBAL &&
                     !symbol->version;
        if (!needs && !ol_input_exports(library, symbol))
            continue;
        ol_global *global = ol_resolver_intern_symbol(resolver, symbol->name, library->file->bytes);
        if (needs)
            ol_resolver_need(resolver, global, library, i);
        else if (!loses_to_archive(resolver, global, symbol))
            ol_resolver_bind(resolver, global, library, i);
    }
}

/* An object asks for one version by calling the symbol name@VERSION. */
static void bind_versions(ol_resolver *resolver, const ol_link_input *library)
{
    for (size_t i = 0; i < library->symbol_count; i++) {
        const ol_symbol *symbol = &library->symbols[i];
        if (!symbol->version || symbol->place == OL_SYMBOL_UNDEFINED)
            continue;
        const char *name =
            ol_arena_printf(&resolver->arena, "%s@%s", symbol->name, symbol->version);
        const ol_global *global = ol_resolver_find(resolver, name);
        if (global && ol_global_is_wanted(global))
            ol_resolver_bind(resolver, resolver->globals.items[global->number], library, i);
    }
}

void ol_resolver_settle_libraries(ol_resolver *resolver)
{
    if (!resolver->libraries.count)
        return;
    if (resolver->has_versioned_needs && resolver->first->header.format == OL_FORMAT_ELF)
        OL_EACH (library, &resolver->libraries)
            bind_versions(resolver, *library);
    /* A reference that is not of default visibility must be met inside the output. */
    OL_EACH (entry, &resolver->globals) {
        ol_global *global = *entry;
        if (global->state == OL_GLOBAL_SHARED && global->flags & OL_GLOBAL_HIDDEN) {
            global->input = NULL;
            global->state =
                global->flags & OL_GLOBAL_NEEDED ? OL_GLOBAL_UNDEFINED : OL_GLOBAL_WEAK_UNDEFINED;
        }
    }
}
