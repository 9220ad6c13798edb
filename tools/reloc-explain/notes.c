/* The one sentence that goes with a row's status. */
#include "reloc-explain/reloc.h"

#include "common/record.h"
#include "layout/loaded/process.h"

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
    EXPECTED,
    SLOT,
    WANTED_WORD,
    FOUND_WORD,
    TARGET,
    PLACE,
    MODEL,
    OTHER_MODEL,
    IMPORT,
    IMPORT_DLL,
    IMPORT_SLOT,
    POINTEE,
};

static const struct note {
    const char *text;
    uint8_t facts[MOST_FACTS];
} notes[] = {
    [OL_NOTE_REBASED].text = N_("A base relocation has the loader correct it if the image moves."),
    [OL_NOTE_IMPORT_SLOT] = {N_("S is the slot that the loader fills with %s of %s."),
                             {IMPORT, IMPORT_DLL}},
    [OL_NOTE_IMPORT_THUNK] = {N_("S is a thunk, which jumps through the slot at %s to %s of %s."),
                              {IMPORT_SLOT, IMPORT, IMPORT_DLL}},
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

    [OL_NOTE_AUTO_IMPORTED].text =
        N_("The variable is a DLL's, so S is its slot. By a pseudo-relocation, the start-up code "
           "then points the field to the variable itself."),
    [OL_NOTE_CARRIED] = {N_("It is left for the next link, at %s, as %s."), {PLACE, FOUND_WORD}},
    [OL_NOTE_NOT_REACHED] =
        {N_("The value fits, but the failed link did not get as far as writing it."), {END}},

    [OL_NOTE_SWALLOWED] =
        {N_("The call of __tls_get_addr went with the rewrite of the relocation before it."),
         {END}},
    [OL_NOTE_PADDING_TRIMMED] =
        {N_("The linker trimmed the alignment padding from %s bytes to %s."),
         {ADDEND_COUNT, DETAIL_COUNT}},
    [OL_NOTE_THUNK] = {N_("The branch goes through a thunk at %s, which goes on to the target."),
                       {DETAIL}},
    [OL_NOTE_SHORTCUT] =
        {N_("The target only jumps to %s, so the linker sent the branch straight there."),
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
    [OL_NOTE_LOADER_COPIES] = {N_("The loader copies the symbol's %s bytes from S to P."),
                               {DETAIL_COUNT}},
    [OL_NOTE_LOADER_SIGNS].text =
        N_("The pointer is signed at run time, with a key that no file holds."),
    [OL_NOTE_LOADER_CALLS].text = N_("The field gets what this function returns at run time."),
    [OL_NOTE_LOADER_PLACES_TLS] =
        {N_("%s stands at P: the loader decides where each module's thread-local variables are."),
         {DYNAMIC_TYPE}},
    [OL_NOTE_NOT_BOUND_YET].text =
        N_("The slot still leads into the PLT; the loader fills it at the first call."),
    [OL_NOTE_IFUNC_CHOSE] = {N_("The ifunc's resolver has chosen %s, which is %s."),
                             {DETAIL, POINTEE}},
    [OL_NOTE_CHANGED_SINCE] = {N_("The program has since changed it to %s, which is %s."),
                               {DETAIL, POINTEE}},
    [OL_NOTE_IN_LIBRARY] = {N_("The symbol is in a shared library, so its address is not known "
                               "before the program runs."),
                            {END}},

    [OL_NOTE_OVERFLOW] = {N_("%s is outside the field's range, %s to %s, by %s."),
                          {VALUE, LOWEST, HIGHEST, EXCESS}},
    [OL_NOTE_INEXACT] = {N_("The field has no way to encode %s."), {VALUE}},
    [OL_NOTE_MISALIGNED] = {N_("%s is not a multiple of %s, so the field would lose its low bits."),
                            {VALUE, ALIGNMENT}},
    [OL_NOTE_MISMATCH] = {N_("The output holds %s instead of %s."), {FOUND, EXPECTED}},
    [OL_NOTE_OVERWRITTEN] = {N_("Memory holds %s, which is %s, instead of %s."),
                             {DETAIL, POINTEE, VALUE}},
    [OL_NOTE_IFUNC_OVERWRITTEN] =
        {N_("Memory holds %s, which is %s, and no code that a resolver would choose."),
         {DETAIL, POINTEE}},
    [OL_NOTE_NO_RECORD] = {N_("P needs the dynamic relocation %s, but has none."), {WANTED_WORD}},
    [OL_NOTE_WRONG_RECORD] = {N_("P needs the dynamic relocation %s, but has %s."),
                              {WANTED_WORD, FOUND_WORD}},
    [OL_NOTE_NEEDLESS_RECORD] =
        {N_("P should keep the value %s, but has the dynamic relocation %s."), {VALUE, FOUND_WORD}},
    [OL_NOTE_RECORDS_CLASH] = {N_("More than one dynamic relocation is applied at %s."), {SLOT}},
    [OL_NOTE_RECORD_MISPLACED] =
        {N_("The dynamic relocation for %s, %s, stands where the loader takes only other types."),
         {SLOT, FOUND_WORD}},
    [OL_NOTE_DEPENDS_ON_BASE] = {N_("%s is right only if the output is loaded at 0, and no dynamic "
                                    "relocation corrects it."),
                                 {VALUE}},
    [OL_NOTE_NO_DYNAMIC] = {N_("The symbol is in a shared library, but there is no PLT entry and "
                               "no dynamic relocation for it."),
                            {END}},
    [OL_NOTE_NO_SLOT] = {N_("It needs a slot of the GOT that holds %s, but none does."),
                         {WANTED_WORD}},
    [OL_NOTE_NO_ENTRY] = {N_("It needs a PLT entry whose slot holds %s, but there is none."),
                          {WANTED_WORD}},
    [OL_NOTE_WRONG_SLOT] =
        {N_("The field leads to the slot at %s, which should hold %s but holds %s."),
         {SLOT, WANTED_WORD, FOUND_WORD}},
    [OL_NOTE_WRONG_ENTRY] =
        {N_("The branch goes to the PLT entry at %s, whose slot should hold %s but holds %s."),
         {DETAIL, WANTED_WORD, FOUND_WORD}},
    [OL_NOTE_BINDS_ASTRAY] = {N_("The first call through the PLT entry should have the loader bind "
                                 "its slot, but leads to another relocation or to none."),
                              {END}},
    [OL_NOTE_THUNK_ASTRAY] = {N_("The branch goes to %s, and the code there leads elsewhere."),
                              {DETAIL}},
    [OL_NOTE_NO_IMPORT].text =
        N_("The symbol is a DLL's, but the import directory has the loader fill no slot with it."),
    [OL_NOTE_NO_IMPORT_THUNK].text =
        N_("It needs a thunk that jumps through the symbol's import slot, but has none."),
    [OL_NOTE_THUNK_NOT_REBASED] =
        {N_("The thunk at %s holds its slot's address, but has no base relocation."), {TARGET}},
    [OL_NOTE_NO_BASE_RELOCATION].text =
        N_("The field holds an address, but no base relocation corrects it if the image moves."),
    [OL_NOTE_WRONG_BASE_RELOCATION].text =
        N_("The field needs one base relocation of its own size, but others are applied to it."),
    [OL_NOTE_NEEDLESS_BASE_RELOCATION].text =
        N_("The value should stay as it is if the image moves, but a base relocation changes it."),
    [OL_NOTE_NO_PSEUDO] =
        {N_("The variable is a DLL's, so P needs one pseudo-relocation of its size "
            "for the slot at %s, but does not have that."),
         {TARGET}},
    [OL_NOTE_NEEDLESS_PSEUDO].text =
        N_("The value is final, but a pseudo-relocation has the start-up code change it."),
    [OL_NOTE_MIXED_MODELS] = {N_("The rest of its TLS sequence is %s, but this part is %s."),
                              {OTHER_MODEL, MODEL}},
    [OL_NOTE_TP_IN_LIBRARY] = {N_("The field holds a fixed offset from the thread pointer, which a "
                                  "shared library cannot know."),
                               {END}},
    [OL_NOTE_NOT_COPIED] = {N_("The program has room for a library's variable at %s, but no copy "
                               "relocation fills it."),
                            {TARGET}},
    [OL_NOTE_FOLDED_WRONGLY] = {N_("The symbol was folded into the section at %s, which has the "
                                   "same bytes but other relocations."),
                                {TARGET}},
    [OL_NOTE_NO_FRAME] = {N_("The function is in the output, but no unwind record there names it."),
                          {END}},
    [OL_NOTE_NOT_CARRIED] =
        {N_("The output should have a relocation of this type at %s, but has none."), {PLACE}},
    [OL_NOTE_CARRIED_WRONGLY] = {N_("The output should have %s, but has %s."),
                                 {WANTED_WORD, FOUND_WORD}},

    [OL_NOTE_NO_TERM].text = N_("A letter of the formula has no value for this symbol."),
    [OL_NOTE_NO_TABLE].text = N_("The output's GOT could not be located; --map would settle it."),
    [OL_NOTE_NO_PSEUDO_LIST].text =
        N_("The variable is a DLL's, and the list of pseudo-relocations could not be read."),
    [OL_NOTE_LINK_FAILED].text =
        N_("The failed link did not get as far as what this relocation needs."),
    [OL_NOTE_ADDEND_LOST] = {N_("The value was written over the addend, and no likely addend gives "
                                "it; --map or the objects would settle it."),
                             {END}},
    [OL_NOTE_STALE_RECORD] = {N_("The record and the output disagree, but this linker does not "
                                 "update all the records that it keeps; --map would settle it."),
                              {END}},
    [OL_NOTE_NO_EQUAL_SECTION].text =
        N_("The symbol's section is not in the output, and none there is equal to it."),
    [OL_NOTE_FOLDS_TOO_DEEP] =
        {N_("The search for the section that the symbol was folded into stopped at its limit."),
         {END}},
    [OL_NOTE_NO_PIECE].text =
        N_("The string or constant that it refers to was not found in the output."),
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
    [OL_NOTE_DOUBTFUL_WAY] = {N_("What the field needs is not in the output, but the section or "
                                 "the symbol may be another of the same name or bytes."),
                              {END}},
    [OL_NOTE_LIBRARY_MISSING] =
        {N_("A library that may define the symbol is missing, or depends on the processor; "
            "--library-path or --sysroot can supply it."),
         {END}},
    [OL_NOTE_LIBRARY_CHANGED].text =
        N_("A library that may define the symbol has changed, or is gone."),
    [OL_NOTE_NOT_IN_MEMORY].text = N_("The memory at P is not in the core, or could not be read."),
    [OL_NOTE_TARGET_UNLOCATED] = {N_("The symbol could not be located in the output; --map with an "
                                     "unstripped output would settle it."),
                                  {END}},
    [OL_NOTE_NAME_UNPLACED].text =
        N_("Neither the image nor the map says where the symbol is, as when the linker defines it "
           "or a DLL has another name for it."),
    [OL_NOTE_NAMESAKE].text =
        N_("The map does not tell this section from another of the same name and bytes."),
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

/* "R_X86_64_64 g + 0x4", or a bare number. */
static void write_word(struct out *out, const ol_row *row, const ol_word *word)
{
    const ol_arch *arch = row->layout->arch;
    const ol_reloc_type *type = ol_word_type(arch, word);
    if (type)
        out_printf(out, "%s ", type->name);
    else if (word->type)
        out_printf(out, "0x%x ", word->type);
    if (!word->name) {
        out_prefixed_hex(out, word->addend, false);
        return;
    }
    out_text(out, *word->name ? word->name : "0");
    if (word->version && row->fault.wanted.version)
        out_printf(out, "@%s", word->version);
    int64_t addend = ol_sign_extend(word->addend, 8U * arch->word_size);
    if (addend)
        out_printf(out, addend < 0 ? " - 0x%jx" : " + 0x%jx",
                   addend < 0 ? -(uintmax_t)addend : (uintmax_t)addend);
    if (word->home)
        out_printf(out, " (0x%jx)", (uintmax_t)word->home);
}

static const char *model_name(unsigned models, bool for_people)
{
    const char *name = models & OL_MODEL_KEPT  ? N_("as compiled")
                       : models == OL_MODEL_IE ? N_("initial exec")
                       : models == OL_MODEL_LE ? N_("local exec")
                                               : N_("relaxed to another model");
    return for_people ? _(name) : name;
}

static void write_import_fact(struct out *out, const ol_row *row, enum fact fact)
{
    const ol_pe_import *import =
        ol_import_behind(row->layout, row->site.target.place.address.value);
    if (import && fact == IMPORT)
        write_import(out, import);
    else if (import && fact == IMPORT_DLL)
        out_text(out, import->dll);
    else if (import)
        out_prefixed_hex(out, import->slot, false);
}

/* "puts + 0x4 (libc.so.6)", or "libc.so.6 + 0x80e50". */
static void write_pointee(struct out *out, const ol_row *row, bool for_people)
{
    ol_whereabouts place = ol_whereabouts_of(row->layout, row->detail);
    const char *nowhere = row->detail ? N_("in no loaded file") : N_("a null pointer");
    const char *file = place.file && for_people ? basename(place.file) : place.file;
    out_text(out, place.symbol ? place.symbol : file ? file : for_people ? _(nowhere) : nowhere);
    if (place.offset)
        out_printf(out, " + 0x%jx", (uintmax_t)place.offset);
    if (place.symbol)
        out_printf(out, " (%s)", file);
}

static void write_fact(struct out *out, const ol_row *row, enum fact fact, bool for_people)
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
    case EXPECTED: out_hex_bytes(out, (ol_bytes){row->bytes, row->size}, 0); break;
    case SLOT: out_prefixed_hex(out, row->fault.address, false); break;
    case WANTED_WORD: write_word(out, row, &row->fault.wanted); break;
    case FOUND_WORD: write_word(out, row, &row->fault.found); break;
    case TARGET: out_prefixed_hex(out, ol_row_subject(row)->target.place.address.value, false); break;
    case PLACE: out_printf(out, "%s+0x%jx", row->site.place.output->name, (uintmax_t)row->site.place.address.value); break;
    case MODEL: out_text(out, model_name(ol_models_of(row->rewrite), for_people)); break;
    case IMPORT: case IMPORT_DLL: case IMPORT_SLOT: write_import_fact(out, row, fact); break;
    case POINTEE: write_pointee(out, row, for_people); break;
    case OTHER_MODEL: out_text(out, model_name(row->models, for_people)); break;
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
        write_fact(facts, row, note->facts[i], for_people);
    }
    out_clear(&page->note);
    out_printf(&page->note, text, facts->start + starts[0], facts->start + starts[1],
               facts->start + starts[2], facts->start + starts[3]);
    return out_string(&page->note);
}
