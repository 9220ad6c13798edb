#include "link/replay.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "link/script.h"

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
    bool has_entry, out_of_memory;
};

static bool got(struct player *player, bool allocated)
{
    player->out_of_memory |= !allocated;
    return allocated;
}

static void add_folder(struct player *player, ol_names *list, const char *folder)
{
    folder = ol_replay_rooted(player->replay, folder);
    got(player, folder && OL_PUSH(list, folder));
}

static bool is_name(const char *text)
{
    return isalpha((unsigned char)*text) || *text == '_';
}

/* An entry may be given as an address, but mold takes that too for a name. */
static bool names_entry(const ol_replay *replay, const ol_item *item)
{
    return is_name(item->value) || replay->line->linker == OL_LINKER_MOLD;
}

/* NAME=EXPRESSION. Only the real linker knows the value, but a name in it is a reference. */
static void define(struct player *player, const char *assignment)
{
    ol_replay *replay = player->replay;
    const char *name = ol_arena_copy(&replay->arena, assignment, strcspn(assignment, "= "));
    const char *source = assignment + strcspn(assignment, "=");
    source += strspn(source, "= ");
    source = ol_arena_copy(&replay->arena, source, strcspn(source, " +-*/"));
    if (!got(player, name && source))
        return;
    /* To lld, such a definition keeps no member out. */
    if (replay->line->linker == OL_LINKER_LLD)
        got(player, OL_PUSH(&player->assigned, name));
    else
        ol_link_define(replay->link, name, 0);
    if (is_name(source) && !strchr(source, '('))
        ol_link_require(replay->link, source);
}

/* These take effect before any file is read. */
static void play_early(struct player *player, const ol_item *item)
{
    ol_replay *replay = player->replay;
    if (item->kind == OL_ITEM_FOLDER)
        add_folder(player, &replay->folders, item->value);
    else if (item->kind == OL_ITEM_RUN_PATH)
        add_folder(player, &replay->run_paths, item->value);
    else if (item->kind == OL_ITEM_WRAP)
        ol_link_wrap(replay->link, item->value);
    else if (item->kind == OL_ITEM_DEFINE && replay->line->linker != OL_LINKER_BFD)
        define(player, item->value);
    else if (item->kind == OL_ITEM_PROVIDE)
        got(player, OL_PUSH(&player->provided, item->value));
    else if (item->kind == OL_ITEM_UNDEFINED)
        ol_link_require(replay->link, item->value);
    else if (item->kind == OL_ITEM_ENTRY && names_entry(replay, item) &&
             (player->script ? !player->has_entry
                             : item == ol_link_line_last(replay->line, OL_ITEM_ENTRY)))
        ol_link_require(replay->link, replay->entry = item->value);
    player->has_entry |= item->kind == OL_ITEM_ENTRY;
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
    ol_items items = {0};
    bool ok = ol_script_parse(file->bytes, &player->replay->arena, &items, error);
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
    free(items.items);
    return ok;
}

static void take_symbols(struct player *player, ol_file *file)
{
    ol_error error;
    ol_object *object = ol_object_open(file, &error);
    if (object && ol_object_load_symbols(object, OL_SYMBOLS_STATIC, &error))
        OL_EACH (symbol, &object->symbols[OL_SYMBOLS_STATIC])
            if (ol_symbol_is_global(symbol) && symbol->place != OL_SYMBOL_UNDEFINED)
                ol_link_define(player->replay->link, symbol->name, symbol->value);
    ol_object_close(object);
}

static ol_file *renamed(ol_file *file, const char *shown)
{
    char *name = file && strcmp(shown, file->name) != 0 ? strdup(shown) : NULL;
    if (name) {
        free(file->name);
        file->short_name = file->name = name;
    }
    return file;
}

/* A pipe on a real line is for the real linker to read. */
static ol_file *open_mentioned(const ol_replay *replay, ol_mention *mention)
{
    bool has_linker = replay->line->arguments.words.count;
    return renamed(
        (has_linker ? ol_file_open_regular : ol_file_open)(mention->path, &mention->error),
        ol_link_line_shown_name(replay->line, mention->path));
}

static void play_file(struct player *player, const ol_item *item)
{
    ol_replay *replay = player->replay;
    ol_mention mention = {
        .item = player->item,
        .request = item->value,
        .script = player->script,
        .is_library = item->kind == OL_ITEM_LIBRARY,
        .is_static = player->mode.is_static,
    };
    size_t place = replay->mentions.count;
    if (!got(player, OL_PUSH(&replay->mentions, mention)))
        return;
    ol_replay_locate(replay, &mention, player->script || item->kind == OL_ITEM_SCRIPT);
    ol_file *file = mention.path ? open_mentioned(replay, &mention) : NULL;
    enum ol_file_kind kind = file ? ol_file_kind(file) : OL_FILE_UNKNOWN;
    bool is_script = item->kind == OL_ITEM_SCRIPT ||
                     (kind == OL_FILE_EMPTY && replay->line->arguments.words.count);
    if (file && (is_script || kind == OL_FILE_LINKER_SCRIPT || kind == OL_FILE_TEXT)) {
        play_script(player, file, mention.path, is_script, &mention.error);
    } else if (file) {
        ol_link_failure failure;
        ol_link_add(replay->link, file, player->mode.flags, &failure);
        got(player, failure.error.code != OL_ERROR_NO_MEMORY);
        mention.input = replay->link->added;
    }
    ol_file_close(file);
    replay->mentions.items[place] = mention;
}

/* -R names either a file of symbols or a run path. */
static void play_symbols(struct player *player, const char *path)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    if (file)
        take_symbols(player, file);
    else
        add_folder(player, &player->replay->run_paths, path);
    ol_file_close(file);
}

