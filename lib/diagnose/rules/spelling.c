/* The rule for a missing symbol that is a slip of the pen away from a defined one. */
#include "diagnose/rules/spelling.h"

#include "diagnose/evidence/definitions.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/report.h"

#include <ctype.h>

enum { SHORTEST_NAME = 4, SHORTEST_FOR_TWO_SLIPS = 10, TOO_FAR = 3 };

static int fold(char character)
{
    return tolower((unsigned char)character);
}

/* get_x and get_y, or irq1 and irq2, are siblings and not slips. */
static bool marks_a_sibling(const char *start, const char *at)
{
    bool starts_word =
        at == start || !isalpha((unsigned char)at[-1]) || isupper((unsigned char)*at);
    return starts_word || isdigit((unsigned char)*at);
}

/* Letters left out, added, swapped or replaced, whatever their case; TOO_FAR beyond `allowed`. */
static unsigned count_slips(const char *start, const char *a, const char *b, unsigned allowed)
{
    for (; *a && fold(*a) == fold(*b); b++)
        a++;
    if (!*a && !*b)
        return 0;
    if (!allowed)
        return TOO_FAR;
    unsigned rest[] = {
        *a && !isdigit((unsigned char)*a) ? count_slips(start, a + 1, b, allowed - 1) : TOO_FAR,
        *b && !isdigit((unsigned char)*b) ? count_slips(start, a, b + 1, allowed - 1) : TOO_FAR,
        *a && *b && fold(a[1]) == fold(*b) && fold(b[1]) == fold(*a)
            ? count_slips(start, a + 2, b + 2, allowed - 1)
            : TOO_FAR,
        *a && *b && !marks_a_sibling(start, a) ? count_slips(start, a + 1, b + 1, allowed - 1)
                                               : TOO_FAR,
    };
    unsigned fewest = TOO_FAR;
    for (size_t i = 0; i < OL_COUNT(rest); i++)
        fewest = OL_MIN(fewest, rest[i] + 1);
    return fewest;
}

static bool are_siblings(const char *a, const char *b)
{
    size_t at = 0;
    while (a[at] && a[at] == b[at])
        at++;
    return a[at] && b[at] && marks_a_sibling(a, a + at) && ol_same(a + at + 1, b + at + 1);
}

/* read_all, readAll and _read_all. */
static bool same_letters(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (!*a || fold(*a) != fold(*b))
            return !*a && !*b;
    }
}

static unsigned distance(const ol_context *context, const struct missing *missing,
                         const struct definition *definition)
{
    const struct name *wanted = &missing->name, *found = definition->parts;
    if (!found || !definition->is_exported || found->is_mangled != wanted->is_mangled ||
        !ol_same(found->parameters, wanted->parameters) ||
        ol_same(found->qualified, wanted->qualified) ||
        (missing->use == USE_CALL && !definition->is_function))
        return TOO_FAR;
    bool is_own = definition->place->is_own;
    if (same_letters(wanted->qualified, found->qualified) && (is_own || *found->qualified != '_'))
        return 0;
    if (are_siblings(wanted->qualified, found->qualified))
        return TOO_FAR;
    /* A system has so many names that one of them is near to any short one. */
    size_t length = strlen(wanted->stem);
    unsigned allowed = length < SHORTEST_NAME + (is_own ? 0U : 2U)  ? 0
                       : is_own && length >= SHORTEST_FOR_TWO_SLIPS ? 2
                                                                    : 1;
    unsigned slips = count_slips(wanted->qualified, wanted->qualified, found->qualified, allowed);
    /* lock_table and unlock_table; or a file that uses both names on purpose. */
    if (slips == 2 && (fold(*wanted->stem) != fold(*found->stem) ||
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
