/* libobjlens: what is in an object file, and what a linker does with it.
 *
 * Nothing here prints or exits. A function that can fail takes an ol_error and returns NULL or
 * false. Records belong to their handle and live as long as it does; they are reached one at a
 * time, so later versions can add members at their end. Threads may work on different handles. */
#ifndef OBJLENS_H
#define OBJLENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ol_bytes {
    const uint8_t *data;
    size_t size;
} ol_bytes;

/* Errors */

/* The comments give the meaning of ol_error.detail. */
enum ol_error_code {
    OL_ERROR_NONE,
    OL_ERROR_SYSTEM, /* errno */
    OL_ERROR_NO_MEMORY,
    OL_ERROR_WRONG_KIND, /* enum ol_file_kind */
    OL_ERROR_NOT_REGULAR,
    OL_ERROR_STREAM_LIMIT,    /* the limit */
    OL_ERROR_NESTING_LIMIT,   /* the limit */
    OL_ERROR_INCLUSION_LIMIT, /* the limit */
    OL_ERROR_INFLATE_LIMIT,   /* section, its size, the limit */

    OL_ERROR_HEADER_CUT,        /* bytes needed, bytes present */
    OL_ERROR_SECTION_TABLE_CUT, /* bytes needed, bytes present */
    OL_ERROR_SEGMENT_TABLE_CUT, /* bytes needed, bytes present */
    OL_ERROR_SYMBOL_TABLE_CUT,  /* bytes needed, bytes present */
    OL_ERROR_SECTION_CUT,       /* bytes needed, bytes present, section */
    OL_ERROR_SEGMENT_CUT,       /* bytes needed, bytes present, segment */
    OL_ERROR_ARCHIVE_CUT,       /* bytes needed, bytes present */

    OL_ERROR_ANONYMOUS_OBJECT, /* COFF that only Microsoft's tools can read */
    OL_ERROR_BAD_HEADER,
    OL_ERROR_BAD_SECTION,      /* section */
    OL_ERROR_BAD_SECTION_NAME, /* section */
    OL_ERROR_BAD_SECTION_LINK, /* section */
    OL_ERROR_BAD_COMPRESSION,  /* section */
    OL_ERROR_BAD_SYMBOL,       /* symbol */
    OL_ERROR_BAD_RELOCATION,   /* section, entry */
    OL_ERROR_BAD_DYNAMIC,
    OL_ERROR_BAD_SEGMENT, /* segment */
    OL_ERROR_BAD_HASH_TABLE,
    OL_ERROR_BAD_MEMBER,      /* offset in the archive */
    OL_ERROR_BAD_THIN_MEMBER, /* offset in the archive */
    OL_ERROR_NESTED_THIN_ARCHIVE,
    OL_ERROR_BAD_ARCHIVE_INDEX,
    OL_ERROR_NUL_IN_TEXT,
    OL_ERROR_BAD_DEBUG_INFO,
    OL_ERROR_DEBUG_RELOCATION, /* type, machine */
    OL_ERROR_BAD_SCRIPT,       /* line */
    OL_ERROR_BAD_MAP,
    OL_ERROR_BAD_SYSROOT,
    OL_ERROR_NOT_SHARED,
    OL_ERROR_NO_SECTION_HEADERS,
    OL_ERROR_DEFINITION_LIMIT, /* the limit */
    OL_ERROR_SEARCH_LIMIT,     /* the limit */
    OL_ERROR_BAD_BITCODE,
    OL_ERROR_ALREADY_LINKED,
    OL_ERROR_MIXED_MACHINES,
    OL_ERROR_OVERLAP_LIMIT,       /* the limit */
    OL_ERROR_TOTAL_INFLATE_LIMIT, /* the limit in GiB */
    OL_ERROR_SYMBOL_TABLE_LIMIT,  /* the limit */
    OL_ERROR_MAPPING_LIMIT,       /* the limit */
    OL_ERROR_NAME_LIMIT,          /* offset in the archive, the limit */
    OL_ERROR_NAME_SHARING_LIMIT,  /* the limit */
    OL_ERROR_TEXT_LIMIT,          /* the limit in MiB */
    OL_ERROR_COMPRESSED_TABLE,    /* section */

    /* A layout's problems. Where the comment starts with a word, that is their `subject`. */
    OL_ERROR_NOT_LINKED,
    OL_ERROR_NO_FORMULAS, /* machine */
    OL_ERROR_SWAPPED_CODE,
    OL_ERROR_FIXED_ADDRESS,
    OL_ERROR_DUPLICATE_SYMBOL, /* symbol */
    OL_ERROR_NO_SUCH_SECTION,  /* section */
    OL_ERROR_PINS_OVERLAP,     /* section */
    OL_ERROR_PAST_ADDRESSES,   /* section; bits in an address */
    OL_ERROR_ONLY_LTO,
    OL_ERROR_MISSING_LIBRARY, /* library */
    OL_ERROR_FIELD_OUTSIDE,   /* section; offset */
    OL_ERROR_FOREIGN_MAP,     /* section */
    OL_ERROR_INPUT_GONE,
    OL_ERROR_NOT_IN_LINK,
    OL_ERROR_OTHER_SECTIONS,  /* section */
    OL_ERROR_OTHER_BYTES,     /* section; offset */
    OL_ERROR_MAP_CUT,         /* section */
    OL_ERROR_UNBOUND_SYMBOL,  /* symbol */
    OL_ERROR_MISSING_VERSION, /* version */

    /* Why a link cannot be examined. `file` is the program, and the comments read as above. */
    OL_ERROR_NOT_A_LINK,           /* so it is not run */
    OL_ERROR_CANNOT_RUN,           /* errno */
    OL_ERROR_NO_PRIVATE_DIRECTORY, /* directory; errno */
    OL_ERROR_CANNOT_WRITE,         /* directory; errno */
    OL_ERROR_NO_ROOM,              /* directory */
    OL_ERROR_NO_LINKER,
    OL_ERROR_DOES_NOT_LINK,     /* option */
    OL_ERROR_FAILS_BEFORE_LINK, /* messages; the signal that ended `other_file`, if one did */
    OL_ERROR_DENIED,            /* messages */
    OL_ERROR_NO_OUTPUT,         /* messages */

