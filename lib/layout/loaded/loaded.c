/* A program as the loader leaves it. Only the program's own address can be given; the libraries'
 * change with every run, so they are assumed to follow one another. */
#include "layout/layout.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "layout/memory.h"
#include "loader/loader.h"
#include "read/elf/object.h"

struct module {
    ol_fact base;
    ol_tls_block tls;
};

struct image {
    ol_layout layout;
    ol_object *program;
    ol_loader *loader;
    struct module *modules; /* as the loader numbers its files */
    ol_relocations relocations;
};

static const struct image *image_of(const ol_layout *layout)
{
    return (const struct image *)layout;
}

static bool read_part(const ol_layout *layout, const ol_input *input, size_t section,
                      ol_bytes *contents, ol_relocations *list, ol_error *error)
{
    (void)error;
    const ol_relocations *all = &image_of(layout)->relocations;
    const ol_section *part = &input->sections[section];
    ol_bytes stored = ol_elf_bytes_at(ol_object_elf(input->object), part->address);
    *contents = (ol_bytes){stored.data, OL_MIN(stored.size, part->size)};
    list->count = 0;
    for (size_t i = ol_relocations_from(all, part->address);
         i < all->count && all->items[i].offset - part->address < part->size; i++) {
        ol_relocation relocation = all->items[i];
        relocation.offset -= part->address;
        OL_PUSH(list, relocation);
    }
    return true;
}

static void bind(const struct image *image, ol_binding binding, ol_target *target)
{
    while (ol_loader_file(image->loader, target->key) != binding.file)
        target->key++;
    const struct module *module = &image->modules[target->key];
    const ol_symbol *symbol = binding.symbol;
    bool is_absolute = symbol->place == OL_SYMBOL_ABSOLUTE;
    target->definition = symbol;
    target->defined_in = target->key ? binding.file->path : image->program->file->name;
    target->origin = is_absolute ? OL_ORIGIN_ABSOLUTE : OL_ORIGIN_LIBRARY;
    ol_fact *address = &target->place.address;
    *address = is_absolute ? ol_known(0, OL_DERIVED) : module->base;
    address->value += symbol->value + (symbol->kind == OL_KIND_TLS ? module->tls.start : 0);
    if (symbol->place == OL_SYMBOL_UNDEFINED)
        address->note = OL_NOTE_PLT_STANDS_IN;
    else if (target->key && !is_absolute)
        address->note = OL_NOTE_IN_LIBRARY_AT;
    if (symbol->kind == OL_KIND_IFUNC)
        *address = ol_missing(OL_NOTE_LOADER_CALLS_RESOLVER);
}

static void resolve(const ol_layout *layout, ol_site *site)
{
    const struct image *image = image_of(layout);
    ol_target *target = &site->target;
    if (!site->symbol) {
        target->place.address = ol_known(0, OL_DERIVED);
        return;
    }
    ol_binding binding =
        ol_loader_bind(image->loader, 0, site->relocation->symbol,
                       ol_lookup_class_of(image->program->arch, site->relocation->type));
    if (binding.doubt) {
        target->origin = OL_ORIGIN_UNDEFINED;
        target->place.address = ol_missing(OL_NOTE_LIBRARY_MISSING);
    } else if (binding.file) {
        bind(image, binding, target);
    } else {
        ol_target_leave_undefined(target, site->symbol->binding == OL_BIND_WEAK, OL_DERIVED);
    }
}

static ol_fact term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                    size_t choice)
{
    const struct image *image = image_of(layout);
    const struct module *module = &image->modules[site->target.key];
    ol_fact fact = module->base;
    (void)choice;
    if (letter == OL_LETTER_B)
        return image->modules[0].base;
    if (letter == OL_LETTER_S) {
        /* Without a symbol, a TLS offset counts from the start of the file's own block. */
        const ol_reloc_type *type = ol_arch_type(layout->arch, site->relocation->type);
        if (site->symbol || !(ol_formula_uses(&type->formula, OL_LETTER_DTP) ||
                              ol_formula_uses(&type->formula, OL_LETTER_TP)))
            return site->target.place.address;
        fact.value += module->tls.start;
        return fact;
    }
    if (!site->target.place.address.is_known)
        return site->target.place.address;
    if (letter == OL_LETTER_DTP) {
        fact.value += ol_tls_pointer(layout->arch, module->tls, letter);
        return fact;
    }
    bool is_tls = letter == OL_LETTER_TP || letter == OL_LETTER_MODULE;
    return ol_missing(is_tls ? OL_NOTE_LOADER_PLACES_TLS : OL_NOTE_NO_TERM);
}

