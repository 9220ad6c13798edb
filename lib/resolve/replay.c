/* The line is played twice. Some options hold wherever they stand, so the first pass takes only
 * those; the second reads the files, each in the mode that the options before it have set:
 *
 *     main.o -Bstatic -lm -Bdynamic -lc -Llib    looks in lib for libm.a, and then for libc.so
 *
 * A script is played where it stands, as the options that it amounts to. */
#include "resolve/replay.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "toolchain/script.h"

#include <ctype.h>

/* What --push-state saves. */
struct mode {
    unsigned flags; /* enum ol_add_flag */
    bool is_static, is_raw_data;
};

struct player {
    ol_replay *replay;
    struct mode mode;
    OL_VECTOR(struct mode) saved;
    ol_names assigned, provided; /* defined at the end: always, or where they are needed */
    const ol_item *item;         /* of the line itself */
    const char *script;
    unsigned depth, scripts_read;
    size_t script_bytes;
    bool has_entry;
};

static void add_directory(struct player *player, ol_names *list, const char *directory)
{
    OL_PUSH(list, ol_replay_rooted(player->replay, directory));
}

static void require(ol_replay *replay, const char *name)
{
    OL_PUSH(&replay->required, name);
    ol_resolver_require(replay->resolver, name);
}

static bool is_name(const char *text)
{
    return isalpha((unsigned char)*text) || *text == '_';
}

/* An entry may also be given as an address. */
static bool names_entry(const ol_replay *replay, const ol_item *item)
{
    return is_name(item->value) || replay->line->linker->entry_is_always_name;
}

/* NAME=EXPRESSION. Only the real linker knows the value, but a name in it is a reference. */
static void define(struct player *player, const char *assignment)
{
    ol_replay *replay = player->replay;
    const char *name = ol_arena_copy(replay->arena, assignment, strcspn(assignment, "= "));
    const char *source = assignment + strcspn(assignment, "=");
    source += strspn(source, "= ");
    source = ol_arena_copy(replay->arena, source, strcspn(source, " +-*/"));
    if (replay->line->linker->assignments == OL_ASSIGNS_LAST)
        OL_PUSH(&player->assigned, name);
    else
        ol_resolver_define(replay->resolver, name, 0);
    if (is_name(source) && !strchr(source, '('))
        require(replay, source);
}

/* These take effect before any file is read. */
static void play_early(struct player *player, const ol_item *item)
{
    ol_replay *replay = player->replay;
    if (item->kind == OL_ITEM_DIRECTORY)
        add_directory(player, &replay->directories, item->value);
    else if (item->kind == OL_ITEM_RUN_PATH)
        add_directory(player, &replay->run_paths, item->value);
    else if (item->kind == OL_ITEM_WRAP)
        ol_resolver_wrap(replay->resolver, item->value);
    else if (item->kind == OL_ITEM_DEFINE &&
             replay->line->linker->assignments != OL_ASSIGNS_IN_PLACE)
        define(player, item->value);
    else if (item->kind == OL_ITEM_PROVIDE)
        OL_PUSH(&player->provided, item->value);
    else if (item->kind == OL_ITEM_UNDEFINED)
        require(replay, item->value);
    else if (item->kind == OL_ITEM_ENTRY && names_entry(replay, item) &&
             (player->script ? !player->has_entry
                             : item == ol_link_line_last(replay->line, OL_ITEM_ENTRY)))
        require(replay, replay->entry = item->value);
    player->has_entry |= item->kind == OL_ITEM_ENTRY;
    if (item->kind == OL_ITEM_DEFINE && !player->script)
        OL_PUSH(&replay->rules, (ol_item){OL_ITEM_VALUE, .value = item->value});
    else if (item->kind >= OL_ITEM_VALUE && item->kind <= OL_ITEM_DROP)
        OL_PUSH(&replay->rules, *item);
}

static void play(struct player *player, const ol_item *item);