    /* More of a layout's problems. */
    OL_ERROR_NOT_IMAGE, /* neither ELF, nor the raw image that the map describes */
    OL_ERROR_NO_KEPT_RECORDS,
    OL_ERROR_MISSING_INTERPRETER,  /* interpreter */
    OL_ERROR_DEPENDS_ON_PROCESSOR, /* library */

    /* Of a PE image, and of its link. */
    OL_ERROR_BAD_BASE_RELOCATIONS,
    OL_ERROR_BAD_IMPORTS,
    OL_ERROR_BAD_EXPORTS,
    OL_ERROR_BASE_TOO_HIGH,
    OL_ERROR_MAP_OF_SYMBOLS, /* as from /map */
    OL_ERROR_DEMANGLED_MAP,
    OL_ERROR_MEMBERS_UNFOUND, /* the first of them; how many */
    OL_ERROR_OTHER_BASE,      /* than the user's own command would give the DLL */

    /* Of a process or a core. */
    OL_ERROR_NO_PROCESS, /* or it ended while it was read */
    OL_ERROR_PROCESS_DENIED,
    OL_ERROR_NOT_CORE,
    OL_ERROR_BAD_CORE,
    OL_ERROR_STILL_LOADING,
    OL_ERROR_BAD_LINK_MAP, /* the loader's list of files */
    /* Of one of its files. */
    OL_ERROR_FILE_CHANGED,
    OL_ERROR_FILE_GONE,
    OL_ERROR_NO_BUILD_ID,
    OL_ERROR_NOT_LOADED,

    /* Of Intel hex and S-records. */
    OL_ERROR_BAD_RECORD,   /* line */
    OL_ERROR_BAD_CHECKSUM, /* line */
    /* More of a PE image. */
    OL_ERROR_BAD_FUNCTION_TABLE,
    OL_ERROR_BAD_DEBUG_DIRECTORY,
    OL_ERROR_BAD_RESOURCES,
};

typedef struct ol_error {
    enum ol_error_code code;
    uint64_t detail[3];
} ol_error;

/* Files */

typedef struct ol_file ol_file;

enum ol_file_kind {
    OL_FILE_UNKNOWN,
    OL_FILE_EMPTY,
    OL_FILE_ELF,
    OL_FILE_COFF,
    OL_FILE_COFF_IMPORT, /* a short member of an import library */
    OL_FILE_PE,
    OL_FILE_ARCHIVE,
    /* The rest are recognised only so that a message can say what they are. */
    OL_FILE_LINKER_SCRIPT,
    OL_FILE_LLVM_BITCODE,
    OL_FILE_MACH_O,
    OL_FILE_WASM,
    OL_FILE_COMPRESSED,
    OL_FILE_INTEL_HEX,
    OL_FILE_TEXT,
    OL_FILE_S_RECORDS,
};

/* Maps a regular file, and reads a pipe to its end. */
ol_file *ol_file_open(const char *path, ol_error *error);
/* `bytes` must outlive the file. */
ol_file *ol_file_from_memory(const char *name, ol_bytes bytes, ol_error *error);
/* Archives, members and objects keep their file alive, so handles close in any order. */
void ol_file_close(ol_file *file);

enum ol_file_kind ol_file_kind(const ol_file *file);
ol_bytes ol_file_bytes(const ol_file *file);
/* The path as given, or "archive(member)". */
const char *ol_file_name(const ol_file *file);

/* Archives */

typedef struct ol_archive ol_archive;

/* A damaged archive opens with the members before the damage; see ol_archive_damage. */
ol_archive *ol_archive_open(ol_file *file, ol_error *error);
void ol_archive_close(ol_archive *archive);
/* NULL for a whole archive. */
const ol_error *ol_archive_damage(const ol_archive *archive);

size_t ol_archive_member_count(const ol_archive *archive);
const char *ol_archive_member_name(const ol_archive *archive, size_t member);
ol_file *ol_archive_extract(const ol_archive *archive, size_t member, ol_error *error);

/* Objects */

typedef struct ol_object ol_object;

/* Only the tools open a raw image. */
enum ol_format { OL_FORMAT_ELF, OL_FORMAT_COFF, OL_FORMAT_RAW };

enum ol_object_kind {
    OL_OBJECT_RELOCATABLE,
    OL_OBJECT_EXECUTABLE,
    OL_OBJECT_SHARED, /* also a position-independent executable */
    OL_OBJECT_OTHER,
};

typedef struct ol_header {
    enum ol_format format;
    enum ol_object_kind kind;
    uint16_t machine;  /* EM_* or IMAGE_FILE_MACHINE_* */
    uint8_t word_size; /* bytes in an address */
    bool big_endian;
    uint64_t entry;
} ol_header;

enum ol_section_role {
    OL_SECTION_CONTENT,     /* code or data, for the program or for another tool */
    OL_SECTION_GROUP,       /* lists the sections that are kept or dropped together */
    OL_SECTION_BOOKKEEPING, /* the file's own symbols, names and relocations */
};

enum ol_section_flag {
    OL_SECTION_ALLOC = 1 << 0, /* takes memory at run time */
    OL_SECTION_WRITE = 1 << 1,
    OL_SECTION_CODE = 1 << 2,
    OL_SECTION_STORED = 1 << 3, /* has bytes in the file, unlike .bss */
    OL_SECTION_TLS = 1 << 4,
    OL_SECTION_MERGE = 1 << 5,
    OL_SECTION_STRINGS = 1 << 6,
    OL_SECTION_EXCLUDE = 1 << 7, /* never reaches a linker's output */
    OL_SECTION_COMPRESSED = 1 << 8,
    OL_SECTION_DEBUG = 1 << 9,
    OL_SECTION_RELOCATED = 1 << 10, /* has relocations */
};

typedef struct ol_section {
    const char *name;
    uint64_t address;
    uint64_t size;          /* as stored */
    uint64_t expanded_size; /* after decompression; otherwise equal to `size` */
    uint64_t file_offset;
    uint64_t alignment;
    uint64_t entry_size;
    uint32_t flags; /* enum ol_section_flag */
    enum ol_section_role role;
} ol_section;

enum ol_symbol_table {
    OL_SYMBOLS_STATIC,
    OL_SYMBOLS_DYNAMIC,
    OL_SYMBOLS_LTO, /* what GCC's intermediate code defines and needs */
};

