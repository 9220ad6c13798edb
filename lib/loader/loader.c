/* Which files the loader brings in, and in what order. It goes breadth first, and that is also the
 * order in which it looks for symbols. Where prog needs liba and libc, and liba needs libm:
 *
 *     prog, liba.so, libc.so.6, libm.so.6, and then the interpreter, which libc asks for
 *
 * That is the global scope. Each plugin then starts a scope of its own, in the same way. */
#include "loader/state.h"

#include "base/file.h"
#include "read/elf/members.h"

#include <sys/stat.h>

/* `key` must last. The first library to take it keeps it. */
static void claim(ol_dict *dict, const void *key, size_t length, size_t number)
{
    uint32_t *slot = ol_dict_put(dict, key, length);
    if (!*slot)
        *slot = (uint32_t)number;
}

/* Says which library is the same file as `path`, from 1. If none is, the next one will be. */
static size_t claim_inode(ol_loader *loader, const char *path)
{
    struct stat status;
    uint64_t *key = OL_NEW(&loader->arena, uint64_t, 2);
    if (stat(path, &status) != 0)
        return 0;
    key[0] = status.st_dev;
    key[1] = status.st_ino;
    size_t number = ol_dict_get(&loader->by_inode, key, 2 * sizeof *key);
    claim(&loader->by_inode, key, 2 * sizeof *key, loader->all.count + 1);
    return number;
}

/* With $ORIGIN, the same name means another file to another library. */
static void claim_name(ol_dict *dict, const char *name, size_t number)
{
    if (name && !strchr(name, '$'))
        claim(dict, name, strlen(name), number);
}

static struct library *add_library(ol_loader *loader, const char *name)
{
    if (loader->all.count == OL_LIMIT_INCLUDED_FILES) {
        OL_FAIL(&loader->error, OL_ERROR_INCLUSION_LIMIT, OL_LIMIT_INCLUDED_FILES);
        return NULL;
    }
    struct library *library = OL_NEW(&loader->arena, struct library, 1);
    ol_loaded *loaded = &library->loaded;
    OL_KEEP(&loader->arena, &library->dynamic.entries, &library->wanted, &loaded->needs,
            &loaded->rpath.directories, &loaded->runpath.directories, &loaded->versions,
            &loaded->references);
    OL_PUSH(&loader->all, library);
    loaded->name = name;
    return library;
}

/* Under glibc, a later request for its soname finds the latest library without a search. */
static bool read_latest(ol_loader *loader, struct library *library, ol_error *error)
{
    if (!ol_loader_read_library(loader, library, error))
        return false;
    if (!loader->is_musl)
        claim_name(&loader->by_name, library->loaded.soname, loader->all.count);
    return true;
}

/* Takes `found->object`. */
static void open_library(ol_loader *loader, struct library *library, struct found *found)
{
    ol_loaded *loaded = &library->loaded;
    loaded->found_by = found->trial.source;
    loaded->found_through = found->trial.owner;
    loaded->error = found->trial.error;
    loaded->path = ol_arena_string(&loader->arena, found->path.text);
    loaded->object = found->object;
    found->object = NULL;
    if (!loaded->object)
        return;
    loaded->origin = ol_directory_of(&loader->arena, found->asked.text);
    if (ol_elf_dynamic_of(ol_object_elf(loaded->object), &library->dynamic, &loaded->error) &&
        read_latest(loader, library, &loaded->error))
        return;
    ol_object_close(loaded->object);
    loaded->object = NULL;
    library->view.hash = (ol_elf_hash_table){0};
    library->wanted.count = 0;
}

/* The library for the end of a search; NULL after an error. A name that is missing is listed once,
 * but looked for each time, since another file's run path may have it. */
static struct library *admit(ol_loader *loader, const char *name, bool is_found,
                             struct found *found)
{
    size_t number =
        is_found ? claim_inode(loader, found->path.text) : ol_dict_find(&loader->missing, name);
    struct library *library = number ? NULL : add_library(loader, name);
    if (library)
        library->loaded.rival = found->rival;
    if (library && is_found)
        open_library(loader, library, found);
    ol_object_close(found->object);
    number = number ? number : loader->all.count;
    claim_name(is_found ? &loader->by_name : &loader->missing, name, number);
    return loader->error.code ? NULL : loader->all.items[number - 1];
}

/* `name` must last. An `optional` library that is not found gives NULL, as does an error. */
static struct library *request(ol_loader *loader, const struct library *parent, const char *name,
                               bool optional)
{
    if (loader->is_musl && ol_musl_is_libc(name))
        return loader->interpreter;
    size_t number = ol_dict_find(&loader->by_name, name);
    if (number)
        return loader->all.items[number - 1];
    if (loader->options.process)
        return !strchr(name, '/') ? NULL : request(loader, parent, basename(name), optional);
    struct found found;
    bool is_found = ol_loader_search(loader, parent, name, &found);
    return is_found || !optional ? admit(loader, name, is_found, &found) : NULL;
}

