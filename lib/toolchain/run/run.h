/* Runs the user's link with every output in the sandbox. The user's files stay untouched, and the
 * program is never run. For `gcc main.c -o prog`, with D for a directory in the sandbox:
 *
 *     gcc main.c -### -o D/prog            says which jobs it would run
 *     cc1 main.c ...;  as ...              are run once, and their objects kept
 *     collect2 -v --verbose                says which linker it is, and where that searches
 *     collect2 ... -o D/prog -Map=D.map    links, and can do so again
 */
#pragma once

#include "toolchain/line.h"
#include "toolchain/run/divert.h"
#include "toolchain/run/driver.h"
#include "toolchain/run/program.h"
#include "toolchain/run/subprocess.h"

/* Set `sandbox` and `program` in a zeroed one. */
typedef struct ol_real_link {
    ol_sandbox *sandbox;
    enum ol_program program;
    ol_arguments command; /* the user's words, with response files expanded */
    /* The objects of sources stay on it under the names that the map uses;
     * ol_link_line_shown_name gives their source. */
    ol_link_line line;
    const char *user_output; /* where the user's own run would write */

    ol_ending ending; /* of the first link, or of what failed before; with the user's names */
    const char *output, *map;   /* NULL where the linker wrote none */
    bool lacks_map;             /* asking for one crashes this linker */
    bool rejects_withheld;      /* it stops at such an option, so none needs withholding */
    const char *keeping_option; /* for the addresses that the user's own run would give */
    bool saves_temps, has_skipped_map;
    bool has_other_base; /* there is none for this DLL */

    const char *directory, *target;
    ol_diversion diversion;
    ol_arguments settings; /* NAME=VALUE, for the linker */
    ol_jobs jobs;
    const ol_job *link_job; /* NULL without a driver */
} ol_real_link;

/* Works out the linker's line and compiles any sources. False where the command does not get as far
 * as a link: then the sandbox has failed, or `ending` may say why. */
bool ol_real_link_prepare(ol_real_link *run, char *const *words);
/* Returns whether the link succeeds. A brief one writes no map, which takes GNU ld a tenth longer,
 * and need not report each use of an undefined symbol, which can take it half as long again. */
bool ol_real_link_run(ol_real_link *run, bool is_brief, ol_errand meanwhile);
/* After a success, links again where only that gives the map, or what LTO compiles. */
void ol_real_link_complete(ol_real_link *run);
/* After a failure, links again with --noinhibit-exec. `ending` stays as it was. */
void ol_real_link_force(ol_real_link *run);
/* Whether the line strips symbols or changes the format, and then the same link without that. */
bool ol_real_link_hides_symbols(const ol_real_link *run);
bool ol_real_link_reveal(ol_real_link *run, bool force);
void ol_real_link_free(ol_real_link *run);
