/* Goes through an input's relocations, and settles each into a row. Most stand alone, but:
 *
 *     PCREL_LO12 against .L1    takes its value from a partner, the HI20 that .L1 labels
 *     ADD32 a, then SUB32 b     at one place are a chain, which leaves a - b
 *     TLSGD, then PLT32         are one sequence, and a rewrite of the first swallows the second */
#include "explain/explainer.h"

#include "base/error.h"

const struct type_facts *ol_facts_of(struct explainer *explainer, const ol_reloc_type *type)
{
    const ol_arch *arch = explainer->layout->arch;
    struct type_facts *facts = &explainer->types[type->number % TYPE_CACHE_SIZE];
    if (facts->type == type)
        return facts;
    ol_rewrite_set rewrites =
        explainer->layout->output ? ol_rewrites_of(arch, type->number) : (ol_rewrite_set){0};
    *facts = (struct type_facts){
        .type = type,
        .rewrites = rewrites,
        .sequence = ol_sequence_of(arch, &rewrites),
        .needs_partner = ol_formula_uses(&type->formula, OL_LETTER_HI) ||
                         (type->number && type->number == arch->descriptor_call_type),
        .uses_addend = ol_formula_uses(&type->formula, OL_LETTER_A) || !type->formula.code[0],
        .uses_earlier_value = ol_formula_uses(&type->formula, OL_LETTER_V),
    };
    return facts;
}

static bool has_formula(const ol_reloc_type *type)
{
    return type && type->field;
}

bool ol_start_row(struct explainer *explainer, ol_row *row, const ol_relocation *relocation,
                  ol_bytes stored)
{
    const ol_input *input = explainer->input;
    const ol_layout *layout = explainer->layout;
    row->layout = layout;
    row->site = (ol_site){
        .input = input,
        .section = explainer->section,
        .relocation = relocation,
        .symbol = ol_symbol_of(input, relocation),
        .addend = relocation->addend,
        .place = ol_place_of(input, explainer->section, relocation->offset),
    };
    row->type = ol_arch_type(layout->arch, relocation->type);
    row->has_addend = relocation->has_addend;
    row->contents = explainer->contents;
    row->before.size = 0;
    row->partner = NULL;
    row->sibling = NULL;
    row->working.type = NULL;
    row->certainty = row->site.place.address.certainty;
    row->doubt = OL_DERIVED;
    row->models = OL_MODEL_ANY;
    row->rewrite = NULL;
    row->dynamic = NULL;
    row->has_bytes = false;
    row->lead = row->size = row->replaced = 0;

    if (has_formula(row->type)) {
        const ol_reloc_type *here = ol_attempt_by(row, OL_ROUTE_DIRECT).type;
        if (!ol_patch_read(&row->before, here->field, &input->object->header, stored))
            return false;
        if (!row->has_addend && ol_facts_of(explainer, row->type)->uses_addend) {
            row->site.addend = ol_patch_stored(&row->before);
            row->has_addend = true;
        }
    }
    layout->kind->resolve(layout, &row->site);
    return true;
}

static void find_partner(struct explainer *explainer, ol_row *row, ol_row *partner)
{
    const ol_symbol *label = row->site.symbol;
    if (!label || label->place != OL_SYMBOL_IN_SECTION || label->section != explainer->section)
        return;
    OL_EACH_RELOCATION_AT (high, &explainer->list, label->value) {
        const ol_reloc_type *type = ol_arch_type(explainer->layout->arch, high->type);
        if (type && type->flags & OL_TYPE_HI) {
            if (ol_start_row(explainer, partner, high, ol_skip(explainer->contents, label->value)))
                row->partner = partner;
            return;
        }
    }
}

