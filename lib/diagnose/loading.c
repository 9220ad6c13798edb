/* The order in which the rules for load time are tried. */
#include "diagnose/loading.h"

#include "base/demangle.h"
#include "base/error.h"
#include "diagnose/evidence/load_time.h"
#include "diagnose/evidence/unbound.h"
#include "diagnose/report.h"
#include "diagnose/rules/bindings.h"
#include "diagnose/rules/interposed.h"
#include "diagnose/rules/lookalike.h"
#include "diagnose/rules/never_defined.h"
#include "diagnose/rules/on_line.h"
#include "diagnose/rules/spelling.h"
#include "diagnose/rules/startup.h"
#include "diagnose/rules/unbound.h"
#include "diagnose/rules/unloaded.h"
#include "layout/layout.h"

/* A program's names were right when it was linked, but a library's may never have been checked. */
static bool misspelled_in_library(ol_context *context, const struct missing *missing)
{
    return missing->loaded->number && !missing->version && ol_rule_spelling(context, missing);
}

/* After the link, the likelier cause of such a difference is another release. */
static bool has_changed(ol_context *context, const struct missing *missing)
{
    if (!ol_rule_signature(context, missing) && !ol_rule_scope(context, missing))
        return false;
    context->diagnosis->findings.items[context->diagnosis->findings.count - 1].form =
        OL_SIGNATURE_RELEASE;
    return true;
}

static missing_rule *const unbound_rules[] = {
    ol_rule_other_copy,  ol_rule_unexported,    ol_rule_other_version, ol_rule_hidden,
    ol_rule_local,       ol_rule_own_extern_c,  ol_rule_abi,           ol_rule_runtime,
    ol_rule_underlinked, ol_rule_rtti,          ol_rule_extern_c,      ol_rule_template,
    has_changed,         misspelled_in_library, ol_rule_unbound,
};

static void explain_unbound(ol_context *context)
{
    OL_EACH (missing, &context->missing->all) {
        size_t before = context->diagnosis->findings.count;
        /* Each rule but the last searches whole files. */
        size_t rule = ol_is_spent(context, OL_STOP_SYMBOLS) ? OL_COUNT(unbound_rules) - 1 : 0;
        while (rule < OL_COUNT(unbound_rules) && !unbound_rules[rule](context, missing))
            rule++;
        context->diagnosis->findings.items[before].is_lazy = missing->is_lazy;
    }
}

static void apply_rules(ol_context *context)
{
    if (!ol_check_unloaded(context)) {
        ol_check_versions(context);
        if (ol_list_unbound(context))
            explain_unbound(context);
        ol_check_static_tls(context);
        ol_check_load_order(context);
        OL_EACH (finding, &context->diagnosis->findings)
            if (finding->file)
                ol_claim(context, finding->file);
        ol_check_bindings(context);
        ol_check_interposed(context);
    }
    ol_gather_faults(context);
}

static bool investigate(ol_file *program, const ol_layout_options *given, ol_diagnosis **result,
                        ol_error *error)
{
    OL_ON_NO_MEMORY (error)
        return false;
    ol_layout_options options = ol_layout_options_from(given);
    ol_context *context = ol_start_diagnosis(result);
    context->output = ol_arena_string(context->arena, ol_file_name(program));
    if (!ol_start_process(context, program, &options, error))
        return false;
    (*result)->loader = context->process->loader;
    apply_rules(context);
    return true;
}

ol_diagnosis *ol_diagnose_loading(ol_file *program, const ol_layout_options *options,
                                  ol_error *error)
{
    ol_diagnosis *diagnosis = NULL;
    ol_demangle_begin();
    bool ok = investigate(program, options, &diagnosis, error);
    ol_demangle_end();
    if (ok)
        return diagnosis;
    ol_diagnosis_free(diagnosis);
    return NULL;
}

ol_loader *ol_diagnosis_loader(const ol_diagnosis *diagnosis)
{
    return diagnosis->loader;
}