static bool play_script(struct player *player, ol_file *file, const char *path, bool is_certain,
                        ol_error *error)
{
    if (player->depth >= OL_LIMIT_NESTING)
        return OL_FAIL(error, OL_ERROR_NESTING_LIMIT, OL_LIMIT_NESTING);
    if (player->depth && ++player->scripts_read > OL_LIMIT_INCLUDED_FILES)
        return OL_FAIL(error, OL_ERROR_INCLUSION_LIMIT, OL_LIMIT_INCLUDED_FILES);
    if (player->depth && (player->script_bytes += file->bytes.size) > (size_t)OL_LIMIT_INCLUDED_MIB
                                                                          << 20)
        return OL_FAIL(error, OL_ERROR_TEXT_LIMIT, OL_LIMIT_INCLUDED_MIB);
    OL_LOCAL ol_items items = {0};
    bool ok = ol_script_parse(file->bytes, player->replay->arena, &items, error);
    if (!is_certain && !ol_is_script(file->bytes))
        ok = OL_FAIL(error, OL_ERROR_WRONG_KIND, OL_FILE_TEXT);
    const char *outer = player->script;
    player->script = path;
    player->depth++;
    for (size_t i = 0; ok && i < items.count; i++) {
        play_early(player, &items.items[i]);
        play(player, &items.items[i]);
    }
    player->depth--;
    player->script = outer;
    return ok;
}

/* A pipe on a real line is for the real linker to read. */
ol_file *ol_open_on_line(const ol_link_line *line, const char *path, ol_error *error)
{
    ol_file *file =
        (line->arguments.words.count ? ol_file_open_regular : ol_file_open)(path, error);
    if (file)
        ol_file_rename(file, ol_link_line_shown_name(line, path));
    return file;
}

static void play_file(struct player *player, const ol_item *item)
{
    ol_replay *replay = player->replay;
    ol_input_spec spec = {
        .item = player->item,
        .request = item->value,
        .script = player->script,
        .is_library = item->kind == OL_ITEM_LIBRARY,
        .is_static = player->mode.is_static,
    };
    size_t place = replay->specs.count;
    OL_PUSH(&replay->specs, spec);
    ol_replay_locate(replay, &spec, player->script || item->kind == OL_ITEM_SCRIPT);
    ol_file *file = spec.path ? ol_open_on_line(replay->line, spec.path, &spec.error) : NULL;
    enum ol_file_kind kind = file ? ol_file_kind(file) : OL_FILE_UNKNOWN;
    bool is_script = item->kind == OL_ITEM_SCRIPT ||
                     (kind == OL_FILE_EMPTY && replay->line->arguments.words.count);
    if (file && (is_script || kind == OL_FILE_LINKER_SCRIPT || kind == OL_FILE_TEXT))
        play_script(player, file, spec.path, is_script, &spec.error);
    else if (file)
        spec.input = ol_resolver_add(replay->resolver, file, player->mode.flags);
    ol_file_close(file);
    replay->specs.items[place] = spec;
}

/* -R names either a file of symbols or a run path. */
static void play_symbols(struct player *player, const char *path)
{
    ol_object *object = ol_object_at(path);
    if (!ol_is_file(path))
        add_directory(player, &player->replay->run_paths, path);
    else if (object && ol_object_load_symbols(object, OL_SYMBOLS_STATIC, &(ol_error){0}))
        OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC])
            if (ol_symbol_is_global(symbol) && symbol->place != OL_SYMBOL_UNDEFINED)
                ol_resolver_define(player->replay->resolver, symbol->name, symbol->value);
    ol_object_close(object);
}

static void play(struct player *player, const ol_item *item)
{
    struct mode *mode = &player->mode;
    // clang-format off
    switch (item->kind) {
    case OL_ITEM_FILE: if (!mode->is_raw_data) play_file(player, item); break;
    case OL_ITEM_LIBRARY: case OL_ITEM_SCRIPT: play_file(player, item); break;
    case OL_ITEM_SYMBOLS_OF: play_symbols(player, item->value); break;
    case OL_ITEM_START_GROUP: ol_resolver_start_group(player->replay->resolver); break;
    case OL_ITEM_END_GROUP: ol_resolver_end_group(player->replay->resolver); break;
    case OL_ITEM_START_LIB:
        mode->flags |= OL_ADD_LAZY;
        ol_resolver_start_group(player->replay->resolver);
        break;
    case OL_ITEM_END_LIB:
        mode->flags &= ~(unsigned)OL_ADD_LAZY;
        ol_resolver_end_group(player->replay->resolver);
        break;
    case OL_ITEM_WHOLE_ARCHIVE: mode->flags |= OL_ADD_WHOLE_ARCHIVE; break;
    case OL_ITEM_NO_WHOLE_ARCHIVE: mode->flags &= ~(unsigned)OL_ADD_WHOLE_ARCHIVE; break;
    case OL_ITEM_AS_NEEDED: mode->flags |= OL_ADD_AS_NEEDED; break;
    case OL_ITEM_NO_AS_NEEDED: mode->flags &= ~(unsigned)OL_ADD_AS_NEEDED; break;
    case OL_ITEM_STATIC: mode->is_static = true; break;
    case OL_ITEM_DYNAMIC: mode->is_static = false; break;
    case OL_ITEM_FORMAT: mode->is_raw_data = ol_same(item->value, "binary"); break;
    case OL_ITEM_PUSH_STATE: OL_PUSH(&player->saved, *mode); break;
    case OL_ITEM_DEFINE:
        if (player->replay->line->linker->assignments == OL_ASSIGNS_IN_PLACE)
            define(player, item->value);
        break;
    case OL_ITEM_POP_STATE:
        if (player->saved.count)
            *mode = player->saved.items[--player->saved.count];
        break;
    default: break;
    }
    // clang-format on
}

