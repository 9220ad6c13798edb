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

enum ol_format { OL_FORMAT_ELF, OL_FORMAT_COFF };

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
    /* For load time: the folder that stands for /, LD_LIBRARY_PATH and LD_PRELOAD. */
    const char *sysroot, *library_path, *preload;
} ol_layout_options;

/* Why a layout lacks something. The names may be NULL. */
typedef struct ol_problem {
    ol_error error;
    const char *file, *other_file, *subject;
    bool is_warning;                        /* the layout is whole all the same */
    const ol_header *header, *other_header; /* of the two files, for OL_ERROR_MIXED_MACHINES */
} ol_problem;

/* These return NULL only when memory runs out, and take NULL for `options`. A layout goes on
 * without a file that it cannot use, and lists that among its problems. */

/* Links objects, archives and shared libraries at addresses of its own, and relaxes nothing. */
ol_layout *ol_layout_model(ol_file *const *files, size_t count, const ol_layout_options *options);
/* A finished link. Its inputs are `files` or, given none, all that `map` lists. Without a map, the
 * sections of `files` are located by their symbols and bytes. */
ol_layout *ol_layout_linked(ol_file *output, ol_file *map, ol_file *const *files, size_t count);
/* A program or shared library as the loader would bind it. It is the only input. */
ol_layout *ol_layout_loaded(ol_file *program, const ol_layout_options *options);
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

#ifdef __cplusplus
}
#endif

#endif
