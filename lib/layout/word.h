/* What a word of a finished link holds once the loader has been at it: its bytes, or what its
 * dynamic relocation makes of them. There are several right ways to make a pointer to g + 4:
 *
 *     RELATIVE 0x4014        g is at 0x4010 of an image that may be loaded anywhere
 *     ADDRESS g + 4          the loader looks g up
 *     NUMBER 0x4014          only if the image cannot move, or g does not move with it
 *
 * ol_words_for lists those from the inputs, and ol_word_at says which the output has. */
#pragma once

#include "layout/layout.h"

enum ol_holding {
    OL_HOLDS_NUMBER, /* there is no dynamic relocation */
    OL_HOLDS_RELATIVE,
    OL_HOLDS_ADDRESS,
    OL_HOLDS_JUMP,     /* an address that may be bound lazily */
    OL_HOLDS_RESOLVED, /* what an ifunc's resolver returns */
    OL_HOLDS_DISTANCE,
    OL_HOLDS_SIZE,
    OL_HOLDS_COPY,
    /* For thread-local variables. Without a name, the addend is an offset in the own block. */
    OL_HOLDS_TPOFF,
    OL_HOLDS_NEGATED_TPOFF,
    OL_HOLDS_DTPOFF,
    OL_HOLDS_MODULE,
    OL_HOLDS_DESCRIPTOR,
    /* No relocation of an input ever wants these. */
    OL_HOLDS_OTHER,
    OL_HOLDS_CLASH, /* more than one dynamic relocation is applied to it */
    OL_HOLDS_MISPLACED,
};

typedef struct ol_word {
    uint8_t holding;     /* enum ol_holding */
    uint32_t type;       /* of the dynamic relocation, in a word of the output */
    const char *name;    /* that the loader looks up, or NULL */
    const char *version; /* NULL where any will do */
    uint64_t home;       /* where the output itself defines that name; else 0 */
    uint64_t addend;
} ol_word;

typedef struct ol_words {
    ol_word items[4];
    size_t count;
} ol_words;

typedef struct ol_word_fault {
    uint64_t address;
    ol_word wanted, found;
} ol_word_fault;

/* Whether an address changes with that at which the image is loaded. */
enum ol_motion { OL_FIXED = 1, OL_MOVES = 2, OL_EITHER = OL_FIXED | OL_MOVES };

enum ol_motion ol_target_motion(const ol_layout *layout, const ol_target *target);

/* What a relocation of this type leaves in its field. */
enum ol_holding ol_holding_of(const ol_arch *arch, const ol_reloc_type *type);
/* The dynamic relocation that is or would be behind a word; NULL for none, or an unknown one. */
const ol_reloc_type *ol_word_type(const ol_arch *arch, const ol_word *word);

ol_word ol_word_at(const ol_layout *layout, const ol_output_section *output, uint64_t address);
/* The right words for a site's target, the usual one first. `address` is the target's own. */
ol_words ol_words_for(const ol_layout *layout, const ol_site *site, enum ol_holding holding,
                      ol_fact address, int64_t addend);
bool ol_word_serves(const ol_word *found, const ol_word *wanted);

/* The note for a word that is wrong whatever was wanted; otherwise `usual`. */
static inline enum ol_note ol_word_note(const ol_word *found, enum ol_note usual)
{
    return found->holding == OL_HOLDS_CLASH       ? OL_NOTE_RECORDS_CLASH
           : found->holding == OL_HOLDS_MISPLACED ? OL_NOTE_RECORD_MISPLACED
                                                  : usual;
}

/* Adds the words for a fixed or a moving address. */
void ol_words_add_address(ol_words *words, const ol_layout *layout, uint64_t address,
                          enum ol_motion motion);

/* What the slot of a letter must hold. __tls_get_addr takes two, and this is the second. */
static inline enum ol_holding ol_slot_holding(enum ol_letter letter)
{
    static const uint8_t holdings[OL_LETTER_COUNT] = {
        [OL_LETTER_L] = OL_HOLDS_JUMP,
        [OL_LETTER_G] = OL_HOLDS_ADDRESS,
        [OL_LETTER_G_TPOFF] = OL_HOLDS_TPOFF,
        [OL_LETTER_G_NEGATED_TPOFF] = OL_HOLDS_NEGATED_TPOFF,
        [OL_LETTER_G_TLSGD] = OL_HOLDS_DTPOFF,
        [OL_LETTER_G_TLSLD] = OL_HOLDS_DTPOFF,
        [OL_LETTER_G_TLSDESC] = OL_HOLDS_DESCRIPTOR,
    };
    return holdings[letter];
}
