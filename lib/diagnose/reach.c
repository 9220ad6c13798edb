/* Rules for a value that does not fit its field. Linkers name only some of these, and never what is
 * in the way, so every relocation is worked out again from a forced link's output and map. */
#include "diagnose/image.h"

#include "base/limits.h"
#include "layout/layout.h"

#include <fnmatch.h>

/* The first pattern that matches the type's name counts. */
static const struct {
    const char *pattern;
    enum ol_reach_advice if_pushed, if_placed;
} advice_by_type[] = {
    {"R_X86_64_*PLT32", OL_ADVICE_X86_64_LARGE, OL_ADVICE_X86_64_LARGE},
    {"R_X86_64_32*", OL_ADVICE_X86_64_MEDIUM, OL_ADVICE_X86_64_ABSOLUTE},
    {"R_X86_64_*PC32", OL_ADVICE_X86_64_MEDIUM, OL_ADVICE_X86_64_LARGE},
    {"R_X86_64_*GOTPCREL*", OL_ADVICE_X86_64_MEDIUM, OL_ADVICE_X86_64_LARGE},
    {"R_AARCH64_*_PREL_LO*", OL_ADVICE_AARCH64_ADRP, OL_ADVICE_AARCH64_ADRP},
    {"R_AARCH64_GOT_LD_PREL19", OL_ADVICE_AARCH64_ADRP, OL_ADVICE_AARCH64_ADRP},
    {"R_AARCH64_ADR_*", OL_ADVICE_AARCH64_LARGE, OL_ADVICE_AARCH64_LARGE},
    {"R_AARCH64_LD64_GOTPAGE_LO15", OL_ADVICE_LARGER_GOT, OL_ADVICE_LARGER_GOT},
    {"R_AARCH64_*BR1[49]", OL_ADVICE_LONG_BRANCH, OL_ADVICE_LONG_BRANCH},
    {"R_ARM_THM_JUMP*", OL_ADVICE_THUMB_BL, OL_ADVICE_THUMB_BL},
    {"R_RISCV_HI20", OL_ADVICE_RISCV_MEDANY, OL_ADVICE_RISCV_MEDANY},
    {"R_RISCV_*J[AU]*", OL_ADVICE_RISCV_CALL, OL_ADVICE_RISCV_CALL},
    {"R_RISCV_*BRANCH", OL_ADVICE_RISCV_CALL, OL_ADVICE_RISCV_CALL},
    {"R_*_ABS[0-9]*", OL_ADVICE_WIDER_FIELD, OL_ADVICE_WIDER_FIELD},
    {"R_*[_C]8", OL_ADVICE_WIDER_FIELD, OL_ADVICE_WIDER_FIELD},
    {"R_*[_C]16", OL_ADVICE_WIDER_FIELD, OL_ADVICE_WIDER_FIELD},
    {"*", OL_ADVICE_MOVE_CLOSER, OL_ADVICE_MOVE_CLOSER},
};

/* A copy of the few parts of an explanation that are needed later. */
struct misfit {
    const char *object, *section, *symbol, *defined_in;
    uint64_t offset, address, target, place, value;
    uint32_t type;
    bool is_misaligned;
};

struct measurement {
    struct inquiry *inquiry;
    struct image image;
    struct misfit misfits[OL_LIMIT_MISFITS];
    size_t count, first_of_input;
    bool has_stopped; /* in this input */
    bool out_of_memory;
};

static const char *keep(struct measurement *measurement, const char *text)
{
    const char *copy =
        text ? ol_arena_copy(&measurement->inquiry->diagnosis->arena, text, strlen(text)) : NULL;
    measurement->out_of_memory |= text && !copy;
    return copy;
}

