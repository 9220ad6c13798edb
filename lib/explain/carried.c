/* A partial link, ld -r, patches nothing. It joins sections, and carries each relocation over to
 * the joined one. Where the symbol is a section's, the addend grows with it:
 *
 *     b.o   .text+0x2    R_X86_64_PC32  .data - 4
 *     out   .text+0x22   R_X86_64_PC32  .data + 0xc     since a.o's .data takes 0x10 bytes
 *
 * So P and S are offsets in output sections here, and the value is the new addend. */
#include "explain/steps.h"

static void evaluate(ol_row *row, bool by_section, size_t choice)
{
    static const ol_field none;
    static const ol_reloc_type kept = {
        .formula = {{OL_LETTER_A}}, .field = &none, .range.is_signed = true};
    static const ol_reloc_type moved = {.formula = {{OL_OP_ADD, OL_LETTER_S, OL_LETTER_A}},
                                        .field = &none,
                                        .range.is_signed = true};
    ol_evaluate(row, &(ol_attempt){by_section ? &moved : &kept, .choice = choice});
    ol_working *working = &row->working;
    working->is_signed = true;
    working->value.value =
        (uint64_t)ol_sign_extend(working->value.value, 8U * row->layout->arch->word_size);
    row->after = row->before;
    if (by_section && row->before.size && !row->site.relocation->has_addend)
        ol_patch_insert(&row->after, working->value.value << row->before.field->addend_shift);
    row->certainty = working->value.certainty;
    row->has_bytes = working->value.is_known;
    row->size = row->replaced = row->after.size;
    memcpy(row->bytes, row->after.bytes, row->size);
}

/* Whether the record's symbol is the row's, or that of the section that it went to. */
static bool has_right_symbol(const ol_row *row, const ol_symbol *symbol)
{
    const ol_target *target = &row->site.target;
    if (!row->site.symbol || !symbol)
        return !row->site.symbol && !symbol;
    if (row->site.symbol->binding != OL_BIND_LOCAL)
        return ol_same(symbol->name, row->fault.wanted.name) ||
               ol_same(symbol->name, row->site.symbol->name);
    const ol_output_section *output = &row->layout->outputs[symbol->section];
    if (target->origin == OL_ORIGIN_MERGED)
        return output->flags & OL_SECTION_MERGE;
    return symbol->binding == OL_BIND_LOCAL &&
           (!target->place.output || target->place.output == output) &&
           (symbol->kind == OL_KIND_SECTION || symbol->value == target->place.address.value);
}

static bool is_carried_as(ol_row *row, const ol_relocation *record)
{
    const ol_site *site = &row->site;
    const ol_symbol *symbol =
        record->symbol ? ol_object_symbol(row->layout->output, OL_SYMBOLS_STATIC, record->symbol)
                       : NULL;
    bool by_section =
        site->symbol &&
        (site->symbol->kind == OL_KIND_SECTION ||
         (site->symbol->binding == OL_BIND_LOCAL && symbol && symbol->kind == OL_KIND_SECTION));
    const char *name = by_section && site->target.place.output ? site->target.place.output->name
                       : site->target.name                     ? site->target.name
                       : site->symbol                          ? site->symbol->name
                                                               : "";
    row->fault.found = (ol_word){OL_HOLDS_ADDRESS, record->type, symbol ? symbol->name : "",
                                 .addend = (uint64_t)ol_output_addend(row, record)};
    row->fault.wanted = (ol_word){OL_HOLDS_ADDRESS, record->type, .name = name};
    bool is_named = has_right_symbol(row, symbol);
    for (size_t choice = 0; is_named && (!choice || row->working.value.has_more); choice++) {
        evaluate(row, by_section, choice);
        ol_word predicted = row->fault.found;
        predicted.addend = row->working.value.value;
        if (row->has_bytes &&
            (record->has_addend
                 ? ol_record_confirms(row, &predicted)
                 : ol_output_confirms(row, record->offset, ol_patch_bytes(&row->after))))
            return true;
        if (!choice)
            ol_hint_from(row, row->fault.found.addend);
    }
    evaluate(row, by_section, 0);
    row->fault.wanted.addend = row->working.value.value;
    return false;
}

void ol_check_carried(ol_row *row)
{
    const ol_site *site = &row->site;
    ol_fact target = site->target.place.address;
    uint64_t place = site->place.address.value;
    if (site->symbol && !target.is_known &&
        (site->symbol->binding == OL_BIND_LOCAL || target.note == OL_NOTE_TARGET_DISCARDED)) {
        row->note = target.note;
        return;
    }
    /* A marker that means nothing may be dropped. */
    row->note = site->relocation->type ? OL_NOTE_NOT_CARRIED : OL_NOTE_NONE;
    /* So may debug information's reference to a string that was collected. */
    if (site->target.origin == OL_ORIGIN_MERGED && !ol_site_is_loaded(site) &&
        ol_target_section(&site->target)->flags & OL_SECTION_ALLOC)
        row->note = OL_NOTE_TARGET_DISCARDED;
    OL_EACH_RELOCATION_AT (record, &site->place.output->carried, place)
        if (row->note != OL_NOTE_CARRIED && record->type == site->relocation->type)
            row->note = is_carried_as(row, record) ? OL_NOTE_CARRIED : OL_NOTE_CARRIED_WRONGLY;
}
