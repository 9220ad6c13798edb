/* Words a mismatch on the way through the GOT. The verdict is in by now, so the field may be
 * followed, to say what the slot holds that the program will really use. */
#include "explain/steps.h"

/* The letter of the working that stands for a slot or, in a branch, a PLT entry. */
static enum ol_letter letter_of_slot(const ol_row *row)
{
    for (enum ol_letter letter = OL_LETTER_G; letter <= OL_LETTER_G_TLSDESC; letter++)
        if (ol_formula_uses(&row->working.formula, letter))
            return letter;
    if (!(row->working.type->flags & OL_TYPE_BRANCH))
        return OL_LETTER_NONE;
    return ol_formula_uses(&row->working.formula, OL_LETTER_L) ? OL_LETTER_L : OL_LETTER_S;
}

void ol_want_slot(ol_row *row)
{
    /* A low part takes its slot from the high one. */
    const ol_row *owner =
        row->partner && ol_formula_uses(&row->working.formula, OL_LETTER_HI) ? row->partner : row;
    enum ol_letter letter = letter_of_slot(owner);
    row->layout->kind->faults_slot(row->layout, ol_row_subject(row),
                                   ol_letter_is_slot(letter) ? letter : OL_LETTER_L, 0,
                                   &row->fault);
}

void ol_blame_slot(ol_row *row, uint64_t address)
{
    enum { PAGE = 0x1000 };
    const ol_layout *layout = row->layout;
    const ol_site *subject = ol_row_subject(row);
    ol_working working = row->working;
    enum ol_letter letter = letter_of_slot(row);
    uint64_t stored;
    /* With only the high or the low part of its address, the slot could be any of several. */
    if (!letter || memchr(working.formula.code, OL_OP_PAGE, sizeof working.formula.code) ||
        (working.type->field->coding == OL_CODING_ROUNDED &&
         working.type->field->size < sizeof(uint64_t)) ||
        !ol_output_tells(row, address, working.type->field, OL_READ_BACK, &stored))
        return;
    working.values[letter] = 0;
    uint64_t reached = (stored - ol_formula_value(&working.formula, working.values)) &
                       ol_mask(layout->arch->arithmetic_bits);
    bool is_branch = !ol_letter_is_slot(letter);
    if (is_branch) {
        const ol_plt_entry *entry = ol_plt_entry_at(&layout->plt, reached);
        if (!entry)
            return;
        row->detail = entry->address;
        reached = entry->slot;
    } else {
        ol_fact got = layout->kind->term(layout, subject, OL_LETTER_GOT, 0);
        const ol_output_section *table = ol_output_at(layout, got.value);
        reached += got.value;
        if (!working.type->range.checked && !ol_field_is_integer(working.type->field)) {
            if (!table || table->size > PAGE / 2)
                return;
            reached = table->address + (reached - table->address) % PAGE;
        }
    }
    reached &= ol_mask(8U * layout->arch->word_size);
    if (!ol_output_at(layout, reached) ||
        !layout->kind->faults_slot(layout, subject, is_branch ? OL_LETTER_L : letter, reached,
                                   &row->fault))
        return;
    row->note =
        ol_word_note(&row->fault.found, is_branch ? OL_NOTE_WRONG_ENTRY : OL_NOTE_WRONG_SLOT);
}