/* Compilers schedule other instructions in between, but only a few. */
static void find_sibling(const struct explainer *explainer, ol_row *row)
{
    enum { MOST_BETWEEN = 64 };
    const ol_relocation *own = row->site.relocation;
    ptrdiff_t most = OL_MIN(own - explainer->list.items, MOST_BETWEEN);
    for (ptrdiff_t back = 1; back <= most && !row->sibling; back++)
        if (own[-back].symbol == own->symbol)
            row->sibling = own - back;
}

/* Only at load time is the library's variable at hand, whose size may have changed. */
static uint64_t copy_size(const ol_row *row)
{
    ol_fact size = row->layout->kind->term(row->layout, &row->site, OL_LETTER_Z, 0);
    return size.is_known ? size.value : row->site.symbol ? row->site.symbol->size : 0;
}

static enum ol_note loader_note(const ol_row *row)
{
    const ol_arch *arch = row->layout->arch;
    uint32_t type = row->type->number;
    ol_fact target = row->site.target.place.address;
    if (!target.is_known && ol_note_status(target.note) != OL_STATUS_RUNTIME)
        return target.note;
    return type == arch->copy_type            ? OL_NOTE_LOADER_COPIES
           : ol_arch_is_irelative(arch, type) ? OL_NOTE_LOADER_CALLS_RESOLVER
                                              : OL_NOTE_LOADER_PLACES_TLS;
}

/* Without an output to look at, says what a linker would have to do. */
static void predict(ol_row *row)
{
    ol_attempt attempt = ol_first_attempt(row);
    ol_evaluate(row, &attempt);
    ol_settle(row, ol_insert_value(row, &row->before));

    uint8_t flags = attempt.type->flags;
    if (!(flags & OL_TYPE_THUNK) || !row->has_bytes)
        return;
    bool is_weak = row->site.target.origin == OL_ORIGIN_WEAK_ZERO;
    if (is_weak && row->layout->arch->skips_weak_calls)
        row->note = OL_NOTE_SKIPS_WEAK;
    else if (flags & OL_TYPE_STUB)
        row->note = OL_NOTE_NEEDS_STUB;
    else if (row->note == OL_NOTE_OVERFLOW)
        row->note = OL_NOTE_NEEDS_THUNK;
    else
        return;
    row->has_bytes = false;
}

/* The formula of such a type gives only what the program starts from when it fills in the field. */
static void defer(ol_row *row)
{
    predict(row);
    row->has_bytes = false;
    row->note = OL_MAX(row->note, row->type->flags & OL_TYPE_SIGNS ? OL_NOTE_LOADER_SIGNS
                                                                   : OL_NOTE_LOADER_CALLS);
    /* A null pointer is not signed, so it may do without a dynamic relocation. */
    if (row->layout->output && !row->site.target.may_be_zero) {
        ol_want_record(row);
        ol_conclude(row);
    }
}

static bool is_strange(const struct explainer *explainer, const ol_row *row)
{
    const bool *strange = explainer->input->placements[explainer->section].strange;
    return strange && row && strange[row->site.relocation - explainer->list.items];
}

static void try_rival(ol_row *row, const struct type_facts *facts)
{
    ol_row second = *row;
    second.site.is_second = true;
    second.site.target = (ol_target){0};
    second.rewrite = NULL;
    second.lead = 0;
    second.doubt = OL_AMBIGUOUS;
    row->layout->kind->resolve(row->layout, &second.site);
    ol_check_row(&second, &facts->rewrites);
    if (ol_row_status(&second) < OL_STATUS_DISCARDED || ol_row_status(row) != OL_STATUS_MISMATCH)
        *row = second;
}

