/* The line is played twice. Some options hold wherever they stand, so the first pass takes only
 * those; the second reads the files, each in the mode that the options before it have set:
 *
 *     main.o -Bstatic -lm -Bdynamic -lc -Llib    looks in lib for libm.a, and then for libc.so
 *
 * A script is played as the options that it amounts to: in both passes if -T names it, and
 * otherwise all at once, where it stands. */
#include "resolve/player.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "toolchain/script.h"

static void add_directory(ol_player *player, ol_names *list, const char *directory)
{
    OL_PUSH(list, ol_replay_rooted(player->replay, directory));
}

static void play_script_early(ol_player *player, const ol_item *item);

/* These take effect before any file is read. */
static void play_early(ol_player *player, const ol_item *item)
{
    ol_replay *replay = player->replay;
    if (item->kind == OL_ITEM_DIRECTORY)
        add_directory(player, &replay->directories, item->value);
    else if (item->kind == OL_ITEM_RUN_PATH)
        add_directory(player, &replay->run_paths, item->value);
    else if (item->kind == OL_ITEM_SCRIPT && player->is_early && player->script)
        play_script_early(player, item);
    else if (item->kind == OL_ITEM_WHOLE_FILE)
        ol_dict_add(&player->whole_files, basename(item->value));
    else if (item->kind == OL_ITEM_ALL_WHOLE)
        player->mode.flags |= OL_ADD_WHOLE_ARCHIVE;
    else if (item->kind == OL_ITEM_DEFINE && !player->script)
        OL_PUSH(&replay->rules, (ol_item){OL_ITEM_VALUE, .value = item->value});
    else if (item->kind >= OL_ITEM_VALUE && item->kind <= OL_ITEM_DROP)
        OL_PUSH(&replay->rules, *item);
    player->inserts |= item->kind == OL_ITEM_INSERT;
    ol_play_symbols_early(player, item);
    ol_play_windows_option(player, item);
}

static void play(ol_player *player, const ol_item *item);

static bool play_script(ol_player *player, ol_file *file, const char *path, bool is_certain,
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
        if (player->is_early || !player->was_played_early)
            play_early(player, &items.items[i]);
        if (!player->is_early)
            play(player, &items.items[i]);
    }
    player->depth--;
    player->script = outer;
    return ok;
}