static void note_misfit(const ol_explanation *row, void *context)
{
    struct measurement *measurement = context;
    const ol_link_line *line = measurement->inquiry->replay->line;
    if ((row->status != OL_STATUS_OVERFLOW && row->status != OL_STATUS_MISALIGNED) ||
        row->certainty != OL_DERIVED || !row->symbol ||
        ol_find_missing(measurement->inquiry, row->symbol) || measurement->out_of_memory ||
        measurement->has_stopped)
        return;
    for (size_t i = 0; i < measurement->count; i++)
        if (same(measurement->misfits[i].symbol, row->symbol) &&
            (*row->symbol != '.' ||
             (i >= measurement->first_of_input &&
              measurement->misfits[i].target == row->S.value + row->A.value)))
            return;
    measurement->has_stopped =
        ol_stops_at(measurement->inquiry, OL_STOP_RELOCATIONS,
                    measurement->count == OL_COUNT(measurement->misfits) ||
                        measurement->count - measurement->first_of_input == OL_LIMIT_PLACES);
    if (measurement->has_stopped)
        return;
    measurement->misfits[measurement->count++] = (struct misfit){
        .object = keep(measurement, ol_link_line_shown_name(line, row->object)),
        .section = keep(measurement, row->section),
        .symbol = keep(measurement, row->symbol),
        .defined_in = keep(measurement,
                           row->defined_in ? ol_link_line_shown_name(line, row->defined_in) : NULL),
        .offset = row->offset,
        .target = row->S.value + row->A.value,
        .place = row->P.value,
        .value = row->value.value,
        .type = row->type,
        .is_misaligned = row->status == OL_STATUS_MISALIGNED,
        .address = row->S.value,
    };
}

static void locate_in(struct inquiry *inquiry, const struct misfit *misfit,
                      const ol_link_input *input, size_t section, ol_finding *finding)
{
    ol_note_place(inquiry, input->object, section, misfit->offset, &finding->site);
    if (!ol_object_relocations(input->object, section, &inquiry->relocations, &(ol_error){0}))
        return;
    OL_EACH (relocation, &inquiry->relocations)
        if (relocation->offset == misfit->offset && relocation->symbol < input->symbol_count &&
            same(input->symbols[relocation->symbol].name, misfit->symbol))
            finding->symbol = ol_target_name(input, section, relocation);
}

static void locate(struct inquiry *inquiry, const struct misfit *misfit, ol_finding *finding)
{
    OL_EACH (input, &inquiry->link->objects) {
        ol_object *object = (*input)->code ? NULL : (*input)->object;
        for (size_t i = 1;
             object && same((*input)->name, misfit->object) && i < object->section_count; i++)
            if (same(object->sections[i].name, misfit->section))
                locate_in(inquiry, misfit, *input, i, finding);
    }
}

static void report_misfit(struct measurement *measurement, const struct misfit *misfit)
{
    struct inquiry *inquiry = measurement->inquiry;
    const ol_reloc_type *type = ol_arch_type(measurement->image.output->arch, misfit->type);
    if (!type || !type->field)
        return;
    ol_finding finding = {
        .form = OL_MISALIGNED,
        .symbol = misfit->symbol,
        .user = misfit->object,
        .file = misfit->defined_in,
        .detail = type->name,
        .address = misfit->address,
        .value = (int64_t)misfit->value,
        .range = type->range,
    };
    locate(inquiry, misfit, &finding);
    /* Several places in one static variable are one finding. */
    if (!ol_inquiry_is_new(inquiry, &inquiry->explained,
                           TEXT(inquiry, "%s %s", misfit->object, finding.symbol)))
        return;
    if (misfit->is_misaligned) {
        finding.number = type->field->alignment;
        finding.address = misfit->target;
        ol_report(inquiry, finding, NULL);
        return;
    }
    uint64_t origin = ol_formula_uses(&type->formula, OL_LETTER_P) ? misfit->place : 0;
    bool is_pushed = ol_blame(inquiry, &measurement->image, OL_MIN(origin, misfit->target),
                              OL_MAX(origin, misfit->target), &finding);
    size_t row = 0;
    while (fnmatch(advice_by_type[row].pattern, type->name, 0) != 0)
        row++;
    finding.form = is_pushed ? OL_OVERFLOW_PUSHED : OL_OVERFLOW_PLACED;
    finding.advice = is_pushed ? advice_by_type[row].if_pushed : advice_by_type[row].if_placed;
    ol_report(inquiry, finding,
              TEXT(inquiry, "%d %s", (int)finding.advice, is_pushed ? finding.other_symbol : ""));
}