enum ol_symbol_place {
    OL_SYMBOL_UNDEFINED,
    OL_SYMBOL_IN_SECTION,
    OL_SYMBOL_ABSOLUTE,
    OL_SYMBOL_COMMON, /* `value` is the alignment */
    /* Defined in LTO code, which has no sections or addresses yet. */
    OL_SYMBOL_LTO_CODE,
    OL_SYMBOL_LTO_DATA,
    OL_SYMBOL_LTO_BSS,
};

enum ol_symbol_binding {
    OL_BIND_LOCAL,
    OL_BIND_GLOBAL,
    OL_BIND_WEAK,
    OL_BIND_UNIQUE,
    OL_BIND_OTHER,
};

enum ol_symbol_kind {
    OL_KIND_NONE,
    OL_KIND_DATA,
    OL_KIND_FUNCTION,
    OL_KIND_SECTION,
    OL_KIND_FILE,
    OL_KIND_TLS,
    OL_KIND_IFUNC,
    OL_KIND_PADDING, /* no symbol: entry 0 of an ELF table, or a COFF auxiliary record */
};

enum ol_visibility {
    OL_VISIBILITY_DEFAULT,
    OL_VISIBILITY_INTERNAL,
    OL_VISIBILITY_HIDDEN,
    OL_VISIBILITY_PROTECTED,
};

enum ol_symbol_flag {
    OL_SYMBOL_DEFAULT_VERSION = 1 << 0, /* name@@version, which new links bind to */
    OL_SYMBOL_THUMB = 1 << 1,           /* Thumb code; `value` is without the Thumb bit */
    OL_SYMBOL_LARGE = 1 << 2,           /* a common symbol of x86-64's larger code models */
    OL_SYMBOL_SMALL = 1 << 3,           /* a common symbol that MIPS reaches through $gp */
    OL_SYMBOL_HAS_DEFAULT = 1 << 4,     /* a COFF weak external; `value` indexes its stand-in */
    OL_SYMBOL_NEEDED_VERSION = 1 << 5,  /* the version is another file's */
};

typedef struct ol_symbol {
    const char *name;    /* a section symbol has its section's name */
    const char *version; /* NULL without one */
    uint64_t value;      /* in a relocatable object an offset in the section, else an address */
    uint64_t size;
    uint32_t section;   /* for OL_SYMBOL_IN_SECTION */
    uint8_t place;      /* enum ol_symbol_place */
    uint8_t binding;    /* enum ol_symbol_binding */
    uint8_t kind;       /* enum ol_symbol_kind */
    uint8_t visibility; /* enum ol_visibility */
    uint8_t flags;      /* enum ol_symbol_flag */
    uint8_t raw_type;   /* ELF's STT_*, or COFF's storage class */
} ol_symbol;

typedef struct ol_relocation {
    uint64_t offset;
    int64_t addend;
    uint32_t symbol; /* an index in the symbol table */
    uint32_t type;
    bool has_addend; /* otherwise the patched field holds it */
} ol_relocation;

typedef struct ol_relocations {
    ol_relocation *items;
    size_t count, capacity;
} ol_relocations;

ol_object *ol_object_open(ol_file *file, ol_error *error);
void ol_object_close(ol_object *object);
const ol_header *ol_object_header(const ol_object *object);

/* Sections are numbered as in the file, from 1; section 0 is an empty one. */
size_t ol_object_section_count(const ol_object *object);
const ol_section *ol_object_section(const ol_object *object, size_t index);
/* Decompressed where necessary; empty for a section that is not stored. */
bool ol_object_contents(ol_object *object, size_t section, ol_bytes *contents, ol_error *error);

/* Decodes a table on first use. One that the file lacks has no symbols. */
bool ol_object_load_symbols(ol_object *object, enum ol_symbol_table table, ol_error *error);
size_t ol_object_symbol_count(const ol_object *object, enum ol_symbol_table table);
const ol_symbol *ol_object_symbol(const ol_object *object, enum ol_symbol_table table,
                                  size_t index);

/* Both replace what `list` holds, which starts out zeroed. The first gives the relocations that a
 * linker applies to one section; the second gives the loader's, whose offsets are addresses. */
bool ol_object_relocations(ol_object *object, size_t section, ol_relocations *list,
                           ol_error *error);
bool ol_object_dynamic_relocations(ol_object *object, ol_relocations *list, ol_error *error);
void ol_relocations_free(ol_relocations *list);
/* "R_X86_64_PC32"; NULL for a type that the library does not know. */
const char *ol_relocation_name(const ol_object *object, uint32_t type);

/* Why a layout or a link lacks something. The names may be NULL. */
typedef struct ol_problem {
    ol_error error;
    const char *file, *other_file, *subject;
    bool is_warning;                        /* it is whole all the same */
    const ol_header *header, *other_header; /* of the two files, for OL_ERROR_MIXED_MACHINES */
} ol_problem;

/* Links. Each part is made when it is first asked for. */

typedef struct ol_link ol_link;

/* Any member but `size` may be left zero. */
typedef struct ol_link_options {
    size_t size; /* sizeof(ol_link_options), so that later versions can add members */
    /* An empty directory for all that is written, which the caller removes. Without one, the link
     * makes its own under TMPDIR, and removes that. */
    const char *directory;
    const char *linker; /* for just files: a linker to run on them, such as "ld" */
    int process_group;  /* for the programs that are run, instead of the caller's */
    /* Follow env, sh -c and cd, which changes this process's directory and environment. */
    bool follows_wrappers;
    /* Faster, but the resolution has only its files right, and there can be no diagnosis. */
    bool members_only;
    /* Where the build that runs this link was started. Evidence is looked for under it too. */
    const char *build_directory;
    /* Faster where only a diagnosis follows; ol_link_output may then have to link again. */
    bool for_diagnosis;
} ol_link_options;

/* These return NULL only when memory runs out, and take NULL for `options`. The lists end in NULL.
 * `words` are the command of a compiler driver or a linker; no other program is ever run. */
ol_link *ol_link_from_command(const char *const *words, const ol_link_options *options);
ol_link *ol_link_from_files(const char *const *paths, const ol_link_options *options);
void ol_link_free(ol_link *link);
/* Why a function gave NULL, after which the link can only be freed. NULL while all is well. */
const ol_problem *ol_link_failure(const ol_link *link);

