/* A link from start to finish: its files, its groups and its log. */
#include "resolve/steps.h"

#include "base/error.h"
#include "base/file.h"
#include "read/archive/archive.h"
#include "toolchain/symbols.h"

static void release(void *record)
{
    ol_resolver *resolver = record;
    OL_EACH (input, &resolver->inputs)
        ol_link_input_close(*input);
    ol_arena_free(&resolver->arena);
}

ol_resolver *ol_resolver_start(ol_arena *arena, const ol_linker *linker, unsigned readable,
                               enum ol_resolver_goal goal)
{
    ol_resolver *resolver = OL_NEW_HOLDER(arena, ol_resolver, release);
    *resolver = (ol_resolver){linker, readable, goal, linker->trades_commons,
                              .extracts_at_once = linker->archives == OL_PULLS_ON_DEMAND};
    OL_KEEP(&resolver->arena, &resolver->inputs, &resolver->objects, &resolver->libraries,
            &resolver->globals, &resolver->events, &resolver->global_by_name,
            &resolver->archive_by_name, &resolver->signatures, &resolver->dependencies,
            &resolver->redirection_by_name, &resolver->redirections, &resolver->groups,
            &resolver->offers, &resolver->pending, &resolver->weak_externals, &resolver->group,
            &resolver->group_starts, &resolver->queued, &resolver->requests);
    return resolver;
}

void ol_resolver_log(ol_resolver *resolver, ol_event event)
{
    if (resolver->goal == OL_RESOLVE_ALL ||
        (resolver->goal == OL_RESOLVE_MEMBERS && event.kind < OL_EVENT_NEED))
        OL_PUSH(&resolver->events, event);
}

void ol_resolver_refuse(ol_resolver *resolver, ol_link_input *input)
{
    ol_pass_on_no_memory(&input->error);
    ol_resolver_log(resolver, (ol_event){.kind = OL_EVENT_REFUSE, .input = input});
}

static ol_link_input *new_input(ol_resolver *resolver)
{
    ol_link_input *input = OL_NEW(&resolver->arena, ol_link_input, 1);
    input->number = (uint32_t)resolver->inputs.count;
    OL_PUSH(&resolver->inputs, input);
    return input;
}

static bool fits_machine(ol_resolver *resolver, ol_link_input *input)
{
    /* A COFF object without code may leave its machine open. */
    if (!input->object || (input->header.format == OL_FORMAT_COFF && !input->header.machine))
        return true;
    if (!resolver->first)
        resolver->first = input;
    return ol_same_machine(&resolver->first->header, &input->header) ||
           OL_FAIL(&input->error, OL_ERROR_MIXED_MACHINES);
}

static bool admit(ol_resolver *resolver, ol_link_input *input)
{
    bool usable = input->file && ol_link_input_open(input, resolver->readable, &resolver->arena) &&
                  fits_machine(resolver, input);
    if (usable && input->holder && input->kind == OL_INPUT_ARCHIVE)
        usable = OL_FAIL(&input->error, OL_ERROR_WRONG_KIND, OL_FILE_ARCHIVE);
    if (usable && input->is_program && resolver->linker->refuses_programs)
        usable = OL_FAIL(&input->error, OL_ERROR_ALREADY_LINKED);
    if (!usable)
        ol_resolver_refuse(resolver, input);
    return usable;
}

void ol_resolver_pull(ol_resolver *resolver, ol_link_input *archive, size_t member,
                      const ol_global *reason)
{
    ol_link_input *input = new_input(resolver);
    archive->pulled[member] = input;
    input->holder = archive;
    input->member = member;
    input->pulled_for = reason;
    if (reason)
        input->pulled_by = reason->input ? reason->input : reason->needed_by;
    input->file = ol_archive_extract(archive->archive, member, &input->error);
    if (!input->file)
        input->name = ol_arena_printf(&resolver->arena, "%s(%s)", archive->name,
                                      ol_archive_member_name(archive->archive, member));
    if (admit(resolver, input))
        (input->kind == OL_INPUT_SHARED ? ol_resolver_load_library
                                        : ol_resolver_load_object)(resolver, input);
}

static void remember_in_group(ol_resolver *resolver, ol_link_input *input)
{
    if (resolver->group_starts.count)
        OL_PUSH(&resolver->group, input);
    else if (input->search)
        ol_search_leave(input);
}

static void add_archive(ol_resolver *resolver, ol_link_input *archive, unsigned flags)
{
    size_t count = ol_archive_member_count(archive->archive);
    if (!archive->pulled)
        archive->pulled = OL_NEW(&resolver->arena, ol_link_input *, count);
    if (!(flags & OL_ADD_WHOLE_ARCHIVE)) {
        ol_resolver_search(resolver, archive);
        remember_in_group(resolver, archive);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (!archive->pulled[i] || !resolver->linker->takes_members_once)
            ol_resolver_pull(resolver, archive, i, NULL);
        ol_resolver_read_references(resolver);
    }
}

static void add_library(ol_resolver *resolver, ol_link_input *library, unsigned flags)
{
    if (flags & OL_ADD_AS_NEEDED && resolver->linker->drops_libraries_at_once &&
        !ol_resolver_library_is_needed(resolver, library)) {
        ol_resolver_log(resolver, (ol_event){.kind = OL_EVENT_SKIP, .input = library});
        remember_in_group(resolver, library);
    } else {
        ol_resolver_load_library(resolver, library);
    }
}