static void collect(struct measurement *measurement, ol_layout *layout, bool from_own)
{
    const ol_link_line *line = measurement->inquiry->replay->line;
    for (size_t i = 0; i < layout->inputs.count; i++) {
        measurement->first_of_input = measurement->count;
        measurement->has_stopped = false;
        if (ol_link_line_is_own(line, layout->inputs.items[i]->name) == from_own)
            ol_explain(layout, i, note_misfit, measurement, &(ol_problem){0});
    }
}

static void measure(struct inquiry *inquiry)
{
    ol_error error;
    struct measurement *measurement = NEW(inquiry, struct measurement, 1);
    ol_file *output = ol_file_open(inquiry->outcome->output, &error);
    ol_file *map = ol_file_open(inquiry->outcome->map, &error);
    ol_layout *layout = output && map ? ol_layout_linked(output, map, NULL, 0) : NULL;
    measurement->inquiry = inquiry;
    /* The user's own relocations come first. Where the link succeeds, they are the only ones. */
    if (layout)
        collect(measurement, layout, true);
    if (layout && inquiry->failed)
        collect(measurement, layout, false);
    ol_layout_free(layout);
    if (output && map && (measurement->count || inquiry->failed) && !measurement->out_of_memory) {
        measurement->image.output = ol_object_open(output, &error);
        measurement->image.map = ol_link_map_read(map, &error);
    }
    ol_file_close(output);
    ol_file_close(map);
    ol_inquiry_check(inquiry, !measurement->out_of_memory);
    if (measurement->image.output && measurement->image.map) {
        ol_object_load_symbols(measurement->image.output, OL_SYMBOLS_STATIC, &error);
        for (size_t i = 0; i < measurement->count; i++)
            report_misfit(measurement, &measurement->misfits[i]);
        ol_check_regions(inquiry, &measurement->image);
    }
    ol_object_close(measurement->image.output);
    ol_link_map_free(measurement->image.map);
}

/* Where the link cannot be measured, the linker's word is all there is. */
static void repeat_complaint(struct inquiry *inquiry, enum complaint_kind kind, enum ol_form form)
{
    OL_EACH (complaint, &inquiry->complaints) {
        if (complaint->kind != kind ||
            (complaint->symbol && ol_find_missing(inquiry, complaint->symbol)))
            continue;
        ol_finding finding = {.form = form, .symbol = complaint->symbol};
        const ol_link_input *input = ol_complaint_input(inquiry, complaint);
        if (input && input->object)
            ol_locate_complaint(inquiry, complaint, input, &finding);
        finding.user = input ? input->name : NULL;
        finding.detail = complaint->text;
        ol_report(inquiry, finding, NULL);
        return;
    }
}

void ol_check_reach(struct inquiry *inquiry)
{
    const ol_outcome *outcome = inquiry->outcome;
    enum ol_linker linker = inquiry->link->options.linker;
    /* gold and mold let some values be cut without a word. */
    bool may_be_cut = outcome->succeeded &&
                      (linker == OL_LINKER_GOLD || linker == OL_LINKER_MOLD) &&
                      !ol_link_line_last(inquiry->replay->line, OL_ITEM_RELOCATABLE);
    size_t before = inquiry->diagnosis->findings.count;
    ol_stops_at(inquiry, OL_STOP_NO_MAP, may_be_cut && !outcome->map);
    if ((may_be_cut || ol_diagnosis_needs_output(outcome->messages)) && outcome->output &&
        outcome->map)
        measure(inquiry);
    /* lld may write nothing to measure. */
    ol_check_regions(inquiry, NULL);
    /* An undefined symbol counts as 0, which may well be out of reach. */
    if (before != inquiry->diagnosis->findings.count || inquiry->missing.count)
        return;
    bool hints_at_alignment = strstr(outcome->messages, "as if it had a larger alignment");
    repeat_complaint(inquiry, COMPLAINT_MISALIGNED, OL_MISALIGNED_REPORTED);
    repeat_complaint(inquiry, COMPLAINT_OVERFLOW,
                     hints_at_alignment ? OL_MISALIGNED_REPORTED : OL_OVERFLOW_REPORTED);
}
