/* The loader's part in a row. Whether it has one follows from the formula: move everything that
 * moves with the image, and see what becomes of the value. In a position-independent program:
 *
 *     S + A - P     stays the same, so the field is final
 *     S + A         grows with the load address, so P needs a dynamic relocation
 *
 * Linkers differ in what they leave under such a relocation, so the record is what is checked. */
#include "explain/steps.h"

#define BIT(letter) (UINT32_C(1) << OL_LETTER_##letter)

/* The letters of the working that move for sure; `*may` gets those that could. */
static uint32_t moving_letters(const ol_row *row, uint32_t *may)
{
    const uint32_t always = BIT(P) | BIT(GOT) | BIT(TP) | BIT(DTP) | BIT(AUIPC) | BIT(GP) |
                            BIT(SB) | BIT(SECTION) | BIT(TABLE);
    const ol_working *working = &row->working;
    const ol_site *subject = ol_row_subject(row);
    const ol_target *target = &subject->target;
    uint32_t of_target = working->known & (BIT(S) | BIT(L) | BIT(HI_TARGET));
    /* Any other address than the target's own is that of a PLT entry or a thunk. */
    bool is_detour = of_target & ~BIT(HI_TARGET) &&
                     target->place.address.value !=
                         working->values[of_target & BIT(L) ? OL_LETTER_L : OL_LETTER_S];
    /* A program does not go near a missing weak symbol, however wrong the distance. */
    enum ol_motion motion = target->may_be_zero ? OL_EITHER
                            : is_detour         ? OL_MOVES
                                                : ol_target_motion(row->layout, target);
    *may = motion == OL_EITHER ? of_target : 0;
    return (working->known & always) | (motion == OL_MOVES ? of_target : 0);
}

/* No loader splits a page, and no page is larger. */
enum { SHIFT = 0x10000 };

static uint64_t value_if_moved(const ol_working *working, uint32_t letters)
{
    uint64_t values[OL_LETTER_COUNT];
    for (uint32_t left = working->known; left; left &= left - 1) {
        unsigned letter = (unsigned)__builtin_ctz(left);
        values[letter] = working->values[letter] + (letters >> letter & 1 ? SHIFT : 0);
    }
    return ol_formula_value(&working->formula, values);
}

/* Whether the value can grow by `times` the load address. */
static bool can_grow(const ol_row *row, uint64_t times)
{
    const ol_working *working = &row->working;
    uint32_t may, sure = moving_letters(row, &may);
    if (!times &&
        (!sure || (working->formula.code[0] == OL_OP_SUB && __builtin_popcount(sure | may) == 2)))
        return true;
    uint64_t value = ol_formula_value(&working->formula, working->values);
    return value_if_moved(working, sure) - value == times * SHIFT ||
           value_if_moved(working, sure | may) - value == times * SHIFT;
}

static bool fills_word(const ol_row *row)
{
    return ol_field_is_integer(row->before.field) &&
           row->before.size >= row->layout->arch->word_size;
}

static ol_word relative_word(const ol_row *row)
{
    return (ol_word){OL_HOLDS_RELATIVE, .addend = row->working.value.value &
                                                  ol_mask(8U * row->layout->arch->word_size)};
}

static ol_words words_at_place(const ol_row *row, ol_fact address)
{
    ol_words words =
        ol_words_for(row->layout, &row->site, ol_holding_of(row->layout->arch, row->type), address,
                     row->site.addend);
    OL_EACH (word, &words)
        if (word->name)
            word->type = row->type->number;
    return words;
}

/* Sets `fault.wanted` for an evaluated row. Its holding is OL_HOLDS_NUMBER if P needs no record. */
static void choose_wanted(ol_row *row, bool prefers_name)
{
    const ol_target *target = &row->site.target;
    ol_words words = words_at_place(row, target->place.address);
    ol_word *wanted = &row->fault.wanted;
    bool is_named = words.count && words.items[words.count - 1].name;
    if (is_named && (prefers_name || target->is_preemptible || target->origin == OL_ORIGIN_LIBRARY))
        *wanted = words.items[words.count - 1];
    else if (row->working.value.is_known && !ol_target_is_ifunc(target) &&
             !(row->working.known & BIT(TP)))
        *wanted = !row->layout->is_position_independent || can_grow(row, 0) ? (ol_word){0}
                                                                            : relative_word(row);
    else
        *wanted = words.count ? words.items[0] : (ol_word){0};
}

void ol_want_record(ol_row *row)
{
    choose_wanted(row, false);
    row->note =
        OL_MAX(row->note, row->fault.wanted.holding ? OL_NOTE_NO_RECORD : OL_NOTE_NO_DYNAMIC);
}

