/* Every definition that has been seen, on the line or off it, and whether or not the link could use
 * it. survey.c and nearby.c find them. */
#pragma once

#include "diagnose/evidence/names.h"

/* How near to the link a file is, from nearest to farthest. */
enum tier {
    TIER_LINKED,
    TIER_UNUSED,     /* on the line, but a member not pulled or a library left out */
    TIER_SHADOWED,   /* what an -l would have found next */
    TIER_DEPENDENCY, /* needed by a shared library on the line */
    TIER_BESIDE,     /* in a directory that the user's inputs come from */
    TIER_SYSTEM,     /* on the rest of the search path */
    TIER_BELOW,      /* elsewhere in the build tree, or under the current directory */
};

/* An object, a member or a shared library in which definitions were looked for. */
struct place {
    const char *name;
    const char *path; /* of the file or its archive */
    enum tier tier;
    const ol_link_input *input; /* on the line: itself or its archive; else the one that led here */
    const ol_link_input *linked; /* itself, where it is in the link */
    const ol_input_spec *spec;   /* of `input` */
    ol_header header;
    size_t member;
    unsigned code; /* enum ol_input_code */
    bool is_own, is_shared, is_member, is_assembly;
    bool is_nested; /* in an archive that is itself `member` */
    bool is_opaque; /* a stripped shared library or a DLL, which shows only what it exports */
    const struct place *built_into; /* for an object off the line: an opaque library on it */
    /* Off the line: the word that would add it, and a member on the line that has its name. */
    const char *option;
    const struct place *older_copy;
    struct candidate *candidate;
    const ol_global *duplicates; /* a name that it would define a second time */
    bool uses_program;           /* it refers to a name that the user's own files define */
};

static inline bool is_on_line(const struct place *place)
{
    return place->tier <= TIER_UNUSED;
}

/* One of the user's own members that is on the line, and not in the link. */
static inline bool stays_out(const struct place *place)
{
    return place->is_member && place->is_own && place->tier == TIER_UNUSED;
}

static inline bool is_library(const struct place *place)
{
    return place->is_member || place->is_shared;
}

struct definition {
    const char *name, *version;
    struct place *place;
    const struct definition *next_by_name, *next_by_stem;
    const struct name *parts; /* for one that is reached by its stem */
    bool is_exported, is_local, is_hidden, is_weak, is_function;
};

typedef OL_VECTOR(struct definition *) definition_list;

/* Chains of definitions, by a string. */
struct definition_index {
    ol_dict by_key; /* to a place in `firsts` and `lasts`, plus 1 */
    definition_list firsts, lasts;
};

/* Most names of a large link are members of some class, and demangling them takes a while. The
 * outer ones are those in no class or namespace, and all that are local. */
enum scope { SCOPE_NONE, SCOPE_OUTER, SCOPE_ALL };

struct ol_definitions {
    OL_VECTOR(struct place *) places;
    definition_list all;
    const struct place *stripped; /* the first on the line with code but no symbols */

    struct definition_index names, stems;
    enum scope indexed_stems;
    size_t alike_steps, walk_start;

    /* What has been surveyed. */
    unsigned surveyed_tiers; /* one bit for each */
    ol_names beside;         /* the directories of that tier */
    ol_dict visited;         /* real paths */
};

void ol_start_definitions(ol_context *context);
/* Copies its name and version. */
void ol_add_definition(ol_context *context, struct definition found);
/* Notes that a tier is being surveyed. False if it has been. */
bool ol_enter_tier(ol_context *context, enum tier tier);

const struct definition *ol_definitions_named(ol_context *context, const char *symbol);
/* Those on the line whose names end in `stem`, at least the ones in `scope`; and the next of them.
 * One walk at a time. */
const struct definition *ol_first_alike(ol_context *context, const char *stem, enum scope scope);
const struct definition *ol_next_alike(ol_context *context, const struct definition *definition);
#define EACH_ALIKE_IN(scope, definition, context, stem)                                \
    for (const struct definition *(definition) = ol_first_alike(context, stem, scope); \
         (definition); (definition) = ol_next_alike(context, definition))
#define EACH_ALIKE(definition, context, stem) EACH_ALIKE_IN (SCOPE_ALL, definition, context, stem)
