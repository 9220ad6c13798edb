/* ol-objdump's views, and what they share. */
#pragma once

#include "base/demangle.h"
#include "common/escape.h"
#include "common/gnu_sections.h"
#include "common/walk.h"
#include "disassembler/disassembler.h"
#include "disassembler/paint.h"
#include "read/coff/coff.h"
#include "read/elf/object.h"

enum objdump_view {
    SHOW_ARCHIVE_HEADER = 1 << 0,
    SHOW_FILE_HEADER = 1 << 1,
    SHOW_PRIVATE_HEADERS = 1 << 2,
    SHOW_SECTIONS = 1 << 3,
    SHOW_SYMBOLS = 1 << 4,
    SHOW_DYNAMIC_SYMBOLS = 1 << 5,
    SHOW_RELOCATIONS = 1 << 6,
    SHOW_DYNAMIC_RELOCATIONS = 1 << 7,
    SHOW_CONTENTS = 1 << 8,
    SHOW_DISASSEMBLY = 1 << 9,
};

/* A section that -j names. */
struct section_choice {
    const char *name;
    atomic_bool found;
};

struct objdump_settings {
    unsigned views; /* enum objdump_view */
    OL_VECTOR(struct section_choice) only;
    uint64_t start, stop; /* of the addresses to show */
    uint64_t adjustment;  /* --adjust-vma */
    bool wide, demangle, special_symbols, file_offsets;
    unsigned demangle_flags;

    enum ol_reading reading;        /* -b */
    struct assumed_machine machine; /* -m and -E */

    bool all_sections, zeroes, no_addresses, no_bytes, bytes_wanted, prefix_addresses, jumps;
    enum palette palette, jump_palette;
    unsigned bytes_per_line;         /* 0 leaves it to the machine */
    const char *symbol;              /* the only one to disassemble */
    struct out disassembler_options; /* a string; `start` is NULL without -M */
    bool line_numbers, source, inlines;
    const char *source_prefix;
    ol_names source_directories; /* -I */
    const char *path_prefix;     /* or NULL */
    uint64_t path_strip;
};

/* One object on its way out. */
struct dump {
    struct out *out;
    const struct objdump_settings *settings;
    const struct input *input;
    ol_object *object;
    const ol_elf *elf; /* at most one of these two is set */
    const ol_coff *coff;
    section_numbers order;
    int digits; /* in an address */
    /* The dynamic symbols as stored, in a file that has versions; otherwise zeroed. */
    ol_elf_symbols versioned;
    ol_text demangled;
    struct painter *painter; /* while an operand is printed in colour */
};

/* dump.c */

void objdump_archive(struct out *out, const struct input *input, const ol_archive *archive,
                     const void *settings);
void objdump_object(struct out *out, const struct input *input, ol_object *object,
                    const void *settings);
/* Reports the error against this object, and yields false. */
bool dump_failed(const struct dump *dump, const ol_error *error);

/* common.c */

/* Whether -j lets the section through. */
bool section_is_chosen(const struct dump *dump, const char *name);
/* These two follow --adjust-vma. */
uint64_t section_address(const struct dump *dump, size_t section);
uint64_t symbol_address(const struct dump *dump, const ol_symbol *symbol);
/* The offsets in a section of `size` bytes that the address range leaves; false for none. */
bool chosen_range(const struct dump *dump, size_t section, uint64_t size, uint64_t *start,
                  uint64_t *stop);

static inline uint64_t wrap_address(const struct dump *dump, uint64_t address)
{
    return address & ol_mask(4U * (unsigned)dump->digits);
}

static inline void print_address(const struct dump *dump, uint64_t address)
{
    out_hex(dump->out, wrap_address(dump, address), dump->digits);
}

/* "+0x10" or "-0x4", and nothing for 0. */
void print_addend(const struct dump *dump, int64_t addend, int digits);
const char *demangled(struct dump *dump, const char *name);
/* With commas between them; `names` goes by bit number. */
void print_flag_names(struct out *out, uint32_t flags, const char *const *names);

/* symbols.c */

/* With its version, where it has one. */
void print_symbol_name(struct dump *dump, const ol_symbol *symbol);

/* relocations.c */

/* The relocations of a section as GNU counts them, with offsets from the start of the section. */
bool read_relocations(const struct dump *dump, size_t section, ol_relocations *list);
/* Without -R, relative ones may be left out. */
bool read_dynamic_relocations(const struct dump *dump, ol_relocations *list);
/* Returns the length written. */
size_t print_relocation_type(const struct dump *dump, uint32_t type);
/* NULL for a relocation without one. */
const ol_symbol *relocation_symbol(const struct dump *dump, enum ol_symbol_table table,
                                   const ol_relocation *relocation);
/* The symbol and the addend, for a table or `in_line` with the disassembly. */
void print_relocation_value(struct dump *dump, enum ol_symbol_table table,
                            const ol_relocation *relocation, bool in_line);

/* contents.c */

/* With a dot for each byte that is not printable ASCII. */
void print_as_text(struct out *out, ol_bytes bytes);

/* file_header.c */

bool has_relocations(const struct dump *dump);

/* machine_flags.c */

void print_machine_flags(struct out *out, const ol_elf *elf);

/* The views, a file each */

void show_archive_header(struct dump *dump);
void show_file_header(struct dump *dump);
void show_private_headers(struct dump *dump);
void show_sections(struct dump *dump);
void show_symbols(struct dump *dump);
void show_dynamic_symbols(struct dump *dump);
void show_relocations(struct dump *dump);
void show_dynamic_relocations(struct dump *dump);
void show_contents(struct dump *dump);
void show_disassembly(struct dump *dump);
