/* Rules for a library or an interpreter that the loader does not find, or cannot use. It says the
 * same of them all, "cannot open shared object file", so the point is to find what was meant. */
#include "diagnose/rules/unloaded.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/load_time.h"
#include "diagnose/evidence/nearby.h"
#include "diagnose/report.h"

#include <unistd.h>

struct lost {
    ol_context *context;
    const ol_loaded *library, *user;
    const char *name; /* without any directory */
    ol_trials trials;
    ol_finding finding;
};

static bool conclude(struct lost *lost, enum ol_form form, const char *file)
{
    lost->finding.form = form;
    lost->finding.file = file;
    return true;
}

static bool conclude_foreign(struct lost *lost, const char *path, const ol_header *header)
{
    ol_header *kept = NEW(lost->context, ol_header, 1);
    *kept = *header;
    lost->finding.machine = kept;
    lost->finding.other_machine = &lost->context->process->program->header;
    return conclude(lost, OL_BAD_LIBRARY_MACHINE, path);
}

static bool is_dangling(struct lost *lost, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0)
        return false;
    lost->finding.other_file = ol_arena_copy(lost->context->arena, target, (size_t)length);
    return conclude(lost, OL_NOT_FOUND_DANGLING, path);
}

/* A library for musl asks for libc.so, which under glibc is a script for the linker. */
static bool is_musls_libc(const struct lost *lost)
{
    return !ol_loader_is_musl(lost->context->process->loader) &&
           (ol_starts_with(lost->name, "libc.musl-") ||
            (ol_same(lost->name, "libc.so") && lost->user->number));
}

/* Debug information alone is a shared library by its header, and has no such simple fix. */
static bool is_unshared(const ol_trial *trial)
{
    ol_object *object = trial->error.code == OL_ERROR_NOT_SHARED ? ol_object_at(trial->path) : NULL;
    size_t code = object ? ol_object_find_section(object, ".text") : 0;
    bool has_code = code && object->sections[code].flags & OL_SECTION_STORED;
    ol_object_close(object);
    return has_code || ol_error_is_kind(&trial->error, OL_FILE_ARCHIVE);
}

static enum ol_form classify(struct lost *lost, const ol_trial *trial)
{
    if (ol_error_is_kind(&trial->error, OL_FILE_LINKER_SCRIPT))
        return is_musls_libc(lost) ? OL_BAD_LIBRARY_MUSL : OL_BAD_LIBRARY_SCRIPT;
    if (!ol_error_is_kind(&trial->error, OL_FILE_TEXT))
        return is_unshared(trial) ? OL_BAD_LIBRARY_UNSHARED : OL_BAD_LIBRARY;
    if ((lost->finding.other_file = ol_lost_link_target(lost->context, trial->path)))
        return OL_BAD_LIBRARY_LINK;
    return ol_is_placeholder(lost->context, trial->path) ? OL_BAD_LIBRARY_PLACEHOLDER
                                                         : OL_BAD_LIBRARY;
}

static bool is_refused(struct lost *lost, const ol_trial *trial)
{
    if (trial->error.code == OL_ERROR_MIXED_MACHINES)
        return conclude_foreign(lost, trial->path, &trial->header);
    lost->finding.error = trial->error;
    return conclude(lost, classify(lost, trial), trial->path);
}

static bool is_on_path_itself(struct lost *lost, const ol_trial *trial)
{
    const char *entry = ol_directory_of(lost->context->arena, trial->path);
    if (!ol_starts_with(basename(entry), lost->name))
        return false;
    lost->finding.option = ol_way_of(lost->context, trial->source, trial->owner);
    return conclude(lost, OL_NOT_FOUND_FILE_ON_PATH, entry);
}

/* The search met something of that name. What ends it says most, and a copy for another machine
 * least, since systems keep those side by side. */
static bool was_met(struct lost *lost)
{
    OL_EACH (trial, &lost->trials)
        if (trial->outcome == OL_TRIAL_REFUSED && !trial->is_hidden)
            return is_refused(lost, trial);
    OL_EACH (trial, &lost->trials) {
        if (trial->outcome == OL_TRIAL_DANGLING && is_dangling(lost, trial->path))
            return true;
        if (trial->outcome == OL_TRIAL_UNOPENED &&
            (trial->error.detail[0] == ENOTDIR ? is_on_path_itself : is_refused)(lost, trial))
            return true;
    }
    return false;
}

static bool was_foreign(struct lost *lost)
{
    OL_EACH (trial, &lost->trials)
        if (trial->outcome == OL_TRIAL_FOREIGN)
            return conclude_foreign(lost, trial->path, &trial->header);
    return false;
}

/* The path of a copy in that directory which the loader could use, or NULL. */
static const char *usable_in(const struct lost *lost, const char *directory)
{
    const char *path = ol_file_in(lost->context->arena, directory, lost->name);
    ol_object *object = path ? ol_object_at(path) : NULL;
    bool suits =
        object && ol_same_machine(&object->header, &lost->context->process->program->header);
    ol_object_close(object);
    return suits ? path : NULL;
}

