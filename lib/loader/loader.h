/* What the dynamic loader, glibc's or musl's, would do with a program or library: which files it
 * loads, and where each symbol binds. Nothing is run. The program is taken not to be setuid, so the
 * environment is always heeded, and to run on this processor if it is for this machine. */
#pragma once

#include "read/process/process.h"

/* Any of these may be NULL. */
typedef struct ol_loader_options {
    const char *sysroot;      /* stands for / in every absolute path, those below included */
    const char *library_path; /* LD_LIBRARY_PATH */
    const char *preload;      /* LD_PRELOAD */
    /* The program opens each in turn with RTLD_NOW | RTLD_LOCAL. A bare name that is a file in the
     * current directory means that file. */
    const char *const *plugins;
    size_t plugin_count;
    /* Instead of all those: its modules are the files, and nothing is looked for. It must last. */
    const ol_process *process;
} ol_loader_options;

/* Copies the plugins' names, so that the caller's need not last. */
ol_loader_options ol_loader_options_from(ol_arena *arena, const ol_layout_options *options);

typedef struct ol_loader ol_loader;
typedef struct ol_loaded ol_loaded;
typedef struct ol_plugin ol_plugin;

/* Loads and binds everything. The loader lasts as long as `arena`, and `program` and the plugins'
 * names must too. A missing library is no error: see ol_loaded. */
ol_loader *ol_loader_open(ol_arena *arena, ol_object *program, const ol_loader_options *options,
                          ol_error *error);

/* Whether file 0 is a program, and not a library whose host may yet supply symbols. */
bool ol_loader_has_program(const ol_loader *loader);
/* Whether it is a program without an interpreter. */
bool ol_loader_is_static(const ol_loader *loader);
bool ol_loader_is_musl(const ol_loader *loader);
/* A real path, or "" for none. */
const char *ol_loader_sysroot(const ol_loader *loader);

/* References */

/* The loader looks a symbol up differently for three classes of relocation. */
enum ol_lookup_class {
    OL_LOOKUP_DATA, /* an executable's PLT entry may stand for a function's address */
    OL_LOOKUP_PLT,  /* JUMP_SLOT, which needs the real definition */
    OL_LOOKUP_COPY, /* passes over the executable */
    OL_LOOKUP_CLASS_COUNT,
};

enum ol_lookup_class ol_lookup_class_of(const ol_arch *arch, uint32_t relocation_type);

/* All the relocations of one class against one symbol. A large program has tens of thousands of
 * these, so they hold only the numbers of their symbols, for ol_loaded_symbol. */
typedef struct ol_reference {
    const ol_loaded *bound_to; /* NULL where nothing defines it */
    uint32_t symbol;           /* in the file that refers to it */
    uint32_t definition;       /* in `bound_to`; undefined where a PLT entry stands for it */
    uint8_t lookup_class;      /* enum ol_lookup_class */
    bool is_lazy;              /* bound at the first call, so the program starts without it */
    bool is_weak;
    bool is_own;    /* the file has a definition itself, whether or not that wins */
    bool is_unique; /* the definition is one of a kind, even across plugins */
    /* A library that is searched earlier could not be read, or the answer rests on one that has a
     * `rival`. */
    bool is_doubtful;
} ol_reference;

static inline bool ol_reference_fails(const ol_reference *reference)
{
    return !reference->bound_to && !reference->is_weak && !reference->is_doubtful;
}

/* A dynamic symbol that a reference names. */
ol_symbol ol_loaded_symbol(const ol_loaded *file, uint32_t number);
/* How many bytes a COPY copies from a library's variable into the program's. */
uint64_t ol_loader_copy_size(const ol_loader *loader, const ol_symbol *copy,
                             const ol_symbol *original);

typedef struct ol_definition {
    const ol_loaded *file;
    ol_symbol symbol;
    uint32_t number;
    bool is_in_scope; /* else it is another plugin's, and no lookup from here finds it */
} ol_definition;

typedef OL_VECTOR(ol_definition) ol_definitions;

/* Appends those of a name, in any version, in the order in which a lookup from `file` meets them.
 * Those outside its scope come last. */
void ol_loader_definitions(const ol_loader *loader, size_t file, const char *name,
                           ol_definitions *list);

/* Files */

enum ol_found_by {
    OL_FOUND_NOWHERE,
    OL_FOUND_AS_PROGRAM,
    OL_FOUND_AS_INTERPRETER,
    OL_FOUND_BY_PATH, /* its name has a slash */
    OL_FOUND_IN_RPATH,
    OL_FOUND_IN_LIBRARY_PATH,
    OL_FOUND_IN_RUNPATH,
    OL_FOUND_IN_CACHE,  /* ld.so.cache or, without one, the directories of ld.so.conf */
    OL_FOUND_IN_SYSTEM, /* for musl, the directories of its path file */
};

typedef struct ol_directory {
    const char *written; /* its part of the list */
    /* Expanded, and under the sysroot. Empty for the current directory, and NULL where the loader
     * drops it. */
    const char *path;
    bool is_doubtful; /* only some processors search it; there is one for each $PLATFORM */
} ol_directory;

