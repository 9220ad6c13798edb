/* What a rule is given: the link, and the evidence that has been gathered about it. The replay
 * supplies that evidence, but whether the link fails, and over which symbols, is for the real
 * linker to say. At load time there is a process instead, and a link only if a symbol is missing.
 */
#pragma once

#include "link/link.h"

typedef struct ol_context {
    ol_link *link;
    const ol_link_line *line;
    ol_replay *replay;
    const ol_resolver *resolver;
    const ol_arguments *command; /* the user's; NULL where there are just files, and no link ran */
    const ol_messages *messages;
    const char *directory, *output; /* the first is a real path; the second may be NULL */
    bool has_driver, succeeded, failed;
    ol_diagnosis *diagnosis;
    ol_arena *arena; /* the diagnosis's */

    /* Each belongs to the file of its name in evidence/. */
    struct ol_inputs *inputs;
    struct ol_missing *missing;
    struct ol_definitions *definitions;
    struct ol_sites *sites;
    struct ol_image *image;
    struct ol_declared *declared;
    struct ol_load_time *process;
    struct ol_tree *tree;
    struct ol_targets *targets;

    /* Scratch space. */
    ol_text demangled;
    ol_relocations relocations;
} ol_context;

#define TEXT(context, ...) ol_arena_printf((context)->arena, __VA_ARGS__)
#define NEW(context, type, count) OL_NEW((context)->arena, type, count)
