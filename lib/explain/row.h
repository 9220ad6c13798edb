/* One relocation, worked out: a table's row and a layout's numbers. An ol_explanation is its
 * summary; the views for people show the working too. */
#pragma once

#include "arch/rewrite.h"
#include "layout/word.h"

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

/* What may have become of a sequence of TLS instructions. */
enum ol_tls_model { OL_MODEL_KEPT = 1, OL_MODEL_IE = 2, OL_MODEL_LE = 4, OL_MODEL_ANY = 7 };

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

    uint8_t models; /* enum ol_tls_model: those that the rest of its sequence leaves open */

    ol_working working; /* its type is NULL where nothing was evaluated */
    ol_patch after;

    uint8_t note;        /* enum ol_note */
    uint8_t certainty;   /* enum ol_certainty */
    uint8_t doubt;       /* enum ol_certainty: how much the field has given away; see witness.c */
    ol_word_fault fault; /* for the notes about a dynamic relocation or a slot */
    uint64_t detail;     /* a thunk's or a veneer's address; the bytes of padding, or of a copy */
    const ol_rewrite *rewrite;    /* for OL_NOTE_SWALLOWED, the earlier relocation's */
    const ol_relocation *dynamic; /* the loader's, at P */
    /* The patched bytes, which start `lead` bytes before P and replace `replaced` of the input. */
    bool has_bytes;
    uint8_t lead, size, replaced;
    uint8_t bytes[OL_REWRITE_MAX_SIZE];
} ol_row;

typedef void ol_row_function(const ol_row *row, void *context);

/* The rows of an input between two of its layout's cuts, or all of them where `to` is 0. */
typedef struct ol_row_span {
    size_t input;
    uint64_t from, to;
} ol_row_span;

/* As ol_explain. Spans of one input may be explained at the same time. */
bool ol_explain_rows(ol_layout *layout, ol_row_span span, ol_row_function *each, void *context,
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

/* Whether L is neither the target nor its PLT entry. */
static inline bool ol_row_is_thunked(const ol_row *row)
{
    return row->note == OL_NOTE_THUNK || row->note == OL_NOTE_SHORTCUT ||
           row->note == OL_NOTE_THUNK_ASTRAY || row->note == OL_NOTE_TRAMPOLINE;
}

/* The site whose symbol is the one that a row is about. */
static inline const ol_site *ol_row_subject(const ol_row *row)
{
    return row->partner ? &row->partner->site : &row->site;
}

/* Those of the TLS models that a rewrite goes with; `rewrite` may be NULL. */
uint8_t ol_models_of(const ol_rewrite *rewrite);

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
