/* The sections of a model link. Like-named ones merge in input order, and each kind of output
 * section starts on a new page, as it would in a segment of its own:
 *
 *     0x401000  .text       .text of main.o, then .text.add of add.o
 *     0x402000  .eh_frame
 *     0x403000  .data       then .bss, which follows it */
#include "layout/model/model.h"

enum { PAGE_SIZE = 0x1000 };

/* In order of address. RELRO, the data that only the loader writes, stays near the code when .data
 * is moved. */
enum rank { CODE, CONSTANTS, TLS_DATA, TLS_ZEROS, RELRO, DATA, ZEROS, LARGE, UNLOADED, RANK_COUNT };

/* Something that takes room in an output section. */
struct part {
    const char *name;
    uint64_t size, alignment;
    uint32_t output;
    uint32_t order;
    ol_fact *address;
    const ol_output_section **placed_in;
};

struct output {
    ol_output_section section;
    uint64_t alignment;
    enum rank rank;
    bool is_pinned;
    uint64_t shift; /* from where its parts were first counted to where it ends up */
};

struct plan {
    ol_model *model;
    bool is_coff;
    OL_VECTOR(struct part) parts;
    OL_VECTOR(struct output) outputs;
    ol_dict output_by_name;                      /* to its place in `outputs`, plus 1 */
    OL_VECTOR(const ol_output_section *) pinned; /* those that take room in memory */
};

/* How much of an input section's name is its output section's. */
static size_t output_name_length(const struct plan *plan, const char *name)
{
    static const char *const families[] = {
        ".text",      ".rodata",     ".data.rel.ro", ".data",  ".bss",     ".tdata",
        ".tbss",      ".init_array", ".fini_array",  ".ctors", ".dtors",   ".gcc_except_table",
        ".ARM.exidx", ".ARM.extab",  ".sdata",       ".sbss",  ".srodata", ".ldata",
        ".lbss",      ".lrodata",
    };
    /* MinGW also has .text.startup and the like. */
    if (plan->is_coff)
        return *name ? 1 + strcspn(name + 1, "$.") : 0;
    for (size_t i = 0; i < OL_COUNT(families); i++) {
        if (name[0] != '.' || name[1] != families[i][1])
            continue;
        size_t length = strlen(families[i]);
        if (strncmp(name, families[i], length) == 0 && (!name[length] || name[length] == '.'))
            return length;
    }
    return strlen(name);
}

static void add_part(struct plan *plan, struct part part, uint32_t flags)
{
    ol_layout *layout = &plan->model->layout;
    const char *name = part.name;
    size_t length = output_name_length(plan, name);
    uint32_t *number = ol_dict_put(&plan->output_by_name, name, length);
    if (!*number) {
        struct output output = {.section.name = ol_arena_copy(&layout->arena, name, length)};
        OL_PUSH(&plan->outputs, output);
        *number = (uint32_t)plan->outputs.count;
    }
    struct output *output = &plan->outputs.items[*number - 1];
    output->section.flags |= flags;
    output->alignment = OL_MAX(output->alignment, part.alignment);
    part.output = *number - 1;
    part.order = (uint32_t)plan->parts.count;
    OL_PUSH(&plan->parts, part);
}

static void add_sections(struct plan *plan, const ol_input *input)
{
    for (size_t i = 1; i < input->section_count; i++) {
        const ol_section *section = &input->sections[i];
        ol_placement *placement = &input->placements[i];
        if (section->role != OL_SECTION_CONTENT || section->flags & OL_SECTION_EXCLUDE)
            continue;
        /* A COFF section need not say what it holds, and those of import libraries do not. */
        bool is_loaded = plan->is_coff && !(section->flags & OL_SECTION_DEBUG);
        if (ol_link_section_dropped(input->state, i))
            placement->start.note = OL_NOTE_GROUP_LOST;
        else
            add_part(plan,
                     (struct part){section->name, section->expanded_size, section->alignment,
                                   .address = &placement->start, .placed_in = &placement->output},
                     section->flags | (is_loaded ? OL_SECTION_ALLOC : 0));
    }
}

static void add_commons(struct plan *plan)
{
    ol_model *model = plan->model;
    OL_EACH (entry, &model->resolver->globals) {
        const ol_global *global = *entry;
        if (global->state != OL_GLOBAL_COMMON)
            continue;
        if (!model->commons)
            model->commons = OL_NEW(&model->layout.arena, ol_place, model->resolver->globals.count);
        const ol_symbol *symbol = ol_global_definition(global);
        bool is_tls = symbol->kind == OL_KIND_TLS;
        const char *name = is_tls ? ".tbss" : symbol->flags & OL_SYMBOL_LARGE ? ".lbss" : ".bss";
        ol_place *place = &model->commons[global->number];
        add_part(plan,
                 (struct part){name, global->size, global->value, .address = &place->address,
                               .placed_in = &place->output},
                 OL_SECTION_ALLOC | OL_SECTION_WRITE | (is_tls ? OL_SECTION_TLS : 0));
    }
}

