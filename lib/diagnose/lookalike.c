/* Rules for a missing symbol that is defined under another mangling of its name. */
#include "diagnose/inquiry.h"

#include "base/limits.h"

static bool report(struct inquiry *inquiry, const struct missing *missing, enum ol_form form,
                   const struct sighting *sighting, const char *key)
{
    ol_finding finding = ol_finding_for(missing, form, sighting->place->name);
    finding.other_symbol = sighting->name;
    ol_report(inquiry, finding, key);
    return true;
}

static bool is_unscoped(const struct name *name)
{
    return name->qualified == name->stem && !name->is_template;
}

static bool is_unused(const struct inquiry *inquiry, const struct sighting *sighting)
{
    const ol_global *global = ol_link_find(inquiry->link, sighting->name);
    return !global || !(global->flags & OL_GLOBAL_REFERENCED);
}

/* A C header may have been included inside a namespace, but that is thinner evidence. */
static bool report_extern_c(struct inquiry *inquiry, const struct missing *missing, bool strictly)
{
    const struct name *wanted = &missing->name;
    EACH_ALIKE (sighting, inquiry, missing->name.stem) {
        const struct name *mangled = wanted->is_mangled ? wanted : sighting->parts;
        bool is_own = sighting->place->is_own;
        if (!sighting->is_exported || !sighting->is_function || !*mangled->parameters ||
            sighting->parts->is_mangled == wanted->is_mangled || mangled->is_template)
            continue;
        bool is_likely = is_unscoped(mangled)
                             ? is_own || !strictly
                             : !strictly && is_own && wanted->is_mangled && !sighting->is_weak &&
                                   is_unused(inquiry, sighting);
        if (!is_likely)
            continue;
        return report(inquiry, missing,
                      wanted->is_mangled ? OL_EXTERN_C_CALLER : OL_EXTERN_C_DEFINITION, sighting,
                      sighting->place->path);
    }
    return false;
}

bool ol_rule_own_extern_c(struct inquiry *inquiry, const struct missing *missing)
{
    return report_extern_c(inquiry, missing, true);
}

bool ol_rule_extern_c(struct inquiry *inquiry, const struct missing *missing)
{
    return report_extern_c(inquiry, missing, false);
}

/* The name with all that tells one build of the standard library from another taken out. */
static const char *without_abi(struct inquiry *inquiry, const char *name)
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
        name = ol_replaced(inquiry, name, replacements[i][0], replacements[i][1]);
    return name;
}

bool ol_rule_abi(struct inquiry *inquiry, const struct missing *missing)
{
    const char *wanted = missing->name.full, *neutral = without_abi(inquiry, wanted);
    EACH_ALIKE (sighting, inquiry, missing->name.stem) {
        const char *found = sighting->parts->full;
        bool is_new = strstr(wanted, "cxx11"),
             other_library = !strstr(wanted, "std::__1::") != !strstr(found, "std::__1::");
        if (sighting->is_exported && (other_library || is_new == !strstr(found, "cxx11")) &&
            same(without_abi(inquiry, found), neutral))
            return report(inquiry, missing,
                          other_library ? OL_ABI_OTHER_LIBRARY
                          : is_new      ? OL_ABI_CALLER_IS_NEW
                                        : OL_ABI_CALLER_IS_OLD,
                          sighting, sighting->place->path);
    }
    return false;
}

