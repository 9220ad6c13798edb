/* A link from start to finish: its files, its groups and its log. */
#include "link/resolver.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "read/archive.h"

ol_link *ol_link_start(ol_link_options options)
{
    ol_link *link = calloc(1, sizeof *link);
    struct ol_resolver *resolver = calloc(1, sizeof *resolver);
    if (!link || !resolver) {
        free(link);
        free(resolver);
        return NULL;
    }
    *link = (ol_link){.options = options, .resolver = resolver};
    resolver->extracts_at_once = options.linker == OL_LINKER_LLD;
    return link;
}

void ol_link_free(ol_link *link)
{
    if (!link)
        return;
    struct ol_resolver *resolver = link->resolver;
    OL_EACH (input, &link->inputs) {
        ol_search_free(*input);
        ol_link_input_close(*input);
    }
    ol_map_free(&resolver->global_by_name);
    ol_map_free(&resolver->archive_by_name);
    ol_map_free(&resolver->signatures);
    ol_map_free(&resolver->dependencies);
    free(resolver->groups.items);
    free(resolver->offers.items);
    free(resolver->pending.items);
    free(resolver->weak_externals.items);
    free(resolver->group.items);
    free(resolver->group_starts.items);
    ol_arena_free(&resolver->arena);
    free(resolver);
    free(link->inputs.items);
    free(link->objects.items);
    free(link->libraries.items);
    free(link->globals.items);
    free(link->events.items);
    free(link);
}

void ol_link_log(ol_link *link, ol_event event)
{
    if (!link->options.members_only || event.kind == OL_EVENT_LOAD || event.kind == OL_EVENT_REFUSE)
        ol_link_got(link, OL_PUSH(&link->events, event));
}

void ol_link_refuse(ol_link *link, ol_link_input *input)
{
    bool mixed = input->error.code == OL_ERROR_MIXED_MACHINES;
    if (!link->resolver->failure.error.code)
        link->resolver->failure =
            (ol_link_failure){input->error, input, mixed ? link->first : NULL};
    ol_link_log(link, (ol_event){.kind = OL_EVENT_REFUSE, .input = input});
}

static bool take_failure(ol_link *link, ol_link_failure *failure)
{
    *failure = link->resolver->failure;
    link->resolver->failure = (ol_link_failure){0};
    if (link->resolver->out_of_memory)
        *failure = (ol_link_failure){.error.code = OL_ERROR_NO_MEMORY};
    return !failure->error.code;
}

static ol_link_input *new_input(ol_link *link)
{
    ol_link_input *input = OL_NEW(&link->resolver->arena, ol_link_input, 1);
    if (!ol_link_got(link, input && OL_PUSH(&link->inputs, input)))
        return NULL;
    input->number = (uint32_t)link->inputs.count - 1;
    return input;
}

static bool fits_machine(ol_link *link, ol_link_input *input)
{
    /* A COFF object without code may leave its machine open. */
    if (!input->object || (input->header.format == OL_FORMAT_COFF && !input->header.machine))
        return true;
    if (!link->first)
        link->first = input;
    return ol_same_machine(&link->first->header, &input->header) ||
           OL_FAIL(&input->error, OL_ERROR_MIXED_MACHINES);
}

static bool admit(ol_link *link, ol_link_input *input)
{
    bool usable = input->file &&
                  ol_link_input_open(input, link->options.readable, &link->resolver->arena) &&
                  fits_machine(link, input);
    if (usable && input->holder && input->kind == OL_INPUT_ARCHIVE)
        usable = OL_FAIL(&input->error, OL_ERROR_WRONG_KIND, OL_FILE_ARCHIVE);
    if (usable && input->is_program && link->options.linker == OL_LINKER_BFD)
        usable = OL_FAIL(&input->error, OL_ERROR_ALREADY_LINKED);
    if (!usable)
        ol_link_refuse(link, input);
    return usable;
}

