/* The long view, which shows the working of each relocation for someone who is learning it. */
#pragma once

#include "read/dwarf/lines.h"
#include "reloc-explain/reloc.h"

struct lesson {
    struct page *page;
    const ol_row *row;
    const ol_explanation *summary;
    struct extent extent;
    ol_pointee pointee;
    uint64_t picked_by; /* the addend that `row` has had moved into S */
    ol_lines *lines;    /* of the whole input */
};

/* code.c */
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

/* Writes to `text`, and returns that. */
const char *brief_section(const struct lesson *lesson, struct out *text, const char *section);
void next_line(struct out *out, size_t indent);