typedef OL_VECTOR(ol_directory) ol_directories;

typedef struct ol_run_path {
    const char *written; /* NULL without one */
    ol_directories directories;
} ol_run_path;

typedef struct ol_need {
    const char *name;
    const ol_loaded *file;
    bool is_filtee; /* DT_FILTER or DT_AUXILIARY, and not DT_NEEDED */
} ol_need;

typedef struct ol_missing_version {
    const char *name;
    const ol_loaded *lacking;
    ol_names symbols; /* that the file's relocations want in this version; there may be none */
    bool only_warns;  /* the need is weak, or the library has no versions at all */
} ol_missing_version;

struct ol_loaded {
    const char *name; /* as it was asked for */
    const char *path; /* NULL if it was found nowhere */
    /* NULL if it is missing or refused. Its symbols are not loaded: that takes longer than all the
     * rest, so leave it until something is wrong. */
    ol_object *object;
    /* Why the file at `path` is refused. With an object, the damage that cut `references` short. */
    ol_error error;
    size_t number;    /* for ol_loader_file */
    size_t needed_by; /* the first file that asked for it */
    enum ol_found_by found_by;
    const ol_loaded *found_through; /* whose run path found it, or NULL */
    /* Where the processor is not known: a copy that some would load instead. Otherwise NULL. */
    const char *rival;
    const ol_module *module; /* in a process; else NULL */
    const ol_plugin *plugin; /* that brought it in; NULL if it is there from the start */
    bool preloaded;          /* the loader goes on without such a file, and stops without others */
    bool is_interpreter;     /* even if it is missing */

    /* The rest is empty without an object. */
    const char *soname, *origin; /* either may be NULL */
    ol_run_path rpath, runpath;  /* a RUNPATH switches the file's RPATH off */
    bool binds_now;              /* by its own flags, as part of a plugin, or under musl */
    bool is_symbolic;            /* its own definitions come first */
    bool forbids_dlopen;         /* -z nodlopen, so glibc refuses it as part of a plugin */
    uint64_t static_tls_size;    /* of its block, if it is a plugin's and initial-exec reaches it */
    OL_VECTOR(ol_need) needs;
    ol_names versions; /* that it defines, in its own order */
    OL_VECTOR(ol_missing_version) missing_versions;
    OL_VECTOR(ol_reference) references; /* in the order of their first relocations */
};

/* File 0 is the program. Those that it starts with follow, in the order in which symbols are looked
 * up, and then those that each plugin adds. */
size_t ol_loader_file_count(const ol_loader *loader);
const ol_loaded *ol_loader_file(const ol_loader *loader, size_t file);

/* Plugins */

enum ol_tls_fit {
    OL_TLS_FITS,
    OL_TLS_MAY_FIT, /* it depends on padding */
    OL_TLS_TOO_LARGE,
    OL_TLS_TOO_ALIGNED,
};

struct ol_plugin {
    const char *name;      /* as the options have it */
    const ol_loaded *file; /* which may have been there already */
    /* The initial-exec TLS that it adds, and what the plugins before it have left for sure of the
     * loader's reserve. musl has none, and glibc's is taken to be untuned. */
    uint64_t static_tls_size, static_tls_alignment, static_tls_room;
    enum ol_tls_fit static_tls_fit;
};

size_t ol_loader_plugin_count(const ol_loader *loader);
const ol_plugin *ol_loader_plugin(const ol_loader *loader, size_t plugin);

/* The search, step by step */

enum ol_trial_outcome {
    /* The search goes on after these. */
    OL_TRIAL_ABSENT,
    OL_TRIAL_DANGLING,
    OL_TRIAL_UNOPENED, /* see `error`; after a loop of links, glibc skips the rest of that list */
    OL_TRIAL_FOREIGN,  /* for another machine, word size or floating-point ABI; see `header` */
    OL_TRIAL_DOUBTFUL, /* it is there, but only some processors would look */
    /* It ends at these. */
    OL_TRIAL_REFUSED, /* see `error`; for OL_ERROR_MIXED_MACHINES, also `header` */
    OL_TRIAL_TAKEN,
};

typedef struct ol_trial {
    const char *path; /* before any link is followed */
    enum ol_found_by source;
    const ol_loaded *owner; /* of the run path, or NULL */
    enum ol_trial_outcome outcome;
    ol_error error;
    ol_header header; /* the format, machine, word size and byte order of an ELF file */
    bool is_hidden;   /* the loader does not get this far; it may be the same file again */
} ol_trial;

typedef OL_VECTOR(ol_trial) ol_trials;

/* Repeats the search for `name` on behalf of `file`, as if nothing of that name were loaded yet,
 * and appends each path that is tried. With `goes_on`, it appends the hidden ones too. A
 * processor's subdirectories are tried only where they exist. For the interpreter, give file 0 and
 * the interpreter's `name`. The paths last as long as the loader, which this changes. */
void ol_loader_trace(ol_loader *loader, size_t file, const char *name, bool goes_on,
                     ol_trials *trials);
