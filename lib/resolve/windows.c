/* What lld-link does after the files of its line. It follows the options in their .drectve
 * sections, reads the default libraries, and then looks for the entry, the exports, and the
 * stand-ins that /alternatename offers. Each of those may pull members, whose own options start it
 * all again. */
#include "resolve/player.h"

#include "base/file.h"
#include "base/limits.h"
#include "read/coff/coff.h"
#include "toolchain/dialect.h"
#include "toolchain/exports.h"

#include <ctype.h>

/* The same for `libcmt` and `LIBCMT.lib`. */
static const char *library_key(ol_replay *replay, const char *name)
{
    char *key = ol_arena_string(replay->arena, ol_library_file_name(replay, name, 0, false));
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return key;
}

static void note_export(ol_player *player, const char *value)
{
    const char *symbol = ol_exported_symbol(player->replay->arena, value);
    if (symbol)
        OL_PUSH(&player->exports, symbol);
}

/* If it cannot be read, the linker will say so. */
static void read_export_list(ol_player *player, const char *path)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    OL_LOCAL ol_items items = {0};
    if (file)
        ol_exports_parse(file->bytes, player->replay->arena, &items);
    ol_file_close(file);
    OL_EACH (item, &items)
        note_export(player, item->value);
}

void ol_play_windows_option(ol_player *player, const ol_item *item)
{
    if (item->kind == OL_ITEM_NO_DEFAULT_LIBRARY && item->value)
        ol_dict_add(&player->libraries_asked, library_key(player->replay, item->value));
    else if (item->kind == OL_ITEM_NO_DEFAULT_LIBRARY)
        player->has_no_default_libraries = true;
    else if (item->kind == OL_ITEM_EXPORT)
        note_export(player, item->value);
    else if (item->kind == OL_ITEM_EXPORT_LIST && player->is_early)
        read_export_list(player, item->value);
    else if (item->kind == OL_ITEM_ALTERNATE && strchr(item->value, '='))
        OL_PUSH(&player->alternates, item->value);
}

static void read_default_library(ol_player *player, const char *name, const ol_link_input *asked_by)
{
    if (!player->has_no_default_libraries)
        ol_play_asked_library(player, name, library_key(player->replay, name), asked_by);
}

static void follow_directive(ol_player *player, const ol_item *item, const ol_link_input *input)
{
    if (item->kind == OL_ITEM_DEFAULT_LIBRARY)
        read_default_library(player, item->value, input);
    else if (item->kind == OL_ITEM_UNDEFINED)
        ol_play_requirement(player, item->value);
    else if (item->kind == OL_ITEM_ENTRY && !player->replay->entry)
        player->replay->entry = item->value;
    else
        ol_play_windows_option(player, item);
}

static void follow_directives(ol_player *player, ol_request request)
{
    const ol_linker *linker = player->replay->line->linker;
    ol_arguments options = {0};
    request.text.size = strlen((const char *)request.text.data);
    ol_arguments_split(&options, request.text, &(ol_error){0});
    for (size_t i = 0; i < options.words.count; i++) {
        ol_item item = linker->dialect->read_item(linker, options.words.items, i);
        item.value = ol_arena_string(player->replay->arena, item.value);
        follow_directive(player, &item, request.input);
    }
    ol_arguments_free(&options);
}

/* Until no member is waiting, and every object has had its say. */
static void settle(ol_player *player)
{
    ol_resolver *resolver = player->replay->resolver;
    do {
        while (player->requests_read < resolver->requests.count)
            follow_directives(player, resolver->requests.items[player->requests_read++]);
        ol_resolver_read_queue(resolver);
    } while (player->requests_read < resolver->requests.count);
}

static bool is_i386(const ol_player *player)
{
    const ol_link_input *first = player->replay->resolver->first;
    return first && first->header.machine == OL_COFF_I386;
}

/* `add` is the stem of ?add@@YAHHH@Z and add@@8, and on i386 also of _add, _add@8 and @add@8. */
static void note_stem(ol_player *player, const ol_global *global)
{
    const char *name = global->name;
    bool is_function = *name == '?' && ol_starts_with(strchrnul(name, '@'), "@@Y");
    const char *stem = name + (is_function || (is_i386(player) && (*name == '_' || *name == '@')));
    if (!ol_global_is_available(global) || (stem == name && (*name == '?' || !strchr(name, '@'))))
        return;
    uint32_t *number = ol_dict_put(&player->stems, stem, strcspn(stem, "@"));
    *number = *number ? *number : global->number + 1;
}