/* How the real link went. */
typedef struct ol_outcome {
    bool succeeded;
    const char *output;   /* where the command itself would write */
    const char *messages; /* all that the linker said, with mangled names and the user's paths */
    const char *warnings; /* the same without its errors */
    size_t warning_count;
    const char *program; /* the linker, as it was run */
    int signal;          /* that ended it, or 0 */
    bool lacks_map;      /* asking for one crashes this linker */
} ol_outcome;

/* Runs the command once, with every output in the private directory. These two are NULL for just
 * files. After a failure, the second asks the linker to write its output all the same; it is NULL
 * where there is none, and belongs to the link. */
const ol_outcome *ol_link_run(ol_link *link);
ol_file *ol_link_output(ol_link *link);
/* Whether the command would fail where ol_link_run does not, as for want of its output's directory.
 */
bool ol_link_is_obstructed(ol_link *link);
/* False for a file of the toolchain or the system. `link` may be NULL. */
bool ol_link_is_own(const ol_link *link, const char *name);

/* Resolution: which files are in a link, and which definition of each name wins */

typedef struct ol_resolution {
    const char *linker;     /* whose rules apply: "GNU ld", "gold", "lld" or "mold" */
    bool searches_in_order; /* an archive serves only the files before it */
    bool is_in_doubt;       /* the link seems to fail, or compiles code, so only a run can tell */
    size_t file_count, symbol_count, event_count, problem_count;
} ol_resolution;

enum ol_input_kind {
    OL_INPUT_OBJECT,
    OL_INPUT_SHARED,
    OL_INPUT_ARCHIVE,
    OL_INPUT_BITCODE, /* LLVM's */
};

typedef struct ol_input_file {
    size_t number;
    const char *name; /* the path, "archive(member)", or the source of what the command compiles */
    enum ol_input_kind kind;
    ol_error error; /* why it was refused */
    bool is_linked;
    const ol_archive *archive; /* of one that the linker has opened; else NULL */
    /* For a member. */
    const struct ol_input_file *holder;
    const char *member;
    const struct ol_global_symbol *pulled_for; /* NULL under --whole-archive */
    const struct ol_input_file *pulled_by;     /* NULL where an option needed that */
} ol_input_file;

/* From weakest to strongest: a later state replaces an earlier one. */
enum ol_global_state {
    OL_GLOBAL_UNUSED, /* only an archive's index or a shared library's needs name it */
    OL_GLOBAL_WEAK_UNDEFINED,
    OL_GLOBAL_UNDEFINED,
    OL_GLOBAL_DEFAULTED, /* a COFF weak external; the definition is its stand-in's */
    OL_GLOBAL_SHARED,
    OL_GLOBAL_WEAK,
    OL_GLOBAL_COMMON,
    OL_GLOBAL_STRONG,
    OL_GLOBAL_ASSIGNED, /* by --defsym or a script, so in no file */
};

typedef struct ol_global_symbol {
    size_t number;
    const char *name;
    enum ol_global_state state;
    bool is_needed;   /* and not just weakly */
    bool is_provided; /* nothing defines it, but linkers do: _end, __start_SECTION */
    const ol_input_file *defined_in;
    const ol_input_file *needed_by; /* the first to need it; NULL for an option */
} ol_global_symbol;

/* The first four happen to a file, and the rest to a symbol. */
enum ol_event_kind {
    OL_EVENT_LOAD,      /* it joins the link; a member, for the symbol if there is one */
    OL_EVENT_SEARCH,    /* an archive is reached, or searched again in a group */
    OL_EVENT_SKIP,      /* --as-needed leaves a shared library out */
    OL_EVENT_REFUSE,    /* it cannot be used; see its `error` */
    OL_EVENT_NEED,      /* it joins the undefined set */
    OL_EVENT_DEFINE,    /* it joins the defined set; a shared library logs only what is needed */
    OL_EVENT_RESOLVE,   /* it moves from the undefined set to the defined set */
    OL_EVENT_OVERRIDE,  /* this definition replaces a weaker one */
    OL_EVENT_YIELD,     /* this definition loses to the one that is there */
    OL_EVENT_DUPLICATE, /* a second strong definition; the first stays */
};

typedef struct ol_trace_event {
    enum ol_event_kind kind;
    const ol_input_file *file; /* NULL for an option */
    const ol_global_symbol *symbol;
    const ol_symbol *entry; /* the file's own record of the symbol, or NULL */
} ol_trace_event;

/* Follows the line as its linker would, without linking. Call it again after ol_link_run for the
 * calls that LTO adds. The functions below read its latest result, and give NULL past the end. */
const ol_resolution *ol_link_resolve(ol_link *link);
const ol_input_file *ol_link_file(const ol_link *link, size_t number);
const ol_global_symbol *ol_link_symbol(ol_link *link, size_t number);
const ol_trace_event *ol_link_event(ol_link *link, size_t number);
/* A file that could not be read. With a command it is a warning, and the diagnosis speaks for it.
 */
const ol_problem *ol_link_problem(const ol_link *link, size_t number);
/* NULL for a name that the link has not met, and for a member that stayed out. */
const ol_global_symbol *ol_link_find_symbol(ol_link *link, const char *name);
const ol_input_file *ol_link_member(const ol_link *link, const ol_input_file *archive,
                                    size_t member);
/* The next archive that lists the symbol, and its `member`. `*cursor` starts at 0. */
const ol_input_file *ol_link_next_offer(const ol_link *link, const ol_global_symbol *symbol,
                                        size_t *cursor, size_t *member);

/* Layouts: where everything is */

typedef struct ol_layout ol_layout;

typedef struct ol_assignment {
    const char *name;
    uint64_t value;
} ol_assignment;

/* Any member but `size` may be left zero. */
typedef struct ol_layout_options {
    size_t size;          /* sizeof(ol_layout_options), so that later versions can add members */
    const uint64_t *base; /* a model's image base, or a program's load address */
    /* For a model link, as ld's --section-start and --defsym. */
    const ol_assignment *section_starts, *symbols;
    size_t section_start_count, symbol_count;
    /* For load time: the directory that stands for /, LD_LIBRARY_PATH and LD_PRELOAD. */
    const char *sysroot, *library_path, *preload;
    const char *const *plugins; /* that the program then opens with dlopen, in order */
    size_t plugin_count;
} ol_layout_options;

/* These return NULL only when memory runs out, and take NULL for `options`. A layout goes on
 * without a file that it cannot use, and lists that among its problems. */

