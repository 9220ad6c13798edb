/* Which files a process has loaded, and where. A fresh search would miss its LD_LIBRARY_PATH, its
 * LD_PRELOAD and its plugins, so this follows the list that the loader keeps for debuggers:
 *
 *     AT_ENTRY -> the program -> DT_DEBUG -> r_debug -> link_map -> link_map ...
 *
 * A file counts only if its program headers and notes, the build ID among them, are those in
 * memory. */
#include "read/process/process.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "read/elf/notes.h"

/* In words. */
enum { DEBUG_MAP = 1, DEBUG_STATE = 3, DEBUG_SIZE };
enum { MAP_BASE, MAP_NAME, MAP_DYNAMIC, MAP_NEXT, MAP_SIZE };

enum likeness { DIFFERENT, UNSEEN, SAME };

static bool read_words(ol_process *process, uint64_t address, uint64_t *words, size_t count)
{
    uint8_t bytes[MAP_SIZE * sizeof *words];
    size_t size = process->word_size;
    if (process->read(process, address, bytes, count * size) < count * size)
        return false;
    for (size_t i = 0; i < count; i++)
        words[i] = ol_load(bytes + i * size, process->word_size, process->big_endian);
    return true;
}

const char *ol_process_path_at(const ol_process *process, uint64_t address)
{
    size_t after = OL_PARTITION(process->mappings.items, process->mappings.count, mapping,
                                mapping->start <= address);
    const ol_mapping *mapping = after ? &process->mappings.items[after - 1] : NULL;
    return mapping && address < mapping->end && *mapping->path == '/' ? mapping->path : NULL;
}

static enum likeness compare(ol_process *process, uint64_t address, ol_bytes stored)
{
    uint8_t found[4096];
    size_t size = process->read(process, address, found, OL_MIN(stored.size, sizeof found));
    return !size ? UNSEEN : memcmp(found, stored.data, size) != 0 ? DIFFERENT : SAME;
}

static bool has_build_id(const ol_elf *elf, ol_bytes bytes, uint64_t alignment)
{
    ol_elf_notes notes = ol_elf_notes_in(elf, bytes, alignment);
    for (ol_elf_note note; ol_elf_take_note(&notes, &note);)
        if (note.type == NT_GNU_BUILD_ID && ol_elf_note_is_from(&note, "GNU"))
            return true;
    return false;
}

/* SAME only on the word of a build ID. `dynamic` is 0 where it is not known. */
static enum likeness likeness_of(ol_process *process, const ol_elf *elf, uint64_t base,
                                 uint64_t dynamic)
{
    enum { MOST_NOTES = 16 };
    enum likeness best = UNSEEN;
    ol_bytes headers = ol_skip(elf->image, elf->header.e_phoff), notes;
    headers.size = OL_MIN(headers.size, elf->segment_count * elf->header.e_phentsize);
    for (size_t i = 0, count = 0; i < elf->segment_count && count < MOST_NOTES; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        uint64_t address = base + segment->p_vaddr;
        enum likeness part = UNSEEN;
        if (segment->p_type == PT_DYNAMIC && dynamic && address != dynamic)
            return DIFFERENT;
        if (segment->p_type == PT_LOAD && !segment->p_offset &&
            elf->header.e_phoff + headers.size <= segment->p_filesz && !count++)
            part = compare(process, address + elf->header.e_phoff, headers);
        if (segment->p_type == PT_NOTE && segment->p_memsz && ++count &&
            ol_slice(elf->image, segment->p_offset, segment->p_filesz, &notes) &&
            (part = compare(process, address, notes)) == SAME &&
            has_build_id(elf, notes, segment->p_align))
            best = SAME;
        if (part == DIFFERENT)
            return DIFFERENT;
    }
    return best;
}

struct search {
    ol_process *process;
    ol_module *module;
    uint64_t dynamic; /* 0 for the program, whose base follows from its entry point */
    bool is_deleted;
};

static bool try_path(const struct search *search, const char *directory, const char *path)
{
    ol_process *process = search->process;
    ol_module *module = search->module;
    ol_error error = {0};
    if (!directory)
        return false;
    ol_file *file =
        ol_file_open_regular(ol_arena_printf(&process->arena, "%s%s", directory, path), &error);
    if (file && directory == process->root)
        ol_file_rename(file, path);
    ol_object *object = file ? ol_object_open(file, &error) : NULL;
    ol_file_close(file);
    const ol_elf *elf = object ? ol_object_elf(object) : NULL;
    enum likeness likeness = DIFFERENT;
    if (elf && elf->word_size == process->word_size) {
        module->base = search->dynamic ? module->base : process->entry - elf->header.e_entry;
        likeness = likeness_of(process, elf, module->base, search->dynamic);
        /* An entry point that has moved puts the headers where nothing is. */
        if (!search->dynamic && module->base % 0x1000)
            likeness = DIFFERENT;
    }
    if (likeness == DIFFERENT || (likeness == UNSEEN && search->is_deleted)) {
        if (module->error.code != OL_ERROR_FILE_CHANGED && !ol_error_is_absence(&error))
            module->error = file ? (ol_error){.code = OL_ERROR_FILE_CHANGED} : error;
        ol_object_close(object);
        return false;
    }
    module->error = (ol_error){0};
    module->object = object;
    module->path = object->file->name;
    module->is_unconfirmed = likeness == UNSEEN && process->file;
    return true;
}

