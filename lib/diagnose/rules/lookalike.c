/* Rules for a missing symbol that is defined under another mangling of its name. */
#include "diagnose/rules/lookalike.h"

#include "base/limits.h"
#include "diagnose/evidence/definitions.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/report.h"

static bool report(ol_context *context, const struct missing *missing, enum ol_form form,
                   const struct definition *definition, const char *key)
{
    ol_finding finding = ol_finding_for(missing, form, definition->place->name);
    finding.other_symbol = definition->name;
    ol_report(context, finding, key);
    return true;
}

static bool is_unscoped(const struct name *name)
{
    return name->qualified == name->stem && !name->is_template;
}

/* A C header may have been included inside a namespace, but that is thinner evidence. */
static bool report_extern_c(ol_context *context, const struct missing *missing, bool strictly)
{
    const struct name *wanted = &missing->name;
    EACH_ALIKE_IN (SCOPE_OUTER, definition, context, missing->name.stem) {
        const struct name *mangled = wanted->is_mangled ? wanted : definition->parts;
        bool is_own = definition->place->is_own;
        if (!definition->is_exported || !definition->is_function || !*mangled->parameters ||
            definition->parts->is_mangled == wanted->is_mangled || mangled->is_template)
            continue;
        bool is_likely = is_unscoped(mangled)
                             ? is_own || !strictly
                             : !strictly && is_own && wanted->is_mangled && !definition->is_weak &&
                                   ol_is_unused(context, definition->name);
        if (!is_likely)
            continue;
        return report(context, missing,
                      wanted->is_mangled ? OL_EXTERN_C_CALLER : OL_EXTERN_C_DEFINITION, definition,
                      definition->place->path);
    }
    return false;
}

bool ol_rule_own_extern_c(ol_context *context, const struct missing *missing)
{
    return report_extern_c(context, missing, true);
}

bool ol_rule_extern_c(ol_context *context, const struct missing *missing)
{
    return report_extern_c(context, missing, false);
}

/* The name with all that tells one build of the standard library from another taken out. */
static const char *without_abi(ol_context *context, const char *name)
{
    static const char *const replacements[][2] = {
        {"[abi:cxx11]", ""},
        {"__cxx11::", ""},
        {"std::__1::", "std::"},
        {" ", ""},
        {"std::basic_string<char,std::char_traits<char>,std::allocator<char>>", "std::string"},
        {"std::basic_ostream<char,std::char_traits<char>>", "std::ostream"},
        {"std::basic_istream<char,std::char_traits<char>>", "std::istream"},
    };
    for (size_t i = 0; i < OL_COUNT(replacements); i++)
        name = ol_replaced(context, name, replacements[i][0], replacements[i][1]);
    return name;
}

bool ol_rule_abi(ol_context *context, const struct missing *missing)
{
    const char *wanted = missing->name.full, *neutral = without_abi(context, wanted);
    EACH_ALIKE (definition, context, missing->name.stem) {
        const char *found = definition->parts->full;
        bool is_new = strstr(wanted, "cxx11"),
             other_library = !strstr(wanted, "std::__1::") != !strstr(found, "std::__1::");
        if (definition->is_exported && (other_library || is_new == !strstr(found, "cxx11")) &&
            ol_same(without_abi(context, found), neutral))
            return report(context, missing,
                          other_library ? OL_ABI_OTHER_LIBRARY
                          : is_new      ? OL_ABI_CALLER_IS_NEW
                                        : OL_ABI_CALLER_IS_OLD,
                          definition, definition->place->path);
    }
    return false;
}

bool ol_rule_template(ol_context *context, const struct missing *missing)
{
    if (!missing->name.is_template)
        return false;
    size_t head = (size_t)(missing->name.parameters - missing->name.full);
    const struct definition *instance = NULL;
    EACH_ALIKE (definition, context, missing->name.stem) {
        if (!definition->is_exported ||
            !ol_same(definition->parts->qualified, missing->name.qualified))
            continue;
        /* This very instance is there, so it is the parameters that differ. */
        if (*missing->name.parameters && !definition->is_weak &&
            strncmp(definition->parts->full, missing->name.full, head + 1) == 0)
            return false;
        instance = instance ? instance : definition;
    }
    if (instance)
        return report(context, missing, OL_UNDEFINED_INSTANCE, instance, instance->place->name);
    return false;
}

