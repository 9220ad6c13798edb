#include "diagnose/evidence/slips.h"

#include "base/bytes.h"

#include <ctype.h>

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

bool ol_same_letters(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (!*a || fold(*a) != fold(*b))
            return !*a && !*b;
    }
}

unsigned ol_count_slips(const char *a, const char *b, unsigned allowed)
{
    return are_siblings(a, b) ? TOO_FAR : count_slips(a, a, b, allowed);
}

/* Whether the letters of one word come, in order, from a longer one that starts alike. */
static bool shortens(const char *part, size_t length, const char *whole, size_t whole_length)
{
    enum { SHORTEST = 3 };
    size_t matched = 0;
    for (size_t i = 0; i < whole_length && matched < length; i++)
        matched += whole[i] == part[matched];
    return length >= SHORTEST && length < whole_length && matched == length && *part == *whole &&
           !strpbrk(whole, "0123456789") == !strpbrk(part, "0123456789");
}

bool ol_differ_by_abbreviation(const char *a, const char *b)
{
    size_t words = 0, shortened = 0;
    for (;; a++, b++) {
        size_t one = strcspn(a, "_"), other = strcspn(b, "_");
        words += one > 0;
        if (one != other || memcmp(a, b, one) != 0) {
            if (!shortens(a, one, b, other) && !shortens(b, other, a, one))
                return false;
            shortened++;
        }
        a += one;
        b += other;
        if (!*a || !*b)
            return *a == *b && words > 1 && shortened == 1;
    }
}