bool ol_rule_template(struct inquiry *inquiry, const struct missing *missing)
{
    if (!missing->name.is_template)
        return false;
    size_t head = (size_t)(missing->name.parameters - missing->name.full);
    const struct sighting *instance = NULL;
    EACH_ALIKE (sighting, inquiry, missing->name.stem) {
        if (!sighting->is_exported || !same(sighting->parts->qualified, missing->name.qualified))
            continue;
        /* This very instance is there, so it is the parameters that differ. */
        if (*missing->name.parameters && !sighting->is_weak &&
            strncmp(sighting->parts->full, missing->name.full, head + 1) == 0)
            return false;
        instance = instance ? instance : sighting;
    }
    if (instance)
        return report(inquiry, missing, OL_UNDEFINED_INSTANCE, instance, instance->place->name);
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
static bool may_be_meant(const struct inquiry *inquiry, const struct missing *missing,
                         const struct sighting *sighting)
{
    return sighting->is_exported && !sighting->is_weak &&
           !ol_input_mentions(inquiry, missing->user, sighting->name);
}

bool ol_rule_signature(struct inquiry *inquiry, const struct missing *missing)
{
    const struct sighting *best = NULL;
    size_t best_score = 0;
    EACH_ALIKE (sighting, inquiry, missing->name.stem) {
        if (!missing->name.is_mangled || !sighting->parts->is_mangled ||
            !same(sighting->parts->qualified, missing->name.qualified) ||
            same(sighting->parts->full, missing->name.full) || !sighting->is_exported ||
            sighting->is_weak)
            continue;
        /* One file can hold a declaration and a definition that disagree, if nothing uses that. */
        bool unused = is_unused(inquiry, sighting);
        if (!may_be_meant(inquiry, missing, sighting) && !(unused && is_unscoped(&missing->name)))
            continue;
        size_t score = 1 + common_prefix(sighting->parts->full, missing->name.full) +
                       (unused ? OL_LIMIT_DEMANGLED_NAME : 0);
        if (score > best_score) {
            best = sighting;
            best_score = score;
        }
    }
    return best && report(inquiry, missing, OL_SIGNATURE_PARAMETERS, best, NULL);
}

/* Whether `inner` is `outer` inside more scopes. */
static bool is_nested(const char *inner, const char *outer)
{
    return strlen(inner) > strlen(outer) && ends_with(inner, outer) &&
           inner[strlen(inner) - strlen(outer) - 1] == ':';
}

/* Classes share the names of their members by design, so a definition in an unrelated scope counts
 * only if its own scope is the only trace of it, as with a renamed namespace. */
static bool scope_is_foreign(struct inquiry *inquiry, const struct missing *missing)
{
    size_t length = (size_t)(missing->name.stem - missing->name.qualified);
    if (ol_stops_at(inquiry, OL_STOP_SPELLING,
                    ++inquiry->spelling_checks > OL_LIMIT_SPELLING_CHECKS))
        return false;
    OL_EACH (entry, &inquiry->sightings)
        if ((*entry)->parts &&
            strncmp((*entry)->parts->qualified, missing->name.qualified, length) == 0)
            return false;
    return true;
}

bool ol_rule_scope(struct inquiry *inquiry, const struct missing *missing)
{
    const struct name *wanted = &missing->name;
    const struct sighting *elsewhere = NULL;
    EACH_ALIKE (sighting, inquiry, missing->name.stem) {
        const struct name *found = sighting->parts;
        bool same_parameters = ol_starts_with(wanted->parameters, found->parameters) &&
                               !*wanted->parameters == !*found->parameters &&
                               (*found->parameters || !sighting->is_function);
        if (!same_parameters || !sighting->is_exported || sighting->is_weak ||
            !sighting->place->is_own || same(found->qualified, wanted->qualified) ||
            (missing->use == USE_CALL && !sighting->is_function))
            continue;
        bool unused = is_unused(inquiry, sighting);
        if ((is_nested(wanted->qualified, found->qualified) ||
             is_nested(found->qualified, wanted->qualified)) &&
            (unused || may_be_meant(inquiry, missing, sighting)))
            return report(inquiry, missing, OL_SIGNATURE_SCOPE, sighting, NULL);
        if (unused && !elsewhere && may_be_meant(inquiry, missing, sighting))
            elsewhere = sighting;
    }
    return elsewhere && scope_is_foreign(inquiry, missing) &&
           report(inquiry, missing, OL_SIGNATURE_SCOPE, elsewhere, NULL);
}

bool ol_rule_dllimport(struct inquiry *inquiry, const struct missing *missing)
{
    if (!ol_starts_with(missing->symbol, "__imp_"))
        return false;
    const struct sighting *sighting =
        ol_sightings_named(inquiry, missing->symbol + strlen("__imp_"));
    return sighting && sighting->is_exported && is_on_line(sighting->place) &&
           !ol_sightings_named(inquiry, missing->symbol) &&
           report(inquiry, missing, OL_SIGNATURE_DLLIMPORT, sighting, sighting->place->path);
}