/* Links objects, archives and shared libraries at addresses of its own, and relaxes nothing. */
ol_layout *ol_layout_model(ol_file *const *files, size_t count, const ol_layout_options *options);
/* A finished link. Its inputs are `files` or, given none, all that `map` lists. Without a map, the
 * sections of `files` are located by their symbols and bytes. Without either, the only input is
 * `output` itself, with the records that --emit-relocs left in it. */
ol_layout *ol_layout_linked(ol_file *output, ol_file *map, ol_file *const *files, size_t count);
/* A program or shared library as the loader would bind it. It and any plugins are the inputs. For a
 * PE image, the rows are its base relocations. */
ol_layout *ol_layout_loaded(ol_file *program, const ol_layout_options *options);
/* The same as the loader has really bound it, with each row compared with memory. The inputs are
 * the loaded `files`, up to a NULL, or else the program. Of the options only `sysroot` counts. */
ol_layout *ol_layout_of_process(int pid, const char *const *files,
                                const ol_layout_options *options);
ol_layout *ol_layout_of_core(ol_file *core, const char *const *files,
                             const ol_layout_options *options);
/* What a command links. Where the linker writes no map, only the user's own objects are located;
 * where it writes no output, this is a model of the user's own files. It is also NULL where the
 * link fails to run. Free it before the link. */
ol_layout *ol_layout_of_link(ol_link *link);
void ol_layout_free(ol_layout *layout);

size_t ol_layout_problem_count(const ol_layout *layout);
const ol_problem *ol_layout_problem(const ol_layout *layout, size_t index);
size_t ol_layout_input_count(const ol_layout *layout);

/* Explanations. objlens-formats(5) says what each member, status and certainty means. */

enum ol_status {
    OL_STATUS_OK,
    OL_STATUS_RELAXED,
    OL_STATUS_RUNTIME,
    OL_STATUS_DISCARDED,
    OL_STATUS_UNDEFINED,
    OL_STATUS_OVERFLOW,
    OL_STATUS_MISALIGNED,
    OL_STATUS_MISMATCH,
    OL_STATUS_UNKNOWN,
};

/* From the strongest to the weakest. */
enum ol_certainty { OL_DERIVED, OL_AMBIGUOUS, OL_READ_BACK, OL_ASSUMED };

typedef struct ol_number {
    uint64_t value;
    bool is_known, is_signed;
} ol_number;

typedef struct ol_term {
    const char *letter;
    ol_number number;
} ol_term;

/* What is not known is NULL, as is the `data` of unknown bytes. */
typedef struct ol_explanation {
    const char *object, *section;
    uint64_t offset;
    uint32_t type;
    const char *type_name, *symbol, *formula;
    ol_number S, A, P, value, at;
    ol_term terms[8]; /* the formula's other letters */
    size_t term_count;
    ol_bytes bytes;
    const char *output_section, *defined_in;
    enum ol_status status;
    enum ol_certainty certainty;
} ol_explanation;

/* Calls `each` for every relocation of one input, by section and then by offset. An explanation
 * lasts until `each` returns. Threads may explain different inputs of one layout at once. */
bool ol_explain(ol_layout *layout, size_t input,
                void (*each)(const ol_explanation *explanation, void *context), void *context,
                ol_problem *problem);

/* The words of the TSV and JSON formats, such as "overflow" and "read-back". */
const char *ol_status_name(enum ol_status status);
const char *ol_certainty_name(enum ol_certainty certainty);

/* Findings: why a link fails, or succeeds wrongly */

typedef struct ol_diagnosis ol_diagnosis;