static unsigned readable_code(const ol_link_line *line)
{
    if (!line->arguments.words.count)
        return OL_CODE_GCC | OL_CODE_LLVM;
    const ol_item *plugin = ol_link_line_last(line, OL_ITEM_PLUGIN);
    return line->linker->reads_bitcode || (plugin && strstr(plugin->value, "LLVM")) ? OL_CODE_LLVM
           : plugin                                                                 ? OL_CODE_GCC
                                                                                    : 0;
}

/* A script given with -T replaces the built-in one, which names the entry and the directories. */
static void apply_defaults(struct player *player)
{
    const ol_link_line *line = player->replay->line;
    bool built_in =
        !line->linker->script_replaces_directories || !ol_link_line_last(line, OL_ITEM_SCRIPT);
    if (built_in && !ol_link_line_last(line, OL_ITEM_NO_DEFAULT_DIRECTORIES))
        OL_EACH (directory, &line->default_directories)
            add_directory(player, &player->replay->directories, *directory);
    if (line->arguments.words.count && !player->has_entry &&
        !ol_link_line_last(line, OL_ITEM_SCRIPT) && !ol_link_line_last(line, OL_ITEM_SHARED) &&
        !ol_link_line_last(line, OL_ITEM_RELOCATABLE) && !ol_link_line_is_for_windows(line))
        require(player->replay, player->replay->entry = "_start");
}

ol_replay *ol_replay_run(ol_arena *arena, const ol_link_line *line, enum ol_resolver_goal goal)
{
    const ol_item *sysroot = ol_link_line_last(line, OL_ITEM_SYSROOT);
    ol_replay *replay = OL_NEW(arena, ol_replay, 1);
    OL_KEEP(arena, &replay->specs, &replay->directories, &replay->run_paths, &replay->required,
            &replay->rules);
    *replay = (ol_replay){
        .line = line,
        .resolver = ol_resolver_start(arena, line->linker, readable_code(line), goal),
        .sysroot = sysroot && !ol_same(sysroot->value, "/") ? sysroot->value : "",
        .arena = arena,
    };
    struct player *player = OL_NEW(arena, struct player, 1);
    player->replay = replay;
    OL_KEEP(arena, &player->saved, &player->assigned, &player->provided);
    player->mode.is_static = ol_link_line_last(line, OL_ITEM_RELOCATABLE);
    OL_EACH (item, &line->items)
        play_early(player, item);
    apply_defaults(player);
    OL_EACH (item, &line->items) {
        player->item = item;
        play(player, item);
    }
    ol_resolver_finish(replay->resolver);
    OL_EACH (name, &player->assigned)
        ol_resolver_define(replay->resolver, *name, 0);
    OL_EACH (name, &player->provided) {
        const ol_global *global = ol_resolver_find(replay->resolver, *name);
        if (global && global->state && !ol_global_is_defined(global))
            ol_resolver_define(replay->resolver, *name, 0);
    }
    return replay;
}

bool ol_replay_is_whole(const ol_replay *replay)
{
    OL_EACH (spec, &replay->specs)
        if (!spec->path || spec->error.code)
            return false;
    OL_EACH (input, &replay->resolver->inputs)
        if ((*input)->error.code)
            return false;
    return true;
}
