/* What glibc's dynamic loader would do with a program or library: which files it loads, and where
 * each symbol binds. Nothing is run. The answer is that for a baseline processor and a program that
 * is not setuid: glibc-hwcaps directories are not searched, and the environment is always heeded.
 */
#pragma once

#include "object/object.h"

/* Any of these may be NULL. */
typedef struct ol_loader_options {
    const char *sysroot;      /* stands for / in every absolute path, those below included */
    const char *library_path; /* LD_LIBRARY_PATH */
    const char *preload;      /* LD_PRELOAD */
    const char *platform;     /* $PLATFORM; without it, a path that needs it is passed over */
} ol_loader_options;

enum ol_found_by {
    OL_FOUND_NOWHERE,
    OL_FOUND_AS_PROGRAM,
    OL_FOUND_AS_INTERPRETER,
    OL_FOUND_BY_PATH, /* its name has a slash */
    OL_FOUND_IN_RPATH,
    OL_FOUND_IN_LIBRARY_PATH,
    OL_FOUND_IN_RUNPATH,
    OL_FOUND_IN_CACHE, /* ld.so.cache or, without one, the directories of ld.so.conf */
    OL_FOUND_IN_SYSTEM,
};

typedef struct ol_loaded {
    const char *name;  /* as it was asked for */
    const char *path;  /* NULL if it was found nowhere */
    ol_object *object; /* with its dynamic symbols loaded; NULL if missing or unreadable */
    ol_error error;    /* why the file at `path` is unreadable */
    enum ol_found_by found_by;
    size_t needed_by; /* the first file that asked for it */
    bool preloaded;   /* the loader goes on without such a file, and stops without any other */
} ol_loaded;

/* The loader looks a symbol up differently for three classes of relocation. */
enum ol_lookup_class {
    OL_LOOKUP_DATA, /* an executable's PLT entry may stand for a function's address */
    OL_LOOKUP_PLT,  /* JUMP_SLOT, which needs the real definition */
    OL_LOOKUP_COPY, /* passes over the executable */
};

typedef struct ol_binding {
    const ol_loaded *file;   /* NULL where nothing defines it, which is no fault if it is weak */
    const ol_symbol *symbol; /* undefined where a PLT entry stands for it, at `value` */
    /* A library that is searched earlier could not be read, and may define the symbol. */
    const ol_loaded *doubt;
} ol_binding;

typedef struct ol_loader ol_loader;

/* The loader lasts as long as `arena`, and `program` must too. A missing library is no error: see
 * ol_loaded. */
ol_loader *ol_loader_open(ol_arena *arena, ol_object *program, const ol_loader_options *options,
                          ol_error *error);

/* In the order in which symbols are looked up. File 0 is the program. */
size_t ol_loader_file_count(const ol_loader *loader);
const ol_loaded *ol_loader_file(const ol_loader *loader, size_t file);

enum ol_lookup_class ol_lookup_class_of(const ol_arch *arch, uint32_t relocation_type);
/* Binds a reference from `file` to its dynamic symbol number `symbol`. Safe on several threads. */
ol_binding ol_loader_bind(const ol_loader *loader, size_t file, uint32_t symbol,
                          enum ol_lookup_class lookup_class);

/* Whether file 0 is a program, and not a library whose host may yet supply symbols. */
bool ol_loader_has_program(const ol_loader *loader);
/* The first version that `file` needs and that its library, `*lacking`, does not have; or NULL. */
const char *ol_loader_missing_version(const ol_loader *loader, size_t file,
                                      const ol_loaded **lacking);
/* The first symbol that `file` needs, now or lazily, and that nothing defines; or NULL. */
const char *ol_loader_unbound_symbol(const ol_loader *loader, size_t file);
