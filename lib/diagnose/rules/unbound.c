/* Rules for a symbol or a version that the loader does not find in the files that it has loaded. */
#include "diagnose/rules/unbound.h"

#include "base/path.h"
#include "diagnose/evidence/candidates.h"
#include "diagnose/evidence/load_time.h"
#include "diagnose/evidence/supplied.h"
#include "diagnose/report.h"

/* Either of `name` and `version` may be NULL, for any. */
static bool defines(const ol_object *object, const char *name, const char *version)
{
    OL_EACH (symbol, &object->symbols[OL_SYMBOLS_DYNAMIC])
        if (symbol->place != OL_SYMBOL_UNDEFINED && ol_symbol_is_global(symbol) &&
            (!name || ol_same(symbol->name, name)) &&
            (!version || (symbol->version && ol_same(symbol->version, version))))
            return true;
    return false;
}

static bool would_find(ol_context *context, const ol_loaded *user, const struct copy *copy)
{
    OL_LOCAL ol_trials trials = ol_trials_for(context, user, copy->of->name);
    OL_EACH (trial, &trials)
        if (trial->outcome == OL_TRIAL_TAKEN)
            return ol_is_same_file(trial->path, copy->path);
    return false;
}

static void blame_copy(ol_context *context, const ol_loaded *user, const struct copy *copy,
                       ol_finding *finding)
{
    const ol_loaded *taken = copy->of;
    finding->form =
        taken->found_by == OL_FOUND_IN_RPATH ? OL_WRONG_LIBRARY_RPATH : OL_WRONG_LIBRARY;
    finding->file = taken->path;
    finding->other_file = copy->path;
    finding->option = ol_way_of(context, taken->found_by, taken->found_through);
    if (taken->preloaded || would_find(context, user, copy)) {
        finding->form = OL_WRONG_LIBRARY_LOADED;
        finding->option =
            taken->preloaded ? "LD_PRELOAD" : context->process->files[taken->needed_by]->path;
    }
}

/* GLIBC_2.36 for GLIBC_2.99, whatever the order in which a library lists them. */
static const char *newest_like(const ol_loaded *library, const char *wanted)
{
    size_t length = strcspn(wanted, "0123456789");
    const char *newest = NULL;
    OL_EACH (version, &library->versions)
        if (strncmp(*version, wanted, length) == 0 && strcspn(*version, "0123456789") == length &&
            (*version)[length] && (!newest || strverscmp(*version, newest) > 0))
            newest = *version;
    return newest;
}

static void report_version(ol_context *context, const ol_loaded *user,
                           const ol_missing_version *missing)
{
    ol_finding finding = {OL_VERSION_LACKING, .user = user->path, .file = missing->lacking->path,
                          .other_symbol = newest_like(missing->lacking, missing->name),
                          .detail = missing->name};
    if (!finding.other_symbol)
        finding.form = OL_VERSION_UNKNOWN;
    else if (strverscmp(finding.other_symbol, missing->name) > 0)
        finding.form = OL_VERSION_DROPPED;
    const ol_loaded *lacking = missing->lacking;
    size_t family = ol_family_length(lacking);
    if (family && strncmp(lacking->name, lacking->soname, family) == 0 &&
        !ol_starts_with(lacking->name, lacking->soname)) {
        finding.form = OL_VERSION_IMPOSTOR;
        finding.option = lacking->soname;
    }
    const char *key = TEXT(context, "%s %s %s", user->path, finding.file, missing->name);
    copy_list copies = ol_other_copies(context);
    OL_EACH (copy, &copies) {
        if (copy->of == missing->lacking && defines(copy->object, NULL, missing->name)) {
            blame_copy(context, user, copy, &finding);
            key = TEXT(context, "%s %s", user->path, copy->path);
            break;
        }
    }
    if (!missing->symbols.count)
        ol_report(context, finding, key);
    OL_EACH (symbol, &missing->symbols) {
        finding.symbol = *symbol;
        ol_claim(context, *symbol);
        ol_report(context, finding, key);
    }
}

void ol_check_versions(ol_context *context)
{
    for (size_t i = 0; i < context->process->count; i++)
        OL_EACH (missing, &context->process->files[i]->missing_versions)
            if (!missing->only_warns)
                report_version(context, context->process->files[i], missing);
}

static bool report(ol_context *context, ol_finding finding, const char *key)
{
    ol_report(context, finding, TEXT(context, "%s %s", finding.user, key));
    return true;
}

