/* A program as the loader has left it in a process. The files, their order and their addresses come
 * from there; the bindings are worked out anew, so that memory can be held against them. */
#include "layout/loaded/process.h"

#include "base/error.h"
#include "base/path.h"
#include "layout/loaded/loaded.h"
#include "object/index.h"

#include <pthread.h>

struct observed {
    struct image image;
    ol_process *process;
    bool has_lost_files;      /* changed or gone since they were loaded */
    pthread_mutex_t lock;     /* for the symbols, which are loaded when a row needs them */
    ol_symbol_index *indexes; /* by module */
};

struct request {
    pid_t pid;
    ol_file *core; /* or NULL */
    const char *const *files;
    ol_layout_options options;
};

static struct observed *observed_of(const ol_layout *layout)
{
    return (struct observed *)layout;
}

static const GElf_Phdr *segment_at(const struct module *module, uint32_t type, uint64_t address)
{
    const ol_elf *elf = module->file->object ? ol_object_elf(module->file->object) : NULL;
    for (size_t i = 0; elf && i < elf->segment_count; i++)
        if (elf->segments[i].p_type == type &&
            address - module->base.value - elf->segments[i].p_vaddr < elf->segments[i].p_memsz)
            return &elf->segments[i];
    return NULL;
}

static const struct module *module_at(const struct image *image, uint64_t address)
{
    for (size_t i = 0; i < ol_loader_file_count(image->loader); i++)
        if (segment_at(&image->modules[i], PT_LOAD, address))
            return &image->modules[i];
    return NULL;
}

/* Loads both tables, and indexes the fuller one. */
static const ol_symbol_index *symbols_of(struct observed *observed, const ol_loaded *file)
{
    ol_symbol_index *index = &observed->indexes[file->number];
    OL_ON_NO_MEMORY (NULL) {
        pthread_mutex_unlock(&observed->lock);
        ol_out_of_memory();
    }
    pthread_mutex_lock(&observed->lock);
    for (int table = OL_SYMBOLS_STATIC; table <= OL_SYMBOLS_DYNAMIC; table++)
        if (ol_object_load_symbols(file->object, table, &(ol_error){0}) && !index->count)
            ol_index_symbols(index, file->object, table);
    pthread_mutex_unlock(&observed->lock);
    return index;
}

static bool is_in_vdso(const ol_process *process, uint64_t address)
{
    enum { LARGEST_VDSO = 0x8000 };
    return process->vdso && address - process->vdso < LARGEST_VDSO;
}

static const ol_symbol *symbol_at(struct observed *observed, const struct module *module,
                                  uint64_t value)
{
    const ol_object *object = module->file->object;
    for (size_t i = 1; i < object->section_count; i++) {
        const ol_section *section = &object->sections[i];
        if ((section->flags & (OL_SECTION_ALLOC | OL_SECTION_TLS)) != OL_SECTION_ALLOC ||
            value - section->address >= section->size)
            continue;
        const ol_symbol *symbol = ol_symbol_at(symbols_of(observed, module->file), i, value);
        return symbol && (symbol->size || symbol->value == value) ? symbol : NULL;
    }
    return NULL;
}

ol_whereabouts ol_whereabouts_of(const ol_layout *layout, uint64_t address)
{
    struct observed *observed = observed_of(layout);
    const struct module *module = module_at(&observed->image, address);
    if (!module)
        return is_in_vdso(observed->process, address)
                   ? (ol_whereabouts){"[vdso]", .offset = address - observed->process->vdso}
                   : (ol_whereabouts){ol_process_path_at(observed->process, address), .offset = 0};
    uint64_t value = address - module->base.value;
    const ol_symbol *symbol = symbol_at(observed, module, value);
    return (ol_whereabouts){module->file->path, symbol ? symbol->name : NULL,
                            value - (symbol ? symbol->value : 0)};
}

/* A plugin may have been opened with RTLD_GLOBAL or RTLD_DEEPBIND. So where one refers or defines,
 * any definition will do: that at the hint, or else the first. */
