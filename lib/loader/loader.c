/* Which files the loader brings in, and in what order. It goes breadth first, and that is also the
 * order in which it looks for symbols. Where prog needs liba and libc, and liba needs libm:
 *
 *     prog, liba.so, libc.so.6, libm.so.6, and then the interpreter, which libc asks for
 */
#include "loader/state.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "read/elf/members.h"
#include "read/elf/object.h"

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

static bool names_a_library(const GElf_Dyn *entry)
{
    return entry->d_tag == DT_NEEDED || entry->d_tag == DT_FILTER || entry->d_tag == DT_AUXILIARY;
}

static bool read_dynamic(struct library *library, ol_error *error)
{
    ol_object *object = library->loaded.object;
    const ol_elf *elf = ol_object_elf(object);
    if (!elf)
        return OL_FAIL(error, OL_ERROR_WRONG_KIND, ol_file_kind(object->file));
    if (!ol_elf_dynamic_of(elf, &library->dynamic, error) ||
        !ol_object_load_symbols(object, OL_SYMBOLS_DYNAMIC, error))
        return false;
    OL_EACH (entry, &library->dynamic.entries)
        if (names_a_library(entry) && !ol_string_at(library->dynamic.strings, entry->d_un.d_val))
            return OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
    library->rpath = ol_elf_dynamic_string(&library->dynamic, DT_RPATH);
    library->runpath = ol_elf_dynamic_string(&library->dynamic, DT_RUNPATH);
    library->symbolic = ol_elf_dynamic_find(&library->dynamic, DT_SYMBOLIC) ||
                        ol_elf_dynamic_value(&library->dynamic, DT_FLAGS) & DF_SYMBOLIC;
    library->skips_system_directories =
        ol_elf_dynamic_value(&library->dynamic, DT_FLAGS_1) & DF_1_NODEFLIB;
    return true;
}

static bool is_executable(const struct library *library)
{
    return library->loaded.object->header.kind == OL_OBJECT_EXECUTABLE ||
           ol_elf_dynamic_value(&library->dynamic, DT_FLAGS_1) & DF_1_PIE;
}

static void open_library(ol_loader *loader, struct library *library, const struct found *found)
{
    ol_loaded *loaded = &library->loaded;
    loaded->found_by = found->by;
    loaded->path = ol_arena_string(&loader->arena, found->path.text);
    library->origin = ol_directory_of(&loader->arena, found->asked.text);
    loaded->object = ol_object_open(found->file, &loaded->error);
    if (loaded->object && read_dynamic(library, &loaded->error)) {
        if (library->dynamic.entries.count && !is_executable(library))
            return;
        OL_FAIL(&loaded->error, OL_ERROR_NOT_SHARED);
    }
    ol_pass_on_no_memory(&loaded->error);
    ol_object_close(loaded->object);
    loaded->object = NULL;
    library->dynamic.entries.count = 0;
}

static struct library *add_library(ol_loader *loader, const char *name, struct library *parent)
{
    if (loader->all.count == OL_LIMIT_INCLUDED_FILES) {
        OL_FAIL(&loader->error, OL_ERROR_INCLUSION_LIMIT, OL_LIMIT_INCLUDED_FILES);
        return NULL;
    }
    struct library *library = OL_NEW(&loader->arena, struct library, 1);
    OL_KEEP(&loader->arena, &library->dynamic.entries, &library->needs);
    OL_PUSH(&loader->all, library);
    library->loaded.name = name;
    library->parent = parent;
    return library;
}

/* A later request for its soname finds the latest library without a search. */
static void claim_soname(ol_loader *loader, const struct library *library)
{
    const char *soname = ol_elf_dynamic_string(&library->dynamic, DT_SONAME);
    if (soname)
        claim(&loader->by_name, soname, strlen(soname), loader->all.count);
}

/* `name` must last. An `optional` library that is not found gives NULL, as does an error. */
static struct library *request(ol_loader *loader, struct library *parent, const char *name,
                               bool optional)
{
    size_t number = ol_dict_find(&loader->by_name, name);
    if (number)
        return loader->all.items[number - 1];
    struct found found = {0};
    if (ol_loader_search(loader, parent, name, &found))
        number = claim_inode(loader, found.path.text);
    else if (optional)
        return NULL;
    struct library *library = number ? NULL : add_library(loader, name, parent);
    if (library && found.file) {
        open_library(loader, library, &found);
        claim_soname(loader, library);
    }
    ol_file_close(found.file);
    number = number ? number : loader->all.count;
    /* With $ORIGIN, the same name means another file to another library. */
    if (!strchr(name, '$'))
        claim(&loader->by_name, name, strlen(name), number);
    return loader->error.code ? NULL : loader->all.items[number - 1];
}

static void append_to_scope(ol_loader *loader, struct library *library)
{
    if (library->in_scope)
        return;
    library->place = loader->scope.count;
    library->in_scope = true;
    OL_PUSH(&loader->scope, library);
}

static void move_before(ol_loader *loader, struct library *library, const struct library *other)
{
    struct library **scope = loader->scope.items;
    while (library->in_scope && library->place > other->place) {
        struct library *passed = scope[library->place - 1];
        scope[passed->place = library->place] = passed;
        scope[--library->place] = library;
    }
}

