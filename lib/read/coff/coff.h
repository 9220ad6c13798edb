/* COFF objects, PE images and the short members of import libraries, as Microsoft's "PE Format"
 * describes them. The neutral records hold most of a file; these are the details beyond them. */
#pragma once

#include "base/bytes.h"
#include "object/object.h"

/* IMAGE_FILE_MACHINE_* */
enum {
    OL_COFF_I386 = 0x14c,
    OL_COFF_ARMNT = 0x1c4,
    OL_COFF_AMD64 = 0x8664,
    OL_COFF_ARM64EC = 0xa641,
    OL_COFF_ARM64 = 0xaa64,
};

/* IMAGE_FILE_* */
enum {
    OL_COFF_RELOCS_STRIPPED = 0x1,
    OL_COFF_EXECUTABLE_IMAGE = 0x2,
    OL_COFF_LINE_NUMS_STRIPPED = 0x4,
    OL_COFF_LOCAL_SYMS_STRIPPED = 0x8,
    OL_COFF_DEBUG_STRIPPED = 0x200,
    OL_COFF_DLL = 0x2000,
};

/* IMAGE_SCN_* */
enum {
    OL_SCN_CNT_CODE = 0x20,
    OL_SCN_CNT_INITIALIZED_DATA = 0x40,
    OL_SCN_CNT_UNINITIALIZED_DATA = 0x80,
    OL_SCN_LNK_INFO = 0x200,
    OL_SCN_LNK_REMOVE = 0x800,
    OL_SCN_LNK_COMDAT = 0x1000,
    OL_SCN_ALIGN_MASK = 0xf00000, /* the alignment's exponent plus 1; 0 where none is stated */
    OL_SCN_ALIGN_SHIFT = 20,
    OL_SCN_LNK_NRELOC_OVFL = 0x1000000,
    OL_SCN_MEM_DISCARDABLE = 0x2000000,
    OL_SCN_MEM_SHARED = 0x10000000,
    OL_SCN_MEM_EXECUTE = 0x20000000,
    OL_SCN_MEM_READ = 0x40000000,
};
#define OL_SCN_MEM_WRITE UINT32_C(0x80000000)

/* IMAGE_COMDAT_SELECT_*: which copy a link keeps. */
enum ol_comdat_selection {
    OL_COMDAT_NONE,
    OL_COMDAT_NO_DUPLICATES,
    OL_COMDAT_ANY,
    OL_COMDAT_SAME_SIZE,
    OL_COMDAT_EXACT_MATCH,
    OL_COMDAT_ASSOCIATIVE,
    OL_COMDAT_LARGEST,
};

/* IMAGE_SYM_CLASS_* */
enum {
    OL_CLASS_EXTERNAL = 2,
    OL_CLASS_STATIC = 3,
    OL_CLASS_LABEL = 6,
    OL_CLASS_FILE = 103,
    OL_CLASS_SECTION = 104,
    OL_CLASS_WEAK_EXTERNAL = 105,
};

/* IMAGE_SYM_*: section numbers below 1. */
enum { OL_COFF_UNDEFINED = 0, OL_COFF_ABSOLUTE = -1, OL_COFF_DEBUG = -2 };

typedef struct ol_coff_section {
    uint32_t characteristics;
    uint32_t virtual_size, virtual_address; /* the address counts from the image's base */
    ol_bytes relocations;                   /* without the record that holds a count past 65,535 */
    uint16_t line_number_count;
    /* These three are known once the static symbols are loaded. */
    uint8_t selection;      /* enum ol_comdat_selection */
    uint32_t associate;     /* for OL_COMDAT_ASSOCIATIVE, the section that it follows */
    uint32_t comdat_symbol; /* the symbol that names the COMDAT; 0 where there is none */
} ol_coff_section;

typedef struct ol_coff {
    /* An import member holds only names. Its sections and symbols are the ones that a linker
     * makes of it: the slot in .idata$5 and, for a function, the jump in .text. */
    enum { OL_COFF_OBJECT, OL_COFF_BIG_OBJECT, OL_COFF_IMAGE, OL_COFF_IMPORT } variant;
    uint32_t timestamp;
    uint16_t characteristics;
    uint64_t image_base;
    uint32_t section_alignment, file_alignment; /* of an image */
    ol_bytes optional_header, directories;      /* likewise; the second is the end of the first */
    /* What an import member has the loader look for: a name or, without one, an ordinal. */
    struct {
        const char *dll, *name;
        uint16_t ordinal;
    } import;

    ol_coff_section *sections; /* numbered as the object's */
    ol_bytes symbols;          /* empty in an import member */
    uint8_t symbol_size;
    ol_strings strings;
} ol_coff;

/* NULL for another format. */
const ol_coff *ol_object_coff(const ol_object *object);
/* What GNU's tools call the format, such as "pe-x86-64". */
const char *ol_coff_format_name(const ol_object *object);
bool ol_coff_is_format_name(const char *name);

/* What the file holds of a section. */
ol_bytes ol_coff_stored(const ol_object *object, size_t section);

/* A symbol as stored; its name is in the ol_symbol of the same index. */
typedef struct ol_coff_symbol {
    uint32_t value;
    int32_t section;
    uint16_t type;
    uint8_t storage_class;
    uint8_t aux_count; /* the records after it that are its own */
} ol_coff_symbol;

static inline bool ol_coff_is_function(ol_coff_symbol symbol)
{
    return (symbol.type & 0x30) == 0x20;
}

/* An auxiliary record, read in each of the layouts. The symbol before it says which applies. */
typedef struct ol_coff_aux {
    struct {
        uint32_t length;
        uint16_t relocation_count, line_number_count;
        uint32_t checksum, associate;
        uint8_t selection;
    } section;
    struct {
        uint32_t tag, size, line_numbers, next;
    } function;
    struct {
        uint32_t tag; /* the symbol that stands in where nothing defines this one */
        uint32_t search;
    } weak;
} ol_coff_aux;

/* Both are all zero past the end of the table. */
ol_coff_symbol ol_coff_symbol_at(const ol_coff *coff, size_t index);
ol_coff_aux ol_coff_aux_at(const ol_coff *coff, size_t index);