static bool conclude_elsewhere(struct lost *lost, enum ol_form form, const char *path)
{
    const char *directory = lost->finding.other_symbol = ol_real_directory(lost->context, path);
    lost->finding.option = ol_run_path_to(lost->context, lost->user, directory);
    return conclude(lost, form, TEXT(lost->context, "%s/%s", directory, lost->name));
}

static const ol_run_path *run_path_of(const ol_loaded *file)
{
    return file->runpath.written ? &file->runpath : &file->rpath;
}

/* make turns $ORIGIN/../lib into RIGIN/../lib, a shell into /../lib or 1234ORIGIN/../lib, and too
 * many quotes leave '$ORIGIN/../lib' or \$ORIGIN. What follows the remains still leads there. */
static bool origin_was_lost(struct lost *lost)
{
    ol_context *context = lost->context;
    const ol_run_path *run_path = run_path_of(lost->user);
    const char *origin = lost->user->origin, *written = run_path->written;
    char *list = origin && written ? ol_arena_string(context->arena, written) : NULL;
    for (const char *entry; (entry = strsep(&list, ":"));) {
        const char *remains = strstr(entry, "RIGIN");
        if (ol_starts_with(entry, "$ORIGIN") || ol_starts_with(entry, "${ORIGIN}"))
            continue;
        const char *rest = remains ? remains + strlen("RIGIN") : entry;
        rest += strspn(rest, "}");
        const char *path =
            usable_in(lost, TEXT(context, "%s/%.*s", origin, (int)strcspn(rest, "'\""), rest));
        bool is_relative = !remains && *entry && *entry != '/';
        if (!path && !remains)
            continue;
        lost->finding.other_file = TEXT(context, "\"%s\"", written);
        if (!path)
            return conclude(lost, OL_NOT_FOUND_ORIGIN_SPOILT, NULL);
        return conclude_elsewhere(
            lost, is_relative ? OL_NOT_FOUND_RELATIVE : OL_NOT_FOUND_ORIGIN_LOST, path);
    }
    return false;
}

/* macOS's @loader_path, or a list as CMake writes it. */
static bool has_foreign_syntax(struct lost *lost)
{
    const char *written = run_path_of(lost->user)->written;
    if (!written || !(*written == '@' || strstr(written, ":@") || strchr(written, ';')))
        return false;
    lost->finding.other_file = TEXT(lost->context, "\"%s\"", written);
    return conclude(lost, OL_NOT_FOUND_FOREIGN_SYNTAX, NULL);
}

/* RUNPATH serves only the file that has it, and switches off the RPATH of those above it. */
static bool is_not_inherited(struct lost *lost)
{
    const ol_load_time *process = lost->context->process;
    for (const ol_loaded *above = lost->user; above->number;) {
        above = process->files[OL_MIN(above->needed_by, above->number - 1)];
        OL_EACH (directory, &run_path_of(above)->directories) {
            const char *path = directory->path ? usable_in(lost, directory->path) : NULL;
            if (!path)
                continue;
            lost->finding.other_file = above->path;
            return conclude_elsewhere(lost,
                                      lost->user->runpath.written ? OL_NOT_FOUND_OWN_RUNPATH
                                                                  : OL_NOT_FOUND_NOT_INHERITED,
                                      path);
        }
    }
    return false;
}

static bool is_among(struct lost *lost, ol_names directories)
{
    OL_EACH (directory, &directories) {
        const char *path = usable_in(lost, *directory);
        bool is_local = ol_ends_with(*directory, "/usr/local/lib") &&
                        !ol_loader_is_musl(lost->context->process->loader);
        if (path)
            return conclude_elsewhere(lost, is_local ? OL_NOT_FOUND_UNCACHED : OL_NOT_FOUND_NEARBY,
                                      path);
    }
    return false;
}

static bool is_nearby(struct lost *lost)
{
    return is_among(lost, ol_load_time_directories(lost->context));
}

/* The length of "libssl.so" in libssl.so.1.1, and of "libpython" in libpython3.9.so.1.0. */
static size_t family_length(const char *name)
{
    const char *end = strstr(name, ".so");
    if (!end)
        return strlen(name);
    const char *start = end;
    while (start > name && strchr("0123456789.-", start[-1]))
        start--;
    return (size_t)(start - name);
}

/* Relatives have their number in the same place: libssl3.so is not OpenSSL's. */
static bool is_relative_of(const char *name, const char *other)
{
    size_t length = family_length(name);
    return strstr(other, ".so") && family_length(other) == length &&
           strncmp(name, other, length) == 0 && !ol_same(name, other) &&
           ol_starts_with(name + length, ".so") == ol_starts_with(other + length, ".so");
}

/* NULL for anything but a library that the process could use. */
static const char *soname_at(const struct lost *lost, const char *path)
{
    ol_context *context = lost->context;
    ol_link_input input = {.file = ol_file_open_regular(path, &(ol_error){0})};
    bool suits = input.file && ol_link_input_open(&input, 0, context->arena) &&
                 ol_same_machine(&input.header, &context->process->program->header);
    const char *soname = suits ? ol_arena_string(context->arena, input.soname) : NULL;
    ol_link_input_close(&input);
    return soname;
}