static void join(libraries *scope, struct library *library, struct library *parent)
{
    if (library->member_of == scope)
        return;
    if (!library->member_of)
        library->parent = parent;
    library->member_of = scope;
    OL_PUSH(scope, library);
}

/* Does nothing if it is there already. */
static void move_before(libraries *scope, const struct library *library,
                        const struct library *other)
{
    size_t place = scope->count - 1;
    for (; scope->items[place] != library; place--)
        if (scope->items[place] == other)
            return;
    for (bool has_passed = library == other; !has_passed; place--) {
        struct library *moved = scope->items[place], *passed = scope->items[place - 1];
        scope->items[place - 1] = moved;
        scope->items[place] = passed;
        has_passed = passed == other;
    }
}

static void find_needs(ol_loader *loader, struct library *library)
{
    OL_EACH (wanted, &library->wanted) {
        struct library *need = loader->error.code ? NULL
                                                  : request(loader, library, wanted->name,
                                                            wanted->tag == DT_AUXILIARY);
        if (!need)
            continue;
        /* The loader cannot go on without this one after all. */
        need->loaded.preloaded &= need->loaded.object != NULL;
        OL_PUSH(&library->loaded.needs,
                (ol_need){wanted->name, &need->loaded, wanted->tag != DT_NEEDED});
    }
}

/* What a filter names is searched before the filter itself. */
static void add_needs(ol_loader *loader, libraries *scope, struct library *library)
{
    if (!library->spread_in)
        find_needs(loader, library);
    library->spread_in = scope;
    OL_EACH (need, &library->loaded.needs) {
        join(scope, library_of(need->file), library);
        if (need->is_filtee && library != program_of(loader) && ol_loader_may_try(loader))
            move_before(scope, library_of(need->file), library);
    }
}

static void spread(ol_loader *loader, libraries *scope)
{
    for (size_t i = 0; i < scope->count && !loader->error.code;) {
        if (scope->items[i]->spread_in == scope)
            i++;
        else
            add_needs(loader, scope, scope->items[i]);
    }
}

static void list(ol_loader *loader, struct library *library, const ol_plugin *plugin)
{
    if (library->is_listed)
        return;
    library->is_listed = true;
    library->loaded.number = loader->listed.count;
    library->loaded.plugin = plugin;
    library->loaded.binds_now |= plugin && library->loaded.object && !library->loaded.module;
    loader->has_doubts |= !library->loaded.object || library->loaded.rival;
    OL_PUSH(&loader->listed, library);
}

/* musl does not use the program's run path for these. */
static void add_preloads(ol_loader *loader, const char *names)
{
    static const char separators[] = " :\t\r\n";
    struct library *program = program_of(loader);
    while (names && *(names += strspn(names, separators)) && !loader->error.code) {
        size_t length = strcspn(names, separators);
        struct library *library = request(loader, loader->is_musl ? NULL : program,
                                          ol_arena_copy(&loader->arena, names, length), false);
        names += length;
        if (library && !library->member_of) {
            library->loaded.preloaded = !library->loaded.is_interpreter;
            join(&loader->global, library, program);
        }
    }
}

static const char *interpreter_of(const struct library *library)
{
    const ol_elf *elf = ol_object_elf(library->loaded.object);
    const char *path = NULL;
    for (size_t i = 0; !path && i < elf->segment_count; i++)
        path = ol_elf_interpreter(elf, i);
    return path;
}

static void add_interpreter(ol_loader *loader, const char *path)
{
    struct found found;
    loader->interpreter =
        admit(loader, path, ol_loader_search_exactly(loader, path, &found), &found);
    if (loader->interpreter)
        loader->interpreter->loaded.is_interpreter = true;
}

/* A program's $ORIGIN is where it really is, and a library's is where it was found. */
static const char *origin_of_first(ol_loader *loader)
{
    const struct library *first = program_of(loader);
    const char *path = first->loaded.path;
    bool is_run = ol_loader_has_program(loader) &&
                  (ol_loader_is_executable(first->loaded.object, &first->dynamic) ||
                   !ol_elf_dynamic_find(&first->dynamic, DT_SONAME));
    const char *real =
        ol_real_path(&loader->arena, is_run ? path : ol_directory_of(&loader->arena, path));
    return real && is_run ? ol_directory_of(&loader->arena, real) : real;
}

