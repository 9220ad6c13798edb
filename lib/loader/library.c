/* One file: whether the loader takes it, and what its dynamic section says. */
#include "loader/state.h"

#include "base/file.h"

#include <unistd.h>

/* Files with another calling convention for floating point are passed over too. */
static bool same_abi(const ol_elf *program, uint32_t flags)
{
    uint32_t mask = program->arch ? program->arch->loader.float_abi : 0,
             own = program->header.e_flags & mask;
    flags &= mask;
    return own == flags || (program->arch->loader.float_abi_is_optional && !(own && flags));
}

static bool has_header(const ol_elf *program, ol_bytes bytes)
{
    return ol_bytes_start_with(bytes, ELFMAG) &&
           bytes.size >= ol_elf_record_size(program, ELF_T_EHDR);
}

static uint16_t machine_in(ol_bytes bytes, bool big_endian)
{
    return (uint16_t)ol_load(bytes.data + offsetof(Elf32_Ehdr, e_machine), 2, big_endian);
}

static ol_header header_in(ol_bytes bytes)
{
    bool big_endian = bytes.data[EI_DATA] == ELFDATA2MSB;
    return (ol_header){OL_FORMAT_ELF, OL_OBJECT_OTHER, machine_in(bytes, big_endian),
                       bytes.data[EI_CLASS] == ELFCLASS32 ? 4 : 8, .big_endian = big_endian};
}

/* The loader reads the header as if it were of its own kind. */
static bool is_foreign(const ol_elf *program, ol_bytes bytes)
{
    size_t flags_at =
        program->word_size == 4 ? offsetof(Elf32_Ehdr, e_flags) : offsetof(Elf64_Ehdr, e_flags);
    return bytes.data[EI_CLASS] != program->header.e_ident[EI_CLASS] ||
           machine_in(bytes, program->big_endian) != program->header.e_machine ||
           !same_abi(program, (uint32_t)ol_load(bytes.data + flags_at, 4, program->big_endian));
}

/* Such as a library for FreeBSD. */
static bool is_for_another_system(const ol_elf *program, const ol_elf *library)
{
    uint8_t system = library->header.e_ident[EI_OSABI];
    return system != ELFOSABI_SYSV && system != ELFOSABI_GNU && system < ELFOSABI_ARM_AEABI &&
           system != program->header.e_ident[EI_OSABI];
}

bool ol_loader_is_executable(const ol_object *object, const ol_elf_dynamic *dynamic)
{
    return object->header.kind == OL_OBJECT_EXECUTABLE ||
           ol_elf_dynamic_value(dynamic, DT_FLAGS_1) & DF_1_PIE;
}

/* Only glibc minds a program, or another system's library. */
static bool is_library(const ol_elf *program, const ol_object *object, bool is_strict,
                       ol_error *error)
{
    const ol_elf *elf = ol_object_elf(object);
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    if (!elf)
        return OL_FAIL(error, OL_ERROR_WRONG_KIND, ol_file_kind(object->file));
    if (is_strict && is_for_another_system(program, elf))
        return OL_FAIL(error, OL_ERROR_BAD_HEADER);
    return ol_elf_dynamic_of(elf, &dynamic, error) &&
           ((dynamic.entries.count && !(is_strict && ol_loader_is_executable(object, &dynamic))) ||
            OL_FAIL(error, OL_ERROR_NOT_SHARED));
}

/* The loader needs no section headers, so damage to them does not stop it. */
static ol_object *open_object(ol_file *file, ol_error *error)
{
    ol_object *object = ol_object_open(file, error);
    ol_pass_on_no_memory(error);
    if (!object && ol_file_kind(file) == OL_FILE_ELF && (object = ol_elf_open_segments(file)))
        *error = (ol_error){0};
    return object;
}

static enum ol_trial_outcome judge_file(const ol_loader *loader, bool is_strict, ol_file *file,
                                        struct found *found)
{
    const ol_elf *program = ol_object_elf(program_of(loader)->loaded.object);
    ol_trial *trial = &found->trial;
    if (has_header(program, file->bytes)) {
        trial->header = header_in(file->bytes);
        if (is_foreign(program, file->bytes)) {
            trial->error.code = is_strict ? OL_ERROR_NONE : OL_ERROR_MIXED_MACHINES;
            return is_strict ? OL_TRIAL_FOREIGN : OL_TRIAL_REFUSED;
        }
    }
    found->object = open_object(file, &trial->error);
    if (found->object && is_library(program, found->object, is_strict, &trial->error))
        return OL_TRIAL_TAKEN;
    ol_object_close(found->object);
    found->object = NULL;
    return OL_TRIAL_REFUSED;
}

