/* The resolver's state as the records of objlens.h. A link has far more symbols and events than
 * most callers look at, so each of those is filled in only when it is asked for. */
#include "link/link.h"

#include "base/error.h"
#include "toolchain/symbols.h"

static const ol_input_file *file_of(const ol_link *link, const ol_link_input *input)
{
    return input ? ol_link_file(link, input->number) : NULL;
}

static const ol_global_symbol *symbol_of(ol_link *link, const ol_global *global)
{
    return global ? ol_link_symbol(link, global->number) : NULL;
}

/* The diagnosis speaks for these. */
static bool is_a_finding(const ol_link *link, const ol_error *error)
{
    return error->code == OL_ERROR_MIXED_MACHINES ||
           (ol_link_has_command(link) &&
            (ol_error_is_absence(error) || ol_error_is_kind(error, OL_FILE_LLVM_BITCODE) ||
             ol_error_is_kind(error, OL_FILE_MACH_O) || ol_error_is_kind(error, OL_FILE_WASM)));
}

/* With a command, a file that stops the linker too is a finding. */
static void note_unread(ol_link *link, const char *name, const ol_error *error)
{
    if (error->code && !is_a_finding(link, error))
        OL_PUSH(&link->problems,
                (ol_problem){*error, name, .is_warning = ol_link_has_command(link)});
}

static bool is_in_doubt(const ol_link *link)
{
    const ol_resolver *resolver = link->replay->resolver;
    OL_EACH (global, &resolver->globals)
        if ((*global)->state == OL_GLOBAL_UNDEFINED && !ol_linker_provides((*global)->name))
            return true;
    return resolver->duplicate_count || !ol_replay_is_whole(link->replay) ||
           (ol_link_has_command(link) && ol_link_compiles(link->replay));
}

static void summarize(ol_link *link, const ol_resolver *resolver)
{
    ol_resolution *resolution = &link->resolution;
    *resolution = (ol_resolution){
        .linker = resolver->linker->name,
        .searches_in_order = resolver->linker->archives == OL_PULLS_IN_ORDER,
        .is_in_doubt = is_in_doubt(link),
        .file_count = resolver->inputs.count,
        .symbol_count = resolver->globals.count,
        .event_count = resolver->events.count,
    };
    link->files = OL_NEW(&link->arena, ol_input_file, resolution->file_count);
    link->symbols = OL_NEW(&link->arena, ol_global_symbol, resolution->symbol_count);
    link->events = OL_NEW(&link->arena, ol_trace_event, resolution->event_count);
    link->problems.count = 0;
    OL_EACH (spec, &link->replay->specs)
        note_unread(link, spec->path, &spec->error);
    OL_EACH (entry, &resolver->inputs) {
        const ol_link_input *input = *entry;
        note_unread(link, input->name, &input->error);
        link->files[input->number] = (ol_input_file){
            .number = input->number,
            .name = input->name,
            .kind = input->kind,
            .error = input->error,
            .is_linked = input->in_link,
            .archive = input->pulled ? input->archive : NULL,
            .holder = file_of(link, input->holder),
            .member = input->holder ? ol_archive_member_name(input->holder->archive, input->member)
                                    : NULL,
            .pulled_for = symbol_of(link, input->pulled_for),
            .pulled_by = file_of(link, input->pulled_by),
        };
    }
    resolution->problem_count = link->problems.count;
}

const ol_resolution *ol_link_resolve(ol_link *link)
{
    OL_LINK_ENTER(link, NULL);
    if (!ol_link_replay(link))
        return NULL;
    summarize(link, link->replay->resolver);
    return &link->resolution;
}

const ol_input_file *ol_link_file(const ol_link *link, size_t number)
{
    return number < link->resolution.file_count ? &link->files[number] : NULL;
}

const ol_global_symbol *ol_link_symbol(ol_link *link, size_t number)
{
    if (number >= link->resolution.symbol_count)
        return NULL;
    const ol_global *global = link->replay->resolver->globals.items[number];
    if (!link->symbols[number].name)
        link->symbols[number] = (ol_global_symbol){
            .number = number,
            .name = global->name,
            .state = global->state,
            .is_needed = global->flags & (OL_GLOBAL_NEEDED | OL_GLOBAL_LIBRARY_NEEDED),
            .is_provided = !ol_global_is_defined(global) && ol_linker_provides(global->name),
            .defined_in = file_of(link, global->input),
            .needed_by = file_of(link, global->needed_by),
        };
    return &link->symbols[number];
}

const ol_trace_event *ol_link_event(ol_link *link, size_t number)
{
    if (number >= link->resolution.event_count)
        return NULL;
    const ol_event *event = &link->replay->resolver->events.items[number];
    link->events[number] = (ol_trace_event){
        .kind = event->kind,
        .file = file_of(link, event->input),
        .symbol = symbol_of(link, event->global),
        .entry = event->kind >= OL_EVENT_NEED && event->input
                     ? &event->input->symbols[event->symbol]
                     : NULL,
    };
    return &link->events[number];
}

const ol_problem *ol_link_problem(const ol_link *link, size_t number)
{
    return number < link->problems.count ? &link->problems.items[number] : NULL;
}

const ol_global_symbol *ol_link_find_symbol(ol_link *link, const char *name)
{
    return link->replay ? symbol_of(link, ol_resolver_find(link->replay->resolver, name)) : NULL;
}

const ol_input_file *ol_link_member(const ol_link *link, const ol_input_file *archive,
                                    size_t member)
{
    return archive->archive && member < ol_archive_member_count(archive->archive)
               ? file_of(link,
                         link->replay->resolver->inputs.items[archive->number]->pulled[member])
               : NULL;
}

const ol_input_file *ol_link_next_offer(const ol_link *link, const ol_global_symbol *symbol,
                                        size_t *cursor, size_t *member)
{
    const ol_resolver *resolver = link->replay->resolver;
    return file_of(link, ol_resolver_next_offer(resolver, resolver->globals.items[symbol->number],
                                                cursor, member));
}
