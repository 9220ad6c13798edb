/* ELF's own records, unaltered but bounds-checked, and in the host's byte order. A file opens as
 * long as it has a header, so that what is left of a damaged one can still be shown. */
#pragma once

#include "arch/arch.h"
#include "base/bytes.h"
#include "base/vector.h"

#include <gelf.h>

/* Newer than the <elf.h> of some systems. */
enum { OL_SHT_RELR = 19, OL_SHT_CREL = 0x40000014, OL_ELFCOMPRESS_ZSTD = 2 };
enum {
    OL_SHT_ANDROID_REL = 0x60000001,
    OL_SHT_ANDROID_RELA = 0x60000002,
    OL_SHT_ANDROID_RELR = 0x6fffff00,
};

typedef struct ol_elf {
    Elf *handle; /* see ol_elf_handle */
    ol_bytes image;
    GElf_Ehdr header;
    const ol_arch *arch; /* NULL for a machine that has none */
    uint8_t word_size;
    bool big_endian;
    /* The first fault in the headers. A table that cannot be read is left empty. */
    ol_error damage;
    /* A limit that the sections as a whole are past. Only their headers and names are read then. */
    ol_error refusal;

    GElf_Shdr *sections;
    size_t section_count;
    size_t names_section;
    ol_strings section_names;
    GElf_Phdr *segments;
    size_t segment_count;
} ol_elf;

bool ol_elf_open(ol_elf *elf, ol_bytes image, ol_error *error);
/* The same, but it leaves out the names of the sections if the file is skimmed. */
bool ol_elf_open_file(ol_elf *elf, const ol_file *file, ol_error *error);
void ol_elf_close(ol_elf *elf);
/* Goes on as if the file had no section headers. `damage` is then that of the segments. */
void ol_elf_drop_sections(ol_elf *elf);
/* Opened on first use, since libelf spends more on each section than a listing does. NULL, which
 * libelf's functions accept, where that fails. */
Elf *ol_elf_handle(const ol_elf *elf);

static inline size_t ol_elf_record_size(const ol_elf *elf, Elf_Type type)
{
    return (elf->word_size == 8 ? elf64_fsize : elf32_fsize)(type, 1, EV_CURRENT);
}

/* The first section of a type; 0 where there is none. */
size_t ol_elf_find_section(const ol_elf *elf, uint32_t type);
/* NULL where the name is not in the table. */
const char *ol_elf_section_name(const ol_elf *elf, size_t section);
/* As stored, so still compressed; empty for SHT_NOBITS. */
bool ol_elf_section_bytes(const ol_elf *elf, size_t section, ol_bytes *bytes, ol_error *error);
/* The same for a table, which is not read where it is compressed. */
bool ol_elf_table_bytes(const ol_elf *elf, size_t section, ol_bytes *bytes, ol_error *error);
/* The string table that `section` names in sh_link. */
bool ol_elf_linked_strings(const ol_elf *elf, size_t section, ol_strings *strings, ol_error *error);

/* A section's records as libelf converts them. Only the files of this directory call libelf. */
typedef struct ol_elf_table {
    Elf_Data *data;
    size_t count;
} ol_elf_table;

bool ol_elf_table_of(const ol_elf *elf, size_t section, Elf_Type type, ol_elf_table *table,
                     ol_error *error);
/* The same for any part of the file. False where libelf cannot convert it. */
bool ol_elf_table_in(const ol_elf *elf, ol_bytes bytes, Elf_Type type, ol_elf_table *table);

static inline ol_cursor ol_elf_cursor(const ol_elf *elf, ol_bytes bytes)
{
    return (ol_cursor){bytes, elf->big_endian, false};
}

/* Has libelf convert `count` records from the way the file stores them. That is its bulk
 * translation, which needs no handle and takes records at any alignment. `into` gets those of the
 * file's class. */
void ol_elf_translate(const ol_elf *elf, Elf_Type type, const uint8_t *stored, size_t count,
                      void *into);
/* The same into memory that the caller frees, with room for records of `size` bytes. */
void *ol_elf_translated(const ol_elf *elf, Elf_Type type, const uint8_t *stored, size_t count,
                        size_t size);

/* Compression */

typedef struct ol_elf_compression {
    uint32_t method; /* ELFCOMPRESS_*; 0 for a section that is not compressed */
    uint64_t size, alignment;
    ol_bytes stream;
} ol_elf_compression;

/* Knows both SHF_COMPRESSED and the older .zdebug sections. */
bool ol_elf_compression_of(const ol_elf *elf, size_t section, ol_elf_compression *compression,
                           ol_error *error);
/* Fills exactly `compression->size` bytes; false for a damaged stream. */
bool ol_elf_inflate(const ol_elf_compression *compression, uint8_t *into);

/* Symbols */

typedef struct ol_elf_symbols {
    GElf_Sym *entries;
    GElf_Word *extended_indexes; /* SHT_SYMTAB_SHNDX */
    GElf_Versym *versions;       /* SHT_GNU_versym */
    size_t count, extended_count, version_count;
    ol_strings names;
} ol_elf_symbols;

/* Free `symbols` after either, even where it fails. The second is for a table that was found
 * another way, whose `names` are set; `versions` may be NULL. */
bool ol_elf_symbols_of(const ol_elf *elf, size_t section, ol_elf_symbols *symbols, ol_error *error);
bool ol_elf_symbols_in(const ol_elf *elf, const uint8_t *entries, const uint8_t *versions,
                       size_t count, ol_elf_symbols *symbols, ol_error *error);
