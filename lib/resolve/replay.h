/* Follows a linker's line: finds each file as that linker would, and hands it to the resolver. */
#pragma once

#include "resolve/resolver.h"
#include "toolchain/line.h"

/* A file or library that the line, or a script or an object on it, asks for. */
typedef struct ol_input_spec {
    const ol_item *item; /* on the line; for a script's file, the one that names the script */
    const char *request; /* the path, or what follows -l */
    const char *path;    /* NULL where nothing was found */
    const char *script;  /* that asks for it, or NULL */
    const ol_link_input *input; /* NULL for a script, or where there is an `error` */
    ol_error error;
    const char *passed_over; /* the first candidate that was for another machine */
    ol_header passed_header;
    bool is_library, is_static;
    const ol_link_input *asked_by; /* the object that names the library; `item` then has no words */
} ol_input_spec;

typedef struct ol_replay {
    const ol_link_line *line;
    ol_resolver *resolver;
    OL_VECTOR(ol_input_spec) specs;
    ol_names directories; /* where libraries are looked for, in order */
    ol_names run_paths;   /* where those that shared libraries need are looked for first */
    ol_names required;    /* the symbols that options and scripts ask for, the entry among them */
    ol_items rules;       /* the scripts' own items, in order; --defsym is a value there too */
    const char *sysroot;
    const char *entry; /* the symbol at which the program starts; NULL if none is named */
    ol_arena *arena;
} ol_replay;

/* A file's own trouble is in its spec or its input. The replay lasts as long as `arena`, and `line`
 * must too. */
ol_replay *ol_replay_run(ol_arena *arena, const ol_link_line *line, enum ol_resolver_goal goal);
/* Opens a file of the line, under the name that the user knows it by. */
ol_file *ol_open_on_line(const ol_link_line *line, const char *path, ol_error *error);
/* Whether every file was found and could be read. */
bool ol_replay_is_whole(const ol_replay *replay);

/* locate.c */

/* The `index`th name that -lNAME can stand for, in order of preference; NULL after the last. */
const char *ol_library_file_name(ol_replay *replay, const char *name, size_t index, bool is_static);
/* A path with "=" or "$SYSROOT" at its start replaced, if the linker knows that mark. */
const char *ol_replay_rooted(ol_replay *replay, const char *path);
/* Sets `path`, and `passed_over` where that applies. */
void ol_replay_locate(ol_replay *replay, ol_input_spec *spec, bool search_directories);