/* The forms that each cause takes. Where only the linker's word is known, that is the `detail`. */
enum ol_form {
    /* library-order: `file` defines it too early. `detail` names that on the line, and `other_file`
       has to come before. */
    OL_ORDER_ARCHIVE = 0,
    OL_ORDER_CYCLE,
    OL_ORDER_AS_NEEDED,
    /* missing-library: `file` is the library, where one was found, and `detail` the option for it.
     */
    OL_LIBRARY_LEFT_OFF = 32,
    OL_LIBRARY_CXX_RUNTIME,
    OL_LIBRARY_INDIRECT,   /* only a dependency of `other_file` */
    OL_LIBRARY_DEPENDENCY, /* of `user`, which the linker did not find */
    OL_LIBRARY_NOT_FOUND,
    OL_LIBRARY_OFF_PATH, /* in the directory `other_file` */
    OL_LIBRARY_ONLY_SHARED,
    OL_LIBRARY_ONLY_VERSIONED,
    OL_LIBRARY_MISNAMED,
    OL_LIBRARY_OFF_PATH_TWICE,  /* `other_file` is the second */
    OL_LIBRARY_RIVALS,          /* `other_file` is as likely */
    OL_LIBRARY_DUPLICATES,      /* it also defines `other_symbol`, as `other_file` does */
    OL_LIBRARY_DEPENDENCY_LOST, /* `user` needs the library `detail`, which is nowhere */
    OL_LIBRARY_NOT_BUILT,       /* `other_file` is to be built from `file`; see its line `number` */
    /* The name is that of the toolchain's library `other_file`. */
    OL_LIBRARY_OF_TOOLCHAIN,
    OL_LIBRARY_FOR_OPTION,        /* which the option `detail` would add */
    OL_LIBRARY_OF_OTHER_COMPILER, /* which that does not add for this one */
    OL_LIBRARY_OR_OPTION,         /* `detail` has the compiler call it, and `option` would not */
    OL_LIBRARY_FREESTANDING,      /* memcpy and the like */
    /* missing-object: the same for an object. */
    OL_OBJECT_LEFT_OFF = 64,
    OL_OBJECT_NEWER_THAN_MEMBER, /* of the archive `other_file` */
    OL_OBJECT_SOURCE_LEFT_OFF,   /* at line `number` */
    OL_OBJECT_NOT_FOUND,
    OL_OBJECT_NOT_INSTALLED,
    OL_OBJECT_START_FILES,
    OL_OBJECT_RIVALS,
    OL_OBJECT_DUPLICATES,
    OL_OBJECT_SCRIPT_LEFT_OFF,
    /* shadowed-library: the option `detail` finds `other_file`, and not `file`. */
    OL_SHADOWED_BY_DIRECTORY = 96,
    OL_SHADOWED_BY_KIND,
    /* not-defined: for the first three, any build tree `other_file` and source tree `detail` were
       searched. */
    OL_UNDEFINED_FUNCTION = 128,
    OL_UNDEFINED_VARIABLE,
    OL_UNDEFINED_NAME,
    OL_UNDEFINED_AMONG_FILES,
    OL_UNDEFINED_SEARCH_STOPPED, /* at `stop` */
    OL_UNDEFINED_MAIN,
    OL_UNDEFINED_INLINE, /* at line `number` of `file` */
    OL_UNDEFINED_CXX_FUNCTION,
    OL_UNDEFINED_STATIC_MEMBER,
    OL_UNDEFINED_TEMPLATE,
    OL_UNDEFINED_INSTANCE, /* `file` has only others, such as `other_symbol` */
    OL_UNDEFINED_REAL,     /* for want of the option `detail` */
    OL_UNDEFINED_WRAPPER,  /* for the option `detail` */
    OL_UNDEFINED_IN_SCRIPT,
    OL_UNDEFINED_COMPILED_OUT,   /* at line `number` of `file` */
    OL_UNDEFINED_BY_SCRIPT,      /* `file` should define it */
    OL_UNDEFINED_BY_SCRIPT_LIKE, /* usually as in `option` */
    OL_UNDEFINED_WITHOUT_SCRIPT,
    OL_UNDEFINED_HEADER,        /* __ehdr_start */
    OL_UNDEFINED_SECTION_BOUND, /* of the section `detail` */
    OL_UNDEFINED_EMBEDDED_FILE,
    OL_UNDEFINED_SYSTEM_CALL,
    OL_UNDEFINED_META_OBJECT, /* Qt's */
    OL_UNDEFINED_RUST,
    OL_UNDEFINED_RESERVED,
    OL_UNDEFINED_FOR_LIBRARY, /* `user` is one that was not built here */
    OL_UNDEFINED_WIDE_MAIN,   /* `file` has `other_symbol` instead */
    /* misspelled: here and in the next three, `file` defines `other_symbol` instead. */
    OL_MISSPELLED = 160,
    OL_MISSPELLED_FORTRAN,
    OL_MISSPELLED_OVERRIDE, /* of the weak default in `user` */
    /* missing-extern-c */
    OL_EXTERN_C_CALLER = 192,
    OL_EXTERN_C_DEFINITION,
    OL_EXTERN_C_OVERRIDE,
    /* signature-mismatch */
    OL_SIGNATURE_PARAMETERS = 224,
    OL_SIGNATURE_SCOPE,
    OL_SIGNATURE_DLLIMPORT,
    OL_SIGNATURE_RELEASE, /* at load time */
    /* cxx11-abi */
    OL_ABI_CALLER_IS_NEW = 256,
    OL_ABI_CALLER_IS_OLD,
    OL_ABI_OTHER_LIBRARY,
    /* missing-vtable: of the class `detail`. */
    OL_VTABLE_KEY_FUNCTION = 288,
    OL_VTABLE_NO_RTTI,
    /* local-definition */
    OL_LOCAL_STATIC = 320,
    OL_LOCAL_CXX,
    OL_LOCAL_LABEL,
    OL_LOCAL_IN_SOURCE, /* at line `number` */
    /* hidden-definition */
    OL_HIDDEN_IN_LIBRARY = 352,
    OL_HIDDEN_FROM_LIBRARY,
    OL_HIDDEN_REFERENCE,
    OL_HIDDEN_PROBABLY, /* `other_file` defines it, and seems to be part of `file` */
    OL_HIDDEN_RUNTIME,  /* `user` was linked without the option `detail` */
    /* version-mismatch: `detail` is the version. */
    OL_VERSION_RETIRED = 384,
    OL_VERSION_ABSENT,
    OL_VERSION_UNDECLARED, /* but here it is the linker's message */
    OL_VERSION_HEADERS,    /* and here the C library that `user` was compiled for */
    OL_VERSION_RUNTIME,    /* `file` is a copy of the toolchain's `other_file` that lacks it */
    /* no-archive-index: of the archive `other_file`. */
    OL_INDEX_ABSENT = 416,
    OL_INDEX_STALE,
    OL_INDEX_STRIPPED,
    OL_INDEX_NESTED,
    /* lto-object */
    OL_LTO_GCC = 448,
    OL_LTO_LLVM,
    OL_LTO_VERSION,
    /* wrong-architecture: `file` is for `machine`, and the link for `other_machine`. */
    OL_MACHINE_MIXED = 480,
    OL_MACHINE_PASSED_OVER,
    OL_MACHINE_FOREIGN, /* `detail` is its format */
    OL_MACHINE_REFUSED,
    /* tls-mismatch */
    OL_TLS_DEFINITION = 512,
    OL_TLS_REFERENCE,
    OL_TLS_ERRNO,
    /* multiple-definition: in `other_file`, and again in `file`. */
    OL_DUPLICATE_FUNCTION = 544,
    OL_DUPLICATE_VARIABLE,
    OL_DUPLICATE_IN_HEADER, /* `detail` is its file and line */
    OL_DUPLICATE_MEMBER,    /* which was pulled for `other_symbol` */
    OL_DUPLICATE_FILE,
    OL_DUPLICATE_MAIN,
    OL_DUPLICATE_START,
    OL_DUPLICATE_VARIABLE_IN_HEADER, /* `detail` is its file and line */
    /* weak-shadows-strong: here and in the next, `file` stays in the archive `other_file`. */
    OL_WEAK_SHADOWS = 576,
    /* member-not-pulled */
    OL_UNPULLED_CONSTRUCTOR = 608,
    OL_UNPULLED_SECTION, /* named `detail` */
    OL_UNPULLED_WEAK_REFERENCE,
    OL_UNPULLED_VECTORS, /* in the section `detail` */
    /* not-pic: here and in the next two, `detail` is the relocation's type. */
    OL_PIC_SHARED = 640,
    OL_PIC_EXECUTABLE,
    OL_PIC_ASSEMBLY_SHARED,
    OL_PIC_ASSEMBLY_EXECUTABLE,
    OL_PIC_DATA,      /* in the read-only section `other_symbol` */
    OL_PIC_INSTALLED, /* `file` is not the user's to rebuild */
    OL_PIC_STATIC,    /* likewise, and it is there because of -static */
    OL_PIC_PROTECTED, /* in the shared library `other_file` */
    OL_PIC_NO_COPY,   /* likewise */
    /* overflow: `value` is not between `min` and `max`, or a region is too small by that much. */
    OL_OVERFLOW_PUSHED = 672, /* by `other_symbol` of `other_file`, which takes `size` */
    OL_OVERFLOW_PLACED,       /* at `address` */
    OL_OVERFLOW_REPORTED,
    OL_OVERFLOW_REGION,        /* named `detail` */
    OL_OVERFLOW_REGION_FILLED, /* likewise, and by `other_symbol` */
    OL_OVERFLOW_REGION_LEFT,   /* by the section `other_symbol`, and by an unknown amount */
    /* misaligned: `address` is no multiple of `number`. */
    OL_MISALIGNED = 704,
    OL_MISALIGNED_REPORTED,
    /* size-mismatch: between `user` and the definition in `file`. */
    OL_SIZE_MISMATCH = 736,
    OL_SIZE_DIFFERS, /* `number` bytes against `size` */
    OL_SIZE_VARIABLE_CALLED,
    OL_SIZE_FUNCTION_READ,
    /* missing-entry */
    OL_MISSING_ENTRY = 768,
    OL_MISSING_ENTRY_LOCAL,   /* in `file` */
    OL_MISSING_ENTRY_MANGLED, /* here and in the next, `file` has `other_symbol` */
    OL_MISSING_ENTRY_MISSPELLED,
    /* unexplained */
    OL_UNEXPLAINED = 800,
    OL_UNEXPLAINED_OUTPUT, /* `number` is the errno */
    OL_UNEXPLAINED_OVERWRITE,
    OL_UNEXPLAINED_MARK, /* a byte-order mark in a response file */
    /* bad-file */
    OL_BAD_FILE = 832, /* for `error` */
    OL_BAD_FILE_EMPTY,
    OL_BAD_FILE_LINK,        /* it holds the name of `other_file` */
    OL_BAD_FILE_PLACEHOLDER, /* of Git LFS */
    OL_BAD_FILE_TEXT,
    OL_BAD_FILE_THIN, /* a member of `other_file` that is not there */
    OL_BAD_FILE_PROGRAM,
    /* bad-script: `file` is the script. */
    OL_BAD_SCRIPT = 864,
    OL_BAD_SCRIPT_SYNTAX,
    OL_BAD_SCRIPT_MARK, /* a byte-order mark */
    OL_BAD_SCRIPT_ASSERTION,
    OL_BAD_SCRIPT_BACKWARDS,
    OL_BAD_SCRIPT_ABSENT,
    OL_BAD_SCRIPT_OFF_PATH, /* but there is one in the directory `other_file` */
    OL_BAD_SCRIPT_DIALECT,
    /* bad-option */
    OL_BAD_OPTION = 896,
    OL_BAD_OPTION_CONFLICT,
    OL_BAD_OPTION_OF_OTHERS, /* `option` is for the linkers `other_file` */
    OL_BAD_OPTION_OF_APPLE,  /* `other_symbol` takes the place of `option` */
    OL_BAD_OPTION_OF_DRIVER, /* `option` has reached the linker */
    OL_BAD_OPTION_OF_LINKER, /* `option` has been given to the driver */
    OL_BAD_OPTION_NO_LINKER, /* `option` names one that is not installed */
    OL_BAD_OPTION_SANITIZER, /* `option` forbids what `detail` needs */
    /* static-link */
    OL_STATIC_OF_SHARED = 928, /* `file` */
    OL_STATIC_BESIDE_SHARED,   /* `other_file` is its archive */
    OL_STATIC_LOADS_SHARED,
    OL_STATIC_LEFT_ON, /* for the driver's own `detail` */
    /* executable-stack */
    OL_STACK_UNMARKED = 960,
    OL_STACK_REQUESTED,
    /* section-overlap: of the sections `symbol` and `other_symbol`, under the script `file`. */
    OL_OVERLAP = 992,
    OL_OVERLAP_ORPHAN, /* the script does not name the second */
    OL_OVERLAP_REPORTED,
    /* discarded-section: the section `detail` of `file`, under the script `other_file`. */
    OL_DISCARDED_BY_SCRIPT = 1024,
    OL_DISCARDED_COPY,  /* but here that has the copy of the COMDAT group that stays */
    OL_DISCARDED_TABLE, /* which the pattern `option` places */
    /* bad-placement: `symbol` of `file` is in the output section `detail` of script `other_file`.
     */
    OL_PLACED_WITHOUT_COPY = 1056,
    OL_PLACED_UNLOADED,
    OL_PLACED_PAST_COPY, /* which ends at `other_symbol` */
    OL_PLACED_AS_ORPHAN,
    /* odr-violation: the linker keeps the copy in `other_file`, and not that in `file`. */
    OL_ODR_FUNCTION = 1088,
    OL_ODR_VARIABLE, /* of `number` and `size` bytes */
    OL_ODR_CLASS,    /* likewise; `detail` is the class, and both files have `symbol` */

