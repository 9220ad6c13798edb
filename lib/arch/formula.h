/* A relocation's formula is data, so that its value and its explanation cannot disagree. */
#pragma once

#include "objlens.h"

enum ol_letter {
    OL_LETTER_NONE,
    OL_LETTER_S,   /* the symbol's address */
    OL_LETTER_A,   /* the addend */
    OL_LETTER_P,   /* the address of the field */
    OL_LETTER_L,   /* the symbol's PLT entry, or S where it needs none */
    OL_LETTER_Z,   /* the symbol's size */
    OL_LETTER_B,   /* the image's base address */
    OL_LETTER_GOT, /* the address that GOT offsets count from */
    /* All of these are spelled G: the offset from GOT of a slot. They differ in what it holds. */
    OL_LETTER_G,
    OL_LETTER_G_TPOFF,
    OL_LETTER_G_NEGATED_TPOFF,
    OL_LETTER_G_TLSGD,
    OL_LETTER_G_TLSLD,
    OL_LETTER_G_TLSDESC,
    /* For TLS, S is an address in the template from which each thread's block is copied. */
    OL_LETTER_TP,        /* the thread pointer of a thread whose block lay at the template */
    OL_LETTER_DTP,       /* where offsets in this module's block count from */
    OL_LETTER_MODULE,    /* the module's number among those with TLS */
    OL_LETTER_T,         /* 1 for a Thumb function */
    OL_LETTER_V,         /* what the field held before */
    OL_LETTER_HI,        /* the value of the relocation that S labels */
    OL_LETTER_HI_TARGET, /* that relocation's S + A */
    OL_LETTER_AUIPC,   /* the P of the instruction before this one in a TLS descriptor's sequence */
    OL_LETTER_GP,      /* RISC-V's global pointer */
    OL_LETTER_SB,      /* ARM's static base: the start of the segment that holds S */
    OL_LETTER_SECTION, /* the address of the output section that holds S */
    OL_LETTER_INDEX,   /* that section's number */
    OL_LETTER_TABLE,   /* the address of the output section that holds P */
    OL_LETTER_COUNT,
};

enum ol_operator {
    OL_OP_ADD = OL_LETTER_COUNT,
    OL_OP_SUB,
    OL_OP_OR,
    OL_OP_PAGE,     /* clears the low 12 bits */
    OL_OP_ALIGN4,   /* clears the low 2 bits */
    OL_OP_CONSTANT, /* the next byte, which is not 0 */
};

/* Letters and operators in prefix order, up to a 0. A marker's is empty. */
typedef struct ol_formula {
    uint8_t code[16];
} ol_formula;

/* Room for a formula with a 64-bit number in place of every letter. */
enum { OL_FORMULA_TEXT_SIZE = 256, OL_FORMULA_MAX_LETTERS = 8 };

const char *ol_letter_name(enum ol_letter letter);

static inline bool ol_letter_is_slot(enum ol_letter letter)
{
    return letter >= OL_LETTER_G && letter <= OL_LETTER_G_TLSDESC;
}

/* Whether the letter's value can be negative, and so is written with a sign. */
static inline bool ol_letter_is_signed(enum ol_letter letter)
{
    return letter == OL_LETTER_A || letter == OL_LETTER_HI || ol_letter_is_slot(letter);
}

/* Lists the letters in reading order, each once, and returns how many there are. */
size_t ol_formula_letters(const ol_formula *formula, uint8_t letters[OL_FORMULA_MAX_LETTERS]);
bool ol_formula_uses(const ol_formula *formula, enum ol_letter letter);

/* `values` is indexed by letter. Arithmetic wraps at 64 bits. */
uint64_t ol_formula_value(const ol_formula *formula, const uint64_t values[OL_LETTER_COUNT]);

/* Writes "S + A - P". A letter whose bit is set in `known` is replaced by its value. */
void ol_formula_text(const ol_formula *formula, const uint64_t values[OL_LETTER_COUNT],
                     uint32_t known, char text[OL_FORMULA_TEXT_SIZE]);
