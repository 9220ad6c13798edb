/* Compares a relocation with a finished link. What the linker did is read from the opcodes; the
 * field is computed, and only then looked at. For R_X86_64_REX_GOTPCRELX:
 *
 *     48 8b 05 in the output     no rewrite shows, so the field must hold G + GOT + A - P
 *     48 8d 05                   the rewrite to lea shows, so it must hold S + A - P
 *
 * Where that fails, the rewrites that the opcodes cannot show are tried, and then thunks. */
#include "explain/steps.h"

bool ol_find_match(ol_row *row, ol_attempt attempt, const ol_patch *field, uint64_t address)
{
    for (attempt.choice = 0;; attempt.choice++) {
        ol_evaluate(row, &attempt);
        enum ol_note fault = ol_insert_value(row, field);
        if (row->working.value.is_known &&
            ol_output_confirms(row, address, ol_patch_bytes(&row->after))) {
            ol_settle(row, fault);
            return true;
        }
        if (!row->working.value.has_more)
            break;
        uint64_t there;
        if (!attempt.choice && row->working.value.is_known &&
            ol_output_tells(row, address, attempt.type->field, OL_AMBIGUOUS, &there))
            ol_hint_from(row, there);
    }
    if (attempt.choice) {
        attempt.choice = 0;
        ol_evaluate(row, &attempt);
    }
    ol_settle(row, ol_insert_value(row, field));
    return false;
}

uint8_t ol_models_of(const ol_rewrite *rewrite)
{
    static const uint8_t models[] = {
        [OL_REWRITE_GD_TO_LE] = OL_MODEL_LE,
        [OL_REWRITE_GD_TO_IE] = OL_MODEL_IE,
        [OL_REWRITE_LD_OFFSET] = OL_MODEL_LE,
        [OL_REWRITE_IE_TO_LE] = OL_MODEL_LE,
        [OL_REWRITE_DESCRIPTOR_TO_LE] = OL_MODEL_LE,
        [OL_REWRITE_DESCRIPTOR_TO_IE] = OL_MODEL_IE,
        [OL_REWRITE_DESCRIPTOR_UNUSED] = OL_MODEL_IE | OL_MODEL_LE,
    };
    if (!rewrite)
        return OL_MODEL_KEPT;
    return OL_LOOKUP(models, rewrite->kind) ? models[rewrite->kind] : OL_MODEL_ANY;
}

/* A call to a symbol that is bound within the output may or may not use its PLT entry. */
static bool may_skip_plt(const ol_row *row)
{
    const ol_target *target = &row->site.target;
    return target->may_be_zero || (target->origin != OL_ORIGIN_LIBRARY && !target->is_preemptible &&
                                   !ol_target_is_ifunc(target));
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
    if (rewrite->kind >= OL_REWRITE_WEAK_BRANCH && !ol_row_subject(row)->target.may_be_zero)
        return false;
    /* A low part has the same type whether or not its high part leads to the GOT. */
    if (rewrite->kind <= OL_REWRITE_GOT_TO_JUMP && row->partner &&
        !ol_formula_uses(&row->partner->type->formula, OL_LETTER_G))
        return false;
    return ol_output_shows(row, rewrite, match) &&
           bytes_kept(row, match->before.own_size) == match->after.own_size;
}

static uint64_t field_address(const ol_row *row, const ol_rewrite *rewrite,
                              const ol_rewrite_match *match)
{
    return row->site.place.address.value - rewrite->lead + match->after.field_at;
}

/* Leaves the row as the rewrite would make it, whether or not the output agrees. */
static bool try_rewrite(ol_row *row, const ol_rewrite *rewrite, const ol_rewrite_match *match)
{
    uint64_t address = field_address(row, rewrite, match);
    ol_patch field;
    if (!ol_output_opcode(row, address, rewrite->row.field, &field))
        return false;

    ol_attempt attempt = {.type = &rewrite->row};
    bool by_plt = row->site.target.has_plt && rewrite->row.flags & OL_TYPE_BRANCH;
    bool agrees = by_plt && ol_find_match(row, (ol_attempt){attempt.type, .route = OL_ROUTE_PLT},
                                          &field, address);
    if (!agrees && (!by_plt || may_skip_plt(row)))
        agrees = ol_find_match(row, attempt, &field, address);

    row->rewrite = rewrite;
    row->lead = rewrite->lead;
    row->replaced = match->before.own_size;
    row->size = match->after.own_size;
    if (row->has_bytes && row->size) {
        memcpy(row->bytes, match->code, row->size);
        memcpy(row->bytes + match->after.field_at, row->after.bytes, field.size);
    }
    row->note = OL_MAX(row->note, OL_NOTE_REWRITTEN);
    return agrees;
}

/* Tries the rewrites that show in the opcodes, or those that do not. Where all fail, `*best` is
 * the one to blame, if any applies. */
static bool try_rewrites(ol_row *row, const ol_rewrite_set *rewrites, bool visible,
                         const ol_rewrite **best)
{
    bool best_has_value = false;
    OL_EACH (index, rewrites) {
        const ol_rewrite *rewrite = &row->layout->arch->rewrites[*index];
        ol_rewrite_match match;
        if (!applies(row, rewrite, &match) || match.visible != visible ||
            !(visible || ol_models_of(rewrite) & row->models))
            continue;
        if (try_rewrite(row, rewrite, &match))
            return true;
        if (!*best || (row->has_bytes && !best_has_value)) {
            *best = rewrite;
            best_has_value = row->has_bytes;
        }
        row->rewrite = NULL;
        row->lead = 0;
    }
    return false;
}

