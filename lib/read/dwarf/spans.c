#include "read/dwarf/parts.h"

#include "base/bytes.h"

static int outer_first(const void *left, const void *right)
{
    const ol_span *a = left, *b = right;
    if (a->start != b->start)
        return OL_COMPARE(a->start, b->start);
    return a->end != b->end ? OL_COMPARE(b->end, a->end) : OL_COMPARE(a->owner, b->owner);
}

void ol_spans_flatten(ol_spans *spans)
{
    ol_spans flat = {0};
    OL_SORT(spans, outer_first);
    /* The spans that are still open form a stack, in the part of the array already passed. */
    size_t open = 0;
    uint64_t at = 0;
    for (size_t i = 0; i <= spans->count; i++) {
        uint64_t next = i < spans->count ? spans->items[i].start : UINT64_MAX;
        while (open && at < next) {
            ol_span top = spans->items[open - 1];
            uint64_t end = OL_MIN(top.end, next);
            if (at < end)
                OL_PUSH(&flat, (ol_span){at, end, top.owner});
            at = OL_MAX(at, end);
            open -= top.end <= next;
        }
        at = next;
        if (i < spans->count)
            spans->items[open++] = spans->items[i];
    }
    free(spans->items);
    *spans = flat;
}

const ol_span *ol_spans_find(const ol_spans *spans, uint64_t address)
{
    size_t at = OL_PARTITION(spans->items, spans->count, span, span->end <= address);
    return at < spans->count && spans->items[at].start <= address ? &spans->items[at] : NULL;
}
