/* A REL record that --emit-relocs has kept has lost its addend, since the value was written over
 * that. Most addends are the usual one for the type, and then the check is as good as any. The
 * rest are read back, and all that can be checked is that they stay within the target:
 *
 *     R_ARM_ABS32 .data, the field holds 0x20000008     A is 8, and .data has 16 bytes */
#include "explain/steps.h"

/* How far a literal can be from the instruction that it counts from. */
enum { LITERAL_REACH = 0x1000 };

static bool is_branch(const ol_row *row)
{
    return row->type->flags & OL_TYPE_BRANCH && ol_site_is_code(&row->site);
}

static int64_t usual_addend(const ol_row *row)
{
    const ol_arch *arch = row->layout->arch;
    if (!is_branch(row) || !ol_formula_uses(&row->type->formula, OL_LETTER_A))
        return 0;
    return -(int64_t)(ol_arch_has_variable_length(arch) ? row->before.size
                                                        : ol_arch_pc_lead(arch, row->before.field));
}

static bool agrees_with(ol_row *row, const ol_rewrite_set *rewrites, int64_t addend)
{
    row->site.addend = addend;
    row->rewrite = NULL;
    row->lead = 0;
    ol_check_row(row, rewrites);
    return ol_row_status(row) <= OL_STATUS_DISCARDED;
}

static bool stays_within_target(const ol_row *row, int64_t addend)
{
    const ol_target *target = &row->site.target;
    const ol_output_section *output = target->place.output;
    uint64_t slack =
        !is_branch(row) && ol_formula_uses(&row->type->formula, OL_LETTER_P) ? LITERAL_REACH : 0;
    uint64_t distance = (uint64_t)(addend - usual_addend(row)) + slack;
    if (is_branch(row) &&
        (!output || !target->definition || target->definition->kind == OL_KIND_FUNCTION))
        return target->definition && distance < target->definition->size;
    /* Such as __ehdr_start, or a register's address. */
    if (!output || target->place.address.value - output->address > output->size)
        return distance < LITERAL_REACH + slack;
    return target->place.address.value + distance - output->address <= output->size + 2 * slack;
}

/* A field with only the high half goes on from the one with the low half. */
static bool read_back(ol_row *row, int64_t latest, int64_t *addend)
{
    ol_attempt attempt = ol_first_attempt(row);
    const ol_field *field = attempt.type->field;
    uint64_t stored;
    if (!ol_output_tells(row, row->site.place.address.value, field, OL_READ_BACK, &stored))
        return false;
    row->site.addend = field->addend_shift ? latest : 0;
    ol_evaluate(row, &attempt);
    unsigned bits = 0;
    for (const ol_field_slice *slice = field->slices; slice->width; slice++)
        bits = OL_MAX(bits, OL_MIN(slice->from + slice->width, row->layout->arch->arithmetic_bits));
    bool is_left = row->dynamic && row->dynamic->symbol;
    uint64_t change =
        stored - (is_left ? 0
                          : row->working.value.value & ~ol_mask(field->addend_shift) &
                                ~(uint64_t)(field->alignment ? field->alignment - 1 : 0));
    *addend = row->site.addend + ol_sign_extend(change, bits);
    if (!stays_within_target(row, *addend))
        *addend = row->site.addend + (int64_t)(change & ol_mask(bits));
    return is_left || (row->working.value.is_known && stays_within_target(row, *addend));
}

void ol_check_without_addend(ol_row *row, const ol_rewrite_set *rewrites, int64_t *latest)
{
    int64_t usual = usual_addend(row), addend;
    /* The last try is for the verdict that it leaves in the row. */
    bool agrees = agrees_with(row, rewrites, usual) ||
                  (read_back(row, *latest, &addend) && agrees_with(row, rewrites, addend)) ||
                  agrees_with(row, rewrites, usual);
    if (!agrees && !is_branch(row)) {
        enum ol_status status = ol_row_status(row);
        if (status <= OL_STATUS_MISMATCH && status != OL_STATUS_UNDEFINED)
            row->note = OL_NOTE_ADDEND_LOST;
        row->has_addend = row->has_bytes = false;
        row->working.type = NULL;
    }
    if (!row->before.field->addend_shift && !ol_field_is_integer(row->before.field))
        *latest = row->site.addend;
}