static bool try_unchanged(ol_row *row)
{
    uint64_t place = row->site.place.address.value;
    ol_attempt attempt = ol_first_attempt(row);
    if (attempt.type->flags & OL_TYPE_STUB)
        return false;
    if (ol_find_match(row, attempt, &row->before, place))
        return true;
    return attempt.route == OL_ROUTE_PLT && may_skip_plt(row) &&
           ol_find_match(row, ol_attempt_by(row, OL_ROUTE_DIRECT), &row->before, place);
}

/* No map says which merged pieces were collected as garbage. Debug information gets a number
 * that is no address for them, or the start of the merged section, even where an equal piece lives
 * on. */
static bool holds_tombstone(ol_row *row)
{
    const ol_site *site = &row->site;
    const ol_target *target = &site->target;
    uint64_t stored;
    if (target->origin != OL_ORIGIN_MERGED || site->place.output->flags & OL_SECTION_ALLOC ||
        !(ol_target_section(target)->flags & OL_SECTION_ALLOC) ||
        !ol_output_tells(row, site->place.address.value, row->before.field, OL_READ_BACK, &stored))
        return false;
    if (!stored || stored == (uint64_t)site->addend ||
        !ol_output_at(row->layout, stored & ol_patch_mask(&row->before)))
        return true;
    OL_EACH (gap, &row->layout->gaps)
        if (gap->output->flags & OL_SECTION_ALLOC &&
            ((gap->address - stored) & ol_patch_mask(&row->before)) <= 1)
            return true;
    return false;
}

/* The row holds what was expected, and the field at `address` does not. */
static void disagree(ol_row *row, uint64_t address, enum ol_note note)
{
    enum ol_status status = ol_row_status(row);
    if (row->note == OL_NOTE_IN_LIBRARY)
        row->note = OL_NOTE_NO_DYNAMIC;
    else if (row->has_bytes && holds_tombstone(row))
        row->note = OL_NOTE_TARGET_DISCARDED;
    else if (row->has_bytes && (note != OL_NOTE_MISMATCH ||
                                (status != OL_STATUS_OVERFLOW && status != OL_STATUS_MISALIGNED)))
        row->note = note;
    if (ol_row_status(row) == OL_STATUS_MISMATCH)
        ol_blame_slot(row, address);
}

static void blame_unchanged(ol_row *row)
{
    uint64_t place = row->site.place.address.value;
    ol_attempt attempt = ol_first_attempt(row);
    ol_evaluate(row, &attempt);
    ol_settle(row, ol_insert_value(row, &row->before));
    uint8_t flags = attempt.type->flags;
    bool needs_thunk =
        flags & OL_TYPE_STUB || (flags & OL_TYPE_THUNK && row->note == OL_NOTE_OVERFLOW &&
                                 !ol_output_confirms(row, place, ol_patch_bytes(&row->after)));
    disagree(row, place, needs_thunk ? OL_NOTE_STRANGE_THUNK : OL_NOTE_MISMATCH);
    if (ol_row_status(row) == OL_STATUS_MISMATCH && ol_site_is_code(&row->site) &&
        !ol_output_is_intact(row))
        row->note = OL_NOTE_STRANGE_CODE;
}

static bool blame_rewrite(ol_row *row, const ol_rewrite *rewrite)
{
    ol_rewrite_match match;
    if (!rewrite || !applies(row, rewrite, &match))
        return false;
    try_rewrite(row, rewrite, &match);
    disagree(row, field_address(row, rewrite, &match), OL_NOTE_MISMATCH);
    return true;
}

static void check_marker(ol_row *row, const ol_rewrite_set *rewrites)
{
    if (ol_arch_is_padding(row->layout->arch, row->type->number)) {
        row->detail = bytes_kept(row, (uint64_t)row->site.addend);
        if (row->detail != (uint64_t)row->site.addend)
            row->note = OL_NOTE_PADDING_TRIMMED;
    } else if (rewrites->count && !ol_output_is_intact(row)) {
        row->note = OL_NOTE_STRANGE_CODE;
    }
}

static void check_field(ol_row *row, const ol_rewrite_set *rewrites)
{
    const ol_rewrite *shown = NULL, *hidden = NULL;
    if (rewrites->count && try_rewrites(row, rewrites, true, &shown))
        return;
    /* The rest of its sequence may show a rewrite that its own opcodes do not. */
    bool may_be_kept = row->models & OL_MODEL_KEPT;
    if (!shown && !may_be_kept && try_rewrites(row, rewrites, false, &shown))
        return;
    /* A thunk can happen to lie just where the value, cut short, would lead. */
    if (!shown && try_unchanged(row) &&
        !(row->note == OL_NOTE_OVERFLOW && row->type->flags & OL_TYPE_THUNK)) {
        if (!row->before.size)
            check_marker(row, rewrites);
        return;
    }
    if (try_rewrites(row, rewrites, false, &hidden) || ol_check_shortcut(row) ||
        ol_check_thunk(row) || ol_check_veneer(row))
        return;
    if (!blame_rewrite(row, shown))
        blame_unchanged(row);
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
    check_field(row, rewrites);
    if (!(ol_models_of(row->rewrite) & row->models))
        row->note = OL_MAX(row->note, OL_NOTE_MIXED_MODELS);
    if (place->output->flags & OL_SECTION_ALLOC)
        ol_check_independence(row);
}
