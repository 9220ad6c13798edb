/* --why: finds all that goes by a name, and has each explained. */
#include "link-explain/why/why.h"

#include "layout/linked/pe/pe.h"
#include "object/special.h"

/* The whole name, or its end after a slash. */
static bool names_path(const char *name, const char *path)
{
    size_t length = strlen(path), wanted = strlen(name);
    return ol_ends_with(path, name) && (length == wanted || path[length - wanted - 1] == '/');
}

/* "libx.a(y.o)" also goes by "libx.a" and "y.o". */
static bool names_file(const char *name, const char *file)
{
    const char *open = ol_ends_with(file, ")") ? strrchr(file, '(') : NULL;
    if (!open || names_path(name, file))
        return names_path(name, file);
    OL_LOCAL struct out parts = {0};
    out_text(&parts, file);
    parts.start[open - file] = parts.next[-1] = '\0';
    return names_path(name, parts.start) || names_path(name, parts.start + (open - file) + 1);
}

/* A compiler's copies are called f.constprop.0 and the like. */
static bool is_copy_of(const char *symbol, const char *name)
{
    return ol_starts_with(symbol, name) && strchr(".", symbol[strlen(name)]);
}

static bool names_symbol(const struct question *question, const char *symbol)
{
    const char *name = question->name;
    const ol_outline *outline = question->view->outline;
    return is_copy_of(symbol, name) ||
           (outline && is_copy_of(ol_source_name(outline->output, symbol), name)) ||
           (strstr(symbol, question->stem) &&
            ol_same(bare_name(symbol, strchr(name, '('), &question->view->demangled),
                    question->bare));
}

/* Demangling is slow, but a mangled name spells out each word of the source's own. Returns the last
 * word before any brackets, or "" where the mangling may have a code for that. */
static char *stem_of(const char *name)
{
    size_t end = strcspn(name, "<([ "), start = end;
    while (start && name[start - 1] != ':' && name[start - 1] != '~')
        start--;
    bool is_plain = name[end] != ' ' && !strstr(name, "operator") && !ol_starts_with(name, "std::");
    return ol_allocated(strndup(name + start, is_plain ? end - start : 0));
}

/* What no other file uses becomes static under LTO, where it is not inlined. */
static void tell_compiled(struct question *question, const char *name)
{
    size_t count = 0;
    OL_EACH (file, &question->graph->files) {
        const ol_object *object = ol_graph_object_of(file);
        OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC])
            count += !file->replayed && ol_symbol_names_place(object, symbol) &&
                     is_copy_of(symbol->name, name);
    }
    if (!count)
        tell(question->view, OPTIMISED_AWAY, NULL, name);
}

static void tell_global(struct question *question, const ol_global_symbol *global)
{
    struct link_view *view = question->view;
    uint32_t node = question->graph ? ol_graph_find(question->graph, global->name) : 0;
    separate(question);
    tell_definition(view, global);
    if (node)
        tell_node(question, node, global->name);
    else if (question->graph && ol_link_compiles_file(view->link, global->defined_in))
        tell_compiled(question, global->name);
    else if (!question->graph || !question->graph->may_collect || !global->needed_by ||
             global->needed_by->kind == OL_INPUT_SHARED)
        tell_first_need(view, global);
}

static void find_globals(struct question *question)
{
    ol_link *link = question->view->link;
    const ol_global_symbol *global = ol_link_find_symbol(link, question->name);
    /* MinGW's linkers take a DLL's variable from its slot. */
    if (global && !global->defined_in && ol_link_line_is_for_windows(&link->run.line)) {
        const ol_global_symbol *slot = ol_link_find_symbol(
            link, ol_arena_printf(&link->arena, OL_IMPORT_PREFIX "%s", global->name));
        global = slot && slot->defined_in ? slot : global;
    }
    if (global) {
        tell_global(question, global);
        return;
    }
    for (size_t i = 0; (global = ol_link_symbol(link, i)); i++)
        if (names_symbol(question, global->name))
            tell_global(question, global);
}

