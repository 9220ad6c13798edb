/* One relocation, worked out: a table's row and a layout's numbers. An ol_explanation is its
 * summary; the views for people show the working too. */
#pragma once

#include "arch/rewrite.h"
#include "layout/layout.h"

/* One evaluation of one formula. */
typedef struct ol_working {
    const ol_reloc_type *type; /* the table's row, or what that becomes here */
    ol_formula formula;        /* the type's, with L for S where a branch takes a detour */
    uint64_t values[OL_LETTER_COUNT];
    uint32_t known; /* a bit for each letter */
    ol_fact value;
    bool is_signed;
} ol_working;

static inline bool ol_working_knows(const ol_working *working, enum ol_letter letter)
{
    return working->type && working->known >> letter & 1;
}

static inline ol_number ol_working_number(const ol_working *working, enum ol_letter letter)
{
    bool is_known = ol_working_knows(working, letter);
    return (ol_number){is_known ? working->values[letter] : 0, is_known,
                       ol_letter_is_signed(letter)};
}

typedef struct ol_row {
    const ol_layout *layout;
    ol_site site;
    const ol_reloc_type *type; /* NULL for a number that the table lacks */
    bool has_addend;
    ol_bytes contents;            /* of the input section */
    ol_patch before;              /* the field, as any earlier relocation at this place left it */
    uint64_t earlier_value;       /* V */
    struct ol_row *partner;       /* the relocation that the symbol labels, for the letter HI */
    const ol_relocation *sibling; /* the one before this that has the same partner; may be NULL */

    ol_working working; /* its type is NULL where nothing was evaluated */
    ol_patch after;

    uint8_t note;      /* enum ol_note */
    uint8_t certainty; /* enum ol_certainty */
    uint64_t detail;   /* a thunk's or a veneer's address; the bytes of padding that are left */
    const ol_rewrite *rewrite;    /* for OL_NOTE_SWALLOWED, the earlier relocation's */
    const ol_relocation *dynamic; /* the loader's, at P */
    /* The patched bytes, which start `lead` bytes before P and replace `replaced` of the input. */
    bool has_bytes;
    uint8_t lead, size, replaced;
    uint8_t bytes[OL_REWRITE_MAX_SIZE];
} ol_row;

typedef void ol_row_function(const ol_row *row, void *context);

/* As ol_explain. */
bool ol_explain_rows(ol_layout *layout, size_t input, ol_row_function *each, void *context,
                     ol_problem *problem);

static inline enum ol_status ol_row_status(const ol_row *row)
{
    return ol_note_status(row->note);
}

/* As it was evaluated, or else as the table has it; NULL for a type that the table lacks. */
static inline const ol_formula *ol_row_formula(const ol_row *row)
{
    if (row->working.type)
        return &row->working.formula;
    return row->type ? &row->type->formula : NULL;
}

/* Whether L is code that the linker added, other than a PLT entry. */
static inline bool ol_row_is_thunked(const ol_row *row)
{
    return row->note == OL_NOTE_THUNK || row->note == OL_NOTE_THUNK_ASTRAY ||
           row->note == OL_NOTE_TRAMPOLINE;
}

/* Holds the texts of the last few formulas. A zeroed one is empty. */
typedef struct ol_summarizer {
    struct ol_formula_summary {
        ol_formula formula;
        uint8_t letters[OL_FORMULA_MAX_LETTERS];
        size_t letter_count;
        char text[OL_FORMULA_TEXT_SIZE];
    } formulas[16];
} ol_summarizer;

/* The explanation lasts as long as the row, and until the summarizer's next use. */
void ol_row_summarize(const ol_row *row, ol_summarizer *summarizer, ol_explanation *explanation);

/* For the files of this directory */

/* How to evaluate a row. */
typedef struct ol_attempt {
    const ol_reloc_type *type;
    enum ol_route { OL_ROUTE_DIRECT, OL_ROUTE_PLT, OL_ROUTE_THUNK } route;
    uint64_t thunk;
    size_t choice; /* among values that may be equally right */
} ol_attempt;

/* evaluate.c */
/* The way that a linker is most likely to take. */
ol_attempt ol_first_attempt(const ol_row *row);
/* The table's row as the target's instruction set changes it. */
ol_attempt ol_attempt_by(const ol_row *row, enum ol_route route);
bool ol_route_ends_in_thumb(const ol_row *row, enum ol_route route);
/* Sets `row->working`. */
void ol_evaluate(ol_row *row, const ol_attempt *attempt);
/* Sets `row->after` to `field` with the working's value in it. Returns why that does not fit. */
enum ol_note ol_insert_value(ol_row *row, const ol_patch *field);
/* Gives the row the working's note and certainty and, where there is a value, `row->after`. */
void ol_settle(ol_row *row, enum ol_note fault);
/* Tells the layout what S would make the working come to `value`. */
void ol_hint_from(ol_row *row, uint64_t value);

/* check.c: settles a row by comparing it with the output. */
void ol_check_row(ol_row *row, const ol_rewrite_set *rewrites);
/* Evaluates each choice of the attempt in turn until `field` with the value in it is `found`. */
bool ol_find_match(ol_row *row, ol_attempt attempt, const ol_patch *field, ol_bytes found);

/* dynamic.c: settles a row at which `row->dynamic` stands. */
void ol_check_dynamic(ol_row *row);

/* stubs.c: each settles the row and returns true if the output holds such a detour. */
bool ol_check_thunk(ol_row *row);
bool ol_check_veneer(ol_row *row);

/* What the output holds from P on. */
static inline ol_bytes ol_row_output(const ol_row *row)
{
    return ol_output_bytes(row->site.place.output, row->site.place.address.value);
}