    /* The rest are about load time. */
    /* library-not-found: `user` asks for `detail`. Where there is a `file`, it is in the directory
       `other_symbol`, to which the run path `option` would lead. */
    OL_NOT_FOUND = 1120,
    OL_NOT_FOUND_NEARBY,
    OL_NOT_FOUND_UNCACHED,
    OL_NOT_FOUND_NOT_INHERITED, /* from `other_file` */
    OL_NOT_FOUND_OWN_RUNPATH,   /* which switches off the run path of `other_file` */
    OL_NOT_FOUND_ORIGIN_LOST,   /* from the run path `other_file`, as in the next two */
    OL_NOT_FOUND_ORIGIN_SPOILT,
    OL_NOT_FOUND_RELATIVE,
    OL_NOT_FOUND_DANGLING, /* `file` points to `other_file` */
    OL_NOT_FOUND_LINK_MISSING,
    OL_NOT_FOUND_OTHER_RELEASE,
    OL_NOT_FOUND_PATH,
    OL_NOT_FOUND_PATH_MOVED,
    OL_NOT_FOUND_PLUGIN,
    OL_NOT_FOUND_PRELOAD,
    OL_NOT_FOUND_FOREIGN_SYNTAX, /* in the run path `other_file` */
    OL_NOT_FOUND_FILE_ON_PATH,
    OL_NOT_FOUND_MUSL,
    /* bad-library: `file` is what the loader finds for `detail`. */
    OL_BAD_LIBRARY = 1152, /* for `error` */
    OL_BAD_LIBRARY_LINK,   /* it holds the name of `other_file` */
    OL_BAD_LIBRARY_MACHINE,
    OL_BAD_LIBRARY_NO_DLOPEN,
    OL_BAD_LIBRARY_UNSHARED, /* an object, an archive or a program */
    OL_BAD_LIBRARY_PLACEHOLDER,
    OL_BAD_LIBRARY_SCRIPT,
    OL_BAD_LIBRARY_MUSL,
    /* wrong-library: the loader takes `file`, by the way `option`, and not `other_file`. That has
       the symbol or version `detail`. */
    OL_WRONG_LIBRARY = 1184,
    OL_WRONG_LIBRARY_RPATH,
    OL_WRONG_LIBRARY_LOADED, /* for the file `option` */
    OL_WRONG_LIBRARY_HIDES,  /* which is on the run path `detail` */
    /* missing-symbol */
    OL_UNBOUND = 1216,
    OL_UNBOUND_REMOVED, /* from `file`, probably; that has it in all the rest */
    OL_UNBOUND_MOVED,
    OL_UNBOUND_UNDERLINKED,
    OL_UNBOUND_UNEXPORTED,
    OL_UNBOUND_HIDDEN_IN_PROGRAM,
    OL_UNBOUND_OTHER_PLUGIN,
    OL_UNBOUND_OTHER_VERSION, /* as `other_symbol`, and not as `detail` */
    OL_UNBOUND_RUNTIME,       /* `other_file`, which `option` adds in the next */
    OL_UNBOUND_FOR_OPTION,
    OL_UNBOUND_GLIBC_NAME,
    /* missing-version: `file` lacks `detail`, and its newest of that kind is `other_symbol`. */
    OL_VERSION_LACKING = 1248,
    OL_VERSION_DROPPED,
    OL_VERSION_UNKNOWN,
    OL_VERSION_IMPOSTOR, /* whose soname is `option` */
    /* missing-interpreter: `detail`, for `machine`. */
    OL_INTERPRETER_ABSENT = 1280,
    OL_INTERPRETER_OF_MUSL,
    OL_INTERPRETER_OF_MACHINE,
    /* static-tls: the plugin `user` needs `size`, mostly for `file`. `number` is the room that is
       left, or the alignment. */
    OL_STATIC_TLS_SIZE = 1312,
    OL_STATIC_TLS_ALIGNMENT,
    OL_STATIC_TLS_MUSL,
    /* load-order: the runtime `file` of the sanitizer `option` comes after `other_file`. */
    OL_LOAD_ORDER_INDIRECT = 1344,
    OL_LOAD_ORDER_BEHIND,
    /* interposed: `user` gets the definition in `file`, and not that in `other_file`. */
    OL_INTERPOSED_OWN = 1376,
    OL_INTERPOSED_DEPENDENCY,
    /* size-changed: from `number` to `size`. */
    OL_SIZE_CHANGED = 1408,
    /* two-versions: `user` brings in `file`, and `other_file` the release `detail`. */
    OL_TWO_VERSIONS = 1440,
};