static size_t common_prefix(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* A file that also uses or defines the other function knows both, so they are two overloads. An
 * inline function comes from a header, which the caller has seen too. */
static bool may_be_meant(const ol_context *context, const struct missing *missing,
                         const struct definition *definition)
{
    return definition->is_exported && !definition->is_weak &&
           !ol_input_uses(context, missing->user, definition->name);
}

bool ol_rule_signature(ol_context *context, const struct missing *missing)
{
    const struct definition *best = NULL;
    size_t best_score = 0;
    EACH_ALIKE (definition, context, missing->name.stem) {
        if (!missing->name.is_mangled || !definition->parts->is_mangled ||
            !ol_same(definition->parts->qualified, missing->name.qualified) ||
            ol_same(definition->parts->full, missing->name.full) || !definition->is_exported ||
            definition->is_weak)
            continue;
        /* One file can hold a declaration and a definition that disagree, if nothing uses that. */
        bool unused = ol_is_unused(context, definition->name);
        if (!may_be_meant(context, missing, definition) && !(unused && is_unscoped(&missing->name)))
            continue;
        size_t score = 1 + common_prefix(definition->parts->full, missing->name.full) +
                       (unused ? OL_LIMIT_DEMANGLED_NAME : 0);
        if (score > best_score) {
            best = definition;
            best_score = score;
        }
    }
    return best && report(context, missing, OL_SIGNATURE_PARAMETERS, best, NULL);
}

/* Whether `inner` is `outer` inside more scopes. */
static bool is_nested(const char *inner, const char *outer)
{
    return strlen(inner) > strlen(outer) && ol_ends_with(inner, outer) &&
           inner[strlen(inner) - strlen(outer) - 1] == ':';
}

/* Classes share the names of their members by design, so a definition in an unrelated scope counts
 * only if its own scope is the only trace of it, as with a renamed namespace. */
static bool scope_is_foreign(ol_context *context, const struct missing *missing)
{
    size_t length = (size_t)(missing->name.stem - missing->name.qualified);
    if (ol_is_spent(context, OL_STOP_SPELLING))
        return false;
    OL_EACH (entry, &context->definitions->all)
        if ((*entry)->parts &&
            strncmp((*entry)->parts->qualified, missing->name.qualified, length) == 0)
            return false;
    return true;
}

bool ol_rule_scope(ol_context *context, const struct missing *missing)
{
    const struct name *wanted = &missing->name;
    const struct definition *elsewhere = NULL;
    EACH_ALIKE (definition, context, missing->name.stem) {
        const struct name *found = definition->parts;
        bool same_parameters = ol_starts_with(wanted->parameters, found->parameters) &&
                               !*wanted->parameters == !*found->parameters &&
                               (*found->parameters || !definition->is_function);
        if (!same_parameters || !definition->is_exported || definition->is_weak ||
            !definition->place->is_own || ol_same(found->qualified, wanted->qualified) ||
            (missing->use == USE_CALL && !definition->is_function))
            continue;
        bool unused = ol_is_unused(context, definition->name);
        if ((is_nested(wanted->qualified, found->qualified) ||
             is_nested(found->qualified, wanted->qualified)) &&
            (unused || may_be_meant(context, missing, definition)))
            return report(context, missing, OL_SIGNATURE_SCOPE, definition, NULL);
        if (unused && !elsewhere && may_be_meant(context, missing, definition))
            elsewhere = definition;
    }
    return elsewhere && scope_is_foreign(context, missing) &&
           report(context, missing, OL_SIGNATURE_SCOPE, elsewhere, NULL);
}

bool ol_rule_dllimport(ol_context *context, const struct missing *missing)
{
    if (!ol_starts_with(missing->symbol, "__imp_"))
        return false;
    const struct definition *definition =
        ol_definitions_named(context, missing->symbol + strlen("__imp_"));
    return definition && definition->is_exported && is_on_line(definition->place) &&
           !ol_definitions_named(context, missing->symbol) &&
           report(context, missing, OL_SIGNATURE_DLLIMPORT, definition, definition->place->path);
}