static void check(struct explainer *explainer, ol_row *row, const struct type_facts *facts)
{
    uint64_t offset = row->site.relocation->offset;
    if (offset > explainer->rewritten_from && offset < explainer->rewritten_to) {
        row->note = OL_NOTE_SWALLOWED;
        row->rewrite = explainer->rewrite;
        row->has_bytes = true;
        return;
    }
    if (facts->sequence != OL_SEQUENCE_NONE)
        row->models = ol_models_open_to(explainer, row, facts->sequence);
    if (row->site.input->is_patched && !row->site.relocation->has_addend && row->before.size)
        ol_check_without_addend(row, &facts->rewrites, &explainer->latest_addend);
    else
        ol_check_row(row, &facts->rewrites);
    if (row->site.target.has_rival && ol_row_status(row) >= OL_STATUS_DISCARDED)
        try_rival(row, facts);
    if (is_strange(explainer, row) || is_strange(explainer, row->partner))
        row->note = OL_MAX(row->note, OL_NOTE_STRANGE_CODE);
    if (facts->sequence != OL_SEQUENCE_NONE)
        ol_note_model(explainer, row, facts->sequence);
    ol_conclude(row);
    if (row->rewrite) {
        explainer->rewrite = row->rewrite;
        explainer->rewritten_from = offset;
        explainer->rewritten_to = offset - row->lead + row->replaced;
    }
}

static void hand_over(const struct explainer *explainer, ol_row *row)
{
    if (explainer->layout->is_observed)
        ol_observe(row);
    explainer->each(row, explainer->context);
}

static bool explain_row(struct explainer *explainer, const ol_relocation *relocation, ol_row *row,
                        ol_row *partner)
{
    bool is_inside =
        ol_start_row(explainer, row, relocation, ol_skip(explainer->contents, relocation->offset));
    if (explainer->input->is_patched &&
        (!is_inside || relocation->offset > explainer->contents.size))
        row->site.place.address =
            ol_missing(relocation->type && ol_site_is_code(&row->site) ? OL_NOTE_STALE_RECORD
                                                                       : OL_NOTE_SECTION_DISCARDED);
    else if (!is_inside)
        return false;
    if (!row->site.place.address.is_known) {
        row->note = row->site.place.address.note;
        if (row->layout->output)
            ol_conclude(row);
    } else if (ol_layout_is_partial(row->layout)) {
        ol_check_carried(row);
        ol_conclude(row);
    } else if (!has_formula(row->type)) {
        row->note = OL_NOTE_NO_FORMULA;
    } else if (row->type->flags & OL_TYPE_DYNAMIC && !row->type->formula.code[0]) {
        row->note = loader_note(row);
        if (row->note == OL_NOTE_LOADER_COPIES)
            row->detail = copy_size(row);
    } else if (row->type->flags & (OL_TYPE_SIGNS | OL_TYPE_CALLS) &&
               !ol_dynamic_relocation_at(row->layout, row->site.place.address.value)) {
        defer(row);
    } else {
        struct type_facts facts = *ol_facts_of(explainer, row->type);
        if (facts.needs_partner)
            find_partner(explainer, row, partner);
        if (row->partner && row->type->number == row->layout->arch->descriptor_call_type)
            find_sibling(explainer, row);
        if (facts.uses_earlier_value)
            row->earlier_value = ol_value_before(row);
        if (explainer->layout->output)
            check(explainer, row, &facts);
        else
            predict(row);
    }
    hand_over(explainer, row);
    return true;
}

bool ol_explain_one(struct explainer *explainer, const ol_relocation *relocation)
{
    ol_row row, partner;
    return explain_row(explainer, relocation, &row, &partner);
}

static bool is_plain(const ol_relocation *relocation, uint32_t type)
{
    return relocation->type == type && !relocation->symbol && relocation->has_addend;
}

/* Nearly all of a large program's rows are B + A, and differ from the one before only in P and A.
 * Explains those that follow `row`, each alone at its place, and returns the first that is left. */
