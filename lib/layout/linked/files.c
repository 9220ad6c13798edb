/* Opens the inputs of a finished link: those that its map lists, or those that the user names. */
#include "layout/linked/files.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "layout/linked/pe/pe.h"
#include "read/archive/archive.h"

#include <sys/stat.h>
#include <unistd.h>

/* A file that the map names, which may be an archive. */
struct source {
    ol_file *file; /* NULL if it cannot be opened */
    ol_error error;
    bool is_wanted;
    ol_archive *archive;
    ol_dict last_member; /* by name, plus 1 */
    uint32_t *earlier;   /* by member: the one before it with the same name, plus 1 */
};

/* A file that the user names beside the map. */
struct named {
    ol_file *file;
    struct stat status; /* zero where there is none */
    bool is_listed;
};

struct opener {
    ol_linked *linked;
    struct named *files;
    size_t file_count;
    ol_dict source_by_path;
    OL_VECTOR(struct source) sources;
    OL_VECTOR(uint32_t) archives; /* among those: where a member may be that the map names alone */
    ol_problem unfound;           /* such members */
};

static bool has_no_machine(const ol_header *header)
{
    return header->format == OL_FORMAT_COFF && !header->machine;
}

/* Passes over a linked file and a short import, to which GNU ld may credit sections of its own. */
static bool add_input(ol_linked *linked, const char *name, ol_file *file, ol_linked_input state,
                      ol_error *error)
{
    ol_layout *layout = &linked->layout;
    ol_object *object = ol_object_open(file, error);
    if (!object)
        return false;
    /* A raw image is for the machine of its first input. */
    if (!layout->arch && object->arch && object->arch->plt_entry_size) {
        layout->arch = layout->output->arch = object->arch;
        layout->output->header = object->header;
        layout->output->header.kind = OL_OBJECT_EXECUTABLE;
    }
    bool ok = true;
    ol_input *input = NULL;
    if (object->header.kind != OL_OBJECT_RELOCATABLE)
        ok = linked->map || OL_FAIL(error, OL_ERROR_ALREADY_LINKED);
    else if (linked->pe && ol_file_kind(file) == OL_FILE_COFF_IMPORT)
        ol_pe_describe_import(linked, object);
    else if (!layout->arch || !(ol_same_machine(&object->header, &layout->output->header) ||
                                (linked->pe && has_no_machine(&object->header))))
        ok = OL_FAIL(error, OL_ERROR_MIXED_MACHINES);
    else if ((ok = ol_object_load_symbols(object, OL_SYMBOLS_STATIC, error)))
        input = ol_layout_new_input(layout, name, object,
                                    linked->map ? OL_NOTE_SECTION_DISCARDED : OL_NOTE_UNLOCATED);
    if (!input) {
        ol_object_close(object);
        return ok;
    }
    if (linked->pe)
        ol_pe_adopt_input(linked, input);
    input->state = OL_NEW(&layout->arena, ol_linked_input, 1);
    state.names = OL_NEW(&layout->arena, uint32_t, input->symbol_count);
    state.number = (uint32_t)linked->inputs.count;
    *ol_state_of(input) = state;
    OL_PUSH(&linked->inputs, input);
    return true;
}

static void fail(ol_linked *linked, const char *name, ol_error error)
{
    ol_pass_on_no_memory(&error);
    ol_layout_fail(&linked->layout,
                   (ol_problem){error, name, .other_file = linked->layout.output->file->name});
}

static bool add_member(ol_linked *linked, const char *name, const ol_archive *archive,
                       size_t member, ol_linked_input state, ol_error *error)
{
    ol_file *file = ol_archive_extract(archive, member, error);
    state.is_member = true;
    bool ok = file && add_input(linked, name ? name : file->name, file, state, error);
    ol_file_close(file);
    return ok;
}

static void add_named_file(ol_linked *linked, ol_file *file)
{
    const ol_linked_input state = {OL_MAP_NO_FILE, .is_wanted = true};
    ol_error error = {0};
    ol_archive *archive = NULL;
    if (ol_file_kind(file) != OL_FILE_ARCHIVE)
        add_input(linked, file->name, file, state, &error);
    else if ((archive = ol_archive_open(file, &error)))
        error = archive->damage;
    for (size_t i = 0; archive && i < archive->members.count; i++)
        add_member(linked, NULL, archive, i, state, &error);
    ol_archive_close(archive);
    if (error.code)
        fail(linked, file->name, error);
}

/* A link usually runs in the current directory, or else in that of its map. */
static const char *find_path(const struct opener *opener, const char *path)
{
    return access(path, F_OK) == 0 ? path
                                   : ol_path_beside(&opener->linked->layout.arena,
                                                    opener->linked->map->text->name, path);
}

/* A named file stands for the map's if it is the same file, or if that is gone and it has the same
 * name. */
