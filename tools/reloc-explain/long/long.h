/* The long view, which shows the working of each relocation for someone who is learning it. */
#pragma once

#include "read/dwarf/lines.h"
#include "reloc-explain/reloc.h"

enum { LONG_INDENT = 2 };

/* The instructions that hold a relocation's bytes, as offsets in the input section. */
struct extent {
    uint64_t start, end;
    bool is_code, is_thumb;
};

struct lesson {
    struct page *page;
    const ol_row *row;
    const ol_explanation *summary;
    struct extent extent;

    /* These last for the whole input. */
    OL_VECTOR(const ol_symbol *) labels; /* by section, then by value */
    ol_lines *lines;
    uint32_t decoded_section; /* x86 code can only be read forwards, so remember how far */
    uint64_t decoded_to;
    struct out scratch;
};

/* long.c: the named symbol at or before a place of the input, or NULL. */
const ol_symbol *label_before(const struct lesson *lesson, size_t section, uint64_t offset);

/* code.c */
struct extent find_extent(struct lesson *lesson);
void print_before_and_after(struct lesson *lesson);

/* terms.c: a line for each letter. */
void print_terms(struct lesson *lesson);

/* place.c. Here and below, any further line starts at column `indent`. */
void describe_place(struct lesson *lesson, size_t indent);
void describe_addend(struct lesson *lesson);
/* How much the assembler took off A because the processor does not count from P. */
uint64_t distance_to_origin(const struct lesson *lesson);

/* target.c */
/* For S and L. */
void describe_destination(struct lesson *lesson, enum ol_letter letter, size_t indent);
/* For HI and TARGET. */
void describe_partner(struct lesson *lesson, enum ol_letter letter, size_t indent);
/* Says what fills the slot at an address of a finished link. */
void describe_slot(struct lesson *lesson, uint64_t address);

/* bits.c: draws which bits go where, unless the field is a plain integer. */
void print_bits(struct lesson *lesson);

/* Writes a label, and spaces up to `width` columns or at least two. */
void print_label(struct out *out, const char *label, size_t width);
void next_line(struct out *out, size_t indent);