/* The full release without the link that is named like its soname; or else another release. */
static void look_for_relatives(struct lost *lost, const char *directory)
{
    ol_names paths = ol_list_directory(lost->context, directory);
    OL_EACH (path, &paths) {
        if (lost->finding.form == OL_NOT_FOUND_LINK_MISSING ||
            !is_relative_of(lost->name, basename(*path)))
            continue;
        const char *soname = soname_at(lost, *path);
        if (soname && ol_same(soname, lost->name))
            conclude(lost, OL_NOT_FOUND_LINK_MISSING, *path);
        else if (soname && (!lost->finding.file || ol_same(soname, basename(*path))))
            conclude(lost, OL_NOT_FOUND_OTHER_RELEASE, *path);
    }
}

static void trace_relatives(struct lost *lost)
{
    ol_context *context = lost->context;
    ol_names nearby = ol_load_time_directories(context);
    OL_EACH (trial, &lost->trials)
        look_for_relatives(lost, ol_directory_of(context->arena, trial->path));
    OL_EACH (directory, &nearby) {
        look_for_relatives(lost, *directory);
        const char *path = TEXT(context, "%s/%s", *directory, lost->name);
        if (!ol_is_file(path) && is_dangling(lost, path))
            return;
    }
}

/* A library without a soname is recorded by the path that the linker was given. */
static void trace_path(struct lost *lost)
{
    if (was_foreign(lost))
        return;
    if (lost->library->plugin && lost->library->plugin->file == lost->library)
        conclude(lost, OL_NOT_FOUND_PLUGIN, NULL);
    else
        lost->finding.form = is_nearby(lost) ? OL_NOT_FOUND_PATH_MOVED : OL_NOT_FOUND_PATH;
}

static void trace_interpreter(struct lost *lost)
{
    ol_context *context = lost->context;
    const ol_header *machine = lost->finding.machine = &context->process->program->header;
    ol_object *self = ol_object_at("/proc/self/exe");
    bool is_native = !self || ol_same_machine(&self->header, machine);
    ol_object_close(self);
    conclude(lost,
             !is_native && !*context->process->sysroot ? OL_INTERPRETER_OF_MACHINE
             : strstr(lost->name, "musl")              ? OL_INTERPRETER_OF_MUSL
                                                       : OL_INTERPRETER_ABSENT,
             NULL);
}

static void trace(struct lost *lost)
{
    if (lost->library->is_interpreter && !lost->library->path)
        trace_interpreter(lost);
    else if (was_met(lost))
        return;
    else if (lost->name != lost->library->name)
        trace_path(lost);
    else if (is_musls_libc(lost))
        conclude(lost, OL_NOT_FOUND_MUSL, NULL);
    else if (!has_foreign_syntax(lost) && !origin_was_lost(lost) && !is_not_inherited(lost) &&
             !is_nearby(lost) && !was_foreign(lost) &&
             !is_among(lost, ol_distant_directories(lost->context)))
        trace_relatives(lost);
}

static void report_lost(ol_context *context, const ol_loaded *library)
{
    const ol_loaded *user = context->process->files[library->needed_by];
    struct lost lost = {context,
                        library,
                        user,
                        basename(library->name),
                        ol_trials_for(context, user, library->name),
                        {OL_NOT_FOUND, .user = user->path, .detail = library->name}};
    trace(&lost);
    free(lost.trials.items);
    if (library->preloaded && lost.finding.form < OL_BAD_LIBRARY)
        conclude(&lost, OL_NOT_FOUND_PRELOAD, NULL);
    lost.finding.is_warning = library->preloaded;
    /* Libraries that are all in one wrong place have one fix. */
    ol_report(context, lost.finding,
              lost.finding.option ? TEXT(context, "%s %s", user->path, lost.finding.option) : NULL);
}

bool ol_check_unloaded(ol_context *context)
{
    const ol_load_time *process = context->process;
    /* Without its interpreter, nothing says which rules would find the rest. */
    for (size_t i = 1; i < process->count; i++) {
        if (process->files[i]->is_interpreter && !process->files[i]->object) {
            report_lost(context, process->files[i]);
            return true;
        }
    }
    bool is_incomplete = false;
    for (size_t i = 0; i < process->count; i++) {
        const ol_loaded *file = process->files[i];
        if (!file->object && !ol_is_spent(context, OL_STOP_LIBRARIES))
            report_lost(context, file);
        else if (file->object && (file->error.code || (file->plugin && file->forbids_dlopen)))
            ol_report(context,
                      (ol_finding){file->error.code ? OL_BAD_LIBRARY : OL_BAD_LIBRARY_NO_DLOPEN,
                                   .user = process->files[file->needed_by]->path,
                                   .file = file->path, .detail = file->name, .error = file->error},
                      NULL);
        is_incomplete |= !file->object && !file->preloaded;
    }
    return is_incomplete;
}