static void play(struct player *player, const ol_item *item)
{
    struct mode *mode = &player->mode;
    // clang-format off
    switch (item->kind) {
    case OL_ITEM_FILE: if (!mode->is_raw_data) play_file(player, item); break;
    case OL_ITEM_LIBRARY: case OL_ITEM_SCRIPT: play_file(player, item); break;
    case OL_ITEM_SYMBOLS_OF: play_symbols(player, item->value); break;
    case OL_ITEM_START_GROUP: ol_link_start_group(player->replay->link); break;
    case OL_ITEM_END_GROUP: ol_link_end_group(player->replay->link); break;
    case OL_ITEM_START_LIB:
        mode->flags |= OL_ADD_LAZY;
        ol_link_start_group(player->replay->link);
        break;
    case OL_ITEM_END_LIB:
        mode->flags &= ~(unsigned)OL_ADD_LAZY;
        ol_link_end_group(player->replay->link);
        break;
    case OL_ITEM_WHOLE_ARCHIVE: mode->flags |= OL_ADD_WHOLE_ARCHIVE; break;
    case OL_ITEM_NO_WHOLE_ARCHIVE: mode->flags &= ~(unsigned)OL_ADD_WHOLE_ARCHIVE; break;
    case OL_ITEM_AS_NEEDED: mode->flags |= OL_ADD_AS_NEEDED; break;
    case OL_ITEM_NO_AS_NEEDED: mode->flags &= ~(unsigned)OL_ADD_AS_NEEDED; break;
    case OL_ITEM_STATIC: mode->is_static = true; break;
    case OL_ITEM_DYNAMIC: mode->is_static = false; break;
    case OL_ITEM_FORMAT: mode->is_raw_data = strcmp(item->value, "binary") == 0; break;
    case OL_ITEM_PUSH_STATE: got(player, OL_PUSH(&player->saved, *mode)); break;
    case OL_ITEM_DEFINE:
        if (player->replay->line->linker == OL_LINKER_BFD)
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
    return line->linker == OL_LINKER_LLD || (plugin && strstr(plugin->value, "LLVM")) ? OL_CODE_LLVM
           : plugin                                                                   ? OL_CODE_GCC
                                                                                      : 0;
}

/* A script given with -T replaces the built-in one, which names the entry and the folders. */
static void apply_defaults(struct player *player)
{
    const ol_link_line *line = player->replay->line;
    const ol_item *emulation = ol_link_line_last(line, OL_ITEM_EMULATION);
    bool built_in = line->linker != OL_LINKER_BFD || !ol_link_line_last(line, OL_ITEM_SCRIPT);
    if (built_in && !ol_link_line_last(line, OL_ITEM_NO_DEFAULT_FOLDERS))
        OL_EACH (folder, &line->default_folders)
            add_folder(player, &player->replay->folders, *folder);
    if (line->arguments.words.count && !player->has_entry &&
        !ol_link_line_last(line, OL_ITEM_SCRIPT) && !ol_link_line_last(line, OL_ITEM_SHARED) &&
        !ol_link_line_last(line, OL_ITEM_RELOCATABLE) &&
        !(emulation && strstr(emulation->value, "pe")))
        ol_link_require(player->replay->link, player->replay->entry = "_start");
}

bool ol_replay_run(ol_replay *replay, const ol_link_line *line, bool members_only)
{
    const ol_item *sysroot = ol_link_line_last(line, OL_ITEM_SYSROOT);
    *replay = (ol_replay){
        .line = line,
        .link = ol_link_start((ol_link_options){line->linker, readable_code(line), members_only}),
        .sysroot = sysroot && strcmp(sysroot->value, "/") != 0 ? sysroot->value : "",
    };
    if (!replay->link)
        return false;
    struct player player = {.replay = replay};
    player.mode.is_static = ol_link_line_last(line, OL_ITEM_RELOCATABLE);
    OL_EACH (item, &line->items)
        play_early(&player, item);
    apply_defaults(&player);
    OL_EACH (item, &line->items) {
        player.item = item;
        play(&player, item);
    }
    ol_link_failure failure;
    ol_link_finish(replay->link, &failure);
    OL_EACH (name, &player.assigned)
        ol_link_define(replay->link, *name, 0);
    OL_EACH (name, &player.provided) {
        const ol_global *global = ol_link_find(replay->link, *name);
        if (global && global->state && !ol_global_is_defined(global))
            ol_link_define(replay->link, *name, 0);
    }
    free(player.saved.items);
    free(player.assigned.items);
    free(player.provided.items);
    return !player.out_of_memory && failure.error.code != OL_ERROR_NO_MEMORY;
}

bool ol_replay_add_compiled(ol_replay *replay, const char *path, const char *shown)
{
    ol_link_failure failure = {0};
    ol_file *file = renamed(ol_file_open_regular(path, &failure.error), shown);
    if (file)
        ol_link_add_compiled(replay->link, file, &failure);
    ol_file_close(file);
    return failure.error.code != OL_ERROR_NO_MEMORY;
}

bool ol_replay_is_whole(const ol_replay *replay)
{
    OL_EACH (mention, &replay->mentions)
        if (!mention->path || mention->error.code)
            return false;
    OL_EACH (input, &replay->link->inputs)
        if ((*input)->error.code)
            return false;
    return true;
}

void ol_replay_free(ol_replay *replay)
{
    ol_link_free(replay->link);
    free(replay->mentions.items);
    free(replay->folders.items);
    free(replay->run_paths.items);
    ol_arena_free(&replay->arena);
}
