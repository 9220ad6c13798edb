/* A program as the loader leaves it. Only the program's own address can be given; the libraries'
 * change with every run, so they are assumed to follow one another. The inputs are the program and
 * its plugins. */
#include "layout/loaded/loaded.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/pair.h"
#include "layout/memory.h"

static uint64_t end_of(const ol_section *part)
{
    return ol_extent(part->address, part->size, 1);
}

static void read_between(const ol_input *input, size_t section, uint64_t from, uint64_t to,
                         ol_bytes *contents, ol_relocations *list)
{
    const ol_section *part = &input->sections[section];
    ol_elf_relocations_between(module_of(input)->relocations, OL_MAX(from, part->address),
                               OL_MIN(to, end_of(part)), list);
    if (!list->count)
        return;
    OL_EACH (relocation, list)
        relocation->offset -= part->address;
    ol_bytes stored = ol_elf_bytes_at(ol_object_elf(input->object), part->address);
    *contents = (ol_bytes){stored.data, OL_MIN(stored.size, part->size)};
}

bool ol_loaded_read(const ol_layout *layout, const ol_input *input, size_t section,
                    ol_bytes *contents, ol_relocations *list, ol_error *error)
{
    (void)layout, (void)error;
    read_between(input, section, 0, UINT64_MAX, contents, list);
    return true;
}

static uint64_t cut(const ol_input *input, size_t number)
{
    return ol_elf_relocation_cut(module_of(input)->relocations, number);
}

static size_t place_of(uint32_t symbol, enum ol_lookup_class class)
{
    return (size_t)symbol * OL_LOOKUP_CLASS_COUNT + class;
}

/* NULL where the sections list a relocation that the loader does not apply. */
static const struct binding *binding_at(const ol_layout *layout, const ol_site *site)
{
    const struct module *module = module_of(site->input);
    size_t place = place_of(site->relocation->symbol,
                            ol_lookup_class_of(layout->arch, site->relocation->type));
    uint32_t number = place < module->place_count ? module->binding_numbers[place] : 0;
    return number ? &module->bindings[number - 1] : NULL;
}

