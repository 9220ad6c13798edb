/* What the parts of the loader share. */
#pragma once

#include "base/dict.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"
#include "loader/loader.h"
#include "read/elf/object.h"

struct library;
typedef OL_VECTOR(struct library *) libraries;

/* An entry of the dynamic section that names a library. */
struct wanted {
    const char *name;
    int64_t tag;
};

struct library {
    ol_loaded loaded;
    ol_elf_view view;
    ol_elf_dynamic dynamic;
    OL_VECTOR(struct wanted) wanted;
    struct library *parent; /* the first file that asked for it */
    /* The latest scope that has taken it in, and the latest that has taken in its needs. */
    const libraries *member_of, *spread_in;
    bool is_listed, is_global, is_relocated;
    bool skips_system_directories;
};

static inline struct library *library_of(const ol_loaded *loaded)
{
    return (struct library *)loaded;
}

struct plugin {
    ol_plugin shown;
    libraries scope; /* the global one, and then the rest of its own */
};

struct cache_entry {
    const char *name, *path;
    uint32_t kind;     /* the machine and ABI, in ldconfig's terms */
    uint64_t features; /* that it needs of the processor */
};

struct ol_loader {
    ol_loader_options options; /* `sysroot` is canonical, and "" for none */
    ol_error error;            /* the first that ends the work */
    ol_arena arena;
    bool is_musl;
    bool has_doubts; /* some library is missing, refused or has a rival */

    libraries all;    /* as they were opened */
    libraries listed; /* by number */
    libraries global;
    struct library *interpreter; /* may be NULL */
    struct plugin *plugins;
    ol_dict by_name, by_inode, missing; /* to the place in `all`, plus 1 */
    size_t tries;

    const char *lib; /* $LIB */
    ol_file *cache_file;
    OL_VECTOR(struct cache_entry) cache;
    ol_directories library_path, configured, system;

    ol_processor processor; /* all that it may be, unless `knows_processor` */
    bool knows_processor;
    unsigned glibc_release;                   /* 36 for 2.36; 0 until it is needed */
    OL_VECTOR(ol_directories *) variant_sets; /* see ol_loader_variants */
    ol_dict variants_of;                      /* from a directory to the place there, plus 1 */
};

static inline struct library *program_of(const ol_loader *loader)
{
    return loader->all.items[0];
}

static inline const libraries *scope_of(const ol_loader *loader, const struct library *library)
{
    const struct plugin *plugin = (const struct plugin *)library->loaded.plugin;
    return plugin ? &plugin->scope : &loader->global;
}

/* library.c: one file. */

/* A file that a search has ended at. */
struct found {
    ol_trial trial;      /* without its `path` */
    ol_path asked, path; /* before and after ol_loader_resolve */
    ol_object *object;
    const char *rival;
};

/* Says what the loader makes of `found->path`. Leaves an object only if that is taken. */
void ol_loader_examine(const ol_loader *loader, bool as_interpreter, struct found *found);
/* Reads what `dynamic` says, once `loaded.object` and `loaded.origin` are set. */
bool ol_loader_read_library(ol_loader *loader, struct library *library, ol_error *error);
bool ol_loader_is_executable(const ol_object *object, const ol_elf_dynamic *dynamic);

/* system.c: the target system's files. */

/* Finds $LIB, and the cache, the configuration and the system's directories. */
void ol_loader_read_system(ol_loader *loader, const char *interpreter);
/* Puts the sysroot before an absolute path. False, here and below, where the result is too long. */
bool ol_loader_in_root(const ol_loader *loader, const char *path, ol_path *result);
/* Follows the links of a path under the sysroot as if that were /. Leaves other paths alone. */
bool ol_loader_resolve(const ol_loader *loader, const char *path, ol_path *result);
/* A text file of the target without its comments, or NULL. */
char *ol_loader_read_text(ol_loader *loader, const char *path);
/* 36 for glibc 2.36. A system without any is taken to get the newest. */
unsigned ol_loader_glibc_release(ol_loader *loader);

/* directories.c: from a list as it is written to the directories that it means. */

/* Counts one more path against the limit. */
bool ol_loader_may_try(ol_loader *loader);
/* Appends what one part of a list means, or a name with a slash. Its tokens are left alone where
 * `owner` is NULL. */
void ol_loader_expand(ol_loader *loader, const ol_loaded *owner, const char *written,
                      ol_directories *directories);
/* The same for a whole list, which may be NULL. */
void ol_loader_split(ol_loader *loader, const ol_loaded *owner, const char *list,
                     enum ol_found_by source, ol_directories *directories);

/* processor.c: the copies of a library that are tuned for some processors. */

void ol_loader_find_processor(ol_loader *loader, const ol_arch *arch);
/* The subdirectories that exist and are searched before a directory itself, in order. */
const ol_directories *ol_loader_variants(ol_loader *loader, const char *directory);

enum { OL_UNSUITED = -1 };
/* The loader takes the entry of the lowest rank. */
int ol_loader_rank(ol_loader *loader, const struct cache_entry *entry);

/* search.c */

/* Looks for a library on behalf of `parent`, which may be NULL under musl. The caller closes
 * `found->object`. */
bool ol_loader_search(ol_loader *loader, const struct library *parent, const char *name,
                      struct found *found);
/* The same for the interpreter, which the kernel opens. */
bool ol_loader_search_exactly(ol_loader *loader, const char *path, struct found *found);

/* musl.c */

/* The interpreter of a file that is for musl, whose own may be NULL; NULL for any other file. */
const char *ol_musl_interpreter(ol_loader *loader, const char *own);
/* Whether its loader takes a name to mean itself. */
bool ol_musl_is_libc(const char *name);
/* The list of the system's directories. */
const char *ol_musl_system_path(ol_loader *loader, const char *interpreter);
/* Whether its loader can expand a run path. */
bool ol_musl_can_expand(const char *list);

/* lookup.c */

/* Untrusted files can make names long and lookups many, so each step and byte is paid for. */
struct budget {
    uint64_t left;
    ol_error error;
};

struct budget ol_loader_budget(const ol_loader *loader);

static inline bool ol_loader_spend(struct budget *budget, uint64_t amount)
{
    if (amount > budget->left && !budget->error.code)
        OL_FAIL(&budget->error, OL_ERROR_NAME_SHARING_LIMIT, OL_LIMIT_NAME_SHARING);
    budget->left -= OL_MIN(amount, budget->left);
    return !budget->error.code;
}

/* Completes the references of `from`, which have their symbols and classes. */
void ol_loader_look_up(const ol_loader *loader, struct library *from, struct budget *budget);

/* bind.c, versions.c and tls.c, once every file is listed. */

void ol_loader_bind(ol_loader *loader, struct budget *budget);
void ol_loader_check_versions(ol_loader *loader, struct library *library, struct budget *budget);
/* Notes that a relocation of `from` needs the block of `owner` to be in static TLS. */
void ol_loader_want_static_tls(const struct library *from, struct library *owner);
void ol_loader_fit_static_tls(ol_loader *loader);
