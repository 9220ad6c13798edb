/* The symbols that options and scripts name: those that they need, which pull members as an
 * object's references do, and those that they define. */
#include "resolve/player.h"

#include "toolchain/expression.h"

#include <ctype.h>
#include <fnmatch.h>

static const ol_linker *linker_of(const ol_player *player)
{
    return player->replay->line->linker;
}

void ol_play_requirement(ol_player *player, const char *name)
{
    OL_PUSH(&player->replay->required, name);
    ol_resolver_require(player->replay->resolver, name);
}

static bool is_defined(const void *resolver, const char *name)
{
    const ol_global *global = ol_resolver_find(resolver, name);
    return global && ol_global_is_defined(global);
}

static bool is_lacking(const ol_resolver *resolver, const char *name)
{
    const ol_global *global = ol_resolver_find(resolver, name);
    return global && global->state && !ol_global_is_defined(global);
}

/* Only the real linker knows the value, but the names in it are references. */
static void use(ol_player *player, const char *expression)
{
    ol_replay *replay = player->replay;
    bool evaluates = linker_of(player)->uses == OL_USES_EVALUATED;
    ol_definitions_so_far so_far = {is_defined, replay->resolver};
    OL_LOCAL ol_names names = {0};
    ol_expression_symbols(expression, evaluates ? &so_far : NULL, replay->arena, &names);
    OL_EACH (name, &names)
        ol_play_requirement(player, *name);
}

/* A PROVIDE that is needed may need others in turn, which wait in `required`. */
static void use_provision(ol_player *player, const char *name)
{
    ol_replay *replay = player->replay;
    for (size_t next = replay->required.count;; name = replay->required.items[next++]) {
        uint32_t number = ol_dict_find(&player->provision_by_name, name);
        ol_item *provision = number ? &player->provisions.items[number - 1] : NULL;
        if (provision && provision->expression && is_lacking(replay->resolver, name)) {
            ol_resolver_promise(replay->resolver, name);
            use(player, provision->expression);
            provision->expression = NULL;
        }
        if (next == replay->required.count)
            return;
    }
}

/* --defsym has NAME=EXPRESSION in one. */
static ol_item split_assignment(ol_player *player, ol_item item)
{
    if (item.kind != OL_ITEM_DEFINE || item.expression)
        return item;
    const char *equals = strchrnul(item.value, '=');
    item.expression = equals + (*equals != '\0');
    item.value = ol_arena_copy(player->replay->arena, item.value, strcspn(item.value, "= "));
    return item;
}

static void assign(ol_player *player, ol_item item)
{
    if (item.kind == OL_ITEM_DEFINE)
        ol_resolver_define(player->replay->resolver, item.value, 0);
    else if (item.kind == OL_ITEM_PROVIDE)
        ol_resolver_promise(player->replay->resolver, item.value);
    use(player, item.expression);
}

static void note_expression(ol_player *player, ol_item item)
{
    if (item.kind == OL_ITEM_PROVIDE) {
        OL_PUSH(&player->provisions, item);
        *ol_dict_at(&player->provision_by_name, item.value) = (uint32_t)player->provisions.count;
    }
    if (linker_of(player)->assignments == OL_ASSIGNS_FIRST)
        assign(player, item);
    else if (linker_of(player)->assignments == OL_ASSIGNS_LAST)
        OL_PUSH(&player->late, item);
}

void ol_play_assignment(ol_player *player, const ol_item *item)
{
    if (linker_of(player)->assignments != OL_ASSIGNS_IN_PLACE)
        return;
    if (item->kind == OL_ITEM_PROVIDE)
        use_provision(player, item->value);
    else
        assign(player, split_assignment(player, *item));
}

/* `kind` says whether the link can do without. */
static void need_entry(ol_player *player, enum ol_item_kind kind, const char *name)
{
    if (kind == OL_ITEM_UNDEFINED)
        player->replay->entry = name;
    if (linker_of(player)->needs_entry_last)
        OL_PUSH(&player->late, (ol_item){kind, .value = name});
    else if (kind == OL_ITEM_UNDEFINED)
        ol_play_requirement(player, name);
    else
        ol_resolver_seek(player->replay->resolver, name);
}

