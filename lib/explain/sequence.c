/* TLS code takes several relocations, and a linker must relax all of them or none. Alone, each may
 * look right in either model, and some change no opcode:
 *
 *     lea x@tlsld(%rip), %rdi; call      became      mov %fs:0, %rax
 *     mov x@dtpoff(%rax), %edx           so this offset must count from TP, and not from the block
 *
 * A linker treats all sequences of one kind for one symbol alike, so what one row shows binds the
 * rest. Offsets in the block follow whatever finds the block, anywhere in their object. */
#include "explain/explainer.h"

enum ol_sequence ol_sequence_of(const ol_arch *arch, const ol_rewrite_set *rewrites)
{
    static const struct {
        uint8_t first, last, sequence;
    } kinds[] = {
        {OL_REWRITE_GD_TO_LE, OL_REWRITE_GD_TO_IE, OL_SEQUENCE_GD},
        {OL_REWRITE_LD_TO_LE, OL_REWRITE_LD_TO_LE, OL_SEQUENCE_LD},
        {OL_REWRITE_LD_OFFSET, OL_REWRITE_LD_OFFSET, OL_SEQUENCE_OFFSET},
        {OL_REWRITE_IE_TO_LE, OL_REWRITE_IE_TO_LE, OL_SEQUENCE_IE},
        {OL_REWRITE_DESCRIPTOR_TO_LE, OL_REWRITE_DESCRIPTOR_UNUSED, OL_SEQUENCE_DESCRIPTOR},
    };
    OL_EACH (index, rewrites)
        for (size_t i = 0; i < OL_COUNT(kinds); i++)
            if (arch->rewrites[*index].kind >= kinds[i].first &&
                arch->rewrites[*index].kind <= kinds[i].last)
                /* On x86 these two have one relocation, and depend on the instruction. */
                return kinds[i].sequence <= OL_SEQUENCE_IE && ol_arch_has_variable_length(arch)
                           ? OL_SEQUENCE_NONE
                           : kinds[i].sequence;
    return OL_SEQUENCE_NONE;
}

static bool finds_block(enum ol_sequence sequence, const ol_symbol *symbol)
{
    return sequence == OL_SEQUENCE_LD || (sequence == OL_SEQUENCE_DESCRIPTOR && symbol &&
                                          ol_same(symbol->name, "_TLS_MODULE_BASE_"));
}

static void ignore(const ol_row *row, void *context)
{
    (void)row;
    (void)context;
}

/* Compilers may put an offset before the code that finds the block, or in another section. */
static uint8_t scout(const struct explainer *from)
{
    const ol_layout *layout = from->layout;
    const ol_input *input = from->input;
    struct explainer scout = {layout, input, ignore, .has_scouted = true};
    for (scout.section = 1; scout.section < input->section_count && !scout.ruled_out_for_offsets;
         scout.section++) {
        if (!(input->sections[scout.section].flags & OL_SECTION_CODE) ||
            !layout->kind->read(layout, input, scout.section, &scout.contents, &scout.list,
                                &(ol_error){0}))
            continue;
        OL_EACH (relocation, &scout.list) {
            const ol_reloc_type *type = ol_arch_type(layout->arch, relocation->type);
            scout.rewritten_to = 0;
            if (type && !scout.ruled_out_for_offsets && relocation->symbol < input->symbol_count &&
                finds_block(ol_facts_of(&scout, type)->sequence,
                            &input->symbols[relocation->symbol]))
                ol_explain_one(&scout, relocation);
        }
    }
    ol_relocations_free(&scout.list);
    free(scout.ruled_out);
    return scout.ruled_out_for_offsets;
}

static uint8_t *ruled_out_for(struct explainer *explainer, const ol_row *row,
                              enum ol_sequence sequence)
{
    if (!explainer->ruled_out)
        explainer->ruled_out =
            ol_allocated(calloc(explainer->input->symbol_count + 1, sizeof *explainer->ruled_out));
    const ol_site *subject = ol_row_subject(row);
    return &explainer->ruled_out[subject->symbol ? subject->relocation->symbol : 0][sequence];
}

uint8_t ol_models_open_to(struct explainer *explainer, const ol_row *row, enum ol_sequence sequence)
{
    if (sequence < OL_SEQUENCE_LD)
        return OL_MODEL_ANY & ~*ruled_out_for(explainer, row, sequence);
    if (!ol_site_is_loaded(&row->site))
        return OL_MODEL_KEPT;
    /* Linkers differ over an offset among data. */
    if (sequence == OL_SEQUENCE_LD || !ol_site_is_code(&row->site))
        return OL_MODEL_ANY;
    if (!explainer->ruled_out_for_offsets && !explainer->has_scouted)
        explainer->ruled_out_for_offsets = scout(explainer);
    explainer->has_scouted = true;
    return OL_MODEL_ANY & ~explainer->ruled_out_for_offsets;
}

/* Whether the code is left with the thread pointer where it had the block's address. mold, which
 * computes that address, leaves the offsets as they are. */
static bool yields_thread_pointer(const ol_row *row, enum ol_sequence sequence)
{
    if (sequence == OL_SEQUENCE_LD)
        return row->rewrite && !row->rewrite->row.formula.code[0];
    return ol_working_knows(&row->working, OL_LETTER_TP) && !row->working.value.value;
}

void ol_note_model(struct explainer *explainer, const ol_row *row, enum ol_sequence sequence)
{
    enum ol_status status = ol_row_status(row);
    /* Whether the block is still looked up shows in the opcodes, even if the field is wrong. */
    if (row->note == OL_NOTE_MIXED_MODELS ||
        (status > OL_STATUS_RELAXED &&
         (status != OL_STATUS_MISMATCH || sequence != OL_SEQUENCE_LD)))
        return;
    if (sequence < OL_SEQUENCE_LD)
        *ruled_out_for(explainer, row, sequence) |= OL_MODEL_ANY & ~ol_models_of(row->rewrite);
    if (finds_block(sequence, row->site.symbol) && row->type->formula.code[0])
        explainer->ruled_out_for_offsets =
            OL_MODEL_ANY & ~(yields_thread_pointer(row, sequence) ? OL_MODEL_LE : OL_MODEL_KEPT);
}
