#include "diagnose/evidence/missing.h"

#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/scripts.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/evidence/supplied.h"
#include "diagnose/report.h"
#include "toolchain/symbols.h"

struct missing *ol_find_missing(const ol_context *context, const char *symbol)
{
    uint32_t number = ol_dict_find(&context->missing->by_name, symbol);
    return number ? &context->missing->all.items[number - 1] : NULL;
}

ol_finding ol_finding_for(const struct missing *missing, enum ol_form form, const char *file)
{
    return (ol_finding){form, .symbol = missing->symbol, .user = missing->user_name,
                        .site = missing->site, .file = file};
}

void ol_start_missing(ol_context *context)
{
    context->missing = NEW(context, struct ol_missing, 1);
    OL_KEEP(context->arena, &context->missing->all, &context->missing->by_name);
}

void ol_add_missing(ol_context *context, struct missing missing)
{
    if (ol_find_missing(context, missing.symbol))
        return;
    missing.supplied = ol_supplied(missing.symbol);
    missing.name = missing.supplied && missing.supplied->form == OL_UNDEFINED_RUST
                       ? ol_plain_name(missing.symbol)
                       : ol_name_of(context, missing.symbol);
    OL_PUSH(&context->missing->all, missing);
    *ol_dict_at(&context->missing->by_name, missing.symbol) = (uint32_t)context->missing->all.count;
}

static void add_missing(ol_context *context, const char *symbol, const ol_link_input *user)
{
    const ol_link_input *first = context->resolver->first;
    const char *at = first && first->header.format == OL_FORMAT_ELF ? strchr(symbol, '@') : NULL;
    struct missing missing = {
        .symbol = at ? TEXT(context, "%.*s", (int)(at - symbol), symbol) : symbol,
        .version = at ? at + strspn(at, "@") : NULL,
        .user = user,
        .user_name = user ? user->name : NULL,
    };
    ol_add_missing(context, missing);
}

/* By their plain names, since mold leaves the version out of its messages. */
static void list_versioned(ol_context *context, ol_dict *versioned)
{
    OL_EACH (entry, &context->resolver->globals) {
        const ol_global *global = *entry;
        if (global->state == OL_GLOBAL_UNDEFINED && strchr(global->name, '@'))
            *ol_dict_put(versioned, global->name, strcspn(global->name, "@")) = global->number + 1;
    }
}

/* Where no object needs it, an expression in a script does. */
static void blame_script(ol_context *context, const ol_message *message, struct missing *missing)
{
    OL_LOCAL ol_names scripts = ol_list_scripts(context);
    OL_EACH (path, &scripts)
        if (!missing->site.source && (missing->site.line = ol_line_named(message->text, *path)))
            missing->user_name = missing->site.source = *path;
}

static void add_reported(ol_context *context, const ol_message *message, const ol_dict *versioned)
{
    const char *symbol = message->symbol;
    if (!symbol)
        return;
    uint32_t number = ol_dict_find(versioned, symbol);
    if (number)
        symbol = context->resolver->globals.items[number - 1]->name;
    const ol_global *global = ol_resolver_find(context->resolver, symbol);
    const ol_link_input *first = context->resolver->first;
    /* On 32-bit Windows it leaves out the underscore that C names get. */
    if (!global && first && first->header.format == OL_FORMAT_COFF &&
        (global = ol_resolver_find(context->resolver, TEXT(context, "_%s", symbol))))
        symbol = global->name;
    /* The replay disagrees, so it has no evidence to offer. */
    if (global && ol_global_is_defined(global))
        return;
    add_missing(context, symbol,
                global && global->needed_by ? global->needed_by
                                            : ol_message_input(context, message));
    struct missing *missing = ol_find_missing(context, symbol);
    if (missing && !missing->user_name)
        blame_script(context, message, missing);
}

static void note_use(ol_context *context, struct missing *missing, size_t section,
                     const ol_relocation *relocation)
{
    ol_object *object = missing->user->object;
    const ol_reloc_type *type = ol_arch_type(object->arch, relocation->type);
    bool in_code = object->sections[section].flags & OL_SECTION_CODE;
    /* COFF and i386 have one type for calls and data, and a GOT slot serves both. */
    if (type && type->flags & OL_TYPE_BRANCH)
        missing->use = USE_CALL;
    else if (type && in_code && object->header.format == OL_FORMAT_ELF &&
             object->header.word_size == sizeof(uint64_t) && !strstr(type->name, "GOT"))
        missing->use = USE_DATA;
    ol_note_place(context, object, section, relocation->offset, &missing->site);
}

static void find_uses(ol_context *context, const ol_link_input *input)
{
    ol_object *object = input->object;
    for (size_t section = 1; section < object->section_count; section++) {
        if (!ol_load_relocations(context, object, section))
            continue;
        OL_EACH (relocation, &context->relocations) {
            const ol_global *global = relocation->symbol < input->symbol_count
                                          ? input->globals[relocation->symbol]
                                          : NULL;
            struct missing *missing = global && !ol_global_is_defined(global)
                                          ? ol_find_missing(context, global->name)
                                          : NULL;
            if (missing && missing->user == input && !missing->site.function)
                note_use(context, missing, section, relocation);
        }
    }
}

/* Over a missing file or at its limit, a linker stops before it has named every symbol. */
static bool linker_stopped_early(ol_context *context)
{
    bool has_stopped = context->messages->stopped_at_dependency;
    OL_EACH (spec, &context->replay->specs)
        has_stopped |= !spec->path;
    return has_stopped ||
           (ol_stops_at(context, OL_STOP_LINKER_ERRORS, context->messages->stopped_at_limit) &&
            context->missing->all.count && ol_replay_can_tell(context));
}

/* Where the linker's words are unknown, as another language's are, the names in them still count.
 */
static void add_replayed(ol_context *context)
{
    bool takes_all = !context->command || (context->failed && linker_stopped_early(context));
    if (!takes_all && (!context->failed || context->messages->is_understood))
        return;
    OL_EACH (entry, &context->resolver->globals) {
        const ol_global *global = *entry;
        if (global->state == OL_GLOBAL_UNDEFINED && global->needed_by &&
            !ol_linker_provides(global->name) &&
            (takes_all || ol_replay_stands(context, global->name)))
            add_missing(context, global->name, global->needed_by);
    }
}

void ol_list_missing(ol_context *context)
{
    ol_start_missing(context);
    if (context->succeeded && !ol_first_message(context->messages, OL_MESSAGE_UNDEFINED))
        return;
    OL_LOCAL ol_dict versioned = {0};
    list_versioned(context, &versioned);
    OL_EACH (message, &context->messages->all)
        if (message->kind == OL_MESSAGE_UNDEFINED)
            add_reported(context, message, &versioned);
    add_replayed(context);
    bool *searched = NEW(context, bool, context->resolver->inputs.count);
    OL_EACH (missing, &context->missing->all) {
        const ol_link_input *user = missing->user;
        if (user && user->globals && !user->code && !searched[user->number]) {
            searched[user->number] = true;
            find_uses(context, user);
        }
    }
}