/* An entry may also be given as an address. */
static void note_entry(ol_player *player, const ol_item *item)
{
    bool is_name = isalpha((unsigned char)*item->value) || *item->value == '_' ||
                   linker_of(player)->entry_is_always_name;
    if (is_name && (player->script ? !player->has_entry : item == player->entry_item))
        need_entry(player, OL_ITEM_UNDEFINED, item->value);
    player->has_entry = true;
}

void ol_play_default_entry(ol_player *player, bool has_built_in_script)
{
    const ol_link_line *line = player->replay->line;
    if (!line->arguments.words.count || player->has_entry ||
        ol_link_line_last(line, OL_ITEM_RELOCATABLE) || ol_link_line_is_for_windows(line))
        return;
    if (has_built_in_script && !ol_link_line_last(line, OL_ITEM_SHARED))
        need_entry(player, OL_ITEM_UNDEFINED, "_start");
    else if (line->linker->seeks_start)
        need_entry(player, OL_ITEM_OPTIONAL, "_start");
}

void ol_play_symbols_early(ol_player *player, const ol_item *item)
{
    enum ol_item_kind kind = item->kind;
    if (kind == OL_ITEM_UNDEFINED)
        ol_play_requirement(player, item->value);
    else if (kind == OL_ITEM_ENTRY && !linker_of(player)->is_for_windows)
        note_entry(player, item);
    else if (kind == OL_ITEM_DEFINE || kind == OL_ITEM_PROVIDE || kind == OL_ITEM_USE)
        note_expression(player, split_assignment(player, *item));
    else if (kind == OL_ITEM_WRAP)
        ol_resolver_wrap(player->replay->resolver, item->value);
    if (kind == OL_ITEM_UNDEFINED_GLOB || kind == OL_ITEM_OPTIONAL ||
        (kind == OL_ITEM_WRAP && linker_of(player)->wraps_definitions))
        OL_PUSH(&player->late, *item);
}

static void require_matching(ol_player *player, const char *pattern)
{
    const ol_resolver *resolver = player->replay->resolver;
    for (size_t i = 0, count = resolver->globals.count; i < count; i++) {
        const ol_global *global = resolver->globals.items[i];
        if (ol_global_is_available(global) && fnmatch(pattern, global->name, 0) == 0)
            ol_play_requirement(player, global->name);
    }
}

/* The wrapper is pulled as soon as the name is there to be wrapped, called or not. */
static void seek_wrapper(ol_resolver *resolver, const char *name)
{
    const ol_global *global = ol_resolver_find(resolver, name);
    if (ol_global_is_available(global) || global->flags & OL_GLOBAL_NEEDED)
        ol_resolver_seek(resolver, ol_resolver_referent(resolver, name));
}

static void play_late(ol_player *player, const ol_item *item)
{
    ol_resolver *resolver = player->replay->resolver;
    if (item->kind == OL_ITEM_UNDEFINED)
        ol_play_requirement(player, item->value);
    else if (item->kind == OL_ITEM_OPTIONAL)
        ol_resolver_seek(resolver, item->value);
    else if (item->kind == OL_ITEM_UNDEFINED_GLOB)
        require_matching(player, item->value);
    else if (item->kind == OL_ITEM_WRAP)
        seek_wrapper(resolver, item->value);
    else if (item->kind != OL_ITEM_PROVIDE || linker_of(player)->uses == OL_USES_ALL)
        use(player, item->expression);
}

void ol_play_symbols_late(ol_player *player)
{
    OL_EACH (item, &player->late)
        play_late(player, item);
    if (linker_of(player)->uses == OL_USES_NEEDED)
        OL_EACH (provision, &player->provisions)
            use_provision(player, provision->value);
}

void ol_play_definitions(ol_player *player)
{
    ol_resolver *resolver = player->replay->resolver;
    OL_EACH (item, &player->late)
        if (item->kind == OL_ITEM_DEFINE)
            ol_resolver_define(resolver, item->value, 0);
    OL_EACH (provision, &player->provisions)
        if (is_lacking(resolver, provision->value))
            ol_resolver_define(resolver, provision->value, 0);
}