/* What is wrong with it is noted in the second pass. */
static void play_script_early(ol_player *player, const ol_item *item)
{
    ol_input_spec spec = {.request = item->value, .script = player->script};
    ol_replay_locate(player->replay, &spec, true);
    ol_file *file = ol_file_open_regular(spec.path, &spec.error);
    if (file)
        play_script(player, file, spec.path, true, &spec.error);
    ol_file_close(file);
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

static void read_file(ol_player *player, ol_input_spec *spec, bool is_named_script)
{
    ol_replay *replay = player->replay;
    ol_file *file = ol_open_on_line(replay->line, spec->path, &spec->error);
    if (!file)
        return;
    enum ol_file_kind kind = ol_file_kind(file);
    bool is_script =
        is_named_script || (kind == OL_FILE_EMPTY && replay->line->arguments.words.count);
    if (is_script || kind == OL_FILE_LINKER_SCRIPT || kind == OL_FILE_TEXT) {
        bool outer = player->was_played_early;
        player->was_played_early = is_named_script && (outer || !player->script);
        play_script(player, file, spec->path, is_script, &spec->error);
        player->was_played_early = outer;
    } else if (replay->resolver->goal != OL_RESOLVE_NOTHING) {
        bool is_whole = ol_dict_find(&player->whole_files, basename(spec->path));
        spec->input = ol_resolver_add(replay->resolver, file,
                                      player->mode.flags | (is_whole ? OL_ADD_WHOLE_ARCHIVE : 0));
    }
    ol_file_close(file);
}

static bool is_repeated(ol_player *player, const char *path)
{
    if (!player->replay->line->linker->takes_files_once)
        return false;
    const char *real = ol_real_path(player->replay->arena, path);
    return real && !ol_dict_add(&player->files_read, real);
}

void ol_play_file(ol_player *player, const ol_item *item, const ol_link_input *asked_by)
{
    ol_replay *replay = player->replay;
    ol_input_spec spec = {
        .item = player->item,
        .request = item->value,
        .script = player->script,
        .is_library = item->kind == OL_ITEM_LIBRARY || item->kind == OL_ITEM_DEFAULT_LIBRARY,
        .is_static = player->mode.is_static,
        .asked_by = asked_by,
    };
    ol_replay_locate(replay, &spec, player->script || item->kind == OL_ITEM_SCRIPT);
    if (spec.path && is_repeated(player, spec.path))
        return;
    size_t place = replay->specs.count;
    OL_PUSH(&replay->specs, spec);
    if (spec.path)
        read_file(player, &spec, item->kind == OL_ITEM_SCRIPT);
    replay->specs.items[place] = spec;
}

/* -R names either a file of symbols or a run path. */
static void play_symbols(ol_player *player, const char *path)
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

static void play(ol_player *player, const ol_item *item)
{
    struct ol_mode *mode = &player->mode;
    // clang-format off
    switch (item->kind) {
    case OL_ITEM_FILE: if (!mode->is_raw_data) ol_play_file(player, item, NULL); break;
    case OL_ITEM_LIBRARY: case OL_ITEM_SCRIPT: case OL_ITEM_WHOLE_FILE:
        ol_play_file(player, item, NULL);
        break;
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
    case OL_ITEM_DEFINE: case OL_ITEM_PROVIDE: ol_play_assignment(player, item); break;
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
static void apply_defaults(ol_player *player)
{
    ol_replay *replay = player->replay;
    const ol_link_line *line = replay->line;
    bool is_built_in = player->inserts || !ol_link_line_last(line, OL_ITEM_SCRIPT);
    if ((is_built_in || !line->linker->script_replaces_directories) &&
        !ol_link_line_last(line, OL_ITEM_NO_DEFAULT_DIRECTORIES))
        OL_EACH (directory, &line->default_directories)
            OL_PUSH(&replay->directories,
                    **directory == '='
                        ? ol_arena_printf(replay->arena, "%s%s", replay->sysroot, *directory + 1)
                        : *directory);
    ol_play_default_entry(player, is_built_in);
}

static void play_first_pass(ol_player *player)
{
    const ol_link_line *line = player->replay->line;
    player->is_early = true;
    OL_EACH (item, &line->items)
        play_early(player, item);
    OL_EACH (item, &line->items)
        if (item->kind == OL_ITEM_SCRIPT)
            play_script_early(player, item);
    player->is_early = false;
    player->scripts_read = player->script_bytes = 0;
    apply_defaults(player);
}

static void play_second_pass(ol_player *player)
{
    const ol_link_line *line = player->replay->line;
    OL_EACH (item, &line->items) {
        player->item = item;
        play(player, item);
    }
    if (line->linker->is_for_windows) {
        ol_play_windows_end(player);
    } else {
        ol_play_dependent_libraries(player);
        ol_play_symbols_late(player);
    }
}

static ol_player *new_player(ol_replay *replay)
{
    ol_player *player = OL_NEW(replay->arena, ol_player, 1);
    player->replay = replay;
    player->entry_item = ol_link_line_last(replay->line, OL_ITEM_ENTRY);
    player->mode.is_static = ol_link_line_last(replay->line, OL_ITEM_RELOCATABLE);
    OL_KEEP(replay->arena, &player->saved, &player->whole_files, &player->files_read,
            &player->libraries_asked, &player->late, &player->provisions,
            &player->provision_by_name, &player->exports, &player->alternates, &player->stems);
    return player;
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
    if (ol_link_line_last(line, OL_ITEM_TRADE_COMMONS) ||
        ol_link_line_last(line, OL_ITEM_NO_TRADE_COMMONS))
        replay->resolver->trades_commons =
            ol_link_line_ends_on(line, OL_ITEM_TRADE_COMMONS, OL_ITEM_NO_TRADE_COMMONS);
    ol_player *player = new_player(replay);
    play_first_pass(player);
    play_second_pass(player);
    ol_resolver_finish(replay->resolver);
    ol_play_definitions(player);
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
