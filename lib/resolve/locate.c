/* Where a linker finds the files that it is asked for. */
#include "resolve/replay.h"

#include "base/file.h"
#include "base/path.h"

const char *ol_replay_rooted(ol_replay *replay, const char *path)
{
    const ol_linker *linker = replay->line->linker;
    for (const char *const *mark = linker->sysroot_marks; *mark; mark++) {
        if (!ol_starts_with(path, *mark))
            continue;
        path += strlen(*mark);
        bool lacks_slash = linker->roots_with_slash && *replay->sysroot && *path != '/';
        return ol_arena_printf(replay->arena, "%s%s%s", replay->sysroot, lacks_slash ? "/" : "",
                               path);
    }
    return path;
}

static const char *with_suffix(ol_replay *replay, const char *name, const char *suffix)
{
    return strchr(basename(name), '.') ? name
                                       : ol_arena_printf(replay->arena, "%s%s", name, suffix);
}

const char *ol_library_file_name(ol_replay *replay, const char *name, size_t index, bool is_static)
{
    static const struct spelling {
        const char *prefix, *suffix;
        bool is_shared;
    } elf[] = {{"lib", ".so", true}, {"lib", ".a", false}, {0}},
      windows[] = {
          {"lib", ".dll.a", true}, {"", ".dll.a", true},  {"lib", ".a", false}, {"", ".lib", false},
          {"lib", ".lib", false},  {"lib", ".dll", true}, {"", ".dll", true},   {0}};
    if (replay->line->linker->is_for_windows)
        return index ? NULL : with_suffix(replay, name, ".lib");
    if (*name == ':')
        return index ? NULL : name + 1;
    const ol_link_input *first = replay->resolver->first;
    bool for_windows = first && first->header.format == OL_FORMAT_COFF;
    for (const struct spelling *form = for_windows ? windows : elf; form->prefix; form++)
        if (!(form->is_shared && is_static) && !index--)
            return ol_arena_printf(replay->arena, "%s%s%s", form->prefix, name, form->suffix);
    return NULL;
}

/* An archive goes by its first member. False for a file that names no machine. */
static bool machine_of(ol_file *file, ol_header *header)
{
    ol_error error;
    ol_archive *archive = ol_archive_open(file, &error);
    ol_file *member =
        archive && ol_archive_member_count(archive) ? ol_archive_extract(archive, 0, &error) : NULL;
    ol_object *object = ol_object_open(member ? member : file, &error);
    bool known = object && object->header.machine;
    if (known)
        *header = object->header;
    ol_object_close(object);
    ol_file_close(member);
    ol_archive_close(archive);
    return known;
}

static bool suits(const ol_replay *replay, ol_input_spec *spec, const char *path)
{
    const ol_resolver *resolver = replay->resolver;
    if (!resolver->first || resolver->linker->stops_at_foreign_library)
        return true;
    ol_header header;
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    bool differs =
        file && machine_of(file, &header) && !ol_same_machine(&header, &resolver->first->header);
    ol_file_close(file);
    if (differs && !spec->passed_over) {
        spec->passed_over = path;
        spec->passed_header = header;
    }
    return !differs;
}

static const char *find_library(ol_replay *replay, ol_input_spec *spec)
{
    const char *names[8];
    size_t count = 0;
    while ((names[count] = ol_library_file_name(replay, spec->request, count, spec->is_static)))
        count++;
    OL_EACH (directory, &replay->directories) {
        for (size_t i = 0; i < count; i++) {
            const char *path = ol_file_in(replay->arena, *directory, names[i]);
            if (path && suits(replay, spec, path))
                return path;
        }
    }
    return NULL;
}

static const char *find_in_directories(ol_replay *replay, const char *name)
{
    const char *found = NULL;
    for (size_t i = 0; !found && i < replay->directories.count; i++)
        found = ol_file_in(replay->arena, replay->directories.items[i], name);
    return found;
}

static bool lies_in_sysroot(const ol_replay *replay, const char *path)
{
    char root[PATH_MAX], real[PATH_MAX];
    return *replay->sysroot && realpath(replay->sysroot, root) && realpath(path, real) &&
           ol_starts_with(real, root) && real[strlen(root)] == '/';
}

static const char *find_file(ol_replay *replay, const ol_input_spec *spec)
{
    const char *path = ol_replay_rooted(replay, spec->request), *found = NULL;
    if (path != spec->request)
        return path;
    if (*path == '/')
        return spec->script && lies_in_sysroot(replay, spec->script)
                   ? ol_arena_printf(replay->arena, "%s%s", replay->sysroot, path)
                   : path;
    const char *home = spec->script ? ol_directory_of(replay->arena, spec->script) : NULL;
    if (home && !ol_same(home, "."))
        found = ol_file_in(replay->arena, home, path);
    if (!found && ol_is_file(path))
        return path;
    found = found ? found : find_in_directories(replay, path);
    return found ? found : path;
}

/* The current directory comes first, and only a bare name is looked for. */
static const char *find_for_windows(ol_replay *replay, ol_input_spec *spec)
{
    const char *name =
        spec->is_library ? ol_library_file_name(replay, spec->request, 0, false) : spec->request;
    if (strchr(name, '/'))
        return name;
    const char *suffix = strrchr(name, '.');
    const char *found = ol_is_file(name) ? name : find_in_directories(replay, name);
    spec->is_library |= suffix && strcasecmp(suffix, ".lib") == 0;
    return found || spec->is_library ? found : name;
}

/* An object may name a library as -l does, or by its file. */
static const char *find_dependent(ol_replay *replay, ol_input_spec *spec)
{
    const char *found = find_library(replay, spec);
    found = found ? found : find_in_directories(replay, spec->request);
    return found || !ol_is_file(spec->request) ? found : spec->request;
}

void ol_replay_locate(ol_replay *replay, ol_input_spec *spec, bool search_directories)
{
    const ol_linker *linker = replay->line->linker;
    bool is_rooted = linker->roots_files && replay->line->arguments.words.count;
    spec->path = linker->is_for_windows ? find_for_windows(replay, spec)
                 : spec->asked_by       ? find_dependent(replay, spec)
                 : spec->is_library     ? find_library(replay, spec)
                 : search_directories   ? find_file(replay, spec)
                 : is_rooted            ? ol_replay_rooted(replay, spec->request)
                                        : spec->request;
}
