/* Several relocations at one place, each of which takes over the result of the one before. For
 * `.word a - b`, RISC-V has ADD32 a and SUB32 b. Only what the last one leaves can be compared with
 * the output, so each row shows those bytes, and they stand or fall together. */
#include "explain/explainer.h"

struct chain {
    uint8_t bytes[OL_FIELD_MAX_SIZE];
    size_t size, written;
    ol_fact value; /* the latest; its note and certainty are the worst so far */
    bool started, is_doubtful;
    /* For the first member whose symbol has several right values. */
    size_t choice;
    uint64_t shortfall; /* of the first choice */
    bool has_varied;
};

static bool extend(struct explainer *explainer, struct chain *chain, ol_row *row,
                   const ol_relocation *relocation)
{
    if (!ol_start_row(explainer, row, relocation, (ol_bytes){chain->bytes, chain->size}))
        return false;
    row->earlier_value = chain->started ? chain->value.value : ol_value_before(row);
    ol_attempt attempt = ol_first_attempt(row);
    bool may_vary = row->site.target.origin == OL_ORIGIN_MERGED ||
                    row->site.target.origin == OL_ORIGIN_IDENTICAL;
    if (may_vary && !chain->has_varied) {
        attempt.choice = chain->choice;
        row->site.hint = row->site.target.place.address.value + chain->shortfall;
    }
    ol_evaluate(row, &attempt);
    if (may_vary && !chain->has_varied)
        chain->value.has_more = row->working.value.has_more;
    chain->has_varied |= may_vary;
    if (!chain->value.is_known && ol_formula_uses(&row->type->formula, OL_LETTER_V)) {
        row->working.known &= ~(UINT32_C(1) << OL_LETTER_V);
        row->working.value.is_known = false;
    }
    ol_settle(row, ol_insert_value(row, &row->before));
    if (row->has_bytes)
        memcpy(chain->bytes, row->bytes, row->size);
    chain->written = OL_MAX(chain->written, row->before.size);
    chain->started = true;
    chain->is_doubtful |= ol_site_is_doubtful(&row->site);
    chain->value.value = row->working.value.value;
    chain->value.is_known &= row->has_bytes;
    chain->value.note = OL_MAX(chain->value.note, row->note);
    chain->value.certainty = OL_MAX(chain->value.certainty, row->certainty);
    return true;
}

/* Leaves the last member in `row`. */
static bool work_out(struct explainer *explainer, struct chain *chain, ol_row *row,
                     const ol_relocation *first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ol_patches_bytes(explainer, &first[i]) && !extend(explainer, chain, row, &first[i]))
            return false;
    return true;
}

/* Moves `start` on to the choice that the output confirms, and gives `whole` the verdict. */
static void check(struct explainer *explainer, struct chain *start, struct chain *whole,
                  ol_row *last, const ol_relocation *first, size_t count)
{
    uint64_t place = last->site.place.address.value, stored;
    if (!(last->site.place.output->flags & OL_SECTION_STORED)) {
        whole->value = ol_missing(OL_NOTE_SECTION_DISCARDED);
        return;
    }
    if (!whole->value.is_known)
        return;
    struct chain next = *start, trial = *whole;
    ol_row row;
    while (!trial.value.is_known ||
           !ol_output_confirms(last, place, (ol_bytes){trial.bytes, trial.written})) {
        if (!trial.value.has_more) {
            whole->value.note =
                OL_MAX(whole->value.note, !whole->is_doubtful            ? OL_NOTE_MISMATCH
                                          : explainer->input->is_patched ? OL_NOTE_STALE_RECORD
                                                                         : OL_NOTE_DOUBTFUL);
            return;
        }
        if (!next.choice++ &&
            ol_output_tells(last, place, last->before.field, OL_AMBIGUOUS, &stored))
            next.shortfall =
                (uint64_t)ol_sign_extend(stored - whole->value.value, 8U * last->before.size);
        trial = next;
        work_out(explainer, &trial, &row, first, count);
    }
    *start = next;
    *whole = trial;
}

bool ol_explain_chain(struct explainer *explainer, const ol_relocation *first, size_t count)
{
    ol_bytes stored = ol_skip(explainer->contents, first->offset);
    struct chain so_far = {.size = OL_MIN(stored.size, sizeof so_far.bytes),
                           .value.is_known = true};
    if (so_far.size)
        memcpy(so_far.bytes, stored.data, so_far.size);
    struct chain whole = so_far;
    ol_row row;
    row.site.place = ol_place_of(explainer->input, explainer->section, first->offset);
    row.doubt = OL_DERIVED;
    if (!work_out(explainer, &whole, &row, first, count))
        return false;
    bool is_checked = explainer->layout->output;
    if (is_checked)
        check(explainer, &so_far, &whole, &row, first, count);
    uint8_t doubt = row.doubt;

    for (size_t i = 0; i < count; i++) {
        if (!ol_patches_bytes(explainer, &first[i])) {
            if (!ol_explain_one(explainer, &first[i]))
                return false;
            continue;
        }
        extend(explainer, &so_far, &row, &first[i]);
        row.note = OL_MAX(whole.value.note, row.site.place.address.note);
        row.certainty = whole.value.certainty;
        row.doubt = doubt;
        row.has_bytes = whole.value.is_known;
        memcpy(row.bytes, whole.bytes, sizeof whole.bytes);
        if (is_checked)
            ol_conclude(&row);
        explainer->each(&row, explainer->context);
    }
    return true;
}
