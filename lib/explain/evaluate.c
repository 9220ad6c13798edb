/* From a formula and a layout to a value, and from the value to the patched field. Each letter is a
 * fact, and the result is as sure as the least sure of them. In S + A - P, with S a string of which
 * the output has two copies, the value is ambiguous, and `choice` 1 gives the other. */
#include "explain/steps.h"

static ol_fact ask(const ol_row *row, enum ol_letter letter, size_t choice)
{
    return row->layout->kind->term(row->layout, &row->site, letter, choice);
}

bool ol_route_ends_in_thumb(const ol_row *row, enum ol_route route)
{
    const ol_target *target = &row->site.target;
    bool is_plt =
        route == OL_ROUTE_PLT ||
        (target->has_plt && (target->origin == OL_ORIGIN_LIBRARY || ol_target_is_ifunc(target)));
    return is_plt ? target->plt_is_thumb : ol_target_is_thumb(target);
}

static enum ol_target_kind kind_of_target(const ol_row *row, enum ol_route route)
{
    const ol_symbol *definition = row->site.target.definition;
    if (route != OL_ROUTE_PLT && !(definition && definition->kind == OL_KIND_FUNCTION))
        return OL_TARGET_OTHER;
    return ol_route_ends_in_thumb(row, route) ? OL_TARGET_THUMB_FUNCTION : OL_TARGET_FUNCTION;
}

ol_attempt ol_attempt_by(const ol_row *row, enum ol_route route)
{
    const ol_site *site = &row->site;
    const ol_arch *arch = row->layout->arch;
    ol_attempt attempt = {row->type, .route = route};
    if (!arch->refine || site->relocation->offset > row->contents.size)
        return attempt;
    ol_code_site code = {
        .section = row->contents,
        .offset = site->relocation->offset,
        .big_endian = site->input->object->header.big_endian,
        .is_code = ol_site_is_code(site),
        .target = kind_of_target(row, route),
        .cpu_lacks = row->layout->cpu_lacks,
    };
    attempt.type = arch->refine(row->type, &code);
    return attempt;
}

ol_attempt ol_first_attempt(const ol_row *row)
{
    bool by_plt = row->site.target.has_plt && row->type->flags & OL_TYPE_BRANCH;
    return ol_attempt_by(row, by_plt ? OL_ROUTE_PLT : OL_ROUTE_DIRECT);
}

/* A PLT entry takes the place of S. A thunk takes that of S + A, since it goes there itself. */
static ol_formula rerouted(const ol_row *row, const ol_attempt *attempt)
{
    static const uint8_t sum[] = {OL_OP_ADD, OL_LETTER_S, OL_LETTER_A};
    const uint8_t *from = attempt->type->formula.code;
    ol_formula formula = {0};
    for (uint8_t *to = formula.code; *from;) {
        if (attempt->route == OL_ROUTE_THUNK &&
            strncmp((const char *)from, (const char *)sum, sizeof sum) == 0) {
            uint8_t bias = (uint8_t)ol_arch_pc_lead(row->layout->arch, row->type->field);
            const uint8_t biased[] = {OL_OP_SUB, OL_LETTER_L, OL_OP_CONSTANT, bias};
            to = bias ? mempcpy(to, biased, sizeof biased) : mempcpy(to, &biased[1], 1);
            from += sizeof sum;
        } else if (*from == OL_OP_CONSTANT) {
            to = mempcpy(to, from, 2);
            from += 2;
        } else {
            *to++ = *from == OL_LETTER_S ? OL_LETTER_L : *from;
            from++;
        }
    }
    return formula;
}

static ol_fact from_partner(const ol_row *row, enum ol_letter letter, size_t choice)
{
    ol_row *partner = row->partner;
    if (!partner)
        return ol_missing(OL_NOTE_NO_PARTNER);
    if (letter == OL_LETTER_HI) {
        ol_attempt attempt = ol_first_attempt(partner);
        attempt.choice = choice;
        ol_evaluate(partner, &attempt);
        return partner->working.value;
    }
    ol_fact fact = ask(partner, letter == OL_LETTER_HI_TARGET ? OL_LETTER_S : letter, choice);
    if (letter == OL_LETTER_HI_TARGET)
        fact.value += (uint64_t)partner->site.addend;
    return fact;
}