static void bind_as_hinted(struct observed *observed, ol_site *site)
{
    const struct image *image = &observed->image;
    const ol_loaded *from = module_of(site->input)->file;
    OL_LOCAL ol_definitions all = {0};
    const ol_definition *best = NULL;
    ol_loader_definitions(image->loader, from->number, site->symbol->name, &all);
    OL_EACH (definition, &all)
        if ((from->plugin || definition->file->plugin) &&
            (!best ||
             image->modules[definition->file->number].base.value + definition->symbol.value ==
                 site->hint))
            best = definition;
    if (!best)
        return;
    symbols_of(observed, best->file);
    const ol_symbol *symbol =
        ol_object_symbol(best->file->object, OL_SYMBOLS_DYNAMIC, best->number);
    if (symbol)
        ol_loaded_bind(image, best->file, symbol, &site->target);
}

static void resolve(const ol_layout *layout, ol_site *site)
{
    struct observed *observed = observed_of(layout);
    ol_loaded_resolve(layout, site);
    if (site->target.place.address.note == OL_NOTE_LIBRARY_MISSING)
        site->target.place.address.note = OL_NOTE_LIBRARY_CHANGED;
    site->target.has_rival = site->symbol && ol_loader_plugin_count(observed->image.loader);
    if (site->is_second && site->target.has_rival)
        bind_as_hinted(observed, site);
}

/* Until its first call, a slot holds what the file has, moved with the file. */
static bool awaits_call(const ol_site *site, uint64_t found)
{
    const struct module *module = module_of(site->input);
    const ol_object *object = site->input->object;
    ol_cursor stored = ol_elf_cursor(
        ol_object_elf(object),
        ol_elf_bytes_at(ol_object_elf(object), site->place.address.value - module->base.value));
    return site->relocation->type == object->arch->jump_slot_type && !module->file->binds_now &&
           found == ol_take(&stored, object->header.word_size) + module->base.value;
}

static bool is_code(const struct observed *observed, uint64_t address)
{
    const struct module *module = module_at(&observed->image, address);
    return module
               ? segment_at(module, PT_LOAD, address)->p_flags & PF_X
               : is_in_vdso(observed->process, address) ||
                     (observed->has_lost_files && ol_process_path_at(observed->process, address));
}

/* A stripped file has no name for its GOT, but only slots take the loader's own types by name. */
static bool is_slot(const ol_layout *layout, const ol_site *site)
{
    return ol_starts_with(ol_site_section(site)->name, ".got") ||
           (site->symbol &&
            ol_arch_type(layout->arch, site->relocation->type)->flags & OL_TYPE_DYNAMIC);
}

/* The loader sets variables of its own before it protects them. */
static bool is_variable(const ol_site *site)
{
    const struct module *module = module_of(site->input);
    uint64_t place = site->place.address.value;
    const GElf_Phdr *segment = segment_at(module, PT_LOAD, place);
    return module->file->is_interpreter ||
           (segment && segment->p_flags & PF_W && !segment_at(module, PT_GNU_RELRO, place) &&
            !ol_starts_with(ol_site_section(site)->name, ".data.rel.ro"));
}

static enum ol_note account_for(const ol_layout *layout, const ol_site *site, uint64_t found,
                                bool is_ifunc)
{
    if (awaits_call(site, found))
        return OL_NOTE_NOT_BOUND_YET;
    /* glibc has a resolver that returns nothing, and is there only to be called early. */
    if (is_ifunc && (is_code(observed_of(layout), found) || (!found && !is_slot(layout, site))))
        return OL_NOTE_IFUNC_CHOSE;
    if (!is_slot(layout, site) && is_variable(site))
        return OL_NOTE_CHANGED_SINCE;
    return is_ifunc ? OL_NOTE_IFUNC_OVERWRITTEN : OL_NOTE_OVERWRITTEN;
}

static bool goes_by(const ol_loaded *file, const char *name)
{
    const ol_module *module = file->module;
    if (strchr(name, '/'))
        return ol_same(name, module->path) || ol_same(name, module->name) ||
               ol_is_same_file(name, module->path);
    return ol_same(name, basename(module->path)) || ol_same(name, basename(module->name)) ||
           (file->soname && ol_same(name, file->soname));
}

static void choose_inputs(struct image *image, const ol_process *process, const char *const *names)
{
    size_t count = ol_loader_file_count(image->loader);
    image->modules[0].is_input = !names || !*names;
    for (; names && *names; names++) {
        size_t i = 0;
        while (i < count && !goes_by(image->modules[i].file, *names))
            i++;
        if (i == count)
            ol_layout_fail(
                &image->layout,
                (ol_problem){{.code = OL_ERROR_NOT_LOADED}, *names, .other_file = process->name});
        else
            image->modules[i].is_input = image->modules[i].file->object;
    }
    for (const struct module *module = image->modules; module < image->modules + count; module++) {
        const ol_loaded *file = module->file;
        observed_of(&image->layout)->has_lost_files |= !file->object;
        if (file->error.code)
            ol_layout_fail(&image->layout, (ol_problem){file->error, .file = file->module->path});
        else if (module->is_input && file->module->is_unconfirmed)
            ol_layout_fail(
                &image->layout,
                (ol_problem){{.code = OL_ERROR_NO_BUILD_ID}, file->path, .is_warning = true});
    }
}

