/* The long view's line for each letter: its value, and where that comes from. */
#include "reloc-explain/long/long.h"

#include "common/record.h"

static const char *const meanings[OL_LETTER_COUNT] = {
    [OL_LETTER_Z] = N_("the symbol's size"),
    [OL_LETTER_B] = N_("the address that the image is loaded at"),
    [OL_LETTER_GOT] = N_("the global offset table, from which G counts"),
    [OL_LETTER_G] = N_("the offset in the GOT of the slot that holds the symbol's address"),
    [OL_LETTER_G_TPOFF] = N_("the offset in the GOT of the slot that holds S - TP"),
    [OL_LETTER_G_NEGATED_TPOFF] = N_("the offset in the GOT of the slot that holds TP - S"),
    [OL_LETTER_G_TLSGD] =
        N_("the offset in the GOT of the module number and offset that __tls_get_addr takes"),
    [OL_LETTER_G_TLSLD] =
        N_("the offset in the GOT of this module's number, which __tls_get_addr takes"),
    [OL_LETTER_G_TLSDESC] = N_("the offset in the GOT of the symbol's TLS descriptor"),
    [OL_LETTER_TP] =
        N_("the thread pointer, if a thread's variables lay where their template does"),
    [OL_LETTER_DTP] = N_("where offsets in this module's thread-local block count from"),
    [OL_LETTER_MODULE] = N_("the module's number among those with thread-local variables"),
    [OL_LETTER_T] = N_("1 if the target is Thumb code, else 0"),
    [OL_LETTER_V] = N_("what the field held before this relocation"),
    [OL_LETTER_AUIPC] = N_("the address of the AUIPC that the linker put before this instruction"),
    [OL_LETTER_GP] = N_("the global pointer, __global_pointer$"),
    [OL_LETTER_SB] = N_("the start of the segment that holds the symbol"),
    [OL_LETTER_SECTION] = N_("the start of the output section that holds the symbol"),
    [OL_LETTER_INDEX] = N_("the number of the output section that holds the symbol"),
    [OL_LETTER_TABLE] = N_("the start of .sframe, from which this linker makes its records count"),
};

static void describe(struct lesson *lesson, enum ol_letter letter, size_t indent)
{
    const ol_working *working = &lesson->row->working;
    if (letter == OL_LETTER_S || letter == OL_LETTER_L)
        describe_destination(lesson, letter, indent);
    else if (letter == OL_LETTER_A)
        describe_addend(lesson);
    else if (letter == OL_LETTER_P)
        describe_place(lesson, indent);
    else if (letter == OL_LETTER_HI || letter == OL_LETTER_HI_TARGET)
        describe_partner(lesson, letter, indent);
    else
        out_text(lesson->page->out, _(meanings[letter]));
    if (!ol_letter_is_slot(letter) || !lesson->row->layout->output ||
        !ol_working_knows(working, letter))
        return;
    ol_fact got =
        lesson->row->layout->kind->term(lesson->row->layout, &lesson->row->site, OL_LETTER_GOT, 0);
    next_line(lesson->page->out, indent);
    describe_slot(lesson, got.value + working->values[letter]);
}

static ol_number number_for(const struct lesson *lesson, enum ol_letter letter)
{
    if (letter == OL_LETTER_S)
        return lesson->summary->S;
    if (letter == OL_LETTER_A)
        return lesson->summary->A;
    if (letter == OL_LETTER_P)
        return lesson->summary->P;
    return ol_working_number(&lesson->row->working, letter);
}

/* The formula's letters, then S and P if they are of interest all the same. */
static size_t choose_letters(const ol_row *row, uint8_t *letters)
{
    const ol_formula *formula = ol_row_formula(row);
    size_t count = formula ? ol_formula_letters(formula, letters) : 0;
    if (row->site.symbol && !row->partner && !memchr(letters, OL_LETTER_S, count) &&
        (ol_row_is_thunked(row) || !memchr(letters, OL_LETTER_L, count)))
        letters[count++] = OL_LETTER_S;
    if (!memchr(letters, OL_LETTER_P, count))
        letters[count++] = OL_LETTER_P;
    return count;
}

static void write_equation(struct out *out, const struct lesson *lesson, enum ol_letter letter)
{
    ol_number number = number_for(lesson, letter);
    out_clear(out);
    out_printf(out, "%s = ", ol_letter_name(letter));
    if (number.is_known)
        out_prefixed_hex(out, number.value, number.is_signed);
    else
        out_char(out, '?');
}

void print_terms(struct lesson *lesson)
{
    uint8_t letters[OL_FORMULA_MAX_LETTERS + 2];
    size_t count = choose_letters(lesson->row, letters);
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        write_equation(&lesson->page->scratch, lesson, letters[i]);
        width = OL_MAX(width, out_size(&lesson->page->scratch));
    }
    for (size_t i = 0; i < count; i++) {
        write_equation(&lesson->page->scratch, lesson, letters[i]);
        print_label(lesson->page->out, out_string(&lesson->page->scratch), width);
        describe(lesson, letters[i], LONG_INDENT + width + 2);
        out_char(lesson->page->out, '\n');
    }
}