static ol_file *named_file_for(struct opener *opener, const char *path)
{
    struct stat status;
    bool is_there = opener->file_count && stat(path, &status) == 0;
    for (size_t i = 0; i < opener->file_count; i++) {
        struct named *named = &opener->files[i];
        if (is_there
                ? named->status.st_dev == status.st_dev && named->status.st_ino == status.st_ino
                : ol_same(basename(named->file->name), basename(path))) {
            named->is_listed = true;
            return ol_file_retain(named->file);
        }
    }
    return NULL;
}

static void index_members(ol_linked *linked, struct source *source)
{
    const ol_archive *archive = source->archive;
    source->earlier = OL_NEW(&linked->layout.arena, uint32_t, archive->members.count);
    for (size_t i = 0; i < archive->members.count; i++) {
        const char *name = archive->members.items[i].name;
        uint32_t *last = ol_dict_at(&source->last_member, name);
        source->earlier[i] = *last;
        *last = (uint32_t)i + 1;
    }
}

static struct source *source_at(struct opener *opener, const char *path)
{
    uint32_t *number = ol_dict_at(&opener->source_by_path, path);
    OL_RESERVE(&opener->sources, 1);
    if (*number)
        return &opener->sources.items[*number - 1];
    struct source *source = &opener->sources.items[opener->sources.count++];
    *number = (uint32_t)opener->sources.count;
    path = find_path(opener, path);
    *source = (struct source){.file = named_file_for(opener, path)};
    source->is_wanted = source->file || !opener->file_count;
    if (!source->file)
        source->file = ol_file_open_regular(path, &source->error);
    if (ol_error_is_absence(&source->error))
        OL_FAIL(&source->error, OL_ERROR_INPUT_GONE);
    if (source->file && ol_file_kind(source->file) == OL_FILE_ARCHIVE &&
        (source->archive = ol_archive_open(source->file, &source->error)))
        index_members(opener->linked, source);
    return source;
}

/* All members of the name are opened, since only their sections tell which of them were used. */
static bool add_members(struct opener *opener, const struct source *source,
                        const ol_map_file *listed, ol_linked_input state, ol_error *error)
{
    uint32_t member = ol_dict_find(&source->last_member, listed->member);
    if (!member)
        return OL_FAIL(error, OL_ERROR_INPUT_GONE);
    state.is_among_imports = opener->linked->pe && source->earlier[member - 1];
    for (; member; member = source->earlier[member - 1])
        if (!add_member(opener->linked, listed->name, source->archive, member - 1, state, error))
            return false;
    return true;
}

/* `data_size` is that of its .data. */
static void add_listed_file(struct opener *opener, uint32_t number, bool is_in_output,
                            uint64_t data_size)
{
    ol_linked *linked = opener->linked;
    const ol_map_file *listed = &linked->map->files.items[number];
    struct source *source = source_at(opener, listed->path);
    /* -b binary makes that of a whole file, which has no relocations. */
    if (source->file && data_size && data_size == source->file->bytes.size)
        return;
    bool is_member = listed->member;
    bool is_wanted = source->is_wanted;
    if (is_member && (!source->file || (source->archive && source->archive->thin))) {
        const char *path = !source->file ? listed->name
                           : linked->linker->map_has_paths_from_archive
                               ? ol_path_beside(&linked->layout.arena, listed->path, listed->member)
                               : listed->member;
        source = source_at(opener, path);
        is_member = false;
    }
    ol_linked_input state = {number, .is_wanted = is_wanted || source->is_wanted};
    ol_error error = source->error;
    bool ok =
        !error.code && (is_member ? add_members(opener, source, listed, state, &error)
                                  : add_input(linked, listed->name, source->file, state, &error));
    if (ok || !is_in_output)
        return;
    linked->has_every_input = false;
    if (state.is_wanted)
        fail(linked, listed->name, error);
}

static void add_archive(struct opener *opener, const char *path)
{
    size_t known = opener->sources.count;
    if (source_at(opener, path)->archive && opener->sources.count > known)
        OL_PUSH(&opener->archives, (uint32_t)known);
}

static void describe_imports(ol_linked *linked, const ol_archive *archive)
{
    for (size_t i = 0; archive && i < archive->members.count; i++) {
        ol_file *file = ol_archive_extract(archive, i, &(ol_error){0});
        if (file && ol_file_kind(file) == OL_FILE_COFF_IMPORT)
            add_input(linked, file->name, file, (ol_linked_input){0}, &(ol_error){0});
        ol_file_close(file);
    }
}

