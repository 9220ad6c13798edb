/* The steps between link-explain's command line and its views. */
#ifndef VIEW_LINK_EXAMINE_H
#define VIEW_LINK_EXAMINE_H

#include "view/link/link.h"

/* Ends the program over a script that includes itself, on which a linker might never stop. */
void link_refuse_endless_scripts(struct link_view *view);

/* Reports the inputs that could not be read. Once the real link has run, only those that it also
 * complains of are failures; the rest get a note if it succeeded, or if `with_notes`. */
void link_report_unreadable(struct link_view *view, bool has_linked, bool with_notes);

/* Whether the replay alone gives reason to think that the link fails. */
bool link_looks_broken(const ol_replay *replay);

/* Whether the link compiles intermediate code, whose calls only the real link can show. */
bool link_uses_lto(const ol_replay *replay);
/* After the real link, adds those calls to the replay. */
void link_replay_lto(const struct link_run *run, ol_replay *replay);

/* Runs the real link, passes its warnings on, and returns whether it succeeds. */
bool link_run_and_warn(struct link_view *view);

/* Fills `mended` with the first corrected command that really links, if there is one. */
void link_find_working_command(const struct link_run *run, const ol_arguments *wrappers,
                               const ol_diagnosis *diagnosis, ol_arguments *mended);

#endif
