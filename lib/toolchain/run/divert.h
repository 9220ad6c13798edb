/* Sends the lesser outputs of a link's programs, such as dependency files and listings, into a
 * private directory. A place that the user's own run could not write gets a stand-in that cannot be
 * written either, so that each program fails, warns or makes the directory just as it would have:
 *
 *     --dependency-file=prog.d          becomes  PRIVATE.1.out
 *     --dependency-file=absent/prog.d   becomes  PRIVATE.2.absent/out
 */
#pragma once

#include "read/arguments.h"

typedef struct ol_stand_in {
    const char *path, *original;
} ol_stand_in;

/* Set `directory` in a zeroed one. Stand-ins are made in that directory and beside it. */
typedef struct ol_diversion {
    const char *directory;
    OL_VECTOR(ol_stand_in) stand_ins;
    bool left_one; /* a path stayed as it was, since nothing can be written there */
    ol_arena arena;
} ol_diversion;

/* `word` with a stand-in for `path`, which is its end. */
char *ol_divert(ol_diversion *diversion, const char *word, const char *path);
/* These rewrite the options of a driver's command, and of a compiler's or assembler's. The new
 * words last as long as the diversion. */
void ol_divert_driver(ol_diversion *diversion, ol_arguments *command);
void ol_divert_job(ol_diversion *diversion, ol_arguments *command);
void ol_diversion_free(ol_diversion *diversion);
