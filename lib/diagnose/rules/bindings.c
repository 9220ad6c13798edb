/* Rules for a program that starts, but with the wrong library or the wrong definition. A false
 * alarm costs more than a miss, so one of the files concerned has to be the user's own. */
#include "diagnose/rules/bindings.h"

#include "base/path.h"
#include "diagnose/evidence/candidates.h"
#include "diagnose/evidence/load_time.h"
#include "diagnose/report.h"

static void warn(ol_context *context, ol_finding finding, const char *key)
{
    finding.is_warning = true;
    ol_report(context, finding, key);
}

/* Within one list, the order is the user's own choice. */
static void check_hidden_copy(ol_context *context, const ol_loaded *user, const ol_need *need)
{
    const ol_loaded *taken = need->file;
    if (!taken || !taken->object || taken->preloaded || taken->found_through == user ||
        ol_is_claimed(context, taken->path))
        return;
    OL_LOCAL ol_trials trials = ol_trials_for(context, user, need->name);
    OL_EACH (trial, &trials) {
        if (trial->outcome != OL_TRIAL_TAKEN || trial->owner != user)
            continue;
        if (!ol_is_same_file(trial->path, taken->path) && ol_path_is_own(context, trial->path) &&
            ol_checksum(trial->path) != ol_checksum(taken->path) && ol_claim(context, taken->path))
            warn(context,
                 (ol_finding){OL_WRONG_LIBRARY_HIDES, .user = user->path, .file = taken->path,
                              .other_file = trial->path,
                              .option = ol_way_of(context, taken->found_by, taken->found_through),
                              .detail = ol_way_of(context, trial->source, NULL)},
                 NULL);
        return;
    }
}

static void check_copies(ol_context *context)
{
    const ol_load_time *process = context->process;
    const ol_loaded *program = process->files[0];
    OL_EACH (reference, &program->references) {
        const ol_loaded *library = reference->bound_to;
        if (reference->lookup_class != OL_LOOKUP_COPY || !library ||
            !(process->is_own[0] || process->is_own[library->number]))
            continue;
        ol_symbol copy = ol_loaded_symbol(program, reference->symbol);
        ol_symbol original = ol_loaded_symbol(library, reference->definition);
        if (copy.size != original.size)
            warn(context,
                 (ol_finding){OL_SIZE_CHANGED, .symbol = copy.name, .user = program->path,
                              .file = library->path, .number = copy.size, .size = original.size},
                 library->path);
    }
}

/* ICU, for one, gives each release its own names. */
static bool share_names(const ol_loaded *one, const ol_loaded *other)
{
    OL_LOCAL ol_dict names = {0};
    const ol_loaded *const both[] = {one, other};
    for (size_t i = 0; i < OL_COUNT(both); i++) {
        ol_object_load_symbols(both[i]->object, OL_SYMBOLS_DYNAMIC, &(ol_error){0});
        OL_EACH (symbol, &both[i]->object->symbols[OL_SYMBOLS_DYNAMIC]) {
            if (symbol->place != OL_SYMBOL_IN_SECTION || !symbol->size ||
                symbol->binding != OL_BIND_GLOBAL)
                continue;
            if (!i)
                ol_dict_add(&names, symbol->name);
            else if (ol_dict_find(&names, symbol->name))
                return true;
        }
    }
    return false;
}

static void check_releases(ol_context *context)
{
    const ol_load_time *process = context->process;
    OL_LOCAL ol_dict firsts = {0};
    for (size_t i = 1; i < process->count; i++) {
        const ol_loaded *file = process->files[i];
        size_t length = ol_family_length(file);
        uint32_t *number = length ? ol_dict_put(&firsts, file->soname, length) : &(uint32_t){0};
        const ol_loaded *first = process->files[*number];
        *number = *number ? *number : (uint32_t)i;
        /* Two plugins do not see each other. */
        if (!first->number || ol_same(first->soname, file->soname) ||
            (first->plugin && first->plugin != file->plugin) ||
            !(process->is_own[file->needed_by] || process->is_own[first->needed_by]) ||
            !share_names(first, file))
            continue;
        warn(context,
             (ol_finding){OL_TWO_VERSIONS, .user = process->files[file->needed_by]->path,
                          .file = file->path, .other_file = process->files[first->needed_by]->path,
                          .detail = first->path},
             NULL);
    }
}

void ol_check_bindings(ol_context *context)
{
    const ol_load_time *process = context->process;
    for (size_t i = 0; i < process->count; i++) {
        const ol_loaded *file = process->files[i];
        if (process->is_own[i] && (file->runpath.written || file->rpath.written))
            OL_EACH (need, &file->needs)
                check_hidden_copy(context, file, need);
    }
    check_copies(context);
    check_releases(context);
}
