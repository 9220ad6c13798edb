/* The one door to the patched field, and so the one place that says whether a row is derived. The
 * other files predict, and ask here. Each answer that they could learn from is counted:
 *
 *     is it 0x2010?   yes                        derived
 *     is it 0x2010?   no.   0x2040?   yes        ambiguous: the field chose the second copy
 *     what is it?     0x9000, and a thunk there  read-back
 *
 * Opcodes are given out freely, since no value is checked against them. */
#include "explain/steps.h"

ol_bytes ol_output_stub(const ol_row *row, uint64_t address)
{
    /* Overlays share their addresses. */
    const ol_output_section *output = row->site.place.output;
    if (address - output->address >= output->size)
        output = ol_output_at(row->layout, address);
    return output ? ol_output_bytes(output, address) : (ol_bytes){0};
}

static ol_bytes bytes_at(const ol_row *row, uint64_t address)
{
    const ol_output_section *output = row->site.place.output;
    return output->flags & OL_SECTION_ALLOC && address - output->address > output->size
               ? ol_output_stub(row, address)
               : ol_output_bytes(output, address);
}

static bool answer(ol_row *row, bool agrees)
{
    if (!agrees)
        row->doubt = OL_MAX(row->doubt, OL_AMBIGUOUS);
    return agrees;
}

bool ol_output_confirms(ol_row *row, uint64_t address, ol_bytes predicted)
{
    ol_bytes found = bytes_at(row, address);
    return answer(row,
                  found.size >= predicted.size &&
                      (!predicted.size || !memcmp(found.data, predicted.data, predicted.size)));
}

bool ol_record_confirms(ol_row *row, const ol_word *predicted)
{
    /* Which of the right forms it has says nothing of the value. */
    return row->fault.found.holding == predicted->holding &&
           !row->fault.found.name == !predicted->name &&
           answer(row, ol_word_serves(&row->fault.found, predicted));
}

bool ol_output_tells(ol_row *row, uint64_t address, const ol_field *field, enum ol_certainty use,
                     uint64_t *value)
{
    ol_patch patch;
    row->doubt = OL_MAX(row->doubt, use);
    if (!ol_patch_read(&patch, field, &row->layout->output->header, bytes_at(row, address)))
        return false;
    *value = (uint64_t)ol_patch_stored(&patch) << field->addend_shift;
    return true;
}

int64_t ol_output_addend(const ol_row *row, const ol_relocation *record)
{
    return ol_addend_of(row->layout->output, record, row->site.place.output->bytes);
}

bool ol_output_opcode(const ol_row *row, uint64_t address, const ol_field *field, ol_patch *patch)
{
    if (!ol_patch_read(patch, field, &row->layout->output->header, bytes_at(row, address)))
        return false;
    ol_patch_insert(patch, 0);
    return true;
}

bool ol_output_shows(const ol_row *row, const ol_rewrite *rewrite, ol_rewrite_match *match)
{
    const ol_site *site = &row->site;
    ol_bytes output =
        ol_output_bytes(site->place.output, site->place.address.value - rewrite->lead);
    if (site->input->is_patched)
        return ol_rewrite_may_have_made(rewrite, output, match);
    return ol_rewrite_matches(
        rewrite, ol_skip(row->contents, site->relocation->offset - rewrite->lead), output, match);
}

bool ol_output_is_intact(const ol_row *row)
{
    enum { SHORTEST_INSTRUCTION = 2 };
    ol_bytes found = bytes_at(row, row->site.place.address.value);
    if (row->before.size)
        return ol_patch_is_intact_in(&row->before, &row->site.input->object->header, found);
    ol_bytes code = ol_skip(row->contents, row->site.relocation->offset);
    return OL_MIN(code.size, found.size) < SHORTEST_INSTRUCTION ||
           !memcmp(code.data, found.data, SHORTEST_INSTRUCTION);
}

/* After an error, linkers leave fields, slots and dynamic relocations unwritten. What no linker
 * could have made right is still at fault, and likely to be the error. */
static enum ol_note excuse(ol_row *row)
{
    uint64_t stored;
    if (row->note == OL_NOTE_DEPENDS_ON_BASE || row->note == OL_NOTE_TP_IN_LIBRARY ||
        (row->note == OL_NOTE_NO_DYNAMIC && !(row->type->flags & OL_TYPE_BRANCH)))
        return row->note;
    bool is_unwritten = row->has_bytes && !row->lead &&
                        ol_output_tells(row, row->site.place.address.value, row->after.field,
                                        OL_DERIVED, &stored) &&
                        (!stored || ol_output_confirms(row, row->site.place.address.value,
                                                       ol_patch_bytes(&row->before)));
    return is_unwritten ? OL_NOTE_NOT_REACHED : OL_NOTE_LINK_FAILED;
}

void ol_conclude(ol_row *row)
{
    const ol_site *subject = ol_row_subject(row);
    enum ol_note about_target = subject->target.place.address.note;
    if (ol_note_status(about_target) == OL_STATUS_MISMATCH && ol_site_is_loaded(&row->site))
        row->note = OL_MAX(row->note, about_target);

    enum ol_status status = ol_row_status(row);
    bool is_prediction = status >= OL_STATUS_UNDEFINED && row->note != OL_NOTE_THUNK_ASTRAY;
    if (!is_prediction)
        row->certainty = OL_MAX(row->certainty, row->doubt);
    if (row->site.input->is_patched && status >= OL_STATUS_OVERFLOW && ol_site_is_doubtful(subject))
        row->note = OL_NOTE_STALE_RECORD;
    if (ol_row_status(row) != OL_STATUS_MISMATCH)
        return;
    if (row->note == OL_NOTE_NO_SLOT || row->note == OL_NOTE_NO_ENTRY)
        ol_want_slot(row);
    if (row->layout->link_failed)
        row->note = excuse(row);
    else if (ol_site_is_doubtful(subject))
        row->note = row->note == OL_NOTE_MISMATCH ? OL_NOTE_DOUBTFUL : OL_NOTE_DOUBTFUL_WAY;
}
