/* Sends the lesser outputs of a link's programs, such as dependency files and listings, into a
 * private folder. A place that the user's own run could not write gets a stand-in that cannot be
 * written either, so that each program fails, warns or makes the folder just as it would have:
 *
 *     --dependency-file=prog.d          becomes  PRIVATE.1.out
 *     --dependency-file=absent/prog.d   becomes  PRIVATE.2.absent/out
 */
#ifndef OL_LINK_DIVERT_H
#define OL_LINK_DIVERT_H

#include "read/arguments.h"

typedef struct ol_stand_in {
    const char *path, *original;
} ol_stand_in;

/* Set `folder` in a zeroed one. Stand-ins are made in that folder and beside it. */
typedef struct ol_diversion {
    const char *folder;
    OL_VECTOR(ol_stand_in) stand_ins;
    bool left_one; /* a path stayed as it was, since nothing can be written there */
    ol_arena arena;
} ol_diversion;

/* The errno with which writing that file would fail, or 0. */
int ol_write_error(const char *path);

/* `word` with a stand-in for `path`, which is its end. NULL without memory. */
char *ol_divert(ol_diversion *diversion, const char *word, const char *path);
/* These rewrite the options of a driver's command, and of a compiler's or assembler's. The new
 * words last as long as the diversion. False without memory. */
bool ol_divert_driver(ol_diversion *diversion, ol_arguments *command);
bool ol_divert_job(ol_diversion *diversion, ol_arguments *command);
void ol_diversion_free(ol_diversion *diversion);

#endif
