/* Where the loader looks for a library, in the order of ld.so(8). */
#include "loader/state.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "read/elf/object.h"

struct search {
    ol_loader *loader;
    const char *name;
    struct found *found;
};

/* Files with another calling convention for floating point are passed over too. */
static bool same_abi(const ol_elf *program, uint32_t flags)
{
    uint32_t mask = program->arch ? program->arch->loader.float_abi : 0,
             own = program->header.e_flags & mask;
    flags &= mask;
    return own == flags || (program->arch->loader.float_abi_is_optional && !(own && flags));
}

/* Anything else ends the search, even a file that is not ELF: the loader then gives up. */
static bool is_foreign(const ol_elf *program, ol_bytes bytes)
{
    if (!ol_bytes_start_with(bytes, ELFMAG) || bytes.size < program->header.e_ehsize ||
        bytes.size < sizeof(Elf32_Ehdr))
        return false;
    size_t flags_at =
        program->word_size == 4 ? offsetof(Elf32_Ehdr, e_flags) : offsetof(Elf64_Ehdr, e_flags);
    return bytes.data[EI_CLASS] != program->header.e_ident[EI_CLASS] ||
           ol_load(bytes.data + offsetof(Elf32_Ehdr, e_machine), 2, program->big_endian) !=
               program->header.e_machine ||
           !same_abi(program, (uint32_t)ol_load(bytes.data + flags_at, 4, program->big_endian));
}

static bool may_try(ol_loader *loader)
{
    return !loader->error.code &&
           (++loader->tries <= OL_LIMIT_LIBRARY_TRIES ||
            OL_FAIL(&loader->error, OL_ERROR_SEARCH_LIMIT, OL_LIMIT_LIBRARY_TRIES));
}

/* Tries `found->asked`. */
static bool try_file(const struct search *search, enum ol_found_by by)
{
    ol_loader *loader = search->loader;
    struct found *found = search->found;
    ol_error error;
    if (!ol_loader_resolve(loader, found->asked.text, &found->path))
        return false;
    found->by = by;
    found->file = ol_file_open_regular(found->path.text, &error);
    if (!found->file) {
        ol_pass_on_no_memory(&error);
        return false;
    }
    if (!is_foreign(ol_object_elf(loader->all.items[0]->loaded.object), found->file->bytes))
        return true;
    ol_file_close(found->file);
    found->file = NULL;
    return false;
}

/* Writes the first `length` bytes of `text` to `found->asked`, with the tokens replaced. */
static bool expand(const struct search *search, const struct library *owner, const char *text,
                   size_t length)
{
    const ol_loader *loader = search->loader;
    const ol_path_token tokens[] = {{"ORIGIN", owner->origin},
                                    {"LIB", loader->lib},
                                    {"PLATFORM", loader->options.platform},
                                    {0}};
    ol_path *path = &search->found->asked;
    size_t slash = length && *text == '/';
    return ol_loader_in_root(loader, slash ? "/" : "", path) &&
           ol_path_expand(path, text + slash, length - slash, tokens);
}

/* Tries the library's name in the directory `found->asked`, where an empty one is the current. */
static bool try_directory(const struct search *search, enum ol_found_by by)
{
    ol_path *path = &search->found->asked;
    size_t size = strlen(path->text);
    while (size > 1 && path->text[size - 1] == '/')
        path->text[--size] = '\0';
    return ol_path_append(path, "/", size > 0) &&
           ol_path_append(path, search->name, strlen(search->name)) && try_file(search, by);
}

static bool try_list(const struct search *search, const struct library *owner, const char *list,
                     enum ol_found_by by)
{
    if (!list || !*list)
        return false;
    for (size_t length; may_try(search->loader); list += length + 1) {
        length = strcspn(list, by == OL_FOUND_IN_LIBRARY_PATH ? ":;" : ":");
        if (expand(search, owner, list, length) && try_directory(search, by))
            return true;
        if (!list[length])
            break;
    }
    return false;
}

/* A file inherits the RPATH of each file that led to it, unless it has a RUNPATH. */
static bool try_rpaths(const struct search *search, const struct library *parent)
{
    for (const struct library *owner = parent; owner && !parent->runpath; owner = owner->parent)
        if (!owner->runpath && try_list(search, owner, owner->rpath, OL_FOUND_IN_RPATH))
            return true;
    return false;
}

static bool is_in_system_directory(const ol_loader *loader, const char *path)
{
    const char *rest = path + (ol_starts_with(path, "/usr/") ? strlen("/usr") : 0);
    size_t size = strlen(loader->lib);
    return ol_starts_with(rest, "/lib/") ||
           (*rest == '/' && ol_starts_with(rest + 1, loader->lib) && rest[1 + size] == '/');
}

static bool try_cache(const struct search *search, const struct library *parent)
{
    ol_loader *loader = search->loader;
    ol_path *asked = &search->found->asked;
    OL_EACH (entry, &loader->cache)
        if (ol_same(entry->name, search->name) &&
            !(parent->skips_system_directories && is_in_system_directory(loader, entry->path)) &&
            may_try(loader) && ol_loader_in_root(loader, entry->path, asked) &&
            try_file(search, OL_FOUND_IN_CACHE))
            return true;
    OL_EACH (directory, &loader->configured)
        if (!(parent->skips_system_directories && is_in_system_directory(loader, *directory)) &&
            may_try(loader) && ol_loader_in_root(loader, *directory, asked) &&
            try_directory(search, OL_FOUND_IN_CACHE))
            return true;
    return false;
}

bool ol_loader_search(ol_loader *loader, const struct library *parent, const char *name,
                      struct found *found)
{
    const struct search search = {loader, name, found};
    if (strchr(name, '/'))
        return may_try(loader) && expand(&search, parent, name, strlen(name)) &&
               try_file(&search, OL_FOUND_BY_PATH);
    return try_rpaths(&search, parent) ||
           try_list(&search, loader->all.items[0], loader->options.library_path,
                    OL_FOUND_IN_LIBRARY_PATH) ||
           try_list(&search, parent, parent->runpath, OL_FOUND_IN_RUNPATH) ||
           try_cache(&search, parent) ||
           (!parent->skips_system_directories &&
            try_list(&search, parent, "/$LIB:/usr/$LIB:/lib:/usr/lib", OL_FOUND_IN_SYSTEM));
}
