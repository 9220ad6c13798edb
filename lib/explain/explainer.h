/* The walk through one input's relocations. */
#pragma once

#include "explain/steps.h"

enum { TYPE_CACHE_SIZE = 64 };

/* The TLS code that a type is part of, where that takes more than one relocation. */
enum ol_sequence {
    OL_SEQUENCE_GD,
    OL_SEQUENCE_IE,
    OL_SEQUENCE_DESCRIPTOR,
    OL_SEQUENCE_LD,     /* which finds the block... */
    OL_SEQUENCE_OFFSET, /* ...in which this is */
    OL_SEQUENCE_NONE,
};

/* What follows from a type, and would be slow to find again for each relocation. */
struct type_facts {
    const ol_reloc_type *type;
    ol_rewrite_set rewrites;
    enum ol_sequence sequence;
    bool needs_partner, uses_addend, uses_earlier_value;
};

struct explainer {
    const ol_layout *layout;
    const ol_input *input;
    ol_row_function *each;
    void *context;
    struct type_facts types[TYPE_CACHE_SIZE];

    uint32_t section;
    ol_bytes contents;
    ol_relocations list;
    /* The latest rewrite, which may have taken the code of the next relocations with it. */
    const ol_rewrite *rewrite;
    uint64_t rewritten_from, rewritten_to;

    int64_t latest_addend; /* see ol_check_without_addend */

    /* The TLS models that have been ruled out: by symbol and sequence, and for local dynamic. */
    uint8_t (*ruled_out)[OL_SEQUENCE_LD];
    uint8_t ruled_out_for_offsets;
    bool has_scouted;
};

/* explain.c */
const struct type_facts *ol_facts_of(struct explainer *explainer, const ol_reloc_type *type);
/* Fills in all that comes before evaluation. `stored` starts at the field. These three are false
 * where a field does not lie inside its section. */
bool ol_start_row(struct explainer *explainer, ol_row *row, const ol_relocation *relocation,
                  ol_bytes stored);
bool ol_explain_one(struct explainer *explainer, const ol_relocation *relocation);
/* chain.c */
bool ol_explain_chain(struct explainer *explainer, const ol_relocation *first, size_t count);

/* sequence.c */
enum ol_sequence ol_sequence_of(const ol_arch *arch, const ol_rewrite_set *rewrites);
/* Before a row is checked, and after. */
uint8_t ol_models_open_to(struct explainer *explainer, const ol_row *row,
                          enum ol_sequence sequence);
void ol_note_model(struct explainer *explainer, const ol_row *row, enum ol_sequence sequence);

static inline bool ol_patches_bytes(const struct explainer *explainer,
                                    const ol_relocation *relocation)
{
    const ol_reloc_type *type = ol_arch_type(explainer->layout->arch, relocation->type);
    return type && type->field && type->formula.code[0];
}

/* V. Where the field is patched already, it was 0 as assemblers leave it. */
static inline uint64_t ol_value_before(const ol_row *row)
{
    return row->site.input->is_patched
               ? 0
               : ol_patch_container(&row->before) & ol_patch_mask(&row->before);
}
