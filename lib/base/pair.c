#include "base/pair.h"

#include "base/error.h"
#include "base/memory.h"

static ol_pair_runner *lent_runner;

void ol_set_pair_runner(ol_pair_runner *runner)
{
    lent_runner = runner;
}

/* Neither may jump out while the other is at work. */
struct guarded {
    ol_errand errand;
    ol_error error;
};

static void run_guarded(void *context)
{
    struct guarded *guarded = context;
    OL_ON_NO_MEMORY (&guarded->error)
        return;
    guarded->errand.run(guarded->errand.context);
}

void ol_run_pair(ol_errand first, ol_errand second, uint64_t input_size)
{
    if (!lent_runner) {
        first.run(first.context);
        second.run(second.context);
        return;
    }
    struct guarded steps[] = {{.errand = first}, {.errand = second}};
    lent_runner((ol_errand[]){{run_guarded, &steps[0]}, {run_guarded, &steps[1]}}, input_size);
    ol_pass_on_no_memory(&steps[0].error);
    ol_pass_on_no_memory(&steps[1].error);
}
