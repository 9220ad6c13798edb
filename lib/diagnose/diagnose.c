/* The order in which the rules for a link are tried. */
#include "diagnose/report.h"

#include "base/demangle.h"
#include "base/limits.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/evidence/survey.h"
#include "diagnose/fix/build.h"
#include "diagnose/rules/clashes.h"
#include "diagnose/rules/damage.h"
#include "diagnose/rules/defaults.h"
#include "diagnose/rules/files.h"
#include "diagnose/rules/firmware.h"
#include "diagnose/rules/left_off.h"
#include "diagnose/rules/lookalike.h"
#include "diagnose/rules/never_defined.h"
#include "diagnose/rules/odr.h"
#include "diagnose/rules/on_line.h"
#include "diagnose/rules/options.h"
#include "diagnose/rules/pic.h"
#include "diagnose/rules/ranges.h"
#include "diagnose/rules/regions.h"
#include "diagnose/rules/scripts.h"
#include "diagnose/rules/sizes.h"
#include "diagnose/rules/spelling.h"
#include "diagnose/rules/toolchain.h"
#include "diagnose/rules/unpulled.h"
#include "diagnose/rules/warnings.h"

#include <errno.h>

/* From the strongest evidence to the weakest. The very name in a file on the line says most. A
 * stray object may be stale and a system library may share a name by chance, so what the user's own
 * files show comes before those; and only then come names that are merely alike. */
static missing_rule *const missing_rules[] = {
    ol_rule_unusable_member,
    ol_rule_order,
    ol_rule_shadowed,
    ol_rule_hidden,
    ol_rule_own_version,
    ol_rule_dependency,
    ol_rule_local,
    ol_rule_own_extern_c,
    ol_rule_wrap,
    ol_rule_dllimport,
    ol_rule_start_files,
    ol_rule_wide_main,
    ol_rule_sanitized_library,
    ol_rule_beside,
    ol_rule_freestanding,
    ol_rule_system,
    ol_rule_duplicating,
    ol_rule_version,
    ol_rule_below,
    ol_rule_lost_dependency,
    ol_rule_abi,
    ol_rule_rtti,
    ol_rule_vtable,
    ol_rule_template,
    ol_rule_signature,
    ol_rule_extern_c,
    ol_rule_scope,
    ol_rule_stripped,
    ol_rule_source,
    ol_rule_supplied,
    ol_rule_spelling,
    ol_rule_never_defined,
};

static void explain_missing(ol_context *context)
{
    if (context->missing->all.count)
        ol_survey_line(context);
    OL_EACH (missing, &context->missing->all) {
        bool is_explained = ol_is_claimed(context, missing->symbol);
        for (size_t i = 0; !is_explained; i++)
            is_explained = missing_rules[i](context, missing);
    }
}

static void check_values(ol_context *context)
{
    size_t before = context->diagnosis->findings.count;
    ol_check_ranges(context);
    ol_check_regions(context);
    /* An undefined symbol counts as 0, which may well be out of reach. */
    if (before == context->diagnosis->findings.count && !context->missing->all.count)
        ol_repeat_range_messages(context);
}

/* True where the linker did not get as far as the symbols, or lacked some of them for that. */
static bool check_reading(ol_context *context)
{
    if (context->failed) {
        if (ol_check_options(context))
            return true;
        ol_check_damage(context);
        if (context->diagnosis->findings.count || ol_check_scripts(context))
            return true;
    }
    return !context->succeeded && ol_check_files(context);
}

static void check_linking(ol_context *context)
{
    ol_check_static(context);
    ol_check_tls(context);
    ol_check_duplicates(context);
    ol_check_exports(context);
    ol_check_discarded(context);
    explain_missing(context);
    ol_check_pic(context);
    check_values(context);
    ol_check_overlaps(context);
    ol_check_stack(context);
}

