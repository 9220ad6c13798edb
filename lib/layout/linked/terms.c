/* What a relocation's symbol and letters stand for in a finished link. */
#include "layout/linked/terms.h"

#include "layout/linked/icf.h"
#include "layout/linked/merged.h"
#include "layout/linked/pe/pe.h"
#include "layout/linked/slots.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/linked/treatment.h"
#include "layout/linked/unwind/unwind.h"

/* Such a section may outlive what it describes. */
static bool only_describes(const ol_section *section)
{
    return !(section->flags & OL_SECTION_ALLOC) || ol_starts_with(section->name, ".eh_frame") ||
           ol_starts_with(section->name, ".sframe") ||
           ol_starts_with(section->name, ".gcc_except_table") ||
           ol_starts_with(section->name, ".ARM.ex");
}

static bool is_in_frames(const ol_target *target)
{
    return !(ol_target_section(target)->flags & OL_SECTION_CODE) &&
           ol_same(ol_target_section(target)->name, ".eh_frame") &&
           ol_treatment_of(target->input, target->definition->section) == OL_TREAT_FRAMES;
}

/* Another input's unwind records are placed on that input's thread, so its runs are off limits. */
static bool may_be_rearranged(const ol_site *site)
{
    const ol_target *target = &site->target;
    const ol_placement *placement = ol_target_placement(target);
    if (target->input == site->input)
        return placement->runs && !placement->has_deltas;
    return ol_target_section(target)->flags & OL_SECTION_RELOCATED && is_in_frames(target);
}

/* Merged pieces and folded sections have addresses that depend on who asks. */
static void refine_target(const ol_linked *linked, ol_site *site)
{
    ol_target *target = &site->target;
    const ol_placement *placement = ol_target_placement(target);
    bool is_description = only_describes(ol_site_section(site));
    bool is_left_out = target->place.address.note == OL_NOTE_TARGET_DISCARDED;
    bool is_frames = is_in_frames(target);
    if (!placement->is_merged &&
        (is_left_out ? is_description || (linked->pe && ol_pe_has_lost(linked, target))
                     : !is_frames))
        return;
    target->origin = placement->is_merged ? OL_ORIGIN_MERGED
                     : is_frames          ? OL_ORIGIN_FRAMES
                                          : OL_ORIGIN_IDENTICAL;
    target->place.address = ol_linked_address(linked, site, 0);
    target->is_doubtful |=
        is_frames || (target->origin == OL_ORIGIN_IDENTICAL &&
                      (!linked->has_every_input || linked->may_confuse_sections));
    if (is_description && target->place.address.note == OL_NOTE_NO_PIECE)
        target->place.address.note = OL_NOTE_TARGET_DISCARDED;
}

void ol_linked_resolve(const ol_layout *layout, ol_site *site)
{
    const ol_linked *linked = ol_linked_of(layout);
    ol_target *target = &site->target;
    if (!site->symbol) {
        target->place.address = ol_known(0, OL_DERIVED);
        return;
    }
    ol_linked_find_target(linked, site);
    if (target->origin == OL_ORIGIN_SECTION && site->place.address.is_known &&
        !site->input->is_patched && (!target->place.address.is_known || may_be_rearranged(site)))
        refine_target(linked, site);
    bool is_loaded = ol_site_is_loaded(site);
    /* A kept record's symbol is undefined once its section is gone. */
    if (!is_loaded && (target->origin == OL_ORIGIN_FOLDED ||
                       (site->input->is_patched && target->origin == OL_ORIGIN_WEAK_ZERO)))
        target->place.address = ol_missing(OL_NOTE_TARGET_DISCARDED);
    else if (target->origin == OL_ORIGIN_FOLDED && ol_linked_is_folded_wrongly(linked, target))
        target->place.address.note = OL_NOTE_FOLDED_WRONGLY;
    target->is_doubtful |= !is_loaded && target->origin == OL_ORIGIN_LIBRARY;
    if (target->may_be_zero || ol_target_is_ifunc(target))
        ol_linked_look_for_plt(linked, site);
}

/* The first is the prediction. The others are what some linker does instead. */
static ol_fact one_of(ol_fact first, const uint64_t *others, size_t count, size_t choice)
{
    ol_fact fact = choice ? ol_known(others[choice - 1], OL_DERIVED) : first;
    fact.note = first.note;
    fact.has_more = choice < count;
    return fact;
}

