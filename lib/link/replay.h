/* Follows a linker's line: finds each file as that linker would, and hands it to the resolver. */
#ifndef OL_LINK_REPLAY_H
#define OL_LINK_REPLAY_H

#include "link/line.h"

/* A file or library that the line, or a script on it, asks for. */
typedef struct ol_mention {
    const ol_item *item; /* on the line; for a script's file, the one that names the script */
    const char *request; /* the path, or what follows -l */
    const char *path;    /* NULL where nothing was found */
    const char *script;  /* that asks for it, or NULL */
    const ol_link_input *input; /* NULL for a script, or where there is an `error` */
    ol_error error;
    const char *passed_over; /* the first candidate that was for another machine */
    ol_header passed_header;
    bool is_library, is_static;
} ol_mention;

typedef struct ol_replay {
    const ol_link_line *line;
    ol_link *link;
    OL_VECTOR(ol_mention) mentions;
    ol_names folders;   /* where libraries are looked for, in order */
    ol_names run_paths; /* where those that shared libraries need are looked for first */
    const char *sysroot;
    const char *entry; /* the symbol at which the program starts; NULL if none is named */
    ol_arena arena;
} ol_replay;

/* Fails only when memory runs out; a file's own trouble is in its mention or its input. `line` must
 * outlive the replay, which is to be freed either way. A line without words stands for just its
 * files, with no linker behind it. */
bool ol_replay_run(ol_replay *replay, const ol_link_line *line, bool members_only);
void ol_replay_free(ol_replay *replay);
/* Adds the calls of an object that LTO made, under the name `shown`. False without memory. */
bool ol_replay_add_compiled(ol_replay *replay, const char *path, const char *shown);
/* Whether every file was found and could be read. */
bool ol_replay_is_whole(const ol_replay *replay);

/* locate.c */

/* The `index`th name that -lNAME can stand for, in order of preference; NULL after the last. */
const char *ol_library_file_name(ol_replay *replay, const char *name, size_t index, bool is_static);
/* "folder/name" if that file exists, else NULL. */
const char *ol_path_in(ol_arena *arena, const char *folder, const char *name);
/* The folder part of a path, "." where it has none; NULL without memory. */
const char *ol_folder_of(ol_arena *arena, const char *path);
/* A path with "=" or "$SYSROOT" at its start replaced. */
const char *ol_replay_rooted(ol_replay *replay, const char *path);
/* Sets `path`, and `passed_over` where that applies. */
void ol_replay_locate(ol_replay *replay, ol_mention *mention, bool search_folders);

#endif
