#include "arch/table.h"

/* Moves `*offset` past the pattern, if that is what stands there. */
static bool accept(const ol_plt_site *site, const char *pattern, unsigned *offset)
{
    ol_match match;
    if (!pattern ||
        !ol_pattern_match(pattern, ol_skip(site->code, *offset),
                          &(ol_captures){.big_endian = site->code_order->big_endian}, &match))
        return false;
    *offset += match.size;
    return true;
}

static uint64_t slot_of(const ol_plt_form *form, const ol_plt_site *site, unsigned start)
{
    enum { PAGE_BITS = 12 };
    uint64_t place = site->address + start + form->place;
    const uint64_t origins[] = {[OL_PLT_FROM_GOT] = site->got,
                                [OL_PLT_FROM_PLACE] = place,
                                [OL_PLT_FROM_PAGE] = place & ~ol_mask(PAGE_BITS)};
    uint64_t slot = origins[form->origin];
    for (const struct ol_plt_part *part = form->parts;
         part < form->parts + OL_COUNT(form->parts) && part->field; part++) {
        ol_patch patch;
        if (ol_patch_read(&patch, part->field,
                          part->field == &DATA32 ? site->data_order : site->code_order,
                          ol_skip(site->code, start + part->offset)))
            slot += (uint64_t)ol_patch_stored(&patch) << part->field->addend_shift;
    }
    return slot;
}

unsigned ol_plt_decode(const ol_plt_code *plt, const ol_plt_site *site, ol_plt_entry *entry)
{
    unsigned start = 0;
    for (size_t i = 0; i < OL_COUNT(plt->leads); i++)
        accept(site, plt->leads[i], &start);
    for (const ol_plt_form *form = plt->forms; form < plt->forms + plt->form_count; form++) {
        unsigned end = start;
        if ((form->origin == OL_PLT_FROM_GOT && !site->got) || !accept(site, form->pattern, &end))
            continue;
        if (form->origin == OL_PLT_NO_ENTRY)
            return end;
        while (end < plt->padded_size &&
               (accept(site, plt->paddings[0], &end) || accept(site, plt->paddings[1], &end)))
            continue;
        entry->slot = slot_of(form, site, start);
        entry->size = (uint8_t)ol_align_up(OL_MAX(end, form->size), plt->alignment);
        entry->thumb_size = form->is_thumb         ? entry->size
                            : plt->leads_are_thumb ? (uint8_t)start
                                                   : 0;
        return entry->size;
    }
    return plt->step;
}
