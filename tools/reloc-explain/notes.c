/* The one sentence that goes with a row's status. */
#include "reloc-explain/reloc.h"

#include "common/record.h"

enum { MOST_FACTS = 4 };

/* What a sentence's %s stand for, in order. */
enum fact {
    END,
    DETAIL,
    DETAIL_COUNT,
    ADDEND_COUNT,
    VALUE,
    LOWEST,
    HIGHEST,
    EXCESS,
    ALIGNMENT,
    FOUND,
    DYNAMIC_TYPE,
    LIBRARY,
    LIBRARY_OFFSET,
    SIZE,
};

static const struct note {
    const char *text;
    uint8_t facts[MOST_FACTS];
} notes[] = {
    [OL_NOTE_WEAK_ZERO] = {N_("The symbol is weak and nothing defines it, so its address is 0."),
                           {END}},
    [OL_NOTE_COPIED].text = N_("The symbol is a library's; S is the program's own copy of it."),
    [OL_NOTE_PLT_STANDS_IN].text = N_("The function's PLT entry stands for its address."),
    [OL_NOTE_THROUGH_PLT].text = N_("The call goes through the PLT entry at L."),
    [OL_NOTE_CALL_SWITCHED] =
        {N_("The call is switched between BL and BLX to suit the target's instruction set."),
         {END}},
    [OL_NOTE_IN_LIBRARY_AT] = {N_("The symbol is at %s from the load address of %s."),
                               {LIBRARY_OFFSET, LIBRARY}},

    [OL_NOTE_SWALLOWED] =
        {N_("The call of __tls_get_addr went with the rewrite of the relocation before it."),
         {END}},
    [OL_NOTE_PADDING_TRIMMED] =
        {N_("The linker trimmed the alignment padding from %s bytes to %s."),
         {ADDEND_COUNT, DETAIL_COUNT}},
    [OL_NOTE_THUNK] = {N_("The branch goes through a thunk at %s, which goes on to the target."),
                       {DETAIL}},
    [OL_NOTE_TRAMPOLINE] =
        {N_("The call goes to the linker's code at %s, which calls the TLS descriptor."), {DETAIL}},
    [OL_NOTE_VENEER] = {N_("To avoid a processor erratum, the linker moved the instruction to a "
                           "veneer at %s and left a branch."),
                        {DETAIL}},
    [OL_NOTE_NEEDS_THUNK] =
        {N_("The branch reaches from %s to %s, so a linker would go through a thunk."),
         {LOWEST, HIGHEST}},
    [OL_NOTE_NEEDS_STUB].text =
        N_("The branch cannot go there directly, so a linker would go through a thunk."),
    [OL_NOTE_SKIPS_WEAK] = {N_("The symbol is weak and nothing defines it, so a linker would make "
                               "the branch do nothing."),
                            {END}},

    [OL_NOTE_FOR_LOADER].text = N_("Only the loader can know this value."),
    [OL_NOTE_LOADER_ADDS_BASE] = {N_("%s stands at P: the loader adds the load address to %s."),
                                  {DYNAMIC_TYPE, DETAIL}},
    [OL_NOTE_LOADER_BINDS] = {N_("%s stands at P: the loader looks the symbol up."),
                              {DYNAMIC_TYPE}},
    [OL_NOTE_LOADER_CALLS_RESOLVER] =
        {N_("%s stands at P: the loader calls the ifunc's resolver and stores its result."),
         {DYNAMIC_TYPE}},
    [OL_NOTE_LOADER_COPIES] = {N_("The loader copies the symbol's %s bytes from S to P."), {SIZE}},
    [OL_NOTE_LOADER_SIGNS].text =
        N_("The pointer is signed at run time, with a key that no file holds."),
    [OL_NOTE_LOADER_CALLS].text = N_("The field gets what this function returns at run time."),
    [OL_NOTE_LOADER_PLACES_TLS] =
        {N_("%s stands at P: the loader decides where each module's thread-local variables are."),
         {DYNAMIC_TYPE}},
    [OL_NOTE_IN_LIBRARY] = {N_("The symbol is in a shared library, so its address is not known "
                               "before the program runs."),
                            {END}},

    [OL_NOTE_OVERFLOW] = {N_("%s is outside the field's range, %s to %s, by %s."),
                          {VALUE, LOWEST, HIGHEST, EXCESS}},
    [OL_NOTE_INEXACT] = {N_("The field has no way to encode %s."), {VALUE}},
    [OL_NOTE_MISALIGNED] = {N_("%s is not a multiple of %s, so the field would lose its low bits."),
                            {VALUE, ALIGNMENT}},
    [OL_NOTE_MISMATCH] = {N_("The output holds %s instead."), {FOUND}},
    [OL_NOTE_DYNAMIC_MISMATCH] = {N_("%s stands at P, but with another symbol or addend (%s)."),
                                  {DYNAMIC_TYPE, DETAIL}},
    [OL_NOTE_THUNK_ASTRAY] = {N_("The branch goes to %s, and the code there leads elsewhere."),
                              {DETAIL}},

    [OL_NOTE_RESOLVER_UNUSED] = {N_("The symbol is an ifunc, but no IRELATIVE relocation of the "
                                    "output calls its resolver."),
                                 {END}},

    [OL_NOTE_NO_TERM].text = N_("A letter of the formula has no value for this symbol."),
    [OL_NOTE_NO_SLOT].text = N_("No slot of the output's GOT holds this symbol."),
    [OL_NOTE_NO_PIECE].text =
        N_("The string or constant that it refers to was not found in the output."),
    [OL_NOTE_NO_DYNAMIC] = {N_("The symbol is in a shared library, but there is no PLT entry and "
                               "no dynamic relocation for it."),
                            {END}},
    [OL_NOTE_NO_RECORD] =
        {N_("The field is filled in at run time, but there is no dynamic relocation for it."),
         {END}},
    [OL_NOTE_NO_PARTNER] =
        {N_("The symbol should label the relocation that holds the high part, but there is none."),
         {END}},
    [OL_NOTE_STRANGE_CODE].text =
        N_("The instruction was changed in a way that objlens does not know."),
    [OL_NOTE_STRANGE_THUNK] =
        {N_("The branch needs a thunk, but the code that it goes to is none that objlens knows."),
         {END}},
    [OL_NOTE_STRANGE_RECORD].text =
        N_("The output's unwind record for this function differs from the input's."),
    [OL_NOTE_DOUBTFUL] = {N_("The output holds %s, but the section or the symbol may be another of "
                             "the same name or bytes."),
                          {FOUND}},
    [OL_NOTE_LIBRARY_MISSING] = {N_("A library that may define the symbol is missing; "
                                    "--library-path or --sysroot can supply it."),
                                 {END}},
    [OL_NOTE_TARGET_UNLOCATED] = {N_("The symbol could not be located in the output; --map with an "
                                     "unstripped output would settle it."),
                                  {END}},
    [OL_NOTE_UNLOCATED].text =
        N_("The section could not be located in the output; --map would settle it."),
    [OL_NOTE_REBUILT].text =
        N_("The linker rebuilt this section in a way that objlens does not follow."),
    [OL_NOTE_NO_FORMULA].text = N_("objlens has no formula for this type."),

    [OL_NOTE_UNDEFINED].text = N_("Nothing defines the symbol."),
    [OL_NOTE_LEFT_TO_LINKER].text =
        N_("A linker defines the symbol, but the model has no place for it."),

    [OL_NOTE_TARGET_DISCARDED].text = N_("The symbol's section is not in the output."),
    [OL_NOTE_RECORD_DISCARDED].text = N_("The linker left this unwind record out."),
    [OL_NOTE_SECTION_DISCARDED].text = N_("The section is not in the output."),
    [OL_NOTE_GROUP_LOST] = {N_("An earlier file's copy of this COMDAT section is kept instead."),
                            {END}},
};

