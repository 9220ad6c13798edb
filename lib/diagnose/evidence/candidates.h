/* Which of several files that define a missing name is the one that was left off the line. */
#pragma once

#include "diagnose/evidence/definitions.h"
#include "diagnose/evidence/missing.h"

/* A file that is not on the line, and could be added to it. */
struct candidate {
    size_t first_definition, end_definition;
    /* The rest is worked out when it is first compared with another. */
    const char *directory, *stem;
    size_t supplies;   /* missing names */
    size_t usual_rank; /* from 1 for a library that programs often forget; else 0 */
    enum { NO_KIN, KIN, KIN_IN_KIND } kinship; /* by name, with a library on the line */
    bool is_among_inputs;                      /* or in a directory that the user gives with -L */
    uint64_t checksum;
    bool is_taken;                /* a finding advises it */
    const struct place *conflict; /* an advised file that it would define names again with */
};

struct search {
    enum tier tier;
    bool takes_duplicates; /* also files that would define a name a second time */
};

struct choice {
    const struct definition *best; /* NULL where nothing at that tier defines the name */
    const struct place *rival;     /* a different file that is as likely, or NULL */
};

struct choice ol_choose(ol_context *context, const struct missing *missing, struct search search);
/* Notes that a finding advises this file. Returns an earlier such file that it clashes with. */
const struct place *ol_take_candidate(ol_context *context, const struct place *place);
/* Sets `duplicates` and `uses_program` of a place off the line. */
void ol_compare_with_link(ol_context *context, struct place *place, const ol_link_input *input);
/* Equal for copies of one file. */
uint64_t ol_checksum(const char *path);
bool ol_suits_link(const ol_context *context, const struct place *place);