void ol_check_independence(ol_row *row)
{
    const ol_working *working = &row->working;
    bool needs_loader = row->note == OL_NOTE_NO_DYNAMIC || row->note == OL_NOTE_TP_IN_LIBRARY ||
                        (row->note == OL_NOTE_NO_ENTRY && !(row->type->flags & OL_TYPE_BRANCH));
    if (!needs_loader) {
        if (!row->layout->is_position_independent || !row->has_bytes ||
            (ol_row_status(row) >= OL_STATUS_OVERFLOW && row->note != OL_NOTE_MISMATCH) ||
            !working->type || working->known & BIT(V) || can_grow(row, 0))
            return;
        /* The low bits of an address stay as they are. */
        uint32_t may;
        ol_patch moved = row->after;
        ol_patch_insert(&moved, value_if_moved(working, moving_letters(row, &may)));
        if (!memcmp(moved.bytes, row->after.bytes, moved.size))
            return;
        row->note = OL_NOTE_DEPENDS_ON_BASE;
        needs_loader = can_grow(row, 1);
    }
    if (!needs_loader || row->rewrite || !fills_word(row) || row->type->flags & OL_TYPE_BRANCH)
        return;
    choose_wanted(row, false);
    if (row->fault.wanted.holding != OL_HOLDS_NUMBER)
        row->note = OL_NOTE_NO_RECORD;
}

/* It must fill the same field, though on x32 the low half will do. */
static bool suits_field(const ol_row *row)
{
    const ol_reloc_type *type = ol_arch_type(row->layout->arch, row->dynamic->type);
    if (!type || !type->field || (type->flags ^ row->type->flags) & OL_TYPE_SIGNS)
        return false;
    size_t size = type->field->size ? type->field->size : row->layout->arch->word_size;
    return type->field == row->type->field ||
           (ol_field_is_integer(type->field) && fills_word(row) && size <= row->before.size);
}

/* Whether some choice of the row's letters makes the record right. */
static bool is_right(ol_row *row)
{
    const ol_word *found = &row->fault.found;
    ol_words words = words_at_place(row, row->site.target.place.address);
    for (size_t i = 0; found->holding != OL_HOLDS_RELATIVE && i < words.count; i++)
        if (ol_record_confirms(row, &words.items[i]))
            return true;
    if (found->holding != OL_HOLDS_RELATIVE ||
        (row->site.target.is_preemptible &&
         ol_holding_of(row->layout->arch, row->type) == OL_HOLDS_ADDRESS))
        return false;
    bool is_fixed = !row->layout->is_position_independent;
    ol_attempt attempt = ol_first_attempt(row);
    do {
        ol_evaluate(row, &attempt);
        if (!row->working.value.is_known)
            continue;
        ol_word word = relative_word(row);
        if ((is_fixed || (row->working.value.note != OL_NOTE_WEAK_ZERO && can_grow(row, 1))) &&
            ol_record_confirms(row, &word)) {
            row->certainty = row->working.value.certainty;
            return true;
        }
        if (!attempt.choice)
            ol_hint_from(row, found->addend);
    } while (attempt.choice++, row->working.value.has_more);
    return false;
}

void ol_check_dynamic(ol_row *row)
{
    const ol_word *found = &row->fault.found;
    row->fault.address = row->site.place.address.value;
    row->fault.found = ol_word_at(row->layout, row->site.place.output, row->fault.address);
    row->detail = found->addend;
    if (suits_field(row) && is_right(row)) {
        row->note = found->holding == OL_HOLDS_RELATIVE   ? OL_NOTE_LOADER_ADDS_BASE
                    : found->holding == OL_HOLDS_RESOLVED ? OL_NOTE_LOADER_CALLS_RESOLVER
                    : found->name                         ? OL_NOTE_LOADER_BINDS
                                                          : OL_NOTE_FOR_LOADER;
        if (found->holding == OL_HOLDS_RELATIVE &&
            ol_note_status(row->working.value.note) == OL_STATUS_MISMATCH)
            row->note = row->working.value.note;
        return;
    }
    ol_attempt attempt = ol_first_attempt(row);
    ol_evaluate(row, &attempt);
    choose_wanted(row, found->name);
    row->certainty = row->working.value.certainty;
    row->note = ol_word_note(found, row->fault.wanted.holding ? OL_NOTE_WRONG_RECORD
                                                              : OL_NOTE_NEEDLESS_RECORD);
    /* Without the target's address, nothing can be said of a record that is not by name. */
    enum ol_status status = ol_note_status(row->working.value.note);
    if (status == OL_STATUS_UNKNOWN || status == OL_STATUS_UNDEFINED ||
        status == OL_STATUS_DISCARDED)
        row->note = row->working.value.note;
}