static void release(ol_layout *layout)
{
    struct image *image = (struct image *)layout;
    ol_relocations_free(&image->relocations);
    ol_object_close(image->program);
}

/* Returns the end of the file's highest segment. */
static uint64_t measure(const ol_object *object, ol_tls_block *tls)
{
    const ol_elf *elf = ol_object_elf(object);
    uint64_t end = 0;
    for (size_t i = 0; i < elf->segment_count; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        if (segment->p_type == PT_TLS)
            *tls = (ol_tls_block){segment->p_vaddr, segment->p_memsz, segment->p_align};
        if (segment->p_type == PT_LOAD)
            end = OL_MAX(end, segment->p_vaddr + segment->p_memsz);
    }
    return end;
}

static void place_modules(struct image *image, const uint64_t *base)
{
    enum { LIBRARY_ALIGNMENT = 0x100000 };
    ol_layout *layout = &image->layout;
    const ol_header *header = &image->program->header;
    bool is_wide = header->word_size == 8;
    size_t count = ol_loader_file_count(image->loader);
    image->modules = OL_NEW(&layout->arena, struct module, count);

    /* Where Linux on x86 loads a program when addresses are not randomised. */
    uint64_t usual = is_wide ? 0x555555554000 : 0x56555000;
    image->modules[0].base = header->kind == OL_OBJECT_EXECUTABLE ? ol_known(0, OL_DERIVED)
                             : base                               ? ol_known(*base, OL_DERIVED)
                                                                  : ol_known(usual, OL_ASSUMED);
    layout->base = image->modules[0].base;
    measure(image->program, &image->modules[0].tls);
    uint64_t next = is_wide ? 0x7f0000000000 : 0xe0000000;
    for (size_t i = 1; i < count; i++) {
        const ol_loaded *file = ol_loader_file(image->loader, i);
        image->modules[i].base = ol_known(next, OL_ASSUMED);
        if (file->object)
            next += ol_align_up(measure(file->object, &image->modules[i].tls), LIBRARY_ALIGNMENT);
    }
}

/* The first reason that concerns one file; its `error` is none where there is no such reason. */
static ol_problem find_fault(const ol_loader *loader, size_t number)
{
    const ol_loaded *file = ol_loader_file(loader, number), *lacking;
    const char *name;
    if (!file->path)
        return (ol_problem){{.code = OL_ERROR_MISSING_LIBRARY},
                            ol_loader_file(loader, file->needed_by)->path,
                            .subject = file->name};
    if (!file->object)
        return (ol_problem){file->error, .file = file->path};
    if ((name = ol_loader_missing_version(loader, number, &lacking)))
        return (ol_problem){
            {.code = OL_ERROR_MISSING_VERSION}, file->path, lacking->path, .subject = name};
    if (ol_loader_has_program(loader) && (name = ol_loader_unbound_symbol(loader, number)))
        return (ol_problem){{.code = OL_ERROR_UNBOUND_SYMBOL}, file->path, .subject = name};
    return (ol_problem){0};
}

static void list_faults(struct image *image)
{
    for (size_t i = 0; i < ol_loader_file_count(image->loader); i++) {
        const ol_loaded *file = ol_loader_file(image->loader, i);
        ol_problem problem = find_fault(image->loader, i);
        if (!problem.error.code)
            continue;
        problem.is_warning = true;
        ol_layout_fail(&image->layout, problem);
        image->layout.loader_refuses |= file->object || !file->preloaded;
    }
}

/* The parts that rows are listed under: sections or, where their headers are gone, segments. */
static size_t list_parts(const ol_object *program, ol_section *parts, ol_output_section *outputs)
{
    const ol_elf *elf = ol_object_elf(program);
    bool by_segment = ol_elf_unlisted_dynamic(elf);
    size_t count = 1;
    for (size_t i = 1; !by_segment && i < program->section_count; i++) {
        ol_output_section output = ol_output_section_of(program, i);
        if (ol_output_takes_room(&output)) {
            outputs[count - 1] = output;
            parts[count++] = program->sections[i];
        }
    }
    for (size_t i = 0; by_segment && i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_LOAD)
            parts[count++] = (ol_section){"LOAD", elf->segments[i].p_vaddr,
                                          elf->segments[i].p_memsz, .flags = OL_SECTION_ALLOC};
    return count;
}