static const ol_relocation *follow(const struct explainer *explainer, ol_row *row,
                                   const ol_relocation *end)
{
    const ol_header *header = &explainer->input->object->header;
    const ol_relocation *next = row->site.relocation + 1;
    uint32_t type = explainer->layout->arch ? explainer->layout->arch->relative_type : 0;
    if (explainer->layout->output || !type || !is_plain(row->site.relocation, type) ||
        explainer->input->placements[explainer->section].runs)
        return next;
    for (; next < end && is_plain(next, type) && row->has_bytes && row->working.type; next++) {
        if ((next + 1 < end && next[1].offset == next->offset) ||
            !ol_patch_read(&row->before, row->before.field, header,
                           ol_skip(explainer->contents, next->offset)))
            break;
        row->site.place.address.value += next->offset - next[-1].offset;
        row->site.relocation = next;
        row->site.addend = next->addend;
        ol_settle_again(row);
        hand_over(explainer, row);
    }
    return next;
}

/* These are all at one place. Kept records also pile up where what they were for is gone. */
static bool is_chain(struct explainer *explainer, const ol_relocation *first,
                     const ol_relocation *end)
{
    size_t patching = 0;
    bool takes_over = false;
    for (const ol_relocation *relocation = first; relocation < end; relocation++) {
        if (!ol_patches_bytes(explainer, relocation))
            continue;
        const ol_reloc_type *type = ol_arch_type(explainer->layout->arch, relocation->type);
        if (explainer->input->is_patched &&
            !ol_fits(explainer->contents, first->offset, OL_MAX(type->field->size, 1)))
            return false;
        takes_over |= ol_facts_of(explainer, type)->uses_earlier_value;
        patching++;
    }
    return patching > 1 && !ol_layout_is_partial(explainer->layout) &&
           (takes_over || !explainer->input->is_patched) &&
           ol_place_of(explainer->input, explainer->section, first->offset).address.is_known;
}

/* Returns the relocation whose field lies outside the section, or NULL. */
static const ol_relocation *explain_section(struct explainer *explainer)
{
    const ol_relocation *end = explainer->list.items + explainer->list.count;
    ol_row row, partner;
    explainer->rewritten_to = 0;
    for (const ol_relocation *first = explainer->list.items, *next; first < end; first = next) {
        for (next = first + 1; next < end && next->offset == first->offset;)
            next++;
        if (next - first > 1 && is_chain(explainer, first, next)) {
            if (!ol_explain_chain(explainer, first, (size_t)(next - first)))
                return first;
            continue;
        }
        for (; first < next; first++)
            if (!explain_row(explainer, first, &row, &partner))
                return first;
        next = follow(explainer, &row, end);
    }
    return NULL;
}

static bool read_span(struct explainer *explainer, ol_row_span span, ol_error *error)
{
    const ol_layout *layout = explainer->layout;
    if (!span.to)
        return layout->kind->read(layout, explainer->input, explainer->section,
                                  &explainer->contents, &explainer->list, error);
    layout->kind->read_between(explainer->input, explainer->section, span.from, span.to,
                               &explainer->contents, &explainer->list);
    return true;
}

bool ol_explain_rows(ol_layout *layout, ol_row_span span, ol_row_function *each, void *context,
                     ol_problem *problem)
{
    ol_input *input = layout->inputs.items[span.input];
    *problem = (ol_problem){.file = input->name};
    if (layout->kind->prepare && !layout->kind->prepare(layout, input, problem))
        return false;
    struct explainer explainer = {layout, input, each, .context = context};
    for (uint32_t i = 1; i < input->section_count && !problem->error.code; i++) {
        explainer.section = i;
        if (!(input->sections[i].flags & OL_SECTION_RELOCATED) ||
            !read_span(&explainer, span, &problem->error) || !explainer.list.count)
            continue;
        const ol_relocation *outside = explain_section(&explainer);
        if (outside) {
            problem->subject = input->sections[i].name;
            OL_FAIL(&problem->error, OL_ERROR_FIELD_OUTSIDE, outside->offset);
        }
    }
    ol_relocations_free(&explainer.list);
    free(explainer.ruled_out);
    return !problem->error.code;
}