bool ol_rule_other_copy(ol_context *context, const struct missing *missing)
{
    copy_list copies = ol_other_copies(context);
    OL_EACH (copy, &copies) {
        if (!defines(copy->object, missing->symbol, missing->version))
            continue;
        ol_finding finding = ol_finding_for(missing, OL_WRONG_LIBRARY, NULL);
        finding.detail = missing->symbol;
        blame_copy(context, missing->loaded, copy, &finding);
        return report(context, finding, copy->path);
    }
    return false;
}

/* A program exports only what the libraries on its link line need. */
bool ol_rule_unexported(ol_context *context, const struct missing *missing)
{
    const ol_load_time *process = context->process;
    if (!missing->loaded->number || missing->version || !ol_loader_has_program(process->loader) ||
        !ol_object_load_symbols(process->program, OL_SYMBOLS_STATIC, &(ol_error){0}))
        return false;
    OL_EACH (symbol, &process->program->symbols[OL_SYMBOLS_STATIC])
        if (symbol->place == OL_SYMBOL_IN_SECTION && ol_same(symbol->name, missing->symbol))
            return report(context,
                          ol_finding_for(missing,
                                         ol_symbol_is_global(symbol) && !symbol->visibility
                                             ? OL_UNBOUND_UNEXPORTED
                                             : OL_UNBOUND_HIDDEN_IN_PROGRAM,
                                         process->files[0]->path),
                          "");
    return false;
}

bool ol_rule_other_version(ol_context *context, const struct missing *missing)
{
    OL_LOCAL ol_definitions definitions = {0};
    ol_loader_definitions(context->process->loader, missing->loaded->number, missing->symbol,
                          &definitions);
    if (!definitions.count)
        return false;
    const ol_definition *found = &definitions.items[0];
    ol_finding finding = ol_finding_for(
        missing, found->is_in_scope ? OL_UNBOUND_OTHER_VERSION : OL_UNBOUND_OTHER_PLUGIN,
        found->file->path);
    finding.detail = missing->version ? TEXT(context, "%s@%s", missing->symbol, missing->version)
                                      : missing->symbol;
    finding.other_symbol = found->symbol.version
                               ? TEXT(context, "%s@%s", missing->symbol, found->symbol.version)
                               : missing->symbol;
    return report(context, finding, found->file->path);
}

bool ol_rule_runtime(ol_context *context, const struct missing *missing)
{
    const struct supplied *supplied = missing->supplied;
    if (!supplied || !supplied->runtime)
        return false;
    if (supplied->runtime == &ol_c_library)
        return supplied->headers && ol_starts_with(supplied->headers, "glibc") &&
               ol_loader_is_musl(context->process->loader) &&
               report(context, ol_finding_for(missing, OL_UNBOUND_GLIBC_NAME, NULL), "");
    if (ol_runtime_on_line(context, supplied->runtime))
        return false;
    ol_finding finding = ol_finding_for(
        missing, ol_runtime_option(supplied) ? OL_UNBOUND_FOR_OPTION : OL_UNBOUND_RUNTIME, NULL);
    finding.option = supplied->option;
    finding.other_file = supplied->runtime->name;
    return report(context, finding, finding.other_file);
}

/* A program cannot have linked without it, so for that a stray file says nothing. */
bool ol_rule_underlinked(ol_context *context, const struct missing *missing)
{
    static const enum tier tiers[] = {TIER_BESIDE, TIER_SYSTEM};
    bool is_program = !missing->loaded->number && ol_loader_has_program(context->process->loader);
    for (size_t i = 0; i < OL_COUNT(tiers); i++) {
        const struct definition *found =
            ol_choose(context, missing, (struct search){tiers[i], false}).best;
        if (found && (found->place->is_shared || !is_program))
            return report(context,
                          ol_finding_for(missing,
                                         is_program ? OL_UNBOUND_MOVED : OL_UNBOUND_UNDERLINKED,
                                         found->place->path),
                          found->place->path);
    }
    return false;
}

/* The library that a versioned need names, or the only one of the user's own that is needed. */
static const char *likely_source(const ol_load_time *process, const struct missing *missing)
{
    const char *source = NULL;
    size_t own = 0;
    OL_EACH (need, &missing->loaded->needs) {
        if (!need->file)
            continue;
        OL_EACH (version, &need->file->versions)
            if (missing->version && ol_same(*version, missing->version))
                return need->file->path;
        if (process->is_own[need->file->number] && !own++)
            source = need->file->path;
    }
    return own == 1 && !missing->loaded->number ? source : NULL;
}

bool ol_rule_unbound(ol_context *context, const struct missing *missing)
{
    const char *source = likely_source(context->process, missing);
    return report(context,
                  ol_finding_for(missing, source ? OL_UNBOUND_REMOVED : OL_UNBOUND, source),
                  TEXT(context, "%d %s", missing->is_lazy, source ? source : ""));
}