ol_fact ol_linked_address(const ol_linked *linked, const ol_site *site, size_t choice)
{
    const ol_layout *layout = &linked->layout;
    const ol_target *target = &site->target;
    ol_fact address = target->place.address;
    if (target->origin == OL_ORIGIN_MERGED)
        return ol_linked_merged_address(linked, site, choice);
    if (target->origin == OL_ORIGIN_IDENTICAL)
        return ol_linked_folded_address(linked, site, choice);
    if (target->origin == OL_ORIGIN_FRAMES)
        return ol_linked_frames_address(linked, site, choice);
    if (!site->symbol || site->symbol->kind != OL_KIND_TLS || !address.is_known)
        return address;
    /* Linkers disagree about a thread-local symbol that is in no file, and about what one means
     * to debug information. */
    const uint64_t anchors[] = {layout->tls.start,
                                ol_tls_pointer(layout->arch, layout->tls, OL_LETTER_TP),
                                ol_tls_pointer(layout->arch, layout->tls, OL_LETTER_DTP)};
    if (!target->input)
        return one_of(address, anchors, OL_COUNT(anchors), choice);
    bool is_loaded = ol_site_is_loaded(site);
    return one_of(address, &(uint64_t){address.value - layout->tls.start}, !is_loaded, choice);
}

static ol_fact plt_standing_in(const ol_linked *linked, const ol_site *site, size_t choice)
{
    ol_fact entry = ol_linked_slot(linked, site, OL_LETTER_L, choice);
    entry.note = OL_MAX(entry.note, OL_NOTE_PLT_STANDS_IN);
    return entry;
}

/* S where a field needs an address for a symbol of some library. */
static ol_fact imported_address(const ol_linked *linked, const ol_site *site, size_t choice)
{
    const ol_target *target = &site->target;
    if (target->may_be_zero && !target->definition->value) {
        ol_fact zero = {.is_known = true, .note = OL_NOTE_WEAK_ZERO};
        ol_fact entry = target->has_plt ? plt_standing_in(linked, site, 0) : zero;
        return one_of(zero, &entry.value, target->has_plt, choice);
    }
    return target->has_plt ? plt_standing_in(linked, site, choice) : target->place.address;
}

/* No loader relocates debug information. It gets the symbol's value or its PLT entry. */
static ol_fact described_address(const ol_linked *linked, const ol_site *site, size_t choice)
{
    const ol_target *target = &site->target;
    ol_fact value = target->origin == OL_ORIGIN_LIBRARY
                        ? ol_known(target->definition->value, OL_DERIVED)
                        : target->place.address;
    ol_fact entry = target->has_plt ? plt_standing_in(linked, site, 0) : value;
    return one_of(value, &entry.value, target->has_plt && value.is_known, choice);
}

static ol_fact symbol_term(const ol_linked *linked, const ol_site *site, size_t choice)
{
    const ol_target *target = &site->target;
    bool is_imported = target->origin == OL_ORIGIN_LIBRARY;
    if (!ol_site_is_loaded(site)) {
        if (is_imported || target->has_plt)
            return described_address(linked, site, choice);
    } else if (is_imported) {
        return imported_address(linked, site, choice);
    } else if (ol_target_is_ifunc(target)) {
        return plt_standing_in(linked, site, choice);
    }
    bool is_settled = !choice && (!site->symbol || site->symbol->kind != OL_KIND_TLS);
    return is_settled ? target->place.address : ol_linked_address(linked, site, choice);
}

ol_fact ol_linked_term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                       size_t choice)
{
    const ol_linked *linked = ol_linked_of(layout);
    if (letter == OL_LETTER_S)
        return linked->pe ? ol_pe_with_fixups(linked, site, symbol_term(linked, site, choice))
                          : symbol_term(linked, site, choice);
    if (letter == OL_LETTER_B && linked->pe)
        return layout->base;
    if (letter == OL_LETTER_L)
        return ol_linked_slot(linked, site, letter, choice);
    if (ol_letter_is_slot(letter)) {
        ol_fact slot = ol_linked_slot(linked, site, letter, choice);
        slot.value -= linked->got.value;
        return slot;
    }
    if (letter == OL_LETTER_GOT)
        return linked->got;
    if (letter == OL_LETTER_GP)
        return linked->gp;
    if (letter == OL_LETTER_TP && !layout->is_program && ol_site_is_loaded(site))
        return ol_missing(OL_NOTE_TP_IN_LIBRARY);
    if (letter == OL_LETTER_TP || letter == OL_LETTER_DTP)
        return ol_known(ol_tls_pointer(layout->arch, layout->tls, letter), OL_DERIVED);
    return ol_missing(OL_NOTE_NO_TERM);
}
