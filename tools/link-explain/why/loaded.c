/* --why at load time: each definition of a name in the loader's order, and who binds to it. */
#include "link-explain/why/why.h"

struct use {
    const ol_loaded *file;
    const ol_reference *reference;
};

typedef OL_VECTOR(struct use) use_list;

static bool binds_to(const struct use *use, const ol_definition *definition)
{
    return use->reference->bound_to == definition->file &&
           use->reference->definition == definition->number;
}

/* Versions, plugins and -Bsymbolic can give one name several winners. */
static enum step step_of(const use_list *uses, const ol_definition *definition, bool is_first)
{
    enum step step = is_first && !uses->count  ? LOADED_WINS
                     : definition->is_in_scope ? LOADED_LOSES
                                               : LOADED_APART;
    OL_EACH (use, uses)
        if (binds_to(use, definition) && step != LOADED_WINS)
            step = use->reference->lookup_class == OL_LOOKUP_COPY ? LOADED_COPIED : LOADED_WINS;
    /* A program's own references are bound by the linker, so none shows that its definition wins.
     */
    return definition->file->number ? step : LOADED_WINS;
}

static void tell_uses(struct link_view *view, const use_list *uses, const ol_definition *definition,
                      const char *name)
{
    const ol_loaded *last = NULL;
    OL_EACH (use, uses) {
        bool counts = definition ? binds_to(use, definition) : use->reference->bound_to == NULL;
        if (counts && use->file != last)
            tell(view,
                 definition                ? LOADED_BINDS
                 : use->reference->is_weak ? LOADED_NULL
                                           : LOADED_LACKS,
                 (last = use->file)->path, name);
    }
}

void tell_loaded(struct question *question, const char *name)
{
    struct link_view *view = question->view;
    OL_LOCAL use_list uses = {0};
    for (size_t i = 0; i < ol_loader_file_count(view->loader); i++) {
        const ol_loaded *file = ol_loader_file(view->loader, i);
        OL_EACH (reference, &file->references)
            if (ol_same(ol_loaded_symbol(file, reference->symbol).name, name))
                OL_PUSH(&uses, (struct use){file, reference});
    }
    OL_LOCAL ol_definitions definitions = {0};
    ol_loader_definitions(view->loader, 0, name, &definitions);
    if (!definitions.count && !uses.count)
        return;
    separate(question);
    OL_LOCAL struct out shown = {0};
    OL_EACH (definition, &definitions) {
        const char *version = view->as_records ? NULL : definition->symbol.version;
        out_clear(&shown);
        out_printf(&shown, version ? "%s@%s" : "%s", name, version);
        tell(view, step_of(&uses, definition, definition == definitions.items),
             definition->file->path, out_string(&shown));
        tell_uses(view, &uses, definition, name);
    }
    tell_uses(view, &uses, NULL, name);
}
