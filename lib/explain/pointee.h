/* What a relocation points to, where its symbol does not say. An assembler refers to a static
 * variable through its section, and to a string through a label of its own:
 *
 *     movl $1, second(%rip)      R_X86_64_PC32  .data - 0x4
 *
 * The CPU counts from the end of the instruction, 8 bytes past P, so this is .data + 4. */
#pragma once

#include "explain/row.h"
#include "object/index.h"

typedef struct ol_pointee {
    const ol_symbol *symbol; /* the function or variable, or NULL */
    ol_bytes string;         /* or else the literal, without its NUL; its `data` may be NULL */
    uint64_t within;         /* how far into `symbol` */
    uint64_t shift;          /* from S to the start of either, or to a merged constant */
} ol_pointee;

/* Whether a site's symbol is a section's, or a label such as .LC0. */
bool ol_site_is_anonymous(const ol_site *site);
bool ol_site_is_in_unwind_table(const ol_site *site);
/* The bytes of an x86 instruction that follow its field. Only 0 is sure, since code cannot be read
 * backwards. */
uint64_t ol_row_immediate_size(const ol_row *row);
/* `index` is that of the row's own input. */
ol_pointee ol_pointee_of(const ol_row *row, const ol_symbol_index *index, uint64_t immediate_size);

/* COFF's formulas for x86 count from P + this. */
static inline uint8_t ol_row_distance_in_formula(const ol_row *row)
{
    const uint8_t *code = row->type->formula.code;
    const uint8_t *constant = memchr(code, OL_OP_CONSTANT, sizeof row->type->formula.code);
    return constant && row->layout->arch->pc_origin == OL_PC_AFTER_FIELD ? constant[1] : 0;
}

/* A merged section's S may have wrapped round below 0. */
static inline uint64_t ol_shifted_address(const ol_row *row, uint64_t address, uint64_t shift)
{
    const ol_arch *arch = row->layout->arch;
    return (address + shift) & (arch ? ol_mask(arch->arithmetic_bits) : UINT64_MAX);
}
