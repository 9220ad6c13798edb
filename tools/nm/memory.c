#include "nm/nm.h"

#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

/* Faulting in megabytes by small pages takes as long as sorting them. */
void *nm_allocate(size_t count, size_t size)
{
    uint64_t total = ol_extent(0, count, size);
    if (total < HUGE_PAGE / 2 || total > PTRDIFF_MAX)
        return ol_allocated(reallocarray(NULL, count, size));
    total = ol_align_up(total, HUGE_PAGE);
    void *memory = ol_allocated(aligned_alloc(HUGE_PAGE, total));
    madvise(memory, total, MADV_HUGEPAGE);
    return memory;
}
