/* Rules for a missing symbol whose definition is on the line, but of no use to the linker. */
#include "diagnose/rules/on_line.h"

#include "base/limits.h"
#include "diagnose/evidence/definitions.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

#define EACH_ON_LINE(definition, context, missing)                                                 \
    for (const struct definition *(definition) = ol_definitions_named(context, (missing)->symbol); \
         (definition) && is_on_line((definition)->place);                                          \
         (definition) = (definition)->next_by_name)

static bool report(ol_context *context, const struct missing *missing, enum ol_form form,
                   const struct place *place, const char *key)
{
    ol_finding finding = ol_finding_for(missing, form, place->name);
    finding.other_file = place->path;
    ol_report(context, finding, key);
    return true;
}

bool ol_rule_unusable_member(ol_context *context, const struct missing *missing)
{
    const ol_global *global = ol_resolver_find(context->resolver, missing->symbol);
    EACH_ON_LINE (definition, context, missing) {
        const struct place *place = definition->place;
        if (!definition->is_exported)
            continue;
        if (place->is_nested)
            return report(context, missing, OL_INDEX_NESTED, place, place->path);
        if (ol_is_unreadable(context, place->code))
            return report(context, missing, ol_lto_form(place->code), place, place->path);
        if (place->is_member && !place->linked && global && !global->last_offer)
            return report(context, missing, OL_INDEX_STALE, place, place->path);
    }
    return false;
}

/* Whether `user` is in the link because of something that came out of `archive`. */
static bool descends_from(const ol_link_input *user, const ol_link_input *archive)
{
    for (size_t steps = 0; user && steps < OL_LIMIT_INCLUDED_FILES; steps++) {
        user = user->pulled_by;
        if (user && user->holder == archive)
            return true;
    }
    return false;
}

bool ol_rule_order(ol_context *context, const struct missing *missing)
{
    if (context->line->linker->archives != OL_PULLS_IN_ORDER)
        return false;
    EACH_ON_LINE (definition, context, missing) {
        const struct place *place = definition->place;
        if (!definition->is_exported || place->linked || missing->version)
            continue;
        bool is_cycle = descends_from(missing->user, place->input);
        enum ol_form form = !place->is_member ? OL_ORDER_AS_NEEDED
                            : is_cycle        ? OL_ORDER_CYCLE
                                              : OL_ORDER_ARCHIVE;
        const ol_input_spec *user = ol_spec_of(context, missing->user);
        ol_finding finding = ol_finding_for(missing, form, place->name);
        const ol_item *item = place->spec->item;
        finding.detail =
            item->kind == OL_ITEM_LIBRARY ? TEXT(context, "-l%s", item->value) : place->path;
        finding.other_file = user ? user->input->name : NULL;
        ol_report(context, finding, place->path);
        ol_fix_reorder(context, place->spec, user, is_cycle);
        return true;
    }
    return false;
}

bool ol_rule_hidden(ol_context *context, const struct missing *missing)
{
    const ol_global *global = ol_resolver_find(context->resolver, missing->symbol);
    EACH_ON_LINE (definition, context, missing) {
        const struct place *place = definition->place;
        if (place->is_shared && definition->is_exported && global &&
            global->flags & OL_GLOBAL_HIDDEN)
            return report(context, missing, OL_HIDDEN_REFERENCE, place, place->path);
    }
    /* A retired version also leaves a local name behind. */
    const struct place *hiding = NULL;
    EACH_ON_LINE (definition, context, missing) {
        if (definition->version)
            return false;
        if (definition->place->is_shared && definition->is_hidden && !hiding)
            hiding = definition->place;
    }
    return hiding && report(context, missing, OL_HIDDEN_IN_LIBRARY, hiding, hiding->path);
}

static bool report_version(ol_context *context, const struct missing *missing, bool only_own)
{
    EACH_ON_LINE (definition, context, missing) {
        if (!definition->place->is_shared || definition->is_local ||
            (only_own && !definition->place->is_own) ||
            (definition->is_exported && !missing->version))
            continue;
        ol_finding finding =
            ol_finding_for(missing, missing->version ? OL_VERSION_ABSENT : OL_VERSION_RETIRED,
                           definition->place->name);
        finding.detail = missing->version ? missing->version : definition->version;
        finding.other_symbol = definition->version
                                   ? TEXT(context, "%s@%s", definition->name, definition->version)
                                   : definition->name;
        ol_report(context, finding,
                  TEXT(context, "%s %s", finding.file, finding.detail ? finding.detail : ""));
        return true;
    }
    return false;
}

bool ol_rule_own_version(ol_context *context, const struct missing *missing)
{
    return report_version(context, missing, !missing->version);
}

bool ol_rule_version(ol_context *context, const struct missing *missing)
{
    return report_version(context, missing, false);
}

/* C++ marks internal linkage in the mangled name, so the match is on the demangled one. */
bool ol_rule_local(ol_context *context, const struct missing *missing)
{
    EACH_ALIKE_IN (SCOPE_OUTER, definition, context, missing->name.stem) {
        const struct name *name = definition->parts;
        if (!definition->is_local || (missing->use == USE_CALL && !definition->is_function) ||
            !ol_same(ol_replaced(context, name->full, "(anonymous namespace)::", ""),
                     missing->name.full))
            continue;
        enum ol_form form = definition->place->is_assembly ? OL_LOCAL_LABEL
                            : name->is_mangled             ? OL_LOCAL_CXX
                                                           : OL_LOCAL_STATIC;
        return report(context, missing, form, definition->place, NULL);
    }
    return false;
}

bool ol_rule_stripped(ol_context *context, const struct missing *missing)
{
    const struct place *place = context->definitions->stripped;
    return place && report(context, missing, OL_INDEX_STRIPPED, place, place->path);
}