static bool add_program(ol_loader *loader, ol_object *object)
{
    const char *path = object->file->name;
    const ol_elf *elf = ol_object_elf(object);
    if (!elf)
        return OL_FAIL(&loader->error, OL_ERROR_WRONG_KIND, ol_file_kind(object->file));
    claim_inode(loader, path);
    struct library *program = add_library(loader, path);
    if (!program)
        return false;
    program->loaded = (ol_loaded){path, path, object, .found_by = OL_FOUND_AS_PROGRAM};
    join(&loader->global, program, NULL);
    return ol_elf_dynamic_of(elf, &program->dynamic, &loader->error);
}

/* Finds out which loader it is, and what that starts from. */
static bool prepare(ol_loader *loader)
{
    struct library *program = program_of(loader);
    const char *own = interpreter_of(program), *musl = ol_musl_interpreter(loader, own);
    loader->is_musl = musl;
    program->loaded.origin = origin_of_first(loader);
    ol_loader_find_processor(loader, program->loaded.object->arch);
    ol_loader_read_system(loader, musl);
    ol_loader_split(loader, musl ? NULL : &program->loaded, loader->options.library_path,
                    OL_FOUND_IN_LIBRARY_PATH, &loader->library_path);
    if (read_latest(loader, program, &loader->error) && (own || musl) && !loader->options.process)
        add_interpreter(loader, own ? own : musl);
    return !loader->error.code;
}

/* The interpreter is there from the start, but is searched where a library first asks for it. If
 * none does, only musl's is searched at all; one that is missing might be either. */
static void start(ol_loader *loader)
{
    struct library *interpreter = loader->interpreter;
    if (!ol_loader_is_static(loader)) {
        add_preloads(loader, loader->options.preload);
        if (!loader->is_musl)
            add_preloads(loader, ol_loader_read_text(loader, "/etc/ld.so.preload"));
        spread(loader, &loader->global);
    }
    if (interpreter && (loader->is_musl || !interpreter->loaded.object))
        join(&loader->global, interpreter, program_of(loader));
    OL_EACH (library, &loader->global) {
        (*library)->is_global = true;
        list(loader, *library, NULL);
    }
    if (interpreter)
        list(loader, interpreter, NULL);
}

static void add_plugin(ol_loader *loader, struct plugin *plugin, struct library *root)
{
    plugin->shown.file = &root->loaded;
    root->loaded.preloaded &= root->loaded.object != NULL;
    libraries *own = OL_NEW(&loader->arena, libraries, 1);
    OL_KEEP(&loader->arena, own, &plugin->scope);
    join(own, root, program_of(loader));
    spread(loader, own);
    OL_EACH (library, &loader->global)
        OL_PUSH(&plugin->scope, *library);
    OL_EACH (library, own) {
        list(loader, *library, &plugin->shown);
        if (!(*library)->is_global)
            OL_PUSH(&plugin->scope, *library);
    }
}

static void load_by_search(ol_loader *loader)
{
    start(loader);
    loader->plugins = OL_NEW(&loader->arena, struct plugin, loader->options.plugin_count);
    for (size_t i = 0; i < loader->options.plugin_count && !loader->error.code; i++) {
        const char *name = loader->plugins[i].shown.name = loader->options.plugins[i];
        if (!strchr(name, '/') && ol_is_file(name))
            name = ol_arena_printf(&loader->arena, "./%s", name);
        struct library *root = request(loader, program_of(loader), name, false);
        if (root)
            add_plugin(loader, &loader->plugins[i], root);
    }
}

static void add_module(ol_loader *loader, const ol_module *module)
{
    struct library *library = add_library(loader, module->name);
    if (!library)
        return;
    ol_loaded *loaded = &library->loaded;
    *loaded = (ol_loaded){module->name,
                          module->path,
                          module->object,
                          module->error,
                          .module = module,
                          .is_interpreter = module->is_interpreter,
                          .origin = ol_directory_of(&loader->arena, module->path)};
    claim_name(&loader->by_name, basename(module->name), loader->all.count);
    loader->interpreter = module->is_interpreter ? library : loader->interpreter;
    if (loaded->object &&
        !(ol_elf_dynamic_of(ol_object_elf(loaded->object), &library->dynamic, &loaded->error) &&
          read_latest(loader, library, &loaded->error))) {
        loaded->object = NULL;
        library->view.hash = (ol_elf_hash_table){0};
        library->wanted.count = 0;
    }
}

/* A process lists its files in the order of the search, with any preloads after the program. So the
 * global scope goes as far as what is in it needs, and the rest came by dlopen. */