/* A directory can be opened, and so it ends the search. */
static enum ol_trial_outcome judge_failure(const ol_loader *loader, const ol_error *error)
{
    uint64_t number = error->code == OL_ERROR_SYSTEM ? error->detail[0] : 0;
    if (number == ENOENT)
        return OL_TRIAL_ABSENT;
    bool goes_on = number == EACCES || number == ENOTDIR || number == ENAMETOOLONG ||
                   (number == ELOOP && !loader->is_musl);
    return goes_on ? OL_TRIAL_UNOPENED : OL_TRIAL_REFUSED;
}

void ol_loader_examine(const ol_loader *loader, bool as_interpreter, struct found *found)
{
    ol_trial *trial = &found->trial;
    ol_file *file = ol_file_open_regular(found->path.text, &trial->error);
    ol_pass_on_no_memory(&trial->error);
    /* Modes are often lost in a sysroot, and restored as it is installed. */
    if (file && as_interpreter && !*loader->options.sysroot &&
        access(found->path.text, X_OK) != 0) {
        OL_FAIL(&trial->error, OL_ERROR_SYSTEM, (uint64_t)errno);
        trial->outcome = OL_TRIAL_REFUSED;
    } else {
        trial->outcome = file ? judge_file(loader, !loader->is_musl && !as_interpreter, file, found)
                              : judge_failure(loader, &trial->error);
    }
    ol_file_close(file);
}

static void read_run_path(ol_loader *loader, struct library *library, int64_t tag,
                          ol_run_path *path)
{
    path->written = ol_elf_dynamic_string(&library->dynamic, tag);
    ol_loader_split(loader, &library->loaded, path->written,
                    tag == DT_RPATH ? OL_FOUND_IN_RPATH : OL_FOUND_IN_RUNPATH, &path->directories);
}

static void read_flags(const ol_loader *loader, struct library *library)
{
    const ol_elf_dynamic *dynamic = &library->dynamic;
    ol_loaded *loaded = &library->loaded;
    uint64_t flags = ol_elf_dynamic_value(dynamic, DT_FLAGS);
    uint64_t more_flags = ol_elf_dynamic_value(dynamic, DT_FLAGS_1);
    loaded->binds_now = loader->is_musl || ol_elf_dynamic_find(dynamic, DT_BIND_NOW) ||
                        flags & DF_BIND_NOW || more_flags & DF_1_NOW;
    if (loader->is_musl)
        return;
    loaded->is_symbolic = ol_elf_dynamic_find(dynamic, DT_SYMBOLIC) || flags & DF_SYMBOLIC;
    loaded->forbids_dlopen = more_flags & DF_1_NOOPEN;
    library->skips_system_directories = more_flags & DF_1_NODEFLIB;
}

static bool read_needs(const ol_loader *loader, struct library *library, ol_error *error)
{
    OL_EACH (entry, &library->dynamic.entries) {
        bool is_filtee = entry->d_tag == DT_FILTER || entry->d_tag == DT_AUXILIARY;
        if (entry->d_tag != DT_NEEDED && (!is_filtee || loader->is_musl))
            continue;
        const char *name = ol_string_at(library->dynamic.strings, entry->d_un.d_val);
        if (!name)
            return OL_FAIL(error, OL_ERROR_BAD_DYNAMIC);
        OL_PUSH(&library->wanted, (struct wanted){name, entry->d_tag});
    }
    return true;
}

bool ol_loader_read_library(ol_loader *loader, struct library *library, ol_error *error)
{
    ol_loaded *loaded = &library->loaded;
    if (!ol_elf_view_of(loaded->object, &library->dynamic, &library->view, error) ||
        !read_needs(loader, library, error))
        return false;
    loaded->soname = ol_elf_dynamic_string(&library->dynamic, DT_SONAME);
    read_run_path(loader, library, DT_RPATH, &loaded->rpath);
    read_run_path(loader, library, DT_RUNPATH, &loaded->runpath);
    read_flags(loader, library);
    OL_EACH (version, &library->view.versions.by_index)
        if (version->name && !version->file && !version->is_base)
            OL_PUSH(&loaded->versions, version->name);
    return true;
}
