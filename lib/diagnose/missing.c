/* Which symbols the link lacks, and where each is used. */
#include "diagnose/inquiry.h"

struct missing *ol_find_missing(const struct inquiry *inquiry, const char *symbol)
{
    uint32_t number = ol_map_get(&inquiry->missing_by_name, symbol, strlen(symbol));
    return number ? &inquiry->missing.items[number - 1] : NULL;
}

bool ol_input_mentions(const struct inquiry *inquiry, const ol_link_input *input,
                       const char *symbol)
{
    const ol_global *global = input && input->globals ? ol_link_find(inquiry->link, symbol) : NULL;
    if (!global || global->input == input || global->needed_by == input)
        return global;
    for (size_t i = 0; global->flags & OL_GLOBAL_REFERENCED && i < input->symbol_count; i++)
        if (input->globals[i] == global)
            return true;
    return false;
}

static void add_missing(struct inquiry *inquiry, const char *symbol, const ol_link_input *user)
{
    const ol_link_input *first = inquiry->link->first;
    const char *at = first && first->header.format == OL_FORMAT_ELF ? strchr(symbol, '@') : NULL;
    struct missing missing = {
        .symbol = at ? TEXT(inquiry, "%.*s", (int)(at - symbol), symbol) : symbol,
        .version = at ? at + strspn(at, "@") : NULL,
        .user = user,
    };
    if (ol_find_missing(inquiry, missing.symbol))
        return;
    missing.name = ol_name_of(inquiry, missing.symbol);
    ADD(inquiry, &inquiry->missing, missing);
    *ol_inquiry_slot(inquiry, &inquiry->missing_by_name, missing.symbol) =
        (uint32_t)inquiry->missing.count;
}

/* By their plain names, since mold leaves the version out of its messages. */
static void list_versioned(struct inquiry *inquiry, ol_map *versioned)
{
    OL_EACH (entry, &inquiry->link->globals) {
        const ol_global *global = *entry;
        if (global->state == OL_GLOBAL_UNDEFINED && strchr(global->name, '@'))
            *(uint32_t *)ol_inquiry_have(
                inquiry, ol_map_put(versioned, global->name, strcspn(global->name, "@"))) =
                global->number + 1;
    }
}

static void add_complained_of(struct inquiry *inquiry, const struct complaint *complaint,
                              const ol_map *versioned)
{
    const char *symbol = complaint->symbol;
    /* Where GNU ld finds it in a dependency, it adds that library's version to the name. */
    if (strstr(complaint->text, "reference to symbol") && strstr(symbol, "@@"))
        symbol = TEXT(inquiry, "%.*s", (int)strcspn(symbol, "@"), symbol);
    uint32_t number = ol_map_get(versioned, symbol, strlen(symbol));
    if (number)
        symbol = inquiry->link->globals.items[number - 1]->name;
    const ol_global *global = ol_link_find(inquiry->link, symbol);
    const ol_link_input *first = inquiry->link->first;
    /* On 32-bit Windows it leaves out the underscore that C names get. */
    if (!global && first && first->header.format == OL_FORMAT_COFF &&
        (global = ol_link_find(inquiry->link, TEXT(inquiry, "_%s", symbol))))
        symbol = global->name;
    /* The replay disagrees, so it has no evidence to offer. */
    if (global && ol_global_is_defined(global))
        return;
    add_missing(inquiry, symbol,
                global && global->needed_by ? global->needed_by
                                            : ol_complaint_input(inquiry, complaint));
}

static void note_use(struct inquiry *inquiry, struct missing *missing, size_t section,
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
    ol_note_place(inquiry, object, section, relocation->offset, &missing->site);
}

static void find_uses(struct inquiry *inquiry, const ol_link_input *input)
{
    ol_object *object = input->object;
    for (size_t section = 1; section < object->section_count; section++) {
        if (!(object->sections[section].flags & OL_SECTION_ALLOC) ||
            !ol_object_relocations(object, section, &inquiry->relocations, &(ol_error){0}))
            continue;
        OL_EACH (relocation, &inquiry->relocations) {
            const ol_global *global = relocation->symbol < input->symbol_count
                                          ? input->globals[relocation->symbol]
                                          : NULL;
            struct missing *missing = global && !ol_global_is_defined(global)
                                          ? ol_find_missing(inquiry, global->name)
                                          : NULL;
            if (missing && missing->user == input && !missing->site.function)
                note_use(inquiry, missing, section, relocation);
        }
    }
}

void ol_list_missing(struct inquiry *inquiry)
{
    ol_map versioned = {0};
    list_versioned(inquiry, &versioned);
    OL_EACH (complaint, &inquiry->complaints)
        if (complaint->kind == COMPLAINT_UNDEFINED)
            add_complained_of(inquiry, complaint, &versioned);
    ol_map_free(&versioned);
    /* Over a missing file, a linker stops before it has named every symbol. */
    bool stopped_early = inquiry->failed && strstr(inquiry->outcome->messages, "DSO missing");
    OL_EACH (mention, &inquiry->replay->mentions)
        stopped_early |= !mention->path;
    if (!inquiry->outcome->command || (inquiry->failed && stopped_early)) {
        OL_EACH (entry, &inquiry->link->globals) {
            const ol_global *global = *entry;
            if (global->state == OL_GLOBAL_UNDEFINED && global->needed_by &&
                !ol_linker_provides(global->name))
                add_missing(inquiry, global->name, global->needed_by);
        }
    }
    bool *searched = NEW(inquiry, bool, inquiry->link->inputs.count);
    OL_EACH (missing, &inquiry->missing) {
        const ol_link_input *user = missing->user;
        if (user && user->globals && !user->code && !searched[user->number]) {
            searched[user->number] = true;
            find_uses(inquiry, user);
        }
    }
}
