/* What is said of each form of fault. A name in braces stands for that part of the finding. */
#ifndef VIEW_LINK_SENTENCES_H
#define VIEW_LINK_SENTENCES_H

#include "diagnose/diagnose.h"

struct sentences {
    const char *cause; /* for scripts, so never translated */
    const char *message, *fix;
};

extern const struct sentences link_sentences[OL_FORM_COUNT];
/* By enum ol_reach_advice. */
extern const char *const link_advice[];

struct stop {
    int limit;
    const char *format; /* may take the limit */
};

extern const struct stop link_stops[OL_STOP_COUNT];

#endif