void ol_link_pull(ol_link *link, ol_link_input *archive, size_t member, const ol_global *reason)
{
    ol_link_input *input = new_input(link);
    if (!input)
        return;
    archive->pulled[member] = input;
    input->holder = archive;
    input->member = member;
    input->pulled_for = reason;
    if (reason)
        input->pulled_by = reason->input ? reason->input : reason->needed_by;
    input->file = ol_archive_extract(archive->archive, member, &input->error);
    if (!input->file) {
        input->name = ol_arena_printf(&link->resolver->arena, "%s(%s)", archive->name,
                                      ol_archive_member_name(archive->archive, member));
        if (!ol_link_got(link, input->name))
            input->name = archive->name;
    }
    if (admit(link, input))
        (input->kind == OL_INPUT_SHARED ? ol_link_load_library : ol_link_load_object)(link, input);
}

static void remember_in_group(ol_link *link, ol_link_input *input)
{
    if (link->resolver->group_starts.count)
        ol_link_got(link, OL_PUSH(&link->resolver->group, input));
    else if (input->search)
        ol_search_leave(input);
}

static void add_archive(ol_link *link, ol_link_input *archive, unsigned flags)
{
    size_t count = ol_archive_member_count(archive->archive);
    if (!archive->pulled)
        archive->pulled = OL_NEW(&link->resolver->arena, ol_link_input *, count);
    if (!ol_link_got(link, archive->pulled))
        return;
    if (!(flags & OL_ADD_WHOLE_ARCHIVE)) {
        ol_link_search(link, archive);
        remember_in_group(link, archive);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        /* Only mold notices that it already has a member. */
        if (!archive->pulled[i] || link->options.linker != OL_LINKER_MOLD)
            ol_link_pull(link, archive, i, NULL);
        ol_link_read_references(link);
    }
}

/* The other linkers keep an unneeded library's symbols in view, and decide at the end. */
static void add_library(ol_link *link, ol_link_input *library, unsigned flags)
{
    if (flags & OL_ADD_AS_NEEDED && link->options.linker == OL_LINKER_BFD &&
        !ol_link_library_is_needed(link, library)) {
        ol_link_log(link, (ol_event){.kind = OL_EVENT_SKIP, .input = library});
        remember_in_group(link, library);
    } else {
        ol_link_load_library(link, library);
    }
}

/* An archive that is named twice is one input, which knows what it has given up. */
static ol_link_input *input_for(ol_link *link, ol_file *file, unsigned flags)
{
    ol_map *archives = &link->resolver->archive_by_name;
    uint32_t known = ol_map_get(archives, file->name, strlen(file->name));
    ol_link_input *input = known ? link->inputs.items[known - 1] : new_input(link);
    link->added = input;
    if (known || !input)
        return input;
    input->file = ol_file_retain(file);
    if (!admit(link, input))
        return NULL;
    if (flags & OL_ADD_LAZY && input->kind != OL_INPUT_ARCHIVE && input->kind != OL_INPUT_SHARED) {
        input->kind = OL_INPUT_ARCHIVE;
        input->code = 0;
        input->archive = ol_archive_of_object(file);
        return ol_link_got(link, input->archive) ? input : NULL;
    }
    if (input->kind == OL_INPUT_ARCHIVE) {
        uint32_t *number = ol_map_put(archives, file->name, strlen(file->name));
        if (ol_link_got(link, number))
            *number = input->number + 1;
    }
    return input;
}

bool ol_link_add(ol_link *link, ol_file *file, unsigned flags, ol_link_failure *failure)
{
    ol_link_input *input = input_for(link, file, flags);
    if (input && input->kind == OL_INPUT_ARCHIVE)
        add_archive(link, input, input->archive->is_object ? 0 : flags);
    else if (input && input->kind == OL_INPUT_SHARED)
        add_library(link, input, flags);
    else if (input)
        ol_link_load_object(link, input);
    ol_link_read_references(link);
    return take_failure(link, failure);
}

void ol_link_start_group(ol_link *link)
{
    ol_link_got(link, OL_PUSH(&link->resolver->group_starts, link->resolver->group.count));
}

static void search_again(ol_link *link, ol_link_input *input)
{
    if (input->kind == OL_INPUT_ARCHIVE && ol_search_has_work(input))
        ol_link_search(link, input);
    else if (input->kind == OL_INPUT_SHARED && !input->in_link &&
             ol_link_library_is_needed(link, input))
        ol_link_load_library(link, input);
}