static void add_tables(struct plan *plan)
{
    ol_model *model = plan->model;
    const ol_arch *arch = model->layout.arch;
    const uint32_t loaded = OL_SECTION_ALLOC | OL_SECTION_STORED;
    if (model->plt_size)
        add_part(plan, (struct part){".plt", model->plt_size, 16, .placed_in = &model->plt},
                 loaded | OL_SECTION_CODE);
    if (arch && !plan->is_coff)
        add_part(plan,
                 (struct part){".got", model->got_size, arch->word_size, .placed_in = &model->got},
                 loaded | OL_SECTION_WRITE);
}

/* Start-up code walks these from __NAME_start to __NAME_end, even where no input has an entry. */
static void add_empty_arrays(struct plan *plan)
{
    static const struct {
        const char *section, *start;
    } arrays[] = {
        {".preinit_array", "__preinit_array_start"},
        {".init_array", "__init_array_start"},
        {".fini_array", "__fini_array_start"},
    };
    for (size_t i = 0; i < OL_COUNT(arrays); i++)
        if (ol_resolver_find(plan->model->resolver, arrays[i].start))
            add_part(plan, (struct part){.name = arrays[i].section},
                     OL_SECTION_ALLOC | OL_SECTION_STORED | OL_SECTION_WRITE);
}

static enum rank rank_of(const ol_output_section *section)
{
    static const struct {
        const char *name;
        enum rank rank;
    } by_name[] = {
        {".got", RELRO},        {".data.rel.ro", RELRO},   {".init_array", RELRO},
        {".fini_array", RELRO}, {".preinit_array", RELRO}, {".lrodata", LARGE},
        {".ldata", LARGE},      {".lbss", LARGE},
    };
    uint32_t flags = section->flags;
    if (!(flags & OL_SECTION_ALLOC))
        return UNLOADED;
    if (flags & OL_SECTION_TLS)
        return flags & OL_SECTION_STORED ? TLS_DATA : TLS_ZEROS;
    for (size_t i = 0; i < OL_COUNT(by_name); i++)
        if (ol_same(section->name, by_name[i].name))
            return by_name[i].rank;
    return flags & OL_SECTION_CODE       ? CODE
           : !(flags & OL_SECTION_WRITE) ? CONSTANTS
           : flags & OL_SECTION_STORED   ? DATA
                                         : ZEROS;
}

static void warn(struct plan *plan, ol_error error, const char *section)
{
    ol_layout_fail(&plan->model->layout,
                   (ol_problem){error, .subject = section, .is_warning = true});
}

static void pin_sections(struct plan *plan, const ol_layout_options *options)
{
    for (size_t i = 0; i < options->section_start_count; i++) {
        const ol_assignment *pin = &options->section_starts[i];
        uint32_t number = ol_dict_find(&plan->output_by_name, pin->name);
        if (number && number <= plan->outputs.count) {
            plan->outputs.items[number - 1].is_pinned = true;
            plan->outputs.items[number - 1].section.address = pin->value;
        } else {
            warn(plan, (ol_error){.code = OL_ERROR_NO_SUCH_SECTION}, pin->name);
        }
    }
}

/* COFF orders the parts of a section by what follows the "$". */
static int compare_grouped(const void *left, const void *right)
{
    const struct part *a = left, *b = right;
    int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : OL_COMPARE(a->order, b->order);
}

static void fill_outputs(struct plan *plan)
{
    if (plan->is_coff)
        OL_SORT(&plan->parts, compare_grouped);
    OL_EACH (part, &plan->parts) {
        ol_output_section *section = &plan->outputs.items[part->output].section;
        uint64_t address = ol_align_up(section->address + section->size, part->alignment);
        section->size = address + part->size - section->address;
        if (part->address)
            *part->address = ol_known(address, OL_ASSUMED);
    }
}

/* A pinned section that has some of these addresses, or NULL. */
static const ol_output_section *pinned_within(const struct plan *plan, uint64_t start,
                                              uint64_t size)
{
    OL_EACH (pinned, &plan->pinned)
        if (start < (*pinned)->address + (*pinned)->size && (*pinned)->address < start + size)
            return *pinned;
    return NULL;
}

