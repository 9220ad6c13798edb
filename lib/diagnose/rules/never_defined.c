/* Rules for a missing symbol that is defined nowhere, where its name is all the evidence. */
#include "diagnose/rules/never_defined.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/evidence/definitions.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/tree.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

/* _ZTV is a vtable, _ZTT a table of them, _ZTI a class's type information. */
static bool report_class(ol_context *context, const struct missing *missing,
                         const struct definition *vtable)
{
    const char *class_name = strstr(missing->name.full, " for ");
    if (!class_name)
        return false;
    ol_finding finding = vtable ? ol_finding_for(missing, OL_VTABLE_NO_RTTI, vtable->place->name)
                                : ol_finding_for(missing, OL_VTABLE_KEY_FUNCTION, NULL);
    finding.detail = class_name + strlen(" for ");
    ol_report(context, finding, vtable ? vtable->place->path : finding.detail);
    return true;
}

/* The class's vtable is there, but not its type information. */
bool ol_rule_rtti(ol_context *context, const struct missing *missing)
{
    if (!ol_starts_with(missing->symbol, "_ZTI"))
        return false;
    const struct definition *vtable =
        ol_definitions_named(context, TEXT(context, "_ZTV%s", missing->symbol + strlen("_ZTI")));
    return vtable && report_class(context, missing, vtable);
}

bool ol_rule_vtable(ol_context *context, const struct missing *missing)
{
    static const char *const prefixes[] = {"_ZTV", "_ZTT", "_ZTI", NULL};
    return ol_starts_with_any(missing->symbol, prefixes) && report_class(context, missing, NULL);
}

bool ol_rule_wrap(ol_context *context, const struct missing *missing)
{
    bool is_real = ol_starts_with(missing->symbol, "__real_");
    if (!is_real && !ol_starts_with(missing->symbol, "__wrap_"))
        return false;
    const char *plain = missing->symbol + strlen("__real_");
    const ol_global *global = ol_resolver_find(context->resolver, plain);
    bool is_wrapped = global && global->flags & OL_GLOBAL_WRAPPED;
    if (is_real == is_wrapped)
        return false;
    ol_finding finding =
        ol_finding_for(missing, is_real ? OL_UNDEFINED_REAL : OL_UNDEFINED_WRAPPER, NULL);
    finding.detail = ol_linker_option(context, TEXT(context, "--wrap=%s", plain));
    ol_report(context, finding, NULL);
    if (is_real)
        ol_fix_append(context, 0, finding.detail);
    return true;
}

static enum ol_form form_of(const ol_context *context, const struct missing *missing)
{
    static const enum ol_form by_use[] = {[USE_UNKNOWN] = OL_UNDEFINED_NAME,
                                          [USE_CALL] = OL_UNDEFINED_FUNCTION,
                                          [USE_DATA] = OL_UNDEFINED_VARIABLE};
    const struct name *name = &missing->name;
    if (ol_same(missing->symbol, "main") || ol_same(missing->symbol, "WinMain"))
        return OL_UNDEFINED_MAIN;
    if (missing->user &&
        (missing->user->kind == OL_INPUT_SHARED || !ol_input_is_own(context, missing->user)))
        return OL_UNDEFINED_FOR_LIBRARY;
    if (!name->is_mangled && ol_starts_with(missing->symbol, "__") &&
        !ol_starts_with(missing->symbol, "__imp_"))
        return OL_UNDEFINED_RESERVED;
    if (name->is_template)
        return OL_UNDEFINED_TEMPLATE;
    if (*name->parameters)
        return OL_UNDEFINED_CXX_FUNCTION;
    return name->qualified != name->stem ? OL_UNDEFINED_STATIC_MEMBER : by_use[missing->use];
}

/* The functions of one class, or those that one file calls, are likely to be missed together. */
static const char *fault_key(ol_context *context, const struct missing *missing)
{
    const struct name *name = &missing->name;
    if (name->qualified != name->stem)
        return TEXT(context, "%.*s", (int)(name->stem - name->qualified), name->qualified);
    return missing->user ? missing->user->name : NULL;
}

bool ol_rule_never_defined(ol_context *context, const struct missing *missing)
{
    ol_finding finding = ol_finding_for(missing, form_of(context, missing), NULL);
    const ol_tree *tree = ol_tree_of(context);
    finding.other_file = tree->top ? ol_real_path(context->arena, tree->top) : NULL;
    if (tree->top && !ol_is_same_file(tree->top, tree->sources))
        finding.detail = ol_real_path(context->arena, tree->sources);
    while (finding.stop <= OL_STOP_SPELLING &&
           !ol_diagnosis_stopped(context->diagnosis, finding.stop))
        finding.stop++;
    if (!context->command)
        finding.form = OL_UNDEFINED_AMONG_FILES;
    else if (finding.stop <= OL_STOP_SPELLING && finding.form != OL_UNDEFINED_MAIN)
        finding.form = OL_UNDEFINED_SEARCH_STOPPED;
    ol_report(context, finding, context->command ? fault_key(context, missing) : "");
    return true;
}