/* All at once, so that the rows are of one moment as nearly as may be. */
static void copy_memory(ol_layout *layout, ol_process *process)
{
    OL_LOCAL ol_relocations list = {0};
    OL_EACH (entry, &layout->inputs) {
        const ol_input *input = *entry;
        for (size_t i = 1; i < input->section_count; i++) {
            ol_loaded_read(layout, input, i, &(ol_bytes){0}, &list, NULL);
            ol_output_section *output = (ol_output_section *)input->placements[i].output;
            uint64_t size = OL_MIN(
                list.count ? list.items[list.count - 1].offset + 2 * sizeof(uint64_t) : 0,
                ol_elf_bytes_at(ol_object_elf(input->object), input->sections[i].address).size);
            uint8_t *copy = OL_NEW(&layout->arena, uint8_t, size);
            output->bytes = (ol_bytes){copy, process->read(process, output->address, copy, size)};
        }
    }
}

static bool open_process(struct observed *observed, const struct request *request,
                         ol_problem *problem)
{
    struct image *image = &observed->image;
    ol_arena *arena = &image->layout.arena;
    ol_process *process = observed->process = ol_process_start(arena);
    bool is_open = request->core ? ol_process_open_core(process, request->core, &problem->error)
                                 : ol_process_open(process, request->pid, &problem->error);
    problem->file = process->name;
    if (!is_open ||
        !ol_process_list_modules(
            process, (ol_module_places){request->options.sysroot, request->files}, problem))
        return false;
    ol_object *program = process->modules.items[0].object;
    problem->file = process->modules.items[0].path;
    if (!(image->layout.arch = program->arch))
        return OL_FAIL(&problem->error, OL_ERROR_NO_FORMULAS, program->header.machine);
    image->loader =
        ol_loader_open(arena, program, &(ol_loader_options){.process = process}, &problem->error);
    return image->loader;
}

static void make(ol_layout *layout, const void *record)
{
    const struct request *request = record;
    struct observed *observed = observed_of(layout);
    ol_problem problem = {0};
    pthread_mutex_init(&observed->lock, NULL);
    layout->is_observed = true;
    if (open_process(observed, request, &problem)) {
        size_t count = ol_loader_file_count(observed->image.loader);
        observed->indexes = OL_NEW(&layout->arena, ol_symbol_index, count);
        for (size_t i = 0; i < count; i++)
            OL_KEEP(&layout->arena, &observed->indexes[i]);
        ol_loaded_place_modules(&observed->image, NULL);
        choose_inputs(&observed->image, observed->process, request->files);
        ol_loaded_add_inputs(&observed->image);
        copy_memory(layout, observed->process);
    }
    /* Whatever else went wrong may be no more than that. */
    if (observed->process->has_ended) {
        layout->inputs.count = layout->problems.count = 0;
        problem = (ol_problem){{.code = OL_ERROR_NO_PROCESS}, .file = observed->process->name};
    }
    if (observed->process->cut.code)
        problem = (ol_problem){observed->process->cut, .file = observed->process->name};
    if (problem.error.code)
        ol_layout_fail(layout, problem);
}

static void release(ol_layout *layout)
{
    pthread_mutex_destroy(&observed_of(layout)->lock);
}

static ol_layout *observe(struct request request)
{
    static const ol_layout_kind kind = {
        sizeof(struct observed),   make, NULL, ol_loaded_read, resolve, ol_loaded_term, release,
        .account_for = account_for};
    return ol_layout_make(&kind, &request);
}

ol_layout *ol_layout_of_process(int pid, const char *const *files, const ol_layout_options *options)
{
    return observe((struct request){pid, NULL, files, ol_layout_options_from(options)});
}

ol_layout *ol_layout_of_core(ol_file *core, const char *const *files,
                             const ol_layout_options *options)
{
    return observe((struct request){0, core, files, ol_layout_options_from(options)});
}