static void rank_outputs(struct plan *plan)
{
    ol_layout *layout = &plan->model->layout;
    OL_EACH (output, &plan->outputs) {
        const ol_output_section *section = &output->section;
        output->rank = rank_of(section);
        if (output->rank == TLS_DATA || output->rank == TLS_ZEROS)
            layout->tls.alignment = OL_MAX(layout->tls.alignment, OL_MAX(output->alignment, 1));
        if (!output->is_pinned || output->rank == UNLOADED || !section->size)
            continue;
        if (pinned_within(plan, section->address, section->size))
            warn(plan, (ol_error){.code = OL_ERROR_PINS_OVERLAP}, section->name);
        OL_PUSH(&plan->pinned, section);
    }
}

/* The first address from `next` on at which `output` is clear of the pinned sections. */
static uint64_t find_room(const struct plan *plan, const struct output *output, uint64_t next)
{
    next = ol_align_up(plan->is_coff ? ol_align_up(next, PAGE_SIZE) : next, output->alignment);
    /* Counted, since addresses may wrap. */
    for (size_t left = plan->pinned.count; left; left--) {
        const ol_output_section *pinned = pinned_within(plan, next, output->section.size);
        if (!pinned)
            break;
        next =
            ol_align_up(ol_align_up(pinned->address + pinned->size, PAGE_SIZE), output->alignment);
    }
    return next;
}

static void assign_addresses(struct plan *plan)
{
    ol_tls_block *tls = &plan->model->layout.tls;
    uint64_t next = plan->model->layout.base.value + PAGE_SIZE;
    const ol_output_section *first = NULL; /* of the segment, and not empty if that can be helped */
    uint32_t count = 0;
    for (enum rank rank = CODE; rank < RANK_COUNT; rank++) {
        if (rank == CONSTANTS || rank == TLS_DATA)
            next = ol_align_up(next, OL_MAX(PAGE_SIZE, tls->alignment));
        if (rank == CONSTANTS || rank == TLS_DATA || rank == DATA)
            first = NULL;
        OL_EACH (output, &plan->outputs) {
            ol_output_section *section = &output->section;
            if (output->rank != rank)
                continue;
            section->number = section->size ? ++count : 0;
            if (rank == UNLOADED)
                continue;
            if (!output->is_pinned)
                section->address = output->shift = find_room(plan, output, next);
            first = first && first->size ? first : section;
            section->segment_start = first->address;
            next = section->address + section->size;
            if (rank == TLS_DATA || rank == TLS_ZEROS) {
                tls->start = first->address;
                tls->size = next - tls->start;
            }
        }
    }
}

static void check_address_space(struct plan *plan, unsigned bits)
{
    OL_EACH (output, &plan->outputs) {
        const ol_output_section *section = &output->section;
        uint64_t last = section->address + section->size - 1;
        if (output->rank != UNLOADED && section->size &&
            (last < section->address || last > ol_mask(bits))) {
            warn(plan, (ol_error){OL_ERROR_PAST_ADDRESSES, {bits}}, section->name);
            return;
        }
    }
}

static void publish(struct plan *plan)
{
    ol_layout *layout = &plan->model->layout;
    layout->outputs = OL_NEW(&layout->arena, ol_output_section, plan->outputs.count);
    OL_EACH (output, &plan->outputs)
        layout->outputs[layout->output_count++] = output->section;
    OL_EACH (part, &plan->parts) {
        if (part->placed_in)
            *part->placed_in = &layout->outputs[part->output];
        if (part->address)
            part->address->value += plan->outputs.items[part->output].shift;
    }
}

void ol_model_place_sections(ol_model *model, const ol_layout_options *options)
{
    const ol_link_input *first = model->resolver->first;
    const ol_header *header = first ? &first->header : &model->resolver->objects.items[0]->header;
    struct plan plan = {model, .is_coff = header->format == OL_FORMAT_COFF};
    ol_arena scratch = {0};
    OL_KEEP(&scratch, &plan.parts, &plan.outputs, &plan.pinned, &plan.output_by_name);
    OL_EACH (input, &model->layout.inputs)
        add_sections(&plan, *input);
    add_commons(&plan);
    add_tables(&plan);
    add_empty_arrays(&plan);
    pin_sections(&plan, options);
    fill_outputs(&plan);
    rank_outputs(&plan);
    assign_addresses(&plan);
    check_address_space(&plan, 8U * header->word_size);
    publish(&plan);
    ol_arena_free(&scratch);
}