void ol_link_end_group(ol_link *link)
{
    struct ol_resolver *resolver = link->resolver;
    if (!resolver->group_starts.count)
        return;
    size_t start = resolver->group_starts.items[--resolver->group_starts.count], loaded;
    do {
        loaded = link->objects.count + link->libraries.count;
        for (size_t i = start; i < resolver->group.count; i++)
            search_again(link, resolver->group.items[i]);
    } while (loaded != link->objects.count + link->libraries.count);
    if (resolver->group_starts.count)
        return;
    OL_EACH (input, &resolver->group)
        if ((*input)->search)
            ol_search_leave(*input);
    resolver->group.count = 0;
}

bool ol_link_finish(ol_link *link, ol_link_failure *failure)
{
    while (link->resolver->group_starts.count)
        ol_link_end_group(link);
    /* mold looks at every file before it pulls anything. */
    if (link->options.linker == OL_LINKER_MOLD) {
        link->resolver->extracts_at_once = true;
        for (size_t i = 0; i < link->globals.count; i++) {
            if (ol_global_is_wanted(link->globals.items[i]))
                ol_link_want(link, link->globals.items[i]);
            ol_link_read_references(link);
        }
    }
    ol_link_settle_libraries(link);
    ol_link_apply_defaults(link);
    return take_failure(link, failure);
}

/* GNU ld and gold go back for it, to the libraries after the first intermediate code. */
static void search_after_lto(ol_link *link)
{
    ol_link_start_group(link);
    bool is_after = false;
    for (size_t i = 0, count = link->inputs.count; i < count; i++) {
        ol_link_input *input = link->inputs.items[i];
        if (is_after && input->search)
            ol_link_search(link, input);
        if (is_after && (input->search || (input->kind == OL_INPUT_SHARED && !input->error.code)))
            remember_in_group(link, input);
        is_after |= input->in_link && input->code;
    }
    ol_link_end_group(link);
}

bool ol_link_add_compiled(ol_link *link, ol_file *file, ol_link_failure *failure)
{
    ol_link_input *input = input_for(link, file, 0);
    if (!input || input->kind != OL_INPUT_OBJECT)
        return take_failure(link, failure);
    bool lacks_some = false;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        const ol_global *global = ol_link_find(link, symbol->name);
        lacks_some |= symbol->binding == OL_BIND_GLOBAL && symbol->place == OL_SYMBOL_UNDEFINED &&
                      !(global && ol_global_is_defined(global)) &&
                      !ol_linker_provides(symbol->name);
    }
    input->in_link = ol_link_got(link, OL_PUSH(&link->resolver->pending, (ol_pending){input, 0}));
    ol_link_log(link, (ol_event){input, NULL, 0, OL_EVENT_LOAD});
    ol_link_read_references(link);
    if (lacks_some && ol_linker_scans_in_order(link->options.linker))
        search_after_lto(link);
    return take_failure(link, failure);
}

bool ol_linker_provides(const char *name)
{
    static const char *const names[] = {
        "_GLOBAL_OFFSET_TABLE_",
        "_PROCEDURE_LINKAGE_TABLE_",
        "_DYNAMIC",
        "_TLS_MODULE_BASE_",
        "__ehdr_start",
        "__executable_start",
        "__dso_handle",
        "__GNU_EH_FRAME_HDR",
        "etext",
        "_etext",
        "__etext",
        "edata",
        "_edata",
        "end",
        "_end",
        "__end__",
        "__bss_start",
        "__bss_start__",
        "__bss_end__",
        "_bss_end__",
        "__preinit_array_start",
        "__preinit_array_end",
        "__init_array_start",
        "__init_array_end",
        "__fini_array_start",
        "__fini_array_end",
        "__rela_iplt_start",
        "__rela_iplt_end",
        "__rel_iplt_start",
        "__rel_iplt_end",
        "__exidx_start",
        "__exidx_end",
        "__global_pointer$",
        "__ImageBase",
        "___ImageBase",
        "__image_base__",
    };
    for (size_t i = 0; i < OL_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return ol_starts_with(name, "__start_") || ol_starts_with(name, "__stop_");
}
