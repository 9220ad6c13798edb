/* What is said of each form of fault. A name in braces stands for that part of the finding. */
#pragma once

#include "objlens.h"

struct sentences {
    const char *message, *fix;
};

/* By enum ol_form. */
extern const struct sentences link_sentences[];

enum { STOP_COUNT = OL_STOP_SYMBOLS + 1 };

struct stop {
    int limit;
    const char *format; /* may take the limit */
};

extern const struct stop link_stops[STOP_COUNT];
