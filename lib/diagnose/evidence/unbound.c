#include "diagnose/evidence/unbound.h"

#include "base/path.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/load_time.h"
#include "diagnose/evidence/survey.h"
#include "diagnose/report.h"

/* A lone library's host may yet supply a name, but not one that is asked for with a version. */
static bool counts(ol_context *context, const ol_loaded *file, const ol_reference *reference)
{
    if (!ol_reference_fails(reference))
        return false;
    ol_symbol symbol = ol_loaded_symbol(file, reference->symbol);
    return !ol_is_claimed(context, symbol.name) &&
           (symbol.version || ol_loader_has_program(context->process->loader));
}

static bool has_unbound(ol_context *context)
{
    for (size_t i = 0; i < context->process->count; i++)
        OL_EACH (reference, &context->process->files[i]->references)
            if (counts(context, context->process->files[i], reference))
                return true;
    return false;
}

/* Its search path is the directories of the system's libraries that are loaded. */
static void link_files(ol_context *context)
{
    const ol_load_time *process = context->process;
    ol_link *link = ol_allocated(ol_link_from_files((const char *const[]){NULL}, NULL));
    context->link = context->diagnosis->own_link = link;
    context->line = &link->run.line;
    for (size_t i = 0; i < process->count; i++) {
        const ol_loaded *file = process->files[i];
        if (!file->object)
            continue;
        if (i || !ol_loader_has_program(process->loader))
            OL_PUSH(&link->run.line.items, (ol_item){OL_ITEM_FILE, .value = file->path});
        if (i && !process->is_own[i])
            OL_PUSH(
                &link->run.line.items,
                (ol_item){OL_ITEM_DIRECTORY, .value = ol_directory_of(context->arena, file->path)});
    }
    ol_names nearby = ol_load_time_directories(context);
    OL_EACH (directory, &nearby)
        if (ol_directory_is_own(context, *directory))
            OL_PUSH(&link->run.line.items, (ol_item){OL_ITEM_DIRECTORY, .value = *directory});
    context->replay = link->replay = ol_replay_run(&link->arena, context->line, OL_RESOLVE_ALL);
    context->resolver = link->replay->resolver;
    ol_index_inputs(context);
    ol_start_definitions(context);
    ol_start_missing(context);
}

bool ol_list_unbound(ol_context *context)
{
    const ol_load_time *process = context->process;
    if (!has_unbound(context))
        return false;
    link_files(context);
    for (size_t i = 0; i < process->count; i++) {
        const ol_loaded *file = process->files[i];
        OL_EACH (reference, &file->references) {
            if (!counts(context, file, reference))
                continue;
            ol_symbol symbol = ol_loaded_symbol(file, reference->symbol);
            ol_add_missing(
                context,
                (struct missing){
                    .symbol = symbol.name,
                    .version = symbol.version,
                    .user_name = file->path,
                    .loaded = file,
                    .use = reference->lookup_class == OL_LOOKUP_PLT ? USE_CALL : USE_UNKNOWN,
                    .is_lazy = reference->is_lazy,
                });
        }
    }
    if (ol_loader_has_program(process->loader))
        ol_survey_program(context, process->program, process->is_own[0]);
    ol_survey_line(context);
    return true;
}
