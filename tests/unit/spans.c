#include "unit.h"

#include "read/dwarf/parts.h"

enum { ADDRESSES = 40, MOST_SPANS = 12, ROUNDS = 500 };

/* The rule itself: the latest start, then the earliest end, then the highest owner. */
static const ol_span *search(const ol_span *spans, size_t count, uint64_t address)
{
    const ol_span *best = NULL;
    for (const ol_span *span = spans; span < spans + count; span++)
        if (span->start <= address && address < span->end &&
            (!best || span->start > best->start ||
             (span->start == best->start && span->end <= best->end)))
            best = span;
    return best;
}

START_TEST(flattening_keeps_the_innermost_span)
{
    for (int round = 0; round < ROUNDS; round++) {
        ol_span given[MOST_SPANS];
        ol_spans spans = {0};
        size_t count = next_random() % MOST_SPANS;
        for (size_t i = 0; i < count; i++) {
            uint64_t start = next_random() % ADDRESSES;
            given[i] = (ol_span){start, start + 1 + next_random() % (ADDRESSES - start), i};
            OL_PUSH(&spans, given[i]);
        }
        ol_spans_flatten(&spans);
        for (uint64_t address = 0; address <= ADDRESSES; address++) {
            const ol_span *wanted = search(given, count, address);
            const ol_span *found = ol_spans_find(&spans, address);
            ck_assert_uint_eq(found ? found->owner : count, wanted ? wanted->owner : count);
        }
        free(spans.items);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, flattening_keeps_the_innermost_span);
}
