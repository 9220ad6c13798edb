/* The long view's words for P and A: where the field is, and where the processor counts from. */
#include "reloc-explain/long/long.h"

#include "common/escape.h"

static uint64_t distance_to_instruction_end(const struct lesson *lesson)
{
    enum { USUAL_FIELD = 4 };
    const ol_row *row = lesson->row;
    const ol_site *site = &row->site;
    /* In 32-bit code only a branch counts from the instruction. */
    bool is_relative =
        row->layout->arch->arithmetic_bits == 64 || row->type->flags & OL_TYPE_BRANCH;
    if (!is_relative || row->before.size > USUAL_FIELD)
        return 0;
    if (lesson->extent.is_code && !row->rewrite)
        return lesson->extent.end - site->relocation->offset - ol_row_distance_in_formula(row);
    return site->addend == -(int64_t)row->before.size ? row->before.size : 0;
}

uint64_t distance_to_origin(const struct lesson *lesson)
{
    const ol_row *row = lesson->row;
    const ol_site *site = &row->site;
    if (!row->type || !ol_formula_uses(&row->type->formula, OL_LETTER_P) || !ol_site_is_code(site))
        return 0;
    if (ol_arch_has_variable_length(row->layout->arch))
        return distance_to_instruction_end(lesson);
    unsigned lead =
        lesson->extent.is_code ? ol_arch_pc_lead(row->layout->arch, row->before.field) : 0;
    return row->type->flags & OL_TYPE_THUNK || site->addend == -(int64_t)lead ? lead : 0;
}

void describe_addend(struct lesson *lesson)
{
    struct out *out = lesson->page->out;
    const ol_site *site = &lesson->row->site;
    uint64_t distance = distance_to_origin(lesson);
    uint64_t rest = (uint64_t)site->addend + distance;
    bool reads_ahead = lesson->row->layout->arch->pc_origin == OL_PC_TWO_INSTRUCTIONS_ON;
    if (lesson->picked_by)
        out_printf(out, _("the addend, 0x%jx, picks one of the merged pieces, so it is part of S"),
                   (uintmax_t)lesson->picked_by);
    else if (distance && ol_row_distance_in_formula(lesson->row))
        out_printf(out,
                   _("the addend, less %ju for the bytes of the instruction that follow the field"),
                   (uintmax_t)distance);
    else if (distance && !rest)
        out_printf(out,
                   reads_ahead
                       ? _("the CPU counts from two instructions on, %ju bytes past P")
                       : _("the CPU counts from the end of the instruction, %ju bytes past P"),
                   (uintmax_t)distance);
    else if (distance && (int64_t)rest > 0)
        out_printf(
            out,
            _("0x%jx bytes past the symbol, less %ju because the CPU counts from that far past P"),
            (uintmax_t)rest, (uintmax_t)distance);
    else if (ol_object_image(site->input->object))
        out_printf(out, _("the address that the field holds, less the preferred base 0x%jx"),
                   (uintmax_t)ol_object_image(site->input->object)->image_base);
    else if (!site->relocation->has_addend)
        out_text(out, _("the addend, which the field itself holds"));
    else if (site->addend > 0 && site->symbol)
        out_text(out, _("the addend: this many bytes past the symbol"));
    else
        out_text(out, _("the addend in the relocation's record"));
}

void describe_place(struct lesson *lesson, size_t indent)
{
    struct out *out = lesson->page->out;
    const ol_explanation *summary = lesson->summary;
    const ol_site *site = &lesson->row->site;
    const ol_placement *placement = &site->input->placements[site->section];
    OL_LOCAL struct out text = {0};
    const char *section = brief_section(lesson, &text, summary->section);
    uint64_t unmoved = placement->start.value + summary->offset;
    if (!summary->P.is_known)
        out_text(out, _("the place that is patched"));
    else if (placement->has_deltas && unmoved != summary->P.value)
        out_sentence(out, _("%s of %s is at 0x%jx, plus 0x%jx, less 0x%jx that the linker deleted"),
                     section, summary->object, (uintmax_t)placement->start.value,
                     (uintmax_t)summary->offset, (uintmax_t)(unmoved - summary->P.value));
    else if (placement->runs && !placement->has_deltas)
        out_sentence(out, _("the linker rearranged %s, and put this part of it here"), section);
    else
        out_sentence(out,
                     placement->output->flags & OL_SECTION_ALLOC
                         ? _("%s of %s is at 0x%jx, plus 0x%jx")
                         : _("%s of %s is not loaded; it is at offset 0x%jx, plus 0x%jx"),
                     section, summary->object, (uintmax_t)placement->start.value,
                     (uintmax_t)summary->offset);
    if (lesson->row->type && ol_row_distance_in_formula(lesson->row)) {
        next_line(out, indent);
        out_printf(out,
                   _("the formula adds %u, because the CPU counts from the end of the instruction"),
                   ol_row_distance_in_formula(lesson->row));
    }
}
