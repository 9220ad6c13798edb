/* The lines of a disassembly. */
#pragma once

#include "disassembler/disassembler.h"
#include "objdump/mapping.h"
#include "objdump/source.h"

/* A section to list. Threads share it, and only read it. */
struct code {
    size_t section;
    uint64_t address;
    ol_bytes bytes; /* `data` is NULL for a section of zeros that is not stored */
    const ol_relocations *relocations; /* by offset */
    enum ol_symbol_table table;        /* of their symbols */
    uint64_t relocation_base;          /* the offset of one at the section's first byte */
};

/* From one label to the next. */
struct stretch {
    const struct label *label; /* NULL in a section that has none */
    uint64_t start, stop;      /* offsets in the section */
    bool is_data;              /* shown as bytes and characters */
};

/* addresses.c */

/* "401126 <main+0x6>", with at least that many digits. */
void print_labelled(struct dump *dump, const struct code *code, struct label label,
                    uint64_t address, int digits);
/* The same for an operand, which counts from the symbol of `relocation` unless that is NULL. */
void print_target(struct dump *dump, const struct labels *labels, const struct code *code,
                  const ol_relocation *relocation, uint64_t address);
/* The start of a line with --prefix-addresses. `label` may be NULL. */
void print_prefix(struct dump *dump, const struct labels *labels, const struct code *code,
                  const struct label *label, uint64_t address);
/* `title` opens a parenthesis, which this closes. */
void print_file_offset(const struct dump *dump, const struct code *code, const char *title,
                       uint64_t address);

/* listing.c */

struct listing;

/* Whether an operand that is yet to be relocated is shown as the symbol that it will become. */
bool targets_follow_relocations(const struct dump *dump);

/* Writes to `out`, which need not be the dump's. `source` may be NULL. `code_size` is roughly
 * how much will be listed. */
struct listing *listing_open(struct out *out, const struct dump *dump, const struct labels *labels,
                             struct source *source, uint64_t code_size);
void listing_close(struct listing *listing);
/* Sends on what has been listed, so that the caller can write to `out` itself. */
void listing_flush(struct listing *listing);
void list_title(struct listing *listing, size_t section);
/* The stretches are in order. */
void list_stretches(struct listing *listing, const struct code *code,
                    const struct stretch *stretches, size_t count);
