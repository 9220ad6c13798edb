/* Changes to the user's command, for the latest finding. They do nothing for a fault that was
 * already known, or where the command has no word for the spec. */
#pragma once

#include "diagnose/evidence/definitions.h"

void ol_fix_append(ol_context *context, unsigned attempt, const char *word);
void ol_fix_add_library(ol_context *context, const ol_input_spec *user, const char *word);
void ol_fix_replace(ol_context *context, const ol_input_spec *spec, const char *word);
void ol_fix_reorder(ol_context *context, const ol_input_spec *library, const ol_input_spec *user,
                    bool is_cycle);
void ol_fix_group_all(ol_context *context, unsigned attempt);
/* Reports a member that stays out, with the change that pulls it in. */
void ol_report_unpulled(ol_context *context, ol_finding finding, const struct place *place);
void ol_fix_no_pie(ol_context *context);
void ol_fix_drop_repeat(ol_context *context, const char *path);
/* Takes an option of the linker's away, also out of a -Wl list. */
void ol_fix_drop_option(ol_context *context, const char *option);
/* An option for the linker, as the user's command has to spell it. */
const char *ol_linker_option(ol_context *context, const char *option);
const char *ol_library_option(ol_context *context, const char *name);
const char *ol_directory_option(ol_context *context, const char *directory);