static ol_module *add_module(ol_process *process, ol_module_places places, ol_module module,
                             uint64_t dynamic)
{
    static const char mark[] = " (deleted)";
    bool is_deleted = ol_ends_with(module.path, mark);
    const char *path = module.path = ol_arena_copy(
        &process->arena, module.path, strlen(module.path) - (is_deleted ? strlen(mark) : 0));
    module.name = module.name && *module.name ? module.name : path;
    module.error.code = OL_ERROR_FILE_GONE;
    OL_PUSH(&process->modules, module);
    struct search search = {process, &process->modules.items[process->modules.count - 1], dynamic,
                            is_deleted};
    bool is_found = try_path(&search, places.sysroot, path) ||
                    try_path(&search, process->root, path) || try_path(&search, "", path);
    for (const char *const *file = places.files; !is_found && file && *file; file++)
        is_found = (ol_same(basename(*file), basename(path)) ||
                    ol_same(basename(*file), basename(module.name))) &&
                   try_path(&search, "", *file);
    return search.module;
}

/* Where r_debug is: in the program's DT_DEBUG or, if the loader was itself run as the program,
 * among its symbols. False for a static program, which keeps no list. */
static bool find_list(ol_process *process, const ol_module *program, uint64_t *address)
{
    const ol_elf *elf = ol_object_elf(program->object);
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    ol_elf_dynamic_of(elf, &dynamic, &(ol_error){0});
    const GElf_Dyn *entry = ol_elf_dynamic_find(&dynamic, DT_DEBUG);
    for (size_t i = 0; entry && i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_DYNAMIC)
            read_words(process,
                       program->base + elf->segments[i].p_vaddr +
                           (2 * (uint64_t)(entry - dynamic.entries.items) + 1) * process->word_size,
                       address, 1);
    if (process->interpreter_base ||
        !ol_object_load_symbols(program->object, OL_SYMBOLS_DYNAMIC, &(ol_error){0}))
        return process->interpreter_base;
    OL_EACH (symbol, &program->object->symbols[OL_SYMBOLS_DYNAMIC])
        if (ol_same(symbol->name, "_r_debug") && symbol->place == OL_SYMBOL_IN_SECTION)
            *address = program->base + symbol->value;
    return *address && !entry;
}

static const char *read_name(ol_process *process, uint64_t address)
{
    char name[PATH_MAX];
    size_t size = process->read(process, address, name, sizeof name);
    return ol_arena_copy(&process->arena, name, strnlen(name, size));
}

/* The vDSO is on the list too, and has no file. */
static bool follow_list(ol_process *process, ol_module_places places, uint64_t next,
                        uint64_t interpreter, ol_error *error)
{
    uint64_t map[MAP_SIZE];
    for (size_t count = 0; next; next = map[MAP_NEXT]) {
        if (++count > OL_LIMIT_INCLUDED_FILES)
            return OL_FAIL(error, OL_ERROR_INCLUSION_LIMIT, OL_LIMIT_INCLUDED_FILES);
        if (!read_words(process, next, map, MAP_SIZE))
            return OL_FAIL(error, OL_ERROR_BAD_LINK_MAP);
        ol_module module = {read_name(process, map[MAP_NAME]),
                            ol_process_path_at(process, map[MAP_DYNAMIC]), .base = map[MAP_BASE],
                            .is_interpreter = map[MAP_BASE] == interpreter};
        if (module.path)
            add_module(process, places, module, map[MAP_DYNAMIC]);
        else if (map[MAP_BASE] != process->vdso && strchr(module.name, '/'))
            return OL_FAIL(error, OL_ERROR_BAD_LINK_MAP);
    }
    return process->modules.count || OL_FAIL(error, OL_ERROR_BAD_LINK_MAP);
}

static int compare_mappings(const void *left, const void *right)
{
    return OL_COMPARE(((const ol_mapping *)left)->start, ((const ol_mapping *)right)->start);
}

static bool has_program(const ol_process *process, ol_problem *problem)
{
    const ol_module *program = process->modules.items;
    if (!program->object)
        *problem = (ol_problem){program->error, .file = program->path};
    return program->object;
}

bool ol_process_list_modules(ol_process *process, ol_module_places places, ol_problem *problem)
{
    OL_SORT(&process->mappings, compare_mappings);
    const char *path = ol_process_path_at(process, process->entry);
    if (!path)
        return OL_FAIL(&problem->error, OL_ERROR_BAD_LINK_MAP);
    const ol_module *started = add_module(process, places, (ol_module){.path = path}, 0);
    uint64_t list = 0, debug[DEBUG_SIZE];
    if (!has_program(process, problem) || !find_list(process, started, &list))
        return started->object;
    if (list && !read_words(process, list, debug, DEBUG_SIZE))
        return OL_FAIL(&problem->error, OL_ERROR_BAD_LINK_MAP);
    /* The state is an int at the start of its word. */
    if (!list ||
        (uint32_t)(debug[DEBUG_STATE] >> (process->big_endian ? 8 * process->word_size - 32 : 0)))
        return OL_FAIL(&problem->error, OL_ERROR_STILL_LOADING);
    uint64_t interpreter = process->interpreter_base ? process->interpreter_base : started->base;
    process->modules.count = 0;
    ol_object_close(started->object);
    return follow_list(process, places, debug[DEBUG_MAP], interpreter, &problem->error) &&
           has_program(process, problem);
}