/* An archive that is named twice is one input, which knows what it has given up. */
static ol_link_input *input_for(ol_resolver *resolver, ol_file *file, unsigned flags)
{
    uint32_t known = ol_dict_find(&resolver->archive_by_name, file->name);
    if (known)
        return resolver->inputs.items[known - 1];
    ol_link_input *input = new_input(resolver);
    input->file = ol_file_retain(file);
    if (!admit(resolver, input))
        return input;
    if (input->kind == OL_INPUT_ARCHIVE) {
        *ol_dict_at(&resolver->archive_by_name, file->name) = input->number + 1;
    } else if (flags & OL_ADD_LAZY && input->kind != OL_INPUT_SHARED) {
        input->kind = OL_INPUT_ARCHIVE;
        input->code = 0;
        input->archive = ol_archive_of_object(file);
    }
    return input;
}

const ol_link_input *ol_resolver_add(ol_resolver *resolver, ol_file *file, unsigned flags)
{
    ol_link_input *input = input_for(resolver, file, flags);
    if (input->error.code && !input->pulled)
        return input;
    if (input->kind == OL_INPUT_ARCHIVE)
        add_archive(resolver, input,
                    input->archive->is_object && !resolver->linker->takes_whole_lib ? 0 : flags);
    else if (input->kind == OL_INPUT_SHARED)
        add_library(resolver, input, flags);
    else
        ol_resolver_load_object(resolver, input);
    ol_resolver_read_references(resolver);
    return input;
}

const ol_link_input *ol_resolver_add_linked(ol_resolver *resolver, const ol_object *object,
                                            bool *dropped)
{
    ol_link_input *input = new_input(resolver);
    input->file = ol_file_retain(object->file);
    input->symbols = object->symbols[OL_SYMBOLS_STATIC].items;
    input->symbol_count = object->symbols[OL_SYMBOLS_STATIC].count;
    input->dropped = dropped;
    ol_resolver_load_object(resolver, input);
    return input;
}

void ol_resolver_start_group(ol_resolver *resolver)
{
    OL_PUSH(&resolver->group_starts, resolver->group.count);
}

static void search_again(ol_resolver *resolver, ol_link_input *input)
{
    if (input->kind == OL_INPUT_ARCHIVE && ol_search_has_work(input))
        ol_resolver_search(resolver, input);
    else if (input->kind == OL_INPUT_SHARED && !input->in_link &&
             ol_resolver_library_is_needed(resolver, input))
        ol_resolver_load_library(resolver, input);
}

void ol_resolver_end_group(ol_resolver *resolver)
{
    if (!resolver->group_starts.count)
        return;
    size_t start = resolver->group_starts.items[--resolver->group_starts.count], loaded;
    do {
        loaded = resolver->objects.count + resolver->libraries.count;
        for (size_t i = start; i < resolver->group.count; i++)
            search_again(resolver, resolver->group.items[i]);
    } while (loaded != resolver->objects.count + resolver->libraries.count);
    if (resolver->group_starts.count)
        return;
    OL_EACH (input, &resolver->group)
        if ((*input)->search)
            ol_search_leave(*input);
    resolver->group.count = 0;
}

void ol_resolver_finish(ol_resolver *resolver)
{
    while (resolver->group_starts.count)
        ol_resolver_end_group(resolver);
    if (resolver->linker->archives == OL_PULLS_AT_END) {
        resolver->extracts_at_once = true;
        for (size_t i = 0; i < resolver->globals.count; i++) {
            if (ol_global_is_wanted(resolver->globals.items[i]))
                ol_resolver_want(resolver, resolver->globals.items[i]);
            else
                ol_resolver_outbid(resolver, resolver->globals.items[i]);
            ol_resolver_read_references(resolver);
        }
    }
    ol_resolver_read_queue(resolver);
    ol_resolver_settle_libraries(resolver);
    ol_resolver_apply_defaults(resolver);
}

/* GNU ld and gold go back for it, to the libraries after the first intermediate code. */
static void search_after_lto(ol_resolver *resolver)
{
    ol_resolver_start_group(resolver);
    bool is_after = false;
    for (size_t i = 0, count = resolver->inputs.count; i < count; i++) {
        ol_link_input *input = resolver->inputs.items[i];
        if (is_after && input->search)
            ol_resolver_search(resolver, input);
        if (is_after && (input->search || (input->kind == OL_INPUT_SHARED && !input->error.code)))
            remember_in_group(resolver, input);
        is_after |= input->in_link && input->code;
    }
    ol_resolver_end_group(resolver);
}

void ol_resolver_add_compiled(ol_resolver *resolver, ol_file *file)
{
    ol_link_input *input = input_for(resolver, file, 0);
    if (input->error.code || input->kind != OL_INPUT_OBJECT)
        return;
    bool lacks_some = false;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        const ol_global *global = ol_resolver_find(resolver, symbol->name);
        lacks_some |= symbol->binding == OL_BIND_GLOBAL && symbol->place == OL_SYMBOL_UNDEFINED &&
                      !(global && ol_global_is_defined(global)) &&
                      !ol_linker_provides(symbol->name);
    }
    input->in_link = true;
    OL_PUSH(&resolver->pending, (ol_pending){input, 0});
    ol_resolver_log(resolver, (ol_event){input, NULL, 0, OL_EVENT_LOAD});
    ol_resolver_read_references(resolver);
    ol_resolver_read_queue(resolver);
    if (lacks_some && resolver->linker->archives == OL_PULLS_IN_ORDER)
        search_after_lto(resolver);
}