static const char *const rewrites[] = {
    [OL_REWRITE_GOT_TO_ADDRESS] =
        N_("The linker replaced the load from the GOT by computing the address."),
    [OL_REWRITE_GOT_TO_IMMEDIATE] =
        N_("The linker replaced the load from the GOT by the address as an immediate."),
    [OL_REWRITE_GOT_TO_CALL] = N_("The linker replaced the call through the GOT by a direct call."),
    [OL_REWRITE_GOT_TO_JUMP] = N_("The linker replaced the jump through the GOT by a direct jump."),
    [OL_REWRITE_GD_TO_LE] = N_("The linker relaxed TLS general dynamic to local exec: a fixed "
                               "offset from the thread pointer."),
    [OL_REWRITE_GD_TO_IE] = N_("The linker relaxed TLS general dynamic to initial exec: an offset "
                               "that is loaded from the GOT."),
    [OL_REWRITE_LD_TO_LE] = N_("The linker relaxed TLS local dynamic to local exec: the thread "
                               "pointer takes the place of the call."),
    [OL_REWRITE_LD_OFFSET] = N_(
        "With TLS local dynamic relaxed to local exec, the offset counts from the thread pointer."),
    [OL_REWRITE_IE_TO_LE] =
        N_("The linker relaxed TLS initial exec to local exec: the offset is an immediate."),
    [OL_REWRITE_DESCRIPTOR_TO_LE] =
        N_("The linker relaxed the TLS descriptor to local exec: the offset is an immediate."),
    [OL_REWRITE_DESCRIPTOR_TO_IE] = N_("The linker relaxed the TLS descriptor to initial exec: the "
                                       "offset is loaded from the GOT."),
    [OL_REWRITE_DESCRIPTOR_UNUSED] =
        N_("The linker relaxed the TLS descriptor, so this instruction is no longer needed."),
    [OL_REWRITE_PAIR_TO_ADR] =
        N_("The target is near, so the linker replaced the pair of instructions by ADR and a nop."),
    [OL_REWRITE_ADRP_TO_ADR] =
        N_("To avoid a processor erratum, the linker replaced ADRP by an ADR of the same page."),
    [OL_REWRITE_SHORTER_CALL] =
        N_("The target is near, so the linker replaced AUIPC and JALR by one jump."),
    [OL_REWRITE_SHORTER_HIGH_PART] = N_("The linker replaced LUI by a compressed instruction."),
    [OL_REWRITE_DELETED] =
        N_("The linker deleted the instruction, since the low part reaches the target alone."),
    [OL_REWRITE_FROM_GP] = N_("The linker made the instruction count from the global pointer."),
    [OL_REWRITE_FROM_TP] = N_("The linker made the instruction count from the thread pointer."),
    [OL_REWRITE_FROM_ZERO] = N_("The linker made the instruction use the absolute address."),
    [OL_REWRITE_PLATFORM_CHOICE] =
        N_("The linker gave the type the meaning that it has on this platform."),
    [OL_REWRITE_WEAK_BRANCH] =
        N_("The symbol is weak and nothing defines it, so the linker rewrote the branch."),
    [OL_REWRITE_WEAK_OFFSET] = N_(
        "The symbol is weak and nothing defines it, so the linker counted it as the place itself."),
};