/* The symbol that a function's name in the source stands for. */
static const char *decorated(ol_player *player, const char *name)
{
    const ol_resolver *resolver = player->replay->resolver;
    const char *plain = is_i386(player) && !strpbrk(name, "?@")
                            ? ol_arena_printf(player->replay->arena, "_%s", name)
                            : name;
    if (ol_global_is_available(ol_resolver_find(resolver, plain)))
        return plain;
    if (ol_global_is_available(ol_resolver_find(resolver, name)))
        return name;
    while (player->globals_stemmed < resolver->globals.count)
        note_stem(player, resolver->globals.items[player->globals_stemmed++]);
    uint32_t number = ol_dict_find(&player->stems, name);
    return number ? resolver->globals.items[number - 1]->name : plain;
}

static bool has_function(ol_player *player, const char *name)
{
    return ol_global_is_available(
        ol_resolver_find(player->replay->resolver, decorated(player, name)));
}

/* The C library has a start for each kind of main function. */
static const char *default_entry(ol_player *player)
{
    static const struct {
        const char *subsystem, *function, *entry;
    } starts[] = {
        {"console", "main", "mainCRTStartup"},
        {"console", "wmain", "wmainCRTStartup"},
        {"windows", "WinMain", "WinMainCRTStartup"},
        {"windows", "wWinMain", "wWinMainCRTStartup"},
    };
    const ol_link_line *line = player->replay->line;
    if (ol_link_line_last(line, OL_ITEM_NO_ENTRY))
        return NULL;
    if (ol_link_line_last(line, OL_ITEM_SHARED))
        return is_i386(player) ? "__DllMainCRTStartup@12" : "_DllMainCRTStartup";
    const ol_item *subsystem = ol_link_line_last(line, OL_ITEM_SUBSYSTEM);
    const char *fallback = NULL;
    for (size_t i = 0; i < OL_COUNT(starts); i++) {
        if (subsystem &&
            strncasecmp(subsystem->value, starts[i].subsystem, strlen(starts[i].subsystem)) != 0)
            continue;
        if (has_function(player, starts[i].function))
            return starts[i].entry;
        fallback = fallback ? fallback : starts[i].entry;
    }
    return subsystem ? fallback : NULL;
}

static void require_entry(ol_player *player)
{
    ol_replay *replay = player->replay;
    const char *name = player->entry_item ? player->entry_item->value
                       : replay->entry    ? replay->entry
                                          : default_entry(player);
    if (name)
        ol_play_requirement(player, replay->entry = decorated(player, name));
}

/* Takes NAME=STAND-IN, if NAME is lacking. */
static void try_alternate(ol_player *player, const char *pair)
{
    ol_resolver *resolver = player->replay->resolver;
    const char *stand_in = strchr(pair, '=') + 1;
    const ol_global *global = ol_resolver_find_part(resolver, pair, strcspn(pair, "="));
    if (!global || global->state != OL_GLOBAL_UNDEFINED || global->flags & OL_GLOBAL_PROMISED)
        return;
    ol_resolver_seek(resolver, stand_in);
    settle(player);
    ol_resolver_default(resolver, global->name, stand_in);
}

static void meet_late_needs(ol_player *player)
{
    ol_resolver *resolver = player->replay->resolver;
    for (size_t i = 0; i < player->exports.count; i++)
        ol_play_requirement(player, decorated(player, player->exports.items[i]));
    player->exports.count = 0;
    ol_resolver_seek(resolver, decorated(player, "_load_config_used"));
    settle(player);
    for (size_t i = 0; i < player->alternates.count; i++)
        try_alternate(player, player->alternates.items[i]);
}

void ol_play_windows_end(ol_player *player)
{
    const ol_resolver *resolver = player->replay->resolver;
    player->mode.flags = 0;
    if (!resolver->linker->reads_own_defaults_first)
        settle(player);
    OL_EACH (item, &player->replay->line->items)
        if (item->kind == OL_ITEM_DEFAULT_LIBRARY)
            read_default_library(player, item->value, NULL);
    settle(player);
    require_entry(player);
    ol_play_symbols_late(player);
    size_t loaded = SIZE_MAX;
    for (int round = 0; round < OL_LIMIT_NESTING && loaded != resolver->objects.count; round++) {
        loaded = resolver->objects.count;
        meet_late_needs(player);
    }
}
