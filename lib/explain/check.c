/* Compares a relocation with a finished link. What the linker did is read from the opcodes; the
 * field is computed, and only then looked at. For R_X86_64_REX_GOTPCRELX:
 *
 *     48 8b 05 in the output    no rewrite shows, so the field must hold G + GOT + A - P
 *     48 8d 05                  the rewrite to lea shows, so it must hold S + A - P
 *
 * Where that fails, the rewrites that the opcodes cannot show are tried, and then thunks. */
#include "explain/row.h"

struct check {
    ol_row *row;
    ol_bytes found; /* the output from P on */
    const ol_rewrite_set *rewrites;
    bool guessed; /* a way that fits the opcodes has failed, so only the field tells the next */
};

static bool holds(ol_bytes found, const ol_patch *patch)
{
    return found.size >= patch->size &&
           (!patch->size || memcmp(found.data, patch->bytes, patch->size) == 0);
}

bool ol_find_match(ol_row *row, ol_attempt attempt, const ol_patch *field, ol_bytes found)
{
    for (attempt.choice = 0;; attempt.choice++) {
        ol_evaluate(row, &attempt);
        enum ol_note fault = ol_insert_value(row, field);
        if (row->working.value.is_known && holds(found, &row->after)) {
            ol_settle(row, fault);
            return true;
        }
        if (!row->working.value.has_more)
            break;
        ol_patch there;
        if (!attempt.choice && row->working.value.is_known &&
            ol_patch_read(&there, attempt.type->field, &row->layout->output->header, found))
            ol_hint_from(row, (uint64_t)ol_patch_stored(&there)
                                  << attempt.type->field->addend_shift);
    }
    if (attempt.choice) {
        attempt.choice = 0;
        ol_evaluate(row, &attempt);
    }
    ol_settle(row, ol_insert_value(row, field));
    return false;
}

static bool try_attempt(struct check *check, ol_attempt attempt, const ol_patch *field,
                        ol_bytes found)
{
    ol_row *row = check->row;
    if (!ol_find_match(row, attempt, field, found)) {
        check->guessed |= row->working.value.is_known;
        return false;
    }
    if (check->guessed)
        row->certainty = OL_MAX(row->certainty, OL_AMBIGUOUS);
    return true;
}

/* A call to a symbol of the output's own may or may not use its PLT entry. */
static bool may_skip_plt(const ol_row *row)
{
    const ol_target *target = &row->site.target;
    return target->may_be_zero ||
           (target->origin != OL_ORIGIN_LIBRARY && !ol_target_is_ifunc(target));
}

/* How many bytes are left of those that the input has at the place. */
static uint64_t bytes_kept(const ol_row *row, uint64_t size)
{
    const ol_site *site = &row->site;
    if (!site->input->placements[site->section].has_deltas)
        return size;
    return ol_place_of(site->input, site->section, site->relocation->offset + size).address.value -
           site->place.address.value;
}

static bool applies(const ol_row *row, const ol_rewrite *rewrite, ol_rewrite_match *match)
{
    const ol_site *site = &row->site;
    const ol_target *target = row->partner ? &row->partner->site.target : &site->target;
    if (rewrite->kind >= OL_REWRITE_WEAK_BRANCH && !target->may_be_zero)
        return false;
    /* A low part has the same type whether or not its high part leads to the GOT. */
    if (rewrite->kind <= OL_REWRITE_GOT_TO_JUMP && row->partner &&
        !ol_formula_uses(&row->partner->type->formula, OL_LETTER_G))
        return false;
    return ol_rewrite_matches(
               rewrite, ol_skip(row->contents, site->relocation->offset - rewrite->lead),
               ol_output_bytes(site->place.output, site->place.address.value - rewrite->lead),
               match) &&
           bytes_kept(row, match->before.own_size) == match->after.own_size;
}

/* Leaves the row as the rewrite would make it, whether or not the output agrees. */
static bool try_rewrite(struct check *check, const ol_rewrite *rewrite,
                        const ol_rewrite_match *match)
{
    ol_row *row = check->row;
    const ol_site *site = &row->site;
    ol_bytes code = ol_output_bytes(site->place.output, site->place.address.value - rewrite->lead);
    ol_bytes found = ol_skip(code, match->after.field_at);
    ol_patch field;
    if (!ol_patch_read(&field, rewrite->row.field, &site->input->object->header, found))
        return false;

    ol_attempt attempt = {.type = &rewrite->row};
    bool by_plt = site->target.has_plt && rewrite->row.flags & OL_TYPE_BRANCH;
    bool agrees = by_plt && try_attempt(check, (ol_attempt){attempt.type, .route = OL_ROUTE_PLT},
                                        &field, found);
    if (!agrees && (!by_plt || may_skip_plt(row)))
        agrees = try_attempt(check, attempt, &field, found);

    row->rewrite = rewrite;
    row->lead = rewrite->lead;
    row->replaced = match->before.own_size;
    row->size = match->after.own_size;
    if (row->has_bytes && row->size) {
        memcpy(row->bytes, code.data, row->size);
        memcpy(row->bytes + match->after.field_at, row->after.bytes, field.size);
    }
    row->note = OL_MAX(row->note, OL_NOTE_REWRITTEN);
    return agrees;
}

static void forget_rewrite(ol_row *row)
{
    row->rewrite = NULL;
    row->lead = 0;
}

/* Tries the rewrites that show in the opcodes, or those that do not. Where all fail, `*best` is
 * the one to blame, if any applies. */