/* What a partial link leaves out may yet come in. */
static void check_result(ol_context *context)
{
    if (!ol_link_line_last(context->line, OL_ITEM_RELOCATABLE)) {
        ol_check_defaults(context);
        ol_check_unpulled(context);
    }
    if (!context->succeeded)
        return;
    ol_check_sizes(context);
    ol_check_odr(context);
    ol_check_firmware(context);
}

/* Both cost a search, so past the limit a finding has only what its rule gave it. */
static void add_particulars(ol_context *context)
{
    const ol_finding *head = NULL;
    OL_EACH (finding, &context->diagnosis->findings) {
        if (finding - context->diagnosis->findings.items < OL_LIMIT_SPELLING_CHECKS)
            ol_add_sources(context, finding);
        if (head && head->fault == finding->fault)
            finding->build_fix = head->build_fix;
        else if ((head = finding)->fault <= OL_LIMIT_SPELLING_CHECKS)
            finding->build_fix = ol_build_fix(context, finding);
    }
}

static void apply_rules(ol_context *context)
{
    ol_diagnosis *diagnosis = context->diagnosis;
    ol_index_inputs(context);
    ol_start_definitions(context);
    ol_list_missing(context);
    if (!check_reading(context))
        check_linking(context);
    if (context->succeeded || !diagnosis->findings.count)
        ol_check_warnings(context);
    if (context->failed && !diagnosis->findings.count)
        ol_report(context, (ol_finding){OL_UNEXPLAINED, .detail = context->link->outcome.messages},
                  NULL);
    if (context->succeeded || !diagnosis->findings.count)
        check_result(context);
    ol_finding obstacles[OL_OBSTACLES];
    for (size_t i = 0, count = ol_link_obstacles(context->link, obstacles); i < count; i++)
        ol_report(context, obstacles[i], NULL)->is_warning = false;
    ol_gather_faults(context);
    add_particulars(context);
}

static ol_context *start(ol_link *link, ol_diagnosis **result)
{
    ol_context *context = ol_start_diagnosis(result);
    context->link = (*result)->link = link;
    context->line = &link->run.line;
    context->replay = link->replay;
    context->resolver = link->replay ? link->replay->resolver : NULL;
    context->command = ol_link_has_command(link) ? &link->run.command : NULL;
    context->messages = link->messages ? link->messages : context->messages;
    context->output = link->is_improvised ? NULL : link->run.user_output;
    context->has_driver = link->run.link_job;
    context->succeeded = link->outcome.succeeded;
    context->failed = link->messages && !link->outcome.succeeded;
    return context;
}

static void investigate(ol_link *link, ol_diagnosis **result)
{
    OL_LINK_ENTER(link, );
    if (link->members_only)
        ol_sandbox_fail(&link->sandbox, (ol_problem){.error = {OL_ERROR_SYSTEM, {EINVAL}}});
    if ((!ol_link_has_command(link) || ol_link_run(link)) && ol_link_replay(link))
        apply_rules(start(link, result));
}

/* There is no linker's line then, so the driver's words are all the evidence. */
static bool investigate_refusal(ol_link *link, ol_diagnosis **result)
{
    const ol_problem *failure = ol_link_failure(link);
    if (failure->error.code != OL_ERROR_FAILS_BEFORE_LINK || !failure->subject)
        return false;
    OL_ON_NO_MEMORY (&link->sandbox.failure.error)
        return false;
    ol_context *context = start(link, result);
    context->messages = ol_messages_read(context->arena, failure->subject, (ol_circumstances){0});
    return ol_check_options(context);
}

ol_diagnosis *ol_diagnose(ol_link *link)
{
    ol_diagnosis *diagnosis = NULL;
    ol_demangle_begin();
    investigate(link, &diagnosis);
    ol_demangle_end();
    if (!ol_link_failure(link) || investigate_refusal(link, &diagnosis))
        return diagnosis;
    ol_diagnosis_free(diagnosis);
    return NULL;
}