void ol_elf_symbols_free(ol_elf_symbols *symbols);
/* One entry of a table as it is stored. False past the end. */
bool ol_elf_symbol_in(const ol_elf *elf, ol_bytes table, uint32_t index, GElf_Sym *symbol);

/* `*section` is st_shndx, or the extended index where that is SHN_XINDEX. False past the end. */
static inline bool ol_elf_symbol(const ol_elf_symbols *symbols, size_t index, GElf_Sym *symbol,
                                 uint32_t *section)
{
    if (index >= symbols->count)
        return false;
    *symbol = symbols->entries[index];
    bool is_extended = symbol->st_shndx == SHN_XINDEX && index < symbols->extended_count;
    *section = is_extended ? symbols->extended_indexes[index] : symbol->st_shndx;
    return true;
}

/* The symbol's entry in the version table; 0 where there is none. */
static inline uint16_t ol_elf_symbol_version(const ol_elf_symbols *symbols, size_t index)
{
    return index < symbols->version_count ? symbols->versions[index] : 0;
}

enum { OL_VERSION_HIDDEN = 0x8000, OL_VERSION_INDEX = 0x7fff };

/* Versions. Offsets count from the start of the section; a name outside its table is NULL. */

typedef struct ol_elf_version_name {
    uint64_t offset;
    const char *name;
    GElf_Vernaux need; /* only under a needed file */
} ol_elf_version_name;

/* A version that the file defines, whose names are its own and then its parents'; or a file that
 * it needs, whose names are the versions wanted from there. */
typedef struct ol_elf_version_record {
    uint64_t offset;
    GElf_Verdef definition;
    GElf_Verneed need;
    const char *file;
    size_t first_name, name_count;
} ol_elf_version_record;

typedef struct ol_elf_version {
    const char *name;
    const char *file; /* NULL for a version that this file defines */
    bool is_base;     /* names the file itself */
} ol_elf_version;

typedef struct ol_elf_versions {
    OL_VECTOR(ol_elf_version_record) definitions, needs;
    OL_VECTOR(ol_elf_version_name) names;
    OL_VECTOR(ol_elf_version) by_index;
} ol_elf_versions;

/* Keeps what it read before a fault, so free `versions` either way. */
bool ol_elf_versions_of(const ol_elf *elf, ol_elf_versions *versions, ol_error *error);
void ol_elf_versions_free(ol_elf_versions *versions);
/* The version that an entry of the version table refers to, or NULL. */
const ol_elf_version *ol_elf_version_at(const ol_elf_versions *versions, uint16_t entry);

/* Relocations */

static inline bool ol_elf_is_relr(uint32_t type)
{
    return type == OL_SHT_RELR || type == OL_SHT_ANDROID_RELR;
}

/* The relative relocations of signed pointers are packed in the same way. */
static inline bool ol_elf_is_signed_relr(const ol_elf *elf, uint32_t type)
{
    return type && elf->arch && type == elf->arch->elf.signed_relr;
}

static inline bool ol_elf_holds_relocations(const GElf_Shdr *section)
{
    uint32_t type = section->sh_type;
    return type == SHT_RELA || type == SHT_REL || ol_elf_is_relr(type) || type == OL_SHT_CREL ||
           type == OL_SHT_ANDROID_REL || type == OL_SHT_ANDROID_RELA;
}

/* Appends the entries of such a section. On MIPS64 `type` holds, from its low
 * byte up, the three types and the special symbol. Symbol indexes are not checked. */
bool ol_elf_relocations(const ol_elf *elf, size_t section, ol_relocations *list, ol_error *error);
/* The same without the first entries of an SHT_REL or SHT_RELA section. */
bool ol_elf_relocations_after(const ol_elf *elf, size_t section, size_t skipped,
                              ol_relocations *list, ol_error *error);
/* The same for a table without a section. `encoding` is the SHT_* that its section would have. */
bool ol_elf_relocations_in(const ol_elf *elf, ol_bytes bytes, uint32_t encoding,
                           ol_relocations *list, ol_error *error);

/* The dynamic section */

typedef struct ol_elf_dynamic {
    OL_VECTOR(GElf_Dyn) entries; /* up to and with DT_NULL; none in a file without the section */
    uint64_t file_offset;
    ol_strings strings;
} ol_elf_dynamic;

/* The dynamic segment of a file whose section headers, if it has any, leave it out; else NULL. */
const GElf_Phdr *ol_elf_unlisted_dynamic(const ol_elf *elf);
/* Works without section headers too. `dynamic` is a container. */
bool ol_elf_dynamic_of(const ol_elf *elf, ol_elf_dynamic *dynamic, ol_error *error);
/* The last entry with that tag, which is the one that the loader heeds; or NULL. */
const GElf_Dyn *ol_elf_dynamic_find(const ol_elf_dynamic *dynamic, int64_t tag);
/* Its value, or the string that this stands for; 0 or NULL without one. */
uint64_t ol_elf_dynamic_value(const ol_elf_dynamic *dynamic, int64_t tag);
const char *ol_elf_dynamic_string(const ol_elf_dynamic *dynamic, int64_t tag);
/* The file's bytes from an address to the end of its segment; empty where none are loaded. */
ol_bytes ol_elf_bytes_at(const ol_elf *elf, uint64_t address);
/* The same for the address under a tag; empty without the tag. */
ol_bytes ol_elf_dynamic_bytes(const ol_elf *elf, const ol_elf_dynamic *dynamic, int64_t tag);
/* The versions as the loader finds them. Free `versions` either way. */
bool ol_elf_dynamic_versions(const ol_elf *elf, const ol_elf_dynamic *dynamic,
                             ol_elf_versions *versions, ol_error *error);
