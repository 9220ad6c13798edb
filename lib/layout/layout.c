#include "layout/layout.h"

#include "base/error.h"

void ol_layout_free(ol_layout *layout)
{
    if (!layout)
        return;
    if (layout->kind->release)
        layout->kind->release(layout);
    ol_object_close(layout->output);
    ol_arena_free(&layout->arena);
    free(layout);
}

ol_layout *ol_layout_make(const ol_layout_kind *kind, const void *request)
{
    ol_layout *volatile layout = NULL;
    OL_ON_NO_MEMORY (NULL) {
        ol_layout_free(layout);
        return NULL;
    }
    layout = ol_allocated(calloc(1, kind->size));
    layout->kind = kind;
    OL_KEEP(&layout->arena, &layout->inputs, &layout->problems, &layout->dynamic,
            &layout->misplaced, &layout->plt);
    kind->make(layout, request);
    return layout;
}

size_t ol_layout_problem_count(const ol_layout *layout)
{
    return layout->problems.count;
}

const ol_problem *ol_layout_problem(const ol_layout *layout, size_t index)
{
    return index < layout->problems.count ? &layout->problems.items[index] : NULL;
}

size_t ol_layout_input_count(const ol_layout *layout)
{
    return layout->inputs.count;
}

ol_layout_options ol_layout_options_from(const ol_layout_options *options)
{
    ol_layout_options whole = {0};
    if (options)
        memcpy(&whole, options, OL_MIN(options->size, sizeof whole));
    return whole;
}

bool ol_layout_fail(ol_layout *layout, ol_problem problem)
{
    OL_PUSH(&layout->problems, ol_problem_copy(&layout->arena, problem));
    return false;
}

ol_input *ol_layout_new_input(ol_layout *layout, const char *name, ol_object *object,
                              enum ol_note absent)
{
    ol_input *input = OL_NEW(&layout->arena, ol_input, 1);
    ol_placement *placements = OL_NEW(&layout->arena, ol_placement, object->section_count);
    for (size_t i = 0; i < object->section_count; i++)
        placements[i].start = ol_missing(absent);
    *input = (ol_input){
        .name = name,
        .object = object,
        .sections = object->sections,
        .section_count = object->section_count,
        .symbols = object->symbols[OL_SYMBOLS_STATIC].items,
        .symbol_count = object->symbols[OL_SYMBOLS_STATIC].count,
        .placements = placements,
    };
    return input;
}

bool ol_layout_read(const ol_layout *layout, const ol_input *input, size_t section,
                    ol_bytes *contents, ol_relocations *list, ol_error *error)
{
    (void)layout;
    if (!ol_object_relocations(input->object, section, list, error))
        return false;
    ol_relocations_sort(list);
    return ol_object_contents(input->object, section, contents, error);
}

int64_t ol_addend_of(const ol_object *object, const ol_relocation *relocation, ol_bytes contents)
{
    const ol_reloc_type *type =
        relocation->has_addend ? NULL : ol_arch_type(object->arch, relocation->type);
    ol_patch field;
    return type && type->field &&
                   ol_patch_read(&field, type->field, &object->header,
                                 ol_skip(contents, relocation->offset))
               ? ol_patch_stored(&field)
               : relocation->addend;
}

ol_fact ol_address_in_runs(const ol_placement *placement, uint64_t offset)
{
    size_t after = OL_PARTITION(placement->runs, placement->run_count, run, run->offset <= offset);
    const ol_run *run = &placement->runs[after - 1];
    ol_fact address = run->address;
    address.value += offset - run->offset;
    if (placement->has_deltas && after < placement->run_count)
        address.value = OL_MIN(address.value, run[1].address.value);
    return address;
}

void ol_target_define(ol_target *target, const ol_input *input, const ol_symbol *symbol)
{
    target->input = input;
    target->definition = symbol;
    target->defined_in = input->name;
    if (symbol->place != OL_SYMBOL_IN_SECTION) {
        target->origin = OL_ORIGIN_ABSOLUTE;
        target->place = (ol_place){ol_known(symbol->value, OL_DERIVED), NULL};
        return;
    }
    target->origin = OL_ORIGIN_SECTION;
    target->place = ol_place_of(input, symbol->section, symbol->value);
    target->is_doubtful = input->placements[symbol->section].is_doubtful;
    ol_fact *address = &target->place.address;
    if (!address->is_known)
        address->note = ol_note_status(address->note) == OL_STATUS_DISCARDED
                            ? OL_NOTE_TARGET_DISCARDED
                            : OL_NOTE_TARGET_UNLOCATED;
}

void ol_target_leave_undefined(ol_target *target, bool is_weak, enum ol_certainty certainty)
{
    target->origin = is_weak ? OL_ORIGIN_WEAK_ZERO : OL_ORIGIN_UNDEFINED;
    target->place.address = is_weak ? ol_known(0, certainty) : ol_missing(OL_NOTE_UNDEFINED);
    target->may_be_zero = is_weak;
    if (is_weak)
        target->place.address.note = OL_NOTE_WEAK_ZERO;
}

uint64_t ol_tls_pointer(const ol_arch *arch, ol_tls_block block, enum ol_letter letter)
{
    if (letter == OL_LETTER_DTP)
        return block.start + arch->tls.offset_bias;
    if (arch->tls.below_pointer)
        return ol_align_up(block.start + block.size, block.alignment);
    return block.start - ol_align_up(arch->tls.control_size, block.alignment);
}

uint64_t ol_output_word(const ol_layout *layout, const ol_output_section *output, uint64_t address)
{
    ol_cursor word = {ol_output_bytes(output, address), layout->output->header.big_endian, false};
    return ol_take(&word, layout->arch->word_size);
}

const ol_output_section *ol_output_at(const ol_layout *layout, uint64_t address)
{
    for (size_t i = 0; i < layout->output_count; i++) {
        const ol_output_section *output = &layout->outputs[i];
        if (ol_output_takes_room(output) && address - output->address < output->size)
            return output;
    }
    return NULL;
}

const ol_output_section *ol_output_named(const ol_layout *layout, const char *name)
{
    for (size_t i = 0; i < layout->output_count; i++)
        if (ol_same(layout->outputs[i].name, name))
            return &layout->outputs[i];
    return NULL;
}

const ol_relocation *ol_dynamic_relocation_at(const ol_layout *layout, uint64_t address)
{
    OL_EACH_RELOCATION_AT (record, &layout->dynamic, address)
        if (record->type)
            return record;
    return NULL;
}
