/* What the files that play a line share. */
#pragma once

#include "resolve/replay.h"

/* What --push-state saves. */
struct ol_mode {
    unsigned flags; /* enum ol_add_flag */
    bool is_static, is_raw_data;
};

typedef struct ol_player {
    ol_replay *replay;
    struct ol_mode mode;
    OL_VECTOR(struct ol_mode) saved;
    const ol_item *item; /* of the line itself */
    bool is_early;       /* in the first pass */
    ol_dict whole_files; /* by their base names */
    ol_dict files_read;  /* by their real paths, where the linker takes each once */

    /* Scripts. */
    const char *script;
    unsigned depth;
    size_t scripts_read, script_bytes;
    bool was_played_early; /* this one */
    bool inserts;          /* any */

    /* Symbols. */
    const ol_item *entry_item; /* the line's last */
    bool has_entry;
    ol_items late;             /* what waits until the files are read */
    ol_items provisions;       /* each PROVIDE; its expression is NULL once that has been used */
    ol_dict provision_by_name; /* to its place, plus 1 */

    /* What objects ask for. */
    size_t requests_read;
    ol_dict libraries_asked; /* or ruled out */
    bool has_no_default_libraries;
    ol_names exports, alternates;
    ol_dict stems; /* of decorated names, to a global's number plus 1 */
    size_t globals_stemmed;
} ol_player;

/* replay.c */
void ol_play_file(ol_player *player, const ol_item *item, const ol_link_input *asked_by);

/* named.c, in the order of their calls. */
void ol_play_symbols_early(ol_player *player, const ol_item *item);
void ol_play_default_entry(ol_player *player, bool has_built_in_script);
void ol_play_assignment(ol_player *player, const ol_item *item);
void ol_play_symbols_late(ol_player *player);
void ol_play_definitions(ol_player *player);
void ol_play_requirement(ol_player *player, const char *name);

/* dependent.c */
/* A library that is not among the line's files, unless `key` has been asked for before. */
void ol_play_asked_library(ol_player *player, const char *name, const char *key,
                           const ol_link_input *asked_by);
void ol_play_dependent_libraries(ol_player *player);

/* windows.c */
void ol_play_windows_option(ol_player *player, const ol_item *item);
void ol_play_windows_end(ol_player *player);
