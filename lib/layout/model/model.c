#include "layout/model/model.h"

#include "read/elf/file_attribute.h"
#include "read/elf/object.h"

static const ol_model *model_of(const ol_layout *layout)
{
    return (const ol_model *)layout;
}

static void resolve(const ol_layout *layout, ol_site *site)
{
    ol_target *target = &site->target;
    ol_model_find_target(model_of(layout), site);
    uint64_t offset;
    target->has_plt = (target->origin == OL_ORIGIN_LIBRARY || ol_target_is_ifunc(target)) &&
                      ol_model_slot(model_of(layout), site, OL_LETTER_L, &offset);
}

static ol_fact slot_term(const ol_model *model, const ol_site *site, enum ol_letter letter)
{
    uint64_t offset;
    if (ol_model_slot(model, site, letter, &offset))
        return ol_known(offset + (letter == OL_LETTER_L ? model->plt->address : 0), OL_ASSUMED);
    ol_fact symbol = site->target.place.address;
    return symbol.is_known ? ol_missing(OL_NOTE_NO_TERM) : symbol;
}

static bool stands_for_place(const ol_arch *arch, const ol_site *site)
{
    if (!arch->weak_is_place || site->target.origin != OL_ORIGIN_WEAK_ZERO)
        return false;
    const ol_reloc_type *type = ol_arch_type(arch, site->relocation->type);
    bool is_call = type->flags & OL_TYPE_THUNK && !ol_field_is_integer(type->field);
    return !is_call && ol_formula_uses(&type->formula, OL_LETTER_P);
}

static ol_fact symbol_term(const ol_model *model, const ol_site *site)
{
    if (stands_for_place(model->layout.arch, site))
        return site->place.address;
    if (!site->target.has_plt || !ol_site_is_loaded(site))
        return site->target.place.address;
    ol_fact entry = slot_term(model, site, OL_LETTER_L);
    entry.note = OL_NOTE_PLT_STANDS_IN;
    return entry;
}

static ol_fact term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                    size_t choice)
{
    const ol_model *model = model_of(layout);
    (void)choice;
    if (letter == OL_LETTER_S)
        return symbol_term(model, site);
    if (letter == OL_LETTER_L || ol_letter_is_slot(letter))
        return slot_term(model, site, letter);
    if (letter == OL_LETTER_GOT)
        return ol_known(model->got->address, OL_ASSUMED);
    if (letter == OL_LETTER_B && layout->arch->format == OL_FORMAT_COFF)
        return layout->base;
    if (letter == OL_LETTER_TP || letter == OL_LETTER_DTP)
        return layout->tls.alignment
                   ? ol_known(ol_tls_pointer(layout->arch, layout->tls, letter), OL_ASSUMED)
                   : ol_missing(OL_NOTE_NO_TERM);
    return ol_missing(OL_NOTE_FOR_LOADER);
}

static ol_problem refusal_of(const ol_resolver *resolver, const ol_link_input *input)
{
    if (input->error.code != OL_ERROR_MIXED_MACHINES)
        return (ol_problem){input->error, .file = input->name};
    return (ol_problem){input->error, input->name, resolver->first->name, .header = &input->header,
                        .other_header = &resolver->first->header};
}

static void list_problems(ol_model *model)
{
    const ol_resolver *resolver = model->resolver;
    OL_EACH (event, &resolver->events) {
        const ol_link_input *input = event->input;
        if (event->kind == OL_EVENT_REFUSE)
            ol_layout_fail(&model->layout, refusal_of(resolver, input));
        else if (event->kind == OL_EVENT_DUPLICATE && event->global->input)
            ol_layout_fail(&model->layout, (ol_problem){{.code = OL_ERROR_DUPLICATE_SYMBOL},
                                                        input->name,
                                                        event->global->input->name,
                                                        event->global->name,
                                                        .is_warning = true});
    }
}

struct request {
    ol_file *const *files;
    size_t count;
    ol_layout_options options;
};

static void resolve_symbols(ol_model *model, const struct request *request)
{
    /* The most forgiving rules: an archive serves the files after it too. */
    model->resolver = ol_resolver_start(&model->layout.arena, &ol_lld, 0, OL_RESOLVE_ALL);
    for (size_t i = 0; i < request->options.symbol_count; i++)
        ol_resolver_define(model->resolver, request->options.symbols[i].name,
                           request->options.symbols[i].value);
    for (size_t i = 0; i < request->count; i++)
        ol_resolver_add(model->resolver, request->files[i], 0);
    ol_resolver_finish(model->resolver);
    list_problems(model);
}

static bool list_inputs(ol_model *model)
{
    ol_layout *layout = &model->layout;
    model->input_of = OL_NEW(&layout->arena, ol_input *, model->resolver->inputs.count);
    OL_EACH (entry, &model->resolver->objects) {
        ol_link_input *source = *entry;
        ol_input *input =
            ol_layout_new_input(layout, source->name, source->object, OL_NOTE_SECTION_DISCARDED);
        input->state = source;
        model->input_of[source->number] = input;
        if (source->code)
            ol_layout_fail(layout, (ol_problem){{.code = OL_ERROR_ONLY_LTO}, .file = source->name});
        else
            OL_PUSH(&layout->inputs, input);
    }
    return layout->inputs.count;
}

/* A linker takes the processor to be the newest that any input names, or else the oldest. */
static void find_machine(ol_model *model)
{
    ol_layout *layout = &model->layout;
    layout->arch = model->resolver->first ? model->resolver->first->object->arch : NULL;
    if (!layout->arch || !layout->arch->cpu_lacks)
        return;
    layout->cpu_lacks = layout->arch->cpu_lacks(0);
    OL_EACH (input, &layout->inputs) {
        const ol_elf *elf = ol_object_elf((*input)->object);
        ol_elf_attribute cpu;
        if (elf && ol_elf_file_attribute(elf, OL_VENDOR_ARM, OL_TAG_ARM_CPU_ARCH, &cpu))
            layout->cpu_lacks &= layout->arch->cpu_lacks(cpu.number);
    }
}

static void make(ol_layout *layout, const void *record)
{
    enum { USUAL_BASE = 0x400000 };
    const struct request *request = record;
    ol_model *model = (ol_model *)layout;
    OL_KEEP(&layout->arena, &model->slots);
    resolve_symbols(model, request);
    if (!list_inputs(model))
        return;
    find_machine(model);
    uint64_t usual =
        layout->arch && layout->arch->image_base ? layout->arch->image_base : USUAL_BASE;
    layout->base = ol_known(request->options.base ? *request->options.base : usual, OL_ASSUMED);
    ol_model_make_slots(model);
    ol_model_place_sections(model, &request->options);
}

ol_layout *ol_layout_model(ol_file *const *files, size_t count, const ol_layout_options *options)
{
    static const ol_layout_kind kind = {sizeof(ol_model), make,    NULL,
                                        ol_layout_read,   resolve, .term = term};
    return ol_layout_make(&kind, &(struct request){files, count, ol_layout_options_from(options)});
}