static void write_found(struct out *out, const ol_row *row)
{
    ol_bytes found =
        ol_output_bytes(row->site.place.output, row->site.place.address.value - row->lead);
    out_hex_bytes(
        out, (ol_bytes){found.data, OL_MIN(found.size, row->size ? row->size : row->before.size)},
        0);
}

static void write_dynamic_type(struct out *out, const ol_row *row)
{
    const ol_reloc_type *type =
        row->dynamic ? ol_arch_type(row->layout->arch, row->dynamic->type) : row->type;
    if (type)
        out_text(out, type->name);
    else if (row->dynamic)
        out_prefixed_hex(out, row->dynamic->type, false);
}

static void write_fact(struct out *out, const ol_row *row, enum fact fact)
{
    const ol_working *working = &row->working;
    const ol_target *target = &row->site.target;
    // clang-format off
    switch (fact) {
    case END: break;
    case DETAIL: out_prefixed_hex(out, row->detail, false); break;
    case DETAIL_COUNT: out_decimal(out, row->detail, 0); break;
    case ADDEND_COUNT: out_decimal(out, (uint64_t)row->site.addend, 0); break;
    case VALUE: out_prefixed_hex(out, working->value.value, working->is_signed); break;
    case LOWEST: out_prefixed_hex(out, (uint64_t)working->type->range.min, true); break;
    case HIGHEST: out_prefixed_hex(out, (uint64_t)working->type->range.max, true); break;
    case EXCESS: out_prefixed_hex(out, ol_range_excess(working->type->range, working->value.value), false); break;
    case ALIGNMENT: out_decimal(out, working->type->field->alignment, 0); break;
    case FOUND: write_found(out, row); break;
    case DYNAMIC_TYPE: write_dynamic_type(out, row); break;
    case LIBRARY: out_text(out, target->defined_in); break;
    case LIBRARY_OFFSET: out_prefixed_hex(out, target->definition->value, false); break;
    case SIZE: out_decimal(out, row->site.symbol ? row->site.symbol->size : 0, 0); break;
    }
    // clang-format on
    out_char(out, '\0');
}

const char *note_text(struct page *page, const ol_row *row, bool for_people)
{
    const struct note *note = &notes[row->note];
    const char *text = row->note == OL_NOTE_REWRITTEN ? rewrites[row->rewrite->kind] : note->text;
    if (text && for_people)
        text = _(text);
    if (!note->facts[0])
        return text;

    struct out *facts = &page->facts;
    size_t starts[MOST_FACTS];
    out_clear(facts);
    for (size_t i = 0; i < MOST_FACTS; i++) {
        starts[i] = out_size(facts);
        write_fact(facts, row, note->facts[i]);
    }
    out_clear(&page->note);
    out_printf(&page->note, text, facts->start + starts[0], facts->start + starts[1],
               facts->start + starts[2], facts->start + starts[3]);
    return out_string(&page->note);
}
