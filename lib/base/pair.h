/* Two steps that share nothing that either changes. The library starts no threads, so they run one
 * after the other unless a tool lends it its own. */
#pragma once

#include "objlens.h"

typedef struct ol_errand {
    void (*run)(void *context);
    void *context;
} ol_errand;

/* `input_size` is roughly the bytes that they will read. */
void ol_run_pair(ol_errand first, ol_errand second, uint64_t input_size);

/* For the tools. The runner returns when both are done. */
typedef void ol_pair_runner(ol_errand pair[static 2], uint64_t input_size);
void ol_set_pair_runner(ol_pair_runner *runner);