static void load_as_listed(ol_loader *loader, const ol_process *process)
{
    const libraries *all = &loader->all;
    program_of(loader)->loaded.module = process->modules.items;
    for (size_t i = 1; i < process->modules.count; i++)
        add_module(loader, &process->modules.items[i]);
    for (size_t i = 0; i < all->count; i++)
        all->items[i]->loaded.number = i;
    for (size_t i = 0, last = loader->interpreter ? loader->interpreter->loaded.number : 0;
         i <= last; i++) {
        struct library *library = all->items[i];
        join(&loader->global, library, program_of(loader));
        find_needs(loader, library);
        library->spread_in = &loader->global;
        library->is_global = true;
        list(loader, library, NULL);
        OL_EACH (need, &library->loaded.needs)
            last = OL_MAX(last, need->file->number);
    }
    loader->plugins = OL_NEW(&loader->arena, struct plugin, all->count);
    OL_EACH (library, all)
        if (!(*library)->is_listed)
            add_plugin(loader, &loader->plugins[loader->options.plugin_count++], *library);
}

static void load(ol_loader *loader)
{
    if (loader->options.process)
        load_as_listed(loader, loader->options.process);
    else
        load_by_search(loader);
    if (loader->error.code)
        return;
    struct budget budget = ol_loader_budget(loader);
    ol_loader_bind(loader, &budget);
    OL_EACH (library, &loader->listed) {
        (*library)->loaded.needed_by = (*library)->parent ? (*library)->parent->loaded.number : 0;
        ol_loader_check_versions(loader, *library, &budget);
    }
    ol_loader_fit_static_tls(loader);
    loader->error = budget.error;
}

static bool set_root(ol_loader *loader, const char *sysroot)
{
    const char *real = sysroot && *sysroot ? ol_real_path(&loader->arena, sysroot) : "/";
    loader->options.sysroot = real && real[1] ? real : "";
    return real || OL_FAIL(&loader->error, OL_ERROR_BAD_SYSROOT);
}

static void release(void *record)
{
    ol_loader *loader = record;
    OL_EACH (library, &loader->all) {
        ol_loaded *loaded = &(*library)->loaded;
        OL_EACH (version, &loaded->missing_versions)
            free(version->symbols.items);
        free(loaded->missing_versions.items);
        ol_elf_versions_free(&(*library)->view.versions);
        if (*library != program_of(loader) && !loaded->module)
            ol_object_close(loaded->object);
    }
    ol_file_close(loader->cache_file);
    ol_arena_free(&loader->arena);
}

ol_loader_options ol_loader_options_from(ol_arena *arena, const ol_layout_options *options)
{
    const char **plugins = OL_NEW(arena, const char *, options->plugin_count);
    for (size_t i = 0; i < options->plugin_count; i++)
        plugins[i] = ol_arena_string(arena, options->plugins[i]);
    return (ol_loader_options){options->sysroot, options->library_path, options->preload, plugins,
                               .plugin_count = options->plugin_count};
}

ol_loader *ol_loader_open(ol_arena *arena, ol_object *program, const ol_loader_options *options,
                          ol_error *error)
{
    ol_loader *loader = OL_NEW_HOLDER(arena, ol_loader, release);
    OL_KEEP(&loader->arena, &loader->all, &loader->listed, &loader->global, &loader->by_name,
            &loader->by_inode, &loader->missing, &loader->cache, &loader->library_path,
            &loader->configured, &loader->system, &loader->variant_sets, &loader->variants_of);
    loader->options = *options;
    if (set_root(loader, options->sysroot) && add_program(loader, program) && prepare(loader))
        load(loader);
    *error = loader->error;
    return error->code ? NULL : loader;
}

bool ol_loader_has_program(const ol_loader *loader)
{
    const struct library *first = program_of(loader);
    return ol_loader_is_executable(first->loaded.object, &first->dynamic) || interpreter_of(first);
}

bool ol_loader_is_static(const ol_loader *loader)
{
    return ol_loader_has_program(loader) && !interpreter_of(program_of(loader));
}

bool ol_loader_is_musl(const ol_loader *loader)
{
    return loader->is_musl;
}

const char *ol_loader_sysroot(const ol_loader *loader)
{
    return loader->options.sysroot;
}

size_t ol_loader_file_count(const ol_loader *loader)
{
    return loader->listed.count;
}

const ol_loaded *ol_loader_file(const ol_loader *loader, size_t file)
{
    return &loader->listed.items[file]->loaded;
}

size_t ol_loader_plugin_count(const ol_loader *loader)
{
    return loader->options.plugin_count;
}

const ol_plugin *ol_loader_plugin(const ol_loader *loader, size_t plugin)
{
    return &loader->plugins[plugin].shown;
}