/* Where a search stopped at a limit. The first four can hide the cause of a missing symbol. */
enum ol_stop {
    OL_STOP_FILES,
    OL_STOP_SUBDIRECTORIES,
    OL_STOP_LOOKALIKES,
    OL_STOP_SPELLING,
    OL_STOP_HEADERS, /* of duplicates */
    OL_STOP_RELOCATIONS,
    OL_STOP_NO_MAP, /* so values that the linker cut without a word were not looked for */
    OL_STOP_UNREAD_DEBUG_INFO,
    OL_STOP_LINKER_ERRORS,
    OL_STOP_DEBUG_INFO, /* that is compared between files */
    OL_STOP_LIBRARIES,  /* that are not found */
    OL_STOP_SYMBOLS,    /* that the loader cannot bind */
};

/* Where in the user's code. */
typedef struct ol_use_site {
    const char *function, *source;
    uint32_t line;
} ol_use_site;

/* What does not apply is NULL or 0. */
typedef struct ol_finding {
    enum ol_form form;
    const char *cause; /* "library-order" */
    bool is_warning;
    size_t fault;       /* from 1; findings with one number have one cause and one fix */
    const char *symbol; /* mangled */
    const char *user;   /* the file that refers to it */
    ol_use_site site;   /* where that does */
    const char *file;   /* that defines it, or that is at fault */
    /* The form says what these are. */
    const char *other_file, *other_symbol, *detail;
    const ol_header *machine, *other_machine;
    uint64_t number, size, address;
    int64_t value, min, max;
    enum ol_stop stop;
    const char *advice; /* what would bring a target within reach, in English */
    const char *option;
    ol_error error;
    ol_use_site definition, other_definition; /* in `file` and in `other_file` */
    const char *directory, *output;           /* where the link runs, and what it is to make */
    const char *build_fix; /* the line to write in the build system's own terms */
    bool is_lazy;          /* the program starts, and fails at the first call */
} ol_finding;

/* Runs the link if need be. While it works, it borrows SIGVTALRM and that timer, which alone can
 * stop the demangler on a hostile name. Free the diagnosis before the link. It also takes a link
 * that has failed because the driver refuses an option or a file, and gives that as the finding. */
ol_diagnosis *ol_diagnose(ol_link *link);
/* Why a program or library would not load, or binds wrongly. Nothing is run. It takes the members
 * of `options` that are for load time, or NULL, and borrows the same signal. */
ol_diagnosis *ol_diagnose_loading(ol_file *program, const ol_layout_options *options,
                                  ol_error *error);
void ol_diagnosis_free(ol_diagnosis *diagnosis);

size_t ol_diagnosis_finding_count(const ol_diagnosis *diagnosis);
/* In order of their faults. */
const ol_finding *ol_diagnosis_finding(const ol_diagnosis *diagnosis, size_t index);
bool ol_diagnosis_stopped(const ol_diagnosis *diagnosis, enum ol_stop stop);
/* Tries corrected commands, and gives the first that links, up to a NULL; NULL without one. */
const char *const *ol_diagnosis_mend(ol_diagnosis *diagnosis);

#ifdef __cplusplus
}
#endif

#endif