static bool try_rewrites(struct check *check, bool visible, const ol_rewrite **best)
{
    ol_row *row = check->row;
    bool best_has_value = false;
    OL_EACH (index, check->rewrites) {
        const ol_rewrite *rewrite = &row->layout->arch->rewrites[*index];
        ol_rewrite_match match;
        if (!applies(row, rewrite, &match) || match.visible != visible)
            continue;
        if (try_rewrite(check, rewrite, &match))
            return true;
        if (!*best || (row->has_bytes && !best_has_value)) {
            *best = rewrite;
            best_has_value = row->has_bytes;
        }
        forget_rewrite(row);
    }
    return false;
}

static bool try_unchanged(struct check *check)
{
    ol_row *row = check->row;
    ol_attempt attempt = ol_first_attempt(row);
    if (attempt.type->flags & OL_TYPE_STUB)
        return false;
    if (try_attempt(check, attempt, &row->before, check->found))
        return true;
    return attempt.route == OL_ROUTE_PLT && may_skip_plt(row) &&
           try_attempt(check, ol_attempt_by(row, OL_ROUTE_DIRECT), &row->before, check->found);
}

static bool marked_code_is_intact(const struct check *check)
{
    enum { SHORTEST_INSTRUCTION = 2 };
    ol_bytes code = ol_skip(check->row->contents, check->row->site.relocation->offset);
    return OL_MIN(code.size, check->found.size) < SHORTEST_INSTRUCTION ||
           memcmp(code.data, check->found.data, SHORTEST_INSTRUCTION) == 0;
}

/* No map says which merged pieces were collected as garbage. Debug information gets 0 for them,
 * the bare addend or, from mold 2, the address before their section, even where an equal piece
 * lives on. */
static bool holds_tombstone(const ol_row *row)
{
    const ol_site *site = &row->site;
    const ol_target *target = &site->target;
    ol_patch found;
    if (target->origin != OL_ORIGIN_MERGED || site->place.output->flags & OL_SECTION_ALLOC ||
        !(ol_target_section(target)->flags & OL_SECTION_ALLOC) ||
        !ol_patch_read(&found, row->before.field, &row->layout->output->header, ol_row_output(row)))
        return false;
    int64_t stored = ol_patch_stored(&found);
    uint64_t next = ((uint64_t)stored + 1) & ol_patch_mask(&found);
    const ol_output_section *merged = ol_output_at(row->layout, next);
    return !stored || stored == site->addend ||
           (merged && merged->address == next && merged->flags & OL_SECTION_MERGE);
}

/* The row holds what was expected, and the output does not. */
static void disagree(ol_row *row, enum ol_note note)
{
    enum ol_status status = ol_row_status(row);
    if (row->note == OL_NOTE_IN_LIBRARY)
        row->note = OL_NOTE_NO_DYNAMIC;
    else if (!row->has_bytes)
        return;
    else if (holds_tombstone(row))
        row->note = OL_NOTE_TARGET_DISCARDED;
    else if (ol_site_is_doubtful(&row->site))
        row->note = OL_NOTE_DOUBTFUL;
    else if (note != OL_NOTE_MISMATCH ||
             (status != OL_STATUS_OVERFLOW && status != OL_STATUS_MISALIGNED))
        row->note = note;
}

static void blame_unchanged(struct check *check)
{
    ol_row *row = check->row;
    ol_attempt attempt = ol_first_attempt(row);
    ol_evaluate(row, &attempt);
    ol_settle(row, ol_insert_value(row, &row->before));
    uint8_t flags = attempt.type->flags;
    if (flags & OL_TYPE_STUB || (flags & OL_TYPE_THUNK && row->note == OL_NOTE_OVERFLOW &&
                                 !holds(check->found, &row->after)))
        disagree(row, OL_NOTE_STRANGE_THUNK);
    else
        disagree(row, OL_NOTE_MISMATCH);

    bool is_faulted = ol_row_status(row) == OL_STATUS_MISMATCH || row->note == OL_NOTE_NO_SLOT;
    if (is_faulted && ol_site_is_code(&row->site) &&
        !ol_patch_is_intact_in(&row->before, &row->site.input->object->header, check->found))
        row->note = OL_NOTE_STRANGE_CODE;
}

static void measure_padding(ol_row *row)
{
    row->detail = bytes_kept(row, (uint64_t)row->site.addend);
    if (row->detail != (uint64_t)row->site.addend)
        row->note = OL_NOTE_PADDING_TRIMMED;
}

void ol_check_row(ol_row *row, const ol_rewrite_set *rewrites)
{
    const ol_place *place = &row->site.place;
    if (!(place->output->flags & OL_SECTION_STORED)) {
        row->note = OL_NOTE_SECTION_DISCARDED;
        return;
    }
    if (place->output->has_dynamic_relocations && row->before.size)
        row->dynamic = ol_dynamic_relocation_at(row->layout, place->address.value);
    if (row->dynamic) {
        ol_check_dynamic(row);
        return;
    }

    struct check check = {row, ol_row_output(row), rewrites, false};
    const ol_rewrite *shown = NULL, *hidden = NULL;
    if (rewrites->count && try_rewrites(&check, true, &shown))
        return;
    /* A thunk can happen to lie just where the value, cut short, would lead. */
    if (!shown && try_unchanged(&check) &&
        !(row->note == OL_NOTE_OVERFLOW && row->type->flags & OL_TYPE_THUNK)) {
        if (ol_arch_is_padding(row->layout->arch, row->type->number))
            measure_padding(row);
        else if (rewrites->count && !row->before.size && !marked_code_is_intact(&check))
            row->note = OL_NOTE_STRANGE_CODE;
        return;
    }
    if (try_rewrites(&check, false, &hidden) || ol_check_thunk(row) || ol_check_veneer(row))
        return;
    ol_rewrite_match match;
    if (shown && applies(row, shown, &match)) {
        try_rewrite(&check, shown, &match);
        disagree(row, OL_NOTE_MISMATCH);
    } else {
        blame_unchanged(&check);
    }
}