static void list_archives(struct opener *opener)
{
    const ol_replay *replay = opener->linked->link ? ol_link_replay(opener->linked->link) : NULL;
    for (size_t i = 0; replay && i < replay->specs.count; i++)
        if (replay->specs.items[i].path)
            add_archive(opener, replay->specs.items[i].path);
    for (size_t i = 0; replay && i < replay->resolver->objects.count; i++)
        if (replay->resolver->objects.items[i]->object)
            ol_pe_describe_import(opener->linked, replay->resolver->objects.items[i]->object);
    for (size_t i = 0; i < opener->file_count; i++) {
        const ol_file *file = opener->files[i].file;
        if (ol_file_kind(file) != OL_FILE_ARCHIVE)
            continue;
        add_archive(opener, file->name);
        describe_imports(opener->linked, source_at(opener, file->name)->archive);
    }
}

/* For PE, lld names a member as it does a file. So each of that name is opened, and their sections
 * tell which were used. */
static void add_file_or_members(struct opener *opener, uint32_t number, bool is_in_output)
{
    ol_linked *linked = opener->linked;
    ol_map_file *listed = &linked->map->files.items[number], member = {0};
    const char *name = listed->member ? listed->member : listed->path;
    bool is_on_line = ol_dict_find(&opener->source_by_path, listed->path);
    OL_EACH (archive, &opener->archives) {
        const struct source *source = &opener->sources.items[*archive];
        if (!ol_dict_find(&source->last_member, name))
            continue;
        ol_map_file found = {
            ol_arena_printf(&linked->map->arena, "%s(%s)", source->file->name, name),
            ol_arena_string(&linked->map->arena, source->file->name), .member = name};
        ol_error error;
        if (!add_members(opener, source, &found,
                         (ol_linked_input){number, .is_wanted = source->is_wanted}, &error))
            fail(linked, found.name, error);
        member = member.name ? member : found;
    }
    if (member.name && (!is_on_line || listed->member)) {
        *listed = member;
    } else if (source_at(opener, listed->path)->file || ol_is_compiled_name(listed->name)) {
        add_listed_file(opener, number, is_in_output, 0);
    } else {
        listed->is_unfound = true;
        linked->has_every_input &= !is_in_output;
        if (is_in_output && !opener->file_count && !opener->unfound.error.detail[0]++)
            opener->unfound.subject = name;
    }
}

static void add_listed_files(struct opener *opener)
{
    enum use { UNUSED, IN_LINK, IN_OUTPUT };
    ol_linked *linked = opener->linked;
    const ol_link_map *map = linked->map;
    uint8_t *uses = OL_NEW(&linked->layout.arena, uint8_t, map->files.count);
    OL_EACH (member, &map->members)
        uses[*member] = IN_LINK;
    OL_EACH (piece, &map->discarded)
        if (piece->file != OL_MAP_NO_FILE)
            uses[piece->file] = IN_LINK;
    uint64_t *data_sizes = OL_NEW(&linked->layout.arena, uint64_t, map->files.count);
    OL_EACH (piece, &map->pieces) {
        if (piece->file == OL_MAP_NO_FILE)
            continue;
        uses[piece->file] = OL_MAX(uses[piece->file], piece->size ? IN_OUTPUT : IN_LINK);
        if (ol_piece_is_named(piece, ".data"))
            data_sizes[piece->file] = piece->size;
    }
    linked->has_every_input = true;
    bool omits_archives = linked->pe && linked->linker->is_for_windows;
    if (omits_archives)
        list_archives(opener);
    for (uint32_t i = 0; i < map->files.count; i++)
        if (uses[i] && omits_archives)
            add_file_or_members(opener, i, uses[i] == IN_OUTPUT);
        else if (uses[i])
            add_listed_file(opener, i, uses[i] == IN_OUTPUT, data_sizes[i]);
}

void ol_linked_open_inputs(ol_linked *linked, ol_file *const *files, size_t count)
{
    if (!linked->map) {
        for (size_t i = 0; i < count; i++)
            add_named_file(linked, files[i]);
        return;
    }
    struct named *named = OL_NEW(&linked->layout.arena, struct named, count);
    for (size_t i = 0; i < count; i++) {
        named[i].file = files[i];
        stat(files[i]->name, &named[i].status);
    }
    struct opener opener = {
        linked, named, .file_count = count,
        .unfound = {{.code = OL_ERROR_MEMBERS_UNFOUND}, .file = linked->map->text->name}};
    add_listed_files(&opener);
    opener.unfound.is_warning = linked->inputs.count;
    if (opener.unfound.subject)
        ol_layout_fail(&linked->layout, opener.unfound);
    for (size_t i = 0; i < count; i++)
        if (!named[i].is_listed)
            fail(linked, files[i]->name, (ol_error){.code = OL_ERROR_NOT_IN_LINK});
    OL_EACH (source, &opener.sources) {
        ol_dict_free(&source->last_member);
        ol_archive_close(source->archive);
        ol_file_close(source->file);
    }
    free(opener.sources.items);
    free(opener.archives.items);
    ol_dict_free(&opener.source_by_path);
}