void ol_loaded_bind(const struct image *image, const ol_loaded *file, const ol_symbol *symbol,
                    ol_target *target)
{
    const struct module *module = &image->modules[file->number];
    bool is_absolute = symbol->place == OL_SYMBOL_ABSOLUTE;
    target->key = (uint32_t)file->number;
    target->definition = symbol;
    target->defined_in = file->path;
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

void ol_loaded_resolve(const ol_layout *layout, ol_site *site)
{
    ol_target *target = &site->target;
    if (!site->symbol) {
        target->key = (uint32_t)module_of(site->input)->file->number;
        target->place.address = ol_known(0, OL_DERIVED);
        return;
    }
    const struct binding *binding = binding_at(layout, site);
    if (!binding || binding->reference->is_doubtful) {
        target->origin = OL_ORIGIN_UNDEFINED;
        target->place.address = ol_missing(binding ? OL_NOTE_LIBRARY_MISSING : OL_NOTE_NO_TERM);
    } else if (binding->reference->bound_to) {
        ol_loaded_bind(image_of(layout), binding->reference->bound_to, &binding->definition,
                       target);
    } else {
        ol_target_leave_undefined(target, binding->reference->is_weak, OL_DERIVED);
    }
}

ol_fact ol_loaded_term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                       size_t choice)
{
    const struct image *image = image_of(layout);
    const struct module *module = &image->modules[site->target.key];
    ol_fact fact = module->base;
    (void)choice;
    if (letter == OL_LETTER_B)
        return module_of(site->input)->base;
    if (letter == OL_LETTER_Z && site->target.definition)
        return ol_known(ol_loader_copy_size(image->loader, site->symbol, site->target.definition),
                        OL_DERIVED);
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
    ol_object_close(image_of(layout)->program);
    ol_object_close(image_of(layout)->for_loader);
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

/* Where Linux on x86 loads a program when addresses are not randomised. */
static ol_fact base_of_program(const ol_header *header, const uint64_t *given)
{
    return header->kind == OL_OBJECT_EXECUTABLE ? ol_known(0, OL_DERIVED)
           : given                              ? ol_known(*given, OL_DERIVED)
                   : ol_known(header->word_size == 8 ? 0x555555554000 : 0x56555000, OL_ASSUMED);
}

void ol_loaded_place_modules(struct image *image, const uint64_t *base)
{
    enum { LIBRARY_ALIGNMENT = 0x100000 };
    const ol_header *header = &ol_loader_file(image->loader, 0)->object->header;
    size_t count = ol_loader_file_count(image->loader);
    uint64_t next = header->word_size == 8 ? 0x7f0000000000 : 0xe0000000;
    image->modules = OL_NEW(&image->layout.arena, struct module, count);
    for (size_t i = 0; i < count; i++) {
        struct module *module = &image->modules[i];
        const ol_loaded *file = module->file = ol_loader_file(image->loader, i);
        module->object = file->object;
        uint64_t size = file->object ? measure(file->object, &module->tls) : 0;
        module->base = file->module ? ol_known(file->module->base, OL_DERIVED)
                       : i          ? ol_known(next, OL_ASSUMED)
                                    : base_of_program(header, base);
        next += i ? ol_align_up(size, LIBRARY_ALIGNMENT) : 0;
    }
    image->layout.base = image->modules[0].base;
}

/* Why a file is not loaded, or why another might be. */
static ol_problem find_absence(const ol_loader *loader, const ol_loaded *file)
{
    const char *asker = ol_loader_file(loader, file->needed_by)->path;
    if (file->is_interpreter && !file->path)
        return (ol_problem){{.code = OL_ERROR_MISSING_INTERPRETER}, asker, .subject = file->name};
    enum ol_error_code code =
        file->rival ? OL_ERROR_DEPENDS_ON_PROCESSOR : OL_ERROR_MISSING_LIBRARY;
    return (ol_problem){{.code = code}, asker, file->rival, .subject = file->name};
}

/* The first reason that concerns a file that is there; its `error` is none where there is none. */
static ol_problem find_fault(const ol_loader *loader, const ol_loaded *file)
{
    if (file->error.code)
        return (ol_problem){file->error, .file = file->path};
    OL_EACH (version, &file->missing_versions)
        if (!version->only_warns)
            return (ol_problem){{.code = OL_ERROR_MISSING_VERSION},
                                file->path,
                                version->lacking->path,
                                .subject = version->name};
    OL_EACH (reference, &file->references)
        if (ol_reference_fails(reference) && ol_loader_has_program(loader))
            return (ol_problem){{.code = OL_ERROR_UNBOUND_SYMBOL},
                                file->path,
                                .subject = ol_loaded_symbol(file, reference->symbol).name};
    return (ol_problem){0};
}

static void warn(struct image *image, ol_problem problem, bool stops_loader)
{
    if (!problem.error.code)
        return;
    problem.is_warning = true;
    ol_layout_fail(&image->layout, problem);
    image->layout.loader_refuses |= stops_loader;
}

static void list_faults(struct image *image)
{
    for (size_t i = 0; i < ol_loader_file_count(image->loader); i++) {
        const ol_loaded *file = ol_loader_file(image->loader, i);
        if (!file->path || file->rival)
            warn(image, find_absence(image->loader, file), !file->preloaded && !file->rival);
        warn(image, find_fault(image->loader, file), file->object || !file->preloaded);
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

static size_t most_parts(const ol_object *object)
{
    return object->section_count + ol_object_elf(object)->segment_count;
}

static void list_bindings(ol_arena *arena, struct module *module)
{
    const ol_loaded *file = module->file;
    OL_EACH (reference, &file->references)
        module->place_count = OL_MAX(module->place_count, place_of(reference->symbol + 1, 0));
    module->bindings = OL_NEW(arena, struct binding, file->references.count);
    module->binding_numbers = OL_NEW(arena, uint32_t, module->place_count);
    OL_EACH (reference, &file->references) {
        uint32_t i = (uint32_t)(reference - file->references.items);
        module->bindings[i].reference = reference;
        if (reference->bound_to)
            module->bindings[i].definition =
                ol_loaded_symbol(reference->bound_to, reference->definition);
        module->binding_numbers[place_of(reference->symbol, reference->lookup_class)] = i + 1;
    }
}

static bool read_input(ol_layout *layout, struct module *module)
{
    ol_object *object = module->object;
    ol_problem problem = {.file = module->file->path};
    size_t segments = ol_object_elf(object)->segment_count;
    if (ol_extent(0, segments, OL_MAX(object->section_count, segments)) > OL_LIMIT_MAPPING)
        OL_FAIL(&problem.error, OL_ERROR_MAPPING_LIMIT, OL_LIMIT_MAPPING);
    if (!problem.error.code && !module->relocations)
        module->relocations = ol_elf_by_address_of(object, &problem.error);
    if (problem.error.code)
        return ol_layout_fail(layout, problem);
    if (!module->bindings)
        list_bindings(&layout->arena, module);
    return true;
}

static int compare_parts(const void *left, const void *right)
{
    return OL_COMPARE(((const ol_section *)left)->address, ((const ol_section *)right)->address);
}

/* Each relocation must lie in just one part. False where parts overlap at one. */
static bool check_parts(ol_layout *layout, const ol_input *input)
{
    const ol_elf_by_address *table = module_of(input)->relocations;
    ol_problem damage = {{.code = OL_ERROR_BAD_DYNAMIC}, .file = input->name};
    OL_LOCAL OL_VECTOR(ol_section) parts = {0};
    for (size_t i = 1; i < input->section_count; i++)
        OL_PUSH(&parts, input->sections[i]);
    OL_PUSH(&parts, (ol_section){.address = UINT64_MAX});
    OL_SORT(&parts, compare_parts);
    OL_LOCAL ol_relocations found = {0};
    bool has_strays = false;
    uint64_t covered = 0;
    OL_EACH (part, &parts) {
        ol_elf_relocations_between(table, part->address, OL_MIN(covered, end_of(part)), &found);
        if (found.count)
            return ol_layout_fail(layout, damage);
        ol_elf_relocations_between(table, covered, part->address, &found);
        /* Linkers leave unused entries zeroed. */
        OL_EACH (relocation, &found)
            has_strays |= relocation->type != 0;
        covered = OL_MAX(covered, end_of(part));
    }
    if (has_strays)
        ol_layout_fail(layout, damage);
    return true;
}

static void add_input(ol_layout *layout, struct module *module)
{
    ol_object *object = module->object;
    ol_input *input = OL_NEW(&layout->arena, ol_input, 1);
    ol_section *parts = OL_NEW(&layout->arena, ol_section, most_parts(object));
    ol_placement *placements = OL_NEW(&layout->arena, ol_placement, most_parts(object));
    const ol_symbols *symbols = &object->symbols[OL_SYMBOLS_DYNAMIC];
    *input = (ol_input){module->file->path,
                        object,
                        parts,
                        list_parts(object, parts, layout->outputs + layout->output_count),
                        symbols->items,
                        symbols->count,
                        placements,
                        .state = module};
    for (size_t i = 1; i < input->section_count; i++) {
        ol_fact start = module->base;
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
    }
    if (check_parts(layout, input))
        OL_PUSH(&layout->inputs, input);
}

static void choose_inputs(struct image *image)
{
    image->modules[0].is_input = true;
    for (size_t i = 0; i < ol_loader_plugin_count(image->loader); i++) {
        const ol_loaded *file = ol_loader_plugin(image->loader, i)->file;
        image->modules[file->number].is_input = file->object;
    }
}

void ol_loaded_add_inputs(struct image *image)
{
    ol_layout *layout = &image->layout;
    size_t count = ol_loader_file_count(image->loader), output_count = 0;
    for (struct module *module = image->modules; module < image->modules + count; module++)
        output_count += module->is_input ? most_parts(module->object) : 0;
    layout->outputs = OL_NEW(&layout->arena, ol_output_section, output_count);
    for (struct module *module = image->modules; module < image->modules + count; module++)
        if (module->is_input && read_input(layout, module))
            add_input(layout, module);
}

/* The program's symbols and relocations are read while the loader searches. */
struct opening {
    struct image *image;
    ol_loader_options search;
    const uint64_t *base;
    ol_error *error;
    const ol_elf_by_address *relocations;
};

static void run_loader(void *context)
{
    const struct opening *opening = context;
    struct image *image = opening->image;
    image->loader =
        ol_loader_open(&image->layout.arena, image->for_loader, &opening->search, opening->error);
    if (!image->loader)
        return;
    ol_loaded_place_modules(image, opening->base);
    list_bindings(&image->layout.arena, &image->modules[0]);
}

/* A fault shows again when the program becomes an input. */
static void read_ahead(void *context)
{
    struct opening *opening = context;
    opening->relocations = ol_elf_by_address_of(opening->image->program, &(ol_error){0});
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
    image->layout.arch = program->arch;
    struct opening opening = {image, ol_loader_options_from(&image->layout.arena, options),
                              options->base, error, NULL};
    if (!(image->for_loader = ol_object_open(file, error)))
        return false;
    /* Both go through the dynamic symbols. */
    size_t symbols = ol_elf_find_section(ol_object_elf(program), SHT_DYNSYM);
    ol_run_pair((ol_errand){run_loader, &opening}, (ol_errand){read_ahead, &opening},
                2 * program->sections[symbols].size);
    if (!image->loader)
        return false;
    image->modules[0].object = program;
    image->modules[0].relocations = opening.relocations;
    return true;
}

static void make(ol_layout *layout, const void *record)
{
    const ol_load_request *request = record;
    struct image *image = (struct image *)layout;
    ol_problem problem = {.file = request->program->name};
    if (!open_program(image, request->program, &request->options, &problem.error)) {
        ol_layout_fail(layout, problem);
        return;
    }
    list_faults(image);
    choose_inputs(image);
    ol_loaded_add_inputs(image);
}

ol_layout *ol_layout_loaded(ol_file *program, const ol_layout_options *options)
{
    static const ol_layout_kind kind = {sizeof(struct image),
                                        make,
                                        NULL,
                                        ol_loaded_read,
                                        ol_loaded_resolve,
                                        ol_loaded_term,
                                        .release = release,
                                        .cut = cut,
                                        .read_between = read_between};
    return ol_layout_make(ol_file_kind(program) == OL_FILE_PE ? &ol_moved_image : &kind,
                          &(ol_load_request){program, ol_layout_options_from(options)});
}
