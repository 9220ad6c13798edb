/* Compares a dynamic relocation with the memory of a process. The value is computed as at load
 * time, and only then is the word looked at. If it differs, the layout may know a reason:
 *
 *     JUMP_SLOT puts, still leading into its own PLT      it has not been called yet
 *     a pointer in .data                                  the program has changed it
 *     GLOB_DAT puts, now pointing to system               none, so this is a mismatch
 */
#include "explain/steps.h"

static bool agrees(const ol_row *row, ol_bytes found)
{
    return row->has_bytes && ol_bytes_equal(found, (ol_bytes){row->bytes, row->size});
}

/* The flags of a dlopen leave no trace but the bindings that they lead to. */
static bool try_rival(ol_row *row, ol_bytes found)
{
    ol_row second = *row;
    second.site.is_second = true;
    second.site.hint = row->detail - (uint64_t)row->site.addend;
    second.site.target = (ol_target){0};
    row->layout->kind->resolve(row->layout, &second.site);
    ol_attempt attempt = ol_first_attempt(&second);
    ol_evaluate(&second, &attempt);
    ol_settle(&second, ol_insert_value(&second, &second.before));
    second.certainty = OL_AMBIGUOUS;
    bool is_placed_by_loader =
        ol_row_status(row) == OL_STATUS_UNDEFINED && ol_row_status(&second) == OL_STATUS_RUNTIME;
    if (agrees(&second, found) || is_placed_by_loader)
        *row = second;
    return agrees(row, found);
}

void ol_observe(ol_row *row)
{
    const ol_layout *layout = row->layout;
    const ol_site *site = &row->site;
    ol_bytes found;
    if (!row->before.size)
        return;
    if (!ol_slice(ol_output_bytes(site->place.output, site->place.address.value), 0,
                  row->before.size, &found)) {
        row->note = OL_NOTE_NOT_IN_MEMORY;
        return;
    }
    row->detail = ol_load(found.data, (unsigned)OL_MIN(found.size, sizeof row->detail),
                          site->input->object->header.big_endian);
    if (agrees(row, found) || (site->target.has_rival && try_rival(row, found)))
        return;
    enum ol_note reason = layout->kind->account_for(layout, site, row->detail,
                                                    row->note == OL_NOTE_LOADER_CALLS_RESOLVER);
    if (row->has_bytes || row->note == OL_NOTE_LOADER_CALLS_RESOLVER ||
        (reason == OL_NOTE_NOT_BOUND_YET && ol_row_status(row) != OL_STATUS_UNDEFINED))
        row->note = reason;
}