/* Statics, sections and, where there is no resolver, globals too. */
static void find_nodes(struct question *question, const ol_graph_file *file, ol_dict *told)
{
    struct link_view *view = question->view;
    const ol_object *object = ol_graph_object_of(file);
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC]) {
        bool is_global = ol_symbol_is_global(symbol);
        if ((is_global ? view->link != NULL : !ol_symbol_names_place(object, symbol)) ||
            !names_symbol(question, symbol->name))
            continue;
        uint32_t number =
            is_global ? ol_graph_find(question->graph, symbol->name) : file->nodes[symbol->section];
        const ol_node *node = &question->graph->nodes.items[number];
        if (!number || (is_global && !ol_dict_add(told, symbol->name)))
            continue;
        separate(question);
        if (node->file)
            tell(view, DEFINED, node->file->name, symbol->name);
        tell_node(question, number, symbol->name);
    }
    for (size_t i = 1; i < object->section_count; i++) {
        const ol_node *node = &question->graph->nodes.items[file->nodes[i]];
        if (node->size && ol_same(node->section, question->name) &&
            (file->is_own || view->show_all)) {
            separate(question);
            tell_node(question, file->nodes[i], NULL);
        }
    }
}

static void find_members(struct question *question, const ol_input_file *archive)
{
    struct link_view *view = question->view;
    OL_LOCAL struct out whole = {0};
    bool is_named = names_path(question->name, archive->name), is_used = false;
    for (size_t i = 0; i < ol_archive_member_count(archive->archive); i++) {
        bool is_pulled = ol_link_member(view->link, archive, i);
        out_clear(&whole);
        out_printf(&whole, "%s(%s)", archive->name, ol_archive_member_name(archive->archive, i));
        is_used |= is_pulled;
        if (!is_pulled && !is_named && names_file(question->name, out_string(&whole))) {
            separate(question);
            tell(view, NOT_PULLED, out_string(&whole), NULL);
        }
    }
    if (is_named && !is_used) {
        separate(question);
        tell(view, NOT_PULLED, archive->name, NULL);
    }
}

/* Where garbage is collected, it is the graph that says why an object stays. */
static void find_files(struct question *question)
{
    ol_link *link = question->view->link;
    const ol_graph *graph =
        question->graph && question->graph->may_collect ? question->graph : NULL;
    const ol_input_file *input;
    for (size_t i = 0; link && (input = ol_link_file(link, i)); i++) {
        bool is_in_graph =
            graph && input->kind == OL_INPUT_OBJECT && !ol_link_compiles_file(link, input);
        if (input->archive) {
            find_members(question, input);
        } else if (!input->error.code && !is_in_graph && (input->is_linked || !input->holder) &&
                   names_file(question->name, input->name)) {
            separate(question);
            tell_pulls(question->view, input);
        }
    }
    for (size_t i = 0; graph && i < graph->files.count; i++) {
        if (names_file(question->name, graph->files.items[i].name)) {
            separate(question);
            tell_file(question, &graph->files.items[i]);
        }
    }
}

static void find_loaded(struct question *question)
{
    ol_loader *loader = question->view->loader;
    tell_loaded(question, question->name);
    OL_LOCAL ol_dict told = {0};
    for (size_t i = 0; (told.count || !question->answers) && i < ol_loader_file_count(loader);
         i++) {
        ol_object *object = ol_loader_file(loader, i)->object;
        if (object && ol_object_load_symbols(object, OL_SYMBOLS_DYNAMIC, &(ol_error){0}))
            OL_EACH (symbol, &object->symbols[OL_SYMBOLS_DYNAMIC])
                if (names_symbol(question, symbol->name) && ol_dict_add(&told, symbol->name))
                    tell_loaded(question, symbol->name);
    }
    if (!question->answers)
        report_failure(question->view->out, ol_loader_file(loader, 0)->path,
                       _("none of its files exports or imports %s"), question->name);
}

static void find_linked(struct question *question)
{
    struct link_view *view = question->view;
    if (!question->graph && ol_link_line_collects(&view->link->run.line))
        report_note(view->out, NULL,
                    _("objlens cannot follow --gc-sections in this link, so what is named here may "
                      "have been collected"));
    if (view->link)
        find_globals(question);
    OL_LOCAL ol_dict told = {0};
    for (size_t i = 0; question->graph && i < question->graph->files.count; i++)
        find_nodes(question, &question->graph->files.items[i], &told);
    find_files(question);
    if (!question->answers)
        report_failure(view->out, NULL,
                       _("no symbol, section, file or member of this link is called %s"),
                       question->name);
}

void link_print_why(struct link_view *view, const char *name)
{
    struct question question = {view, view->outline ? link_graph(view, true, !view->link) : NULL,
                                .name = name};
    if (!question.graph && !view->link && !view->loader)
        return;
    question.stem = stem_of(name);
    question.bare = remove_abi_tags(ol_allocated(strdup(name)));
    tell_header(view);
    (view->loader ? find_loaded : find_linked)(&question);
    free(question.stem);
    free(question.bare);
}