/* Z, SB, SECTION and INDEX, which describe the target. */
static ol_fact about_target(const ol_target *target, enum ol_letter letter)
{
    const ol_output_section *output = target->place.output;
    ol_fact fact = target->place.address;
    /* A program's own table does not have the size of what it imports. */
    if (letter == OL_LETTER_Z && target->definition &&
        target->definition->place == OL_SYMBOL_UNDEFINED && !target->definition->size)
        return ol_missing(OL_NOTE_NO_TERM);
    if (letter == OL_LETTER_Z && target->definition)
        return ol_known(target->definition->size, OL_DERIVED);
    if (!fact.is_known || (letter == OL_LETTER_Z && target->origin == OL_ORIGIN_WEAK_ZERO))
        return fact;
    if (!output || letter == OL_LETTER_Z)
        return ol_missing(OL_NOTE_NO_TERM);
    fact.value = letter == OL_LETTER_SB        ? output->segment_start
                 : letter == OL_LETTER_SECTION ? output->address
                                               : output->number;
    fact.has_more = false;
    return fact;
}

static ol_fact detour(const ol_row *row, const ol_attempt *attempt)
{
    if (attempt->route == OL_ROUTE_THUNK)
        return ol_known(attempt->thunk & ~(uint64_t)row->layout->arch->symbols.marks_thumb,
                        OL_DERIVED);
    if (attempt->route == OL_ROUTE_DIRECT) {
        ol_fact symbol = ask(row, OL_LETTER_S, attempt->choice);
        /* A TLS descriptor is called through code of the linker's own, which a model lacks. */
        return attempt->type->flags & OL_TYPE_STUB && !row->layout->output &&
                       symbol.note != OL_NOTE_UNDEFINED
                   ? ol_missing(OL_NOTE_NEEDS_STUB)
                   : symbol;
    }
    ol_fact entry = ask(row, OL_LETTER_L, attempt->choice);
    entry.note = OL_MAX(entry.note, OL_NOTE_THROUGH_PLT);
    return entry;
}

static ol_fact thumb_bit(const ol_row *row, const ol_attempt *attempt)
{
    enum ol_route route = attempt->route;
    if (route == OL_ROUTE_THUNK)
        return ol_known(attempt->thunk & 1, OL_DERIVED);
    ol_fact bit = ol_known(ol_route_ends_in_thumb(row, route), OL_DERIVED);
    const ol_target *target = &row->site.target;
    bit.is_known = route != OL_ROUTE_DIRECT || target->definition || target->place.address.is_known;
    return bit;
}

static inline ol_fact term(const ol_row *row, const ol_attempt *attempt, enum ol_letter letter)
{
    switch (letter) {
    case OL_LETTER_A:
        return ol_known((uint64_t)row->site.addend, OL_DERIVED);
    case OL_LETTER_P:
        return row->site.place.address;
    case OL_LETTER_TABLE:
        return ol_known(row->site.place.output->address, OL_DERIVED);
    case OL_LETTER_V:
        return ol_known(row->earlier_value, OL_DERIVED);
    case OL_LETTER_T:
        return thumb_bit(row, attempt);
    case OL_LETTER_L:
        return detour(row, attempt);
    case OL_LETTER_HI:
    case OL_LETTER_HI_TARGET:
        return from_partner(row, letter, attempt->choice);
    case OL_LETTER_AUIPC:
        return row->sibling
                   ? ol_place_of(row->site.input, row->site.section, row->sibling->offset).address
                   : ol_missing(OL_NOTE_NO_PARTNER);
    case OL_LETTER_Z:
    case OL_LETTER_SB:
    case OL_LETTER_SECTION:
    case OL_LETTER_INDEX:
        return about_target(&row->site.target, letter);
    default:
        return row->partner && ol_letter_is_slot(letter)
                   ? from_partner(row, letter, attempt->choice)
                   : ask(row, letter, attempt->choice);
    }
}

/* Where addresses wrap, a field as wide as they are reaches all of them. */
static bool reaches_everything(const ol_arch *arch, ol_range range)
{
    return arch->arithmetic_bits < 64 &&
           (uint64_t)range.max - (uint64_t)range.min >= ol_mask(arch->arithmetic_bits);
}

