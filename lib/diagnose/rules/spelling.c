/* The rule for a missing symbol that is a slip of the pen away from a defined one. */
#include "diagnose/rules/spelling.h"

#include "diagnose/evidence/definitions.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/slips.h"
#include "diagnose/report.h"

#include <strings.h>

enum { SHORTEST_NAME = 4, SHORTEST_FOR_TWO_SLIPS = 10 };

static unsigned distance(const ol_context *context, const struct missing *missing,
                         const struct definition *definition)
{
    const struct name *wanted = &missing->name, *found = definition->parts;
    if (!found || !definition->is_exported || found->is_mangled != wanted->is_mangled ||
        !ol_same(found->parameters, wanted->parameters) ||
        ol_same(found->qualified, wanted->qualified) ||
        (*found->stem == '~') != (*wanted->stem == '~') ||
        (missing->use == USE_CALL && !definition->is_function))
        return TOO_FAR;
    bool is_own = definition->place->is_own;
    if (ol_same_letters(wanted->qualified, found->qualified) &&
        (is_own || *found->qualified != '_'))
        return 0;
    if (is_own && ol_is_unused(context, definition->name) &&
        ol_differ_by_abbreviation(wanted->qualified, found->qualified))
        return TOO_FAR - 1;
    /* A system has so many names that one of them is near to any short one. */
    size_t length = strlen(wanted->stem);
    unsigned allowed = length < SHORTEST_NAME + (is_own ? 0U : 2U)  ? 0
                       : is_own && length >= SHORTEST_FOR_TWO_SLIPS ? 2
                                                                    : 1;
    unsigned slips = ol_count_slips(wanted->qualified, found->qualified, allowed);
    /* lock_table and unlock_table; or a file that uses both names on purpose. */
    if (slips == 2 && (strncasecmp(wanted->stem, found->stem, 1) != 0 ||
                       ol_input_uses(context, missing->user, definition->name)))
        return TOO_FAR;
    return slips;
}

bool ol_rule_spelling(ol_context *context, const struct missing *missing)
{
    /* Such a name comes from the compiler, and nobody typed it. */
    if (ol_starts_with(missing->symbol, "__") || ol_is_spent(context, OL_STOP_SPELLING))
        return false;
    const struct definition *best = NULL;
    unsigned least = 2 * TOO_FAR;
    OL_EACH (entry, &context->definitions->all) {
        unsigned score = 2 * distance(context, missing, *entry) + !(*entry)->place->is_own;
        if (score < least) {
            best = *entry;
            least = score;
        }
    }
    if (!best)
        return false;
    bool is_fortran =
        best->is_function && (ol_same(TEXT(context, "%s_", missing->symbol), best->name) ||
                              ol_same(TEXT(context, "%s_", best->name), missing->symbol));
    ol_finding finding = ol_finding_for(missing, is_fortran ? OL_MISSPELLED_FORTRAN : OL_MISSPELLED,
                                        best->place->name);
    finding.other_symbol = best->name;
    ol_report(context, finding, NULL);
    return true;
}
