/* The findings so far, and the limits that the search for them has met. */
#pragma once

#include "diagnose/context.h"

/* A change to the user's command: `text` goes in before a word, or that word goes. */
typedef struct ol_edit {
    size_t word;
    const char *text;
    unsigned attempt; /* edits of one attempt belong together; later attempts are blunter */
    size_t fault;
} ol_edit;

struct ol_diagnosis {
    ol_link *link;            /* NULL at load time */
    ol_link *own_link;        /* of the loaded files, or NULL */
    struct ol_loader *loader; /* NULL for a link */
    OL_VECTOR(ol_finding) findings;
    size_t fault_count;
    bool fault_is_new; /* that of the latest finding */
    ol_dict fault_by_key, claimed;
    unsigned stops; /* a bit for each enum ol_stop */
    size_t spent[OL_STOP_SYMBOLS + 1];

    OL_VECTOR(ol_edit) edits;
    size_t edited_faults;
    ol_arguments mended;
    ol_arena arena;
};

/* An empty one, and the context for its rules. */
ol_context *ol_start_diagnosis(ol_diagnosis **result);
/* At the end: puts the findings of each fault together. */
void ol_gather_faults(ol_context *context);

/* Findings of one form with one `key` are one fault; without a key, each is its own. The result
 * lasts until the next call. */
ol_finding *ol_report(ol_context *context, ol_finding finding, const char *key);
/* Notes that a symbol, or any other key that lasts, is accounted for. False if it already was. */
bool ol_claim(ol_context *context, const char *key);
bool ol_is_claimed(const ol_context *context, const char *key);

/* Passes on `is_reached`, and notes it for the user. */
bool ol_stops_at(ol_context *context, enum ol_stop stop, bool is_reached);
/* Counts one of the costly checks that a stop limits, and says whether it is one too many. */
bool ol_is_spent(ol_context *context, enum ol_stop stop);