static void compute(const ol_arch *arch, ol_working *working)
{
    const ol_field *field = working->type->field;
    uint64_t value = ol_formula_value(&working->formula, working->values);
    bool is_wide = field->size == sizeof value && ol_field_is_integer(field);
    unsigned bits = is_wide ? 64 : arch->arithmetic_bits;
    working->value.value =
        working->is_signed ? (uint64_t)ol_sign_extend(value, bits) : value & ol_mask(bits);
}

void ol_evaluate(ol_row *row, const ol_attempt *attempt)
{
    static const ol_formula from_table = {
        {OL_OP_SUB, OL_OP_ADD, OL_LETTER_S, OL_LETTER_A, OL_LETTER_TABLE}};
    const ol_arch *arch = row->layout->arch;
    ol_working *working = &row->working;
    const ol_reloc_type *type = working->type = attempt->type;
    working->formula = attempt->route == OL_ROUTE_DIRECT ? type->formula : rerouted(row, attempt);
    if (row->site.input->placements[row->site.section].counts_from_start)
        working->formula = from_table;
    working->known = 0;

    ol_fact result = ol_known(0, row->site.place.address.certainty);
    for (const uint8_t *code = working->formula.code; *code;
         code += 1 + (*code == OL_OP_CONSTANT)) {
        if (*code >= OL_LETTER_COUNT)
            continue;
        ol_fact fact = term(row, attempt, *code);
        working->values[*code] = fact.value;
        working->known |= fact.is_known ? UINT32_C(1) << *code : 0;
        result.is_known &= fact.is_known;
        result.has_more |= fact.has_more;
        result.certainty = OL_MAX(result.certainty, fact.certainty);
        result.note = OL_MAX(result.note, fact.note);
    }
    working->is_signed = type->range.is_signed && (working->formula.code[0] == OL_OP_SUB ||
                                                   !reaches_everything(arch, type->range));
    working->value = result;
    if (result.is_known)
        compute(arch, working);
}

void ol_hint_from(ol_row *row, uint64_t value)
{
    ol_site *site = row->partner ? &row->partner->site : &row->site;
    site->hint = (site->target.place.address.value + value - row->working.value.value) &
                 ol_mask(row->layout->arch->arithmetic_bits);
}

enum ol_note ol_insert_value(ol_row *row, const ol_patch *field)
{
    const ol_working *working = &row->working;
    const ol_reloc_type *type = working->type;
    uint64_t value = working->value.value;
    if (!working->value.is_known)
        return OL_NOTE_NONE;
    row->after = *field;
    row->after.field = type->field;
    ol_patch_insert(&row->after, value);

    const ol_arch *arch = row->layout->arch;
    if (ol_range_excess(type->range, value) && !reaches_everything(arch, type->range) &&
        !(row->site.target.origin == OL_ORIGIN_WEAK_ZERO &&
          (arch->weak_may_overflow || row->site.symbol->kind == OL_KIND_TLS)))
        return OL_NOTE_OVERFLOW;
    uint64_t ignored = working->known >> OL_LETTER_T & 1;
    if (type->field->alignment && value & ~ignored & (type->field->alignment - 1U))
        return OL_NOTE_MISALIGNED;
    if (type->flags & OL_TYPE_EXACT && !ol_patch_holds(&row->after, value))
        return OL_NOTE_INEXACT;
    return OL_NOTE_NONE;
}

void ol_settle(ol_row *row, enum ol_note fault)
{
    const ol_working *working = &row->working;
    row->note = OL_MAX(working->value.note, fault);
    row->certainty = working->value.certainty;
    row->has_bytes = working->value.is_known;
    if (!row->has_bytes)
        return;
    row->size = row->replaced = row->after.size;
    memcpy(row->bytes, row->after.bytes, sizeof row->after.bytes);
    const ol_field *field = working->type->field;
    if (field->opcode_mask && row->layout->arch->refine &&
        (ol_patch_container(&row->before) & field->opcode_mask) != field->opcode)
        row->note = OL_MAX(row->note, OL_NOTE_CALL_SWITCHED);
}

/* One call, since a large library takes it for each of its relative relocations. */
__attribute__((flatten)) void ol_settle_again(ol_row *row)
{
    row->working.values[OL_LETTER_A] = (uint64_t)row->site.addend;
    compute(row->layout->arch, &row->working);
    ol_settle(row, ol_insert_value(row, &row->before));
}
