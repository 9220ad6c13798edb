/* Rules for a value that does not fit its field. Linkers name only some of these, and never what is
 * in the way, so every relocation is worked out again from a forced link's output and map. */
#include "diagnose/rules/ranges.h"

#include "base/error.h"
#include "base/limits.h"
#include "diagnose/evidence/image.h"
#include "diagnose/evidence/missing.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/report.h"
#include "layout/layout.h"

/* A copy of the few parts of an explanation that are needed later. */
struct out_of_range {
    const char *object, *section, *symbol, *defined_in;
    uint64_t offset, address, target, place, value;
    uint32_t type;
    bool is_misaligned;
};

struct measurement {
    ol_context *context;
    struct out_of_range rows[OL_LIMIT_OUT_OF_RANGE];
    size_t count, first_of_input;
    bool has_stopped; /* in this input */
};

static bool is_repeat(const struct measurement *measurement, const ol_explanation *row)
{
    for (size_t i = 0; i < measurement->count; i++)
        if (ol_same(measurement->rows[i].symbol, row->symbol) &&
            (*row->symbol != '.' || (i >= measurement->first_of_input &&
                                     measurement->rows[i].target == row->S.value + row->A.value)))
            return true;
    return false;
}

static void note_row(const ol_explanation *row, void *record)
{
    struct measurement *measurement = record;
    ol_context *context = measurement->context;
    if ((row->status != OL_STATUS_OVERFLOW && row->status != OL_STATUS_MISALIGNED) ||
        row->certainty != OL_DERIVED || !row->symbol || ol_find_missing(context, row->symbol) ||
        measurement->has_stopped || is_repeat(measurement, row))
        return;
    measurement->has_stopped =
        ol_stops_at(context, OL_STOP_RELOCATIONS,
                    measurement->count == OL_COUNT(measurement->rows) ||
                        measurement->count - measurement->first_of_input == OL_LIMIT_PLACES);
    if (measurement->has_stopped)
        return;
    measurement->rows[measurement->count++] = (struct out_of_range){
        .object = ol_arena_string(context->arena, row->object),
        .section = ol_arena_string(context->arena, row->section),
        .symbol = ol_arena_string(context->arena, row->symbol),
        .defined_in = ol_arena_string(context->arena, row->defined_in),
        .offset = row->offset,
        .target = row->S.value + row->A.value,
        .place = row->P.value,
        .value = row->value.value,
        .type = row->type,
        .is_misaligned = row->status == OL_STATUS_MISALIGNED,
        .address = row->S.value,
    };
}

static void locate_in(ol_context *context, const struct out_of_range *row,
                      const ol_link_input *input, size_t section, ol_finding *finding)
{
    ol_note_place(context, input->object, section, row->offset, &finding->site);
    if (!ol_object_relocations(input->object, section, &context->relocations, &(ol_error){0}))
        return;
    OL_EACH (relocation, &context->relocations)
        if (relocation->offset == row->offset && relocation->symbol < input->symbol_count &&
            ol_same(input->symbols[relocation->symbol].name, row->symbol))
            finding->symbol = ol_target_name(input, section, relocation);
}

static void locate(ol_context *context, const struct out_of_range *row, ol_finding *finding)
{
    OL_EACH (input, &context->resolver->objects) {
        ol_object *object = (*input)->code ? NULL : (*input)->object;
        for (size_t i = 1;
             object && ol_same((*input)->name, row->object) && i < object->section_count; i++)
            if (ol_same(object->sections[i].name, row->section))
                locate_in(context, row, *input, i, finding);
    }
}

static void report_row(ol_context *context, const ol_arch *arch, const struct out_of_range *row)
{
    const ol_reloc_type *type = ol_arch_type(arch, row->type);
    if (!type || !type->field)
        return;
    ol_finding finding = {
        .form = OL_MISALIGNED,
        .symbol = row->symbol,
        .user = row->object,
        .file = row->defined_in,
        .detail = type->name,
        .address = row->address,
        .value = (int64_t)row->value,
        .min = type->range.min,
        .max = type->range.max,
    };
    locate(context, row, &finding);
    /* Several places in one static variable are one finding. */
    if (!ol_claim(context, TEXT(context, "%s %s", row->object, finding.symbol)))
        return;
    if (row->is_misaligned) {
        finding.number = type->field->alignment;
        finding.address = row->target;
        ol_report(context, finding, NULL);
        return;
    }
    uint64_t origin = ol_formula_uses(&type->formula, OL_LETTER_P) ? row->place : 0;
    bool is_pushed =
        ol_blame(context, OL_MIN(origin, row->target), OL_MAX(origin, row->target), &finding);
    finding.form = is_pushed ? OL_OVERFLOW_PUSHED : OL_OVERFLOW_PLACED;
    finding.advice = ol_arch_advice(arch, type, is_pushed);
    ol_report(context, finding,
              TEXT(context, "%s %s", finding.advice, is_pushed ? finding.other_symbol : ""));
}

static void collect(struct measurement *measurement, ol_layout *layout, bool from_own)
{
    for (size_t i = 0; i < layout->inputs.count; i++) {
        measurement->first_of_input = measurement->count;
        measurement->has_stopped = false;
        ol_problem problem;
        if (ol_link_line_is_own(measurement->context->line, layout->inputs.items[i]->name) ==
                from_own &&
            !ol_explain(layout, i, note_row, measurement, &problem))
            ol_pass_on_no_memory(&problem.error);
    }
}

void ol_check_ranges(ol_context *context)
{
    bool may_be_cut = context->succeeded && context->line->linker->misses_some_faults &&
                      !ol_link_line_last(context->line, OL_ITEM_RELOCATABLE);
    ol_stops_at(context, OL_STOP_NO_MAP, may_be_cut && !context->link->run.map);
    /* A forced link has no limit on its errors, each of which takes lld a search. */
    bool can_measure = context->messages->calls_for_output && !context->messages->stopped_at_limit;
    ol_layout *layout = (may_be_cut || can_measure) && ol_link_map_of(context->link)
                            ? ol_layout_of_link(context->link)
                            : NULL;
    if (!layout)
        return;
    struct measurement *measurement = NEW(context, struct measurement, 1);
    measurement->context = context;
    /* The user's own relocations come first. Where the link succeeds, they are the only ones. */
    collect(measurement, layout, true);
    if (context->failed)
        collect(measurement, layout, false);
    const ol_arch *arch = layout->arch;
    ol_layout_free(layout);
    for (size_t i = 0; i < measurement->count; i++)
        report_row(context, arch, &measurement->rows[i]);
}

static void repeat_message(ol_context *context, enum ol_message_kind kind, enum ol_form form)
{
    OL_EACH (message, &context->messages->all) {
        if (message->kind != kind || (message->symbol && ol_find_missing(context, message->symbol)))
            continue;
        ol_finding finding = {.form = form, .symbol = message->symbol};
        const ol_link_input *input = ol_message_input(context, message);
        if (input && input->object)
            ol_locate_message(context, message, input, &finding);
        finding.user = input ? input->name : NULL;
        finding.detail = message->text;
        ol_report(context, finding, NULL);
        return;
    }
}

void ol_repeat_range_messages(ol_context *context)
{
    repeat_message(context, OL_MESSAGE_MISALIGNED, OL_MISALIGNED_REPORTED);
    repeat_message(context, OL_MESSAGE_OVERFLOW,
                   context->messages->hints_at_alignment ? OL_MISALIGNED_REPORTED
                                                         : OL_OVERFLOW_REPORTED);
}
