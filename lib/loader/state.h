/* What the parts of the loader share. */
#pragma once

#include "base/dict.h"
#include "base/path.h"
#include "loader/loader.h"
#include "read/elf/elf.h"

struct library;
typedef OL_VECTOR(struct library *) libraries;

struct library {
    ol_loaded loaded;
    struct library *parent; /* the first file that asked for it */
    libraries needs;
    size_t place; /* in the loader's `scope` */
    bool in_scope, expanded, settled;

    ol_elf_dynamic dynamic;
    const char *origin; /* $ORIGIN, or NULL */
    const char *rpath, *runpath;
    bool symbolic, skips_system_directories;
};

/* A dynamic symbol that a lookup may end at. */
struct offer {
    uint32_t file, symbol;
    uint32_t next;    /* the next offer of that name, plus 1 */
    uint16_t version; /* the entry in the file's version table */
    uint16_t later;   /* how many offers follow it */
};

struct cache_entry {
    const char *name, *path;
};

struct ol_loader {
    ol_loader_options options; /* `sysroot` is canonical, and "" for none */
    ol_error error;            /* the first that ends the work */
    ol_arena arena;

    libraries all, scope;
    ol_dict by_name, by_inode; /* to the place in `all`, plus 1 */
    size_t tries;

    const char *lib; /* $LIB */
    ol_file *cache_file;
    OL_VECTOR(struct cache_entry) cache;
    OL_VECTOR(const char *) configured; /* the directories of ld.so.conf */

    OL_VECTOR(struct offer) offers;
    ol_dict first_offer, unique_offer; /* from a name to the place in `offers`, plus 1 */
    const struct library *first_unread;
};

/* system.c: the target system's files. */

/* Reads the cache or the configuration, and finds $LIB. */
void ol_loader_read_system(ol_loader *loader, const ol_object *program);
/* Puts the sysroot before an absolute path. False, here and below, where the result is too long. */
bool ol_loader_in_root(const ol_loader *loader, const char *path, ol_path *result);
/* Follows the links of a path under the sysroot as if that were /. Leaves other paths alone. */
bool ol_loader_resolve(const ol_loader *loader, const char *path, ol_path *result);
/* A text file of the target without its comments, or NULL. */
char *ol_loader_read_text(ol_loader *loader, const char *path);

/* search.c */

struct found {
    enum ol_found_by by;
    ol_path asked, path; /* before and after ol_loader_resolve */
    ol_file *file;
};

/* Looks for a library on behalf of `parent`. The caller closes `found->file`. */
bool ol_loader_search(ol_loader *loader, const struct library *parent, const char *name,
                      struct found *found);

/* bind.c: prepares the lookups, once the scope is complete. */
void ol_loader_index(ol_loader *loader);
