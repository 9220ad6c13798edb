/* Runs the user's link line with every output in a private folder (see workshop.h). The user's
 * files stay untouched, and the program is never run.
 *
 *     struct link_run run;
 *     link_run_start(&run, &command);
 *     if (!link_run_link(&run))
 *         link_run_force(&run);
 *     ... run.output, run.map, ol_link_line_is_own(&run.line, name) ...
 *     link_run_free(&run);
 */
#ifndef COMMON_LINK_RUN_H
#define COMMON_LINK_RUN_H

#include "common/link_command.h"
#include "common/out.h"
#include "diagnose/diagnose.h"
#include "link/divert.h"
#include "link/driver.h"

struct link_run {
    ol_arguments command; /* the user's words, with response files expanded */
    enum link_program program;
    /* The linker's line, which linker it is, and whose files its inputs are. The objects of sources
     * stay under the names that the map uses; ol_link_line_shown_name gives their source. */
    ol_link_line line;
    bool is_improvised;      /* the tool made the line up from just files */
    const char *user_output; /* where the user's own run would write */

    bool succeeded;
    struct out messages;      /* of the first link, with raw symbols and the user's file names */
    const char *output, *map; /* NULL where the linker wrote none */
    bool without_map;         /* asking for one crashes this linker */
    bool rejects_withheld;    /* it stops at such an option, so none needs withholding */

    const char *folder, *target;
    ol_diversion diversion;
    ol_jobs jobs;
    const ol_job *link_job; /* NULL without a driver */
};

/* Works out the linker's line and compiles any sources. Where the command does not get as far as a
 * link, this shows why and ends the program. */
void link_run_start(struct link_run *run, const struct link_command *command);
/* Whether the command of `run` would link with these words instead. */
bool link_run_try(const struct link_run *run, char *const *words);

/* Returns `succeeded`. */
bool link_run_link(struct link_run *run);
/* After a failure, links again with --noinhibit-exec. Returns whether there is an output and a map
 * now; `succeeded` and `messages` stay as they were. */
bool link_run_force(struct link_run *run);
ol_outcome link_run_outcome(struct link_run *run);
/* Whether the user's own run would fail where this one does not, as for want of a folder. */
bool link_run_is_obstructed(struct link_run *run);

/* Copies `messages` to standard error, escaped. */
void link_run_show_messages(struct link_run *run);
void link_run_free(struct link_run *run);

#endif
