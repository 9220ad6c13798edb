/* A link: its line, its run, its resolution, its output and its map. Each is made when it is first
 * asked for, from those before it:
 *
 *     command -> line -> replay
 *                     -> run -> messages
 *                            -> output and map, by force if the link fails
 *
 * So listing members never runs the linker. A run replays the line while it waits. */
#pragma once

#include "resolve/replay.h"
#include "toolchain/map/map.h"
#include "toolchain/messages.h"
#include "toolchain/run/command.h"
#include "toolchain/run/run.h"

/* What one run of the linker wrote. */
typedef struct ol_product {
    ol_file *output;
    ol_link_map *map;
} ol_product;

struct ol_link {
    ol_sandbox sandbox;          /* has the failure, even of a link that runs nothing */
    ol_command command;          /* without words for just files */
    ol_real_link run;            /* has the line, likewise */
    const char *build_directory; /* or NULL */
    bool members_only, is_for_diagnosis;
    bool is_improvised; /* from just files, which need not make a program that starts */

    ol_replay *replay;
    ol_outcome outcome;
    const ol_messages *messages; /* NULL until it has run */
    ol_file *output;
    ol_link_map *map;
    ol_error map_error;
    ol_product revealed;
    bool has_line, has_output, has_revealed, has_compiled_calls;

    ol_resolution resolution;
    ol_input_file *files;
    ol_global_symbol *symbols;
    ol_trace_event *events;
    OL_VECTOR(ol_problem) problems;
    ol_arena arena;
};

/* Starts each function of objlens.h that works on a link. */
#define OL_LINK_ENTER(link, failed)                  \
    if (ol_link_failure(link))                       \
        return failed;                               \
    OL_ON_NO_MEMORY (&(link)->sandbox.failure.error) \
    return failed

static inline bool ol_link_has_command(const ol_link *link)
{
    return link->command.words.words.count;
}

/* These are NULL where the link fails to be examined. */
const ol_link_line *ol_link_line_of(ol_link *link);
ol_replay *ol_link_replay(ol_link *link);
/* This one also where the linker wrote no map; or one that cannot be read, with `map_error`. */
ol_link_map *ol_link_map_of(ol_link *link);
/* lld writes a map of some links that it cannot be forced to finish, as where a region is full. */
ol_link_map *ol_link_map_alone(ol_link *link);
/* Where the line strips its output or makes it a raw image: the same link as ELF with its symbols,
 * if that can be had. Otherwise all is NULL. */
ol_product ol_link_reveal(ol_link *link);
/* Whether the command would link with these words instead. */
bool ol_link_try(ol_link *link, char *const *words);

/* lto.c */
/* After a run, these add the objects that LTO compiled to the replay, and name them in the map. */
void ol_link_replay_compiled(ol_link *link);
void ol_link_find_compiled(ol_link *link, ol_link_map *map);
bool ol_link_compiles(const ol_replay *replay);
bool ol_is_compiled_name(const char *name);
/* Whether a file, which may be NULL, holds only intermediate code. */
bool ol_link_compiles_file(const ol_link *link, const ol_input_file *file);

/* patterns.c: the script's rule of that kind that takes a section of a file, or NULL. A section
 * goes where it is first named, but any KEEP counts. */
const ol_item *ol_rule_for_section(const ol_replay *replay, const char *file, const char *section,
                                   enum ol_item_kind kind);

/* obstacles.c: what would stop the user's own command, however the link in the sandbox went. */
enum { OL_OBSTACLES = 3 };
size_t ol_link_obstacles(const ol_link *link, ol_finding obstacles[static OL_OBSTACLES]);