/* What a filter names is searched before the filter itself. */
static void add_needs(ol_loader *loader, struct library *library)
{
    library->expanded = true;
    OL_EACH (entry, &library->dynamic.entries) {
        if (!names_a_library(entry) || loader->error.code)
            continue;
        const char *name = ol_string_at(library->dynamic.strings, entry->d_un.d_val);
        struct library *need = request(loader, library, name, entry->d_tag == DT_AUXILIARY);
        if (!need)
            continue;
        if (!need->in_scope)
            need->parent = library;
        OL_PUSH(&library->needs, need);
        append_to_scope(loader, need);
        if (entry->d_tag != DT_NEEDED && library != loader->all.items[0])
            move_before(loader, need, library);
    }
}

static void add_preloads(ol_loader *loader, const char *list)
{
    static const char separators[] = " :\t\r\n";
    while (list && *(list += strspn(list, separators)) && !loader->error.code) {
        size_t length = strcspn(list, separators);
        struct library *library = request(loader, loader->all.items[0],
                                          ol_arena_copy(&loader->arena, list, length), false);
        list += length;
        if (library && !library->in_scope) {
            library->loaded.preloaded = true;
            append_to_scope(loader, library);
        }
    }
}

static const char *interpreter_of(const ol_elf *elf)
{
    const char *path = NULL;
    for (size_t i = 0; !path && i < elf->segment_count; i++)
        path = ol_elf_interpreter(elf, i);
    return path;
}

/* A program's $ORIGIN is where it really is, and a library's is where it was found. */
static void add_program(ol_loader *loader, ol_object *object)
{
    const char *path = object->file->name;
    claim_inode(loader, path);
    struct library *program = add_library(loader, path, NULL);
    if (!program)
        return;
    program->loaded = (ol_loaded){path, path, object, .found_by = OL_FOUND_AS_PROGRAM};
    append_to_scope(loader, program);
    if (!read_dynamic(program, &loader->error))
        return;
    claim_soname(loader, program);
    bool executable = is_executable(program);
    const char *real =
        ol_real_path(&loader->arena, executable ? path : ol_directory_of(&loader->arena, path));
    program->origin = real && executable ? ol_directory_of(&loader->arena, real) : real;
}

/* The interpreter is there from the start, but is searched where a library first asks for it. */
static void load(ol_loader *loader)
{
    struct library *program = loader->all.items[0];
    const ol_object *object = program->loaded.object;
    const char *path = interpreter_of(ol_object_elf(object));
    if (!path && is_executable(program))
        return;
    ol_loader_read_system(loader, object);
    struct library *interpreter = path ? request(loader, program, path, false) : NULL;
    if (interpreter && interpreter != program && interpreter->loaded.path)
        interpreter->loaded.found_by = OL_FOUND_AS_INTERPRETER;
    add_preloads(loader, loader->options.preload);
    add_preloads(loader, ol_loader_read_text(loader, "/etc/ld.so.preload"));
    for (size_t i = 0; i < loader->scope.count && !loader->error.code;) {
        if (loader->scope.items[i]->expanded)
            i++;
        else
            add_needs(loader, loader->scope.items[i]);
    }
    if (interpreter && !interpreter->loaded.object)
        append_to_scope(loader, interpreter);
    OL_EACH (library, &loader->scope)
        (*library)->loaded.needed_by = (*library)->parent ? (*library)->parent->place : 0;
}

static void set_root(ol_loader *loader, const char *sysroot)
{
    const char *real = sysroot && *sysroot ? ol_real_path(&loader->arena, sysroot) : "/";
    if (!real)
        OL_FAIL(&loader->error, OL_ERROR_BAD_SYSROOT);
    loader->options.sysroot = real && real[1] ? real : "";
}

static void release(void *record)
{
    ol_loader *loader = record;
    for (size_t i = 1; i < loader->all.count; i++)
        ol_object_close(loader->all.items[i]->loaded.object);
    ol_file_close(loader->cache_file);
    ol_arena_free(&loader->arena);
}

ol_loader *ol_loader_open(ol_arena *arena, ol_object *program, const ol_loader_options *options,
                          ol_error *error)
{
    ol_loader *loader = OL_NEW_HOLDER(arena, ol_loader, release);
    OL_KEEP(&loader->arena, &loader->all, &loader->scope, &loader->cache, &loader->configured,
            &loader->offers, &loader->by_name, &loader->by_inode, &loader->first_offer,
            &loader->unique_offer);
    loader->options = *options;
    set_root(loader, options->sysroot);
    if (!loader->error.code)
        add_program(loader, program);
    if (!loader->error.code)
        load(loader);
    if (!loader->error.code)
        ol_loader_index(loader);
    *error = loader->error;
    return error->code ? NULL : loader;
}

bool ol_loader_has_program(const ol_loader *loader)
{
    const struct library *first = loader->all.items[0];
    return is_executable(first) || interpreter_of(ol_object_elf(first->loaded.object));
}

size_t ol_loader_file_count(const ol_loader *loader)
{
    return loader->scope.count;
}

const ol_loaded *ol_loader_file(const ol_loader *loader, size_t file)
{
    return &loader->scope.items[file]->loaded;
}