static void add_input(struct image *image)
{
    ol_layout *layout = &image->layout;
    ol_object *program = image->program;
    size_t most = program->section_count + ol_object_elf(program)->segment_count;
    ol_input *input = OL_NEW(&layout->arena, ol_input, 1);
    ol_section *parts = OL_NEW(&layout->arena, ol_section, most);
    ol_placement *placements = OL_NEW(&layout->arena, ol_placement, most);
    layout->outputs = OL_NEW(&layout->arena, ol_output_section, most);
    const ol_symbols *symbols = &program->symbols[OL_SYMBOLS_DYNAMIC];
    *input = (ol_input){program->file->name,
                        program,
                        parts,
                        list_parts(program, parts, layout->outputs),
                        symbols->items,
                        symbols->count,
                        .placements = placements};
    size_t covered = 0;
    for (size_t i = 1; i < input->section_count; i++) {
        ol_fact start = image->modules[0].base;
        start.value += parts[i].address;
        ol_output_section *output = &layout->outputs[layout->output_count++];
        *output = (ol_output_section){parts[i].name,
                                      start.value,
                                      parts[i].size,
                                      .load_offset = output->load_offset,
                                      .number = output->number,
                                      .flags = parts[i].flags};
        placements[i] = (ol_placement){start, .output = output};
        parts[i].flags |= OL_SECTION_RELOCATED;
        covered += ol_relocations_from(&image->relocations, parts[i].address + parts[i].size) -
                   ol_relocations_from(&image->relocations, parts[i].address);
    }
    /* Linkers leave unused entries zeroed. */
    size_t in_use = 0;
    OL_EACH (relocation, &image->relocations)
        in_use += relocation->type != 0;
    /* Parts that overlap would list a relocation once for each. */
    bool repeats = covered > image->relocations.count;
    if (covered < in_use || repeats)
        ol_layout_fail(layout, (ol_problem){{.code = OL_ERROR_BAD_DYNAMIC}, .file = input->name});
    if (!repeats)
        OL_PUSH(&layout->inputs, input);
}

static bool open_program(struct image *image, ol_file *file, const ol_layout_options *options,
                         ol_error *error)
{
    ol_object *program = image->program = ol_object_open(file, error);
    if (!program)
        return false;
    enum ol_object_kind kind = program->header.kind;
    if (!ol_object_elf(program) || (kind != OL_OBJECT_EXECUTABLE && kind != OL_OBJECT_SHARED))
        return OL_FAIL(error, OL_ERROR_NOT_LINKED);
    if (kind == OL_OBJECT_EXECUTABLE && options->base && *options->base)
        return OL_FAIL(error, OL_ERROR_FIXED_ADDRESS);
    size_t segments = ol_object_elf(program)->segment_count;
    if (ol_extent(0, segments, OL_MAX(program->section_count, segments)) > OL_LIMIT_MAPPING)
        return OL_FAIL(error, OL_ERROR_MAPPING_LIMIT, OL_LIMIT_MAPPING);
    image->layout.arch = program->arch;
    if (!ol_object_load_symbols(program, OL_SYMBOLS_DYNAMIC, error) ||
        !ol_object_dynamic_relocations(program, &image->relocations, error))
        return false;
    ol_loader_options search = {options->sysroot, options->library_path, options->preload, NULL};
    ol_relocations_sort(&image->relocations);
    image->loader = ol_loader_open(&image->layout.arena, program, &search, error);
    return image->loader;
}

struct request {
    ol_file *program;
    ol_layout_options options;
};

static void make(ol_layout *layout, const void *record)
{
    const struct request *request = record;
    struct image *image = (struct image *)layout;
    ol_problem problem = {.file = request->program->name};
    if (!open_program(image, request->program, &request->options, &problem.error)) {
        ol_layout_fail(layout, problem);
        return;
    }
    place_modules(image, request->options.base);
    list_faults(image);
    add_input(image);
}

ol_layout *ol_layout_loaded(ol_file *program, const ol_layout_options *options)
{
    static const ol_layout_kind kind = {sizeof(struct image), make, NULL, read_part, resolve, term,
                                        .release = release};
    return ol_layout_make(&kind, &(struct request){program, ol_layout_options_from(options)});
}
