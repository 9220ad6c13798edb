/* The user's linker scripts and version scripts, as text. */
#pragma once

#include "diagnose/context.h"

/* The path of the last that -T names, or NULL. */
const char *ol_main_script(const ol_context *context);
/* The paths of all, included ones too. The caller frees the list. */
ol_names ol_list_scripts(const ol_context *context);
/* The start of a file, up to the limit for scripts; "" where it cannot be read. */
const char *ol_text_of(ol_arena *arena, const char *path);
/* The first that has that name in it, or NULL. */
const char *ol_script_naming(ol_context *context, const char *name);
/* The one to edit for a section: that, or else the main one. */
const char *ol_script_for(ol_context *context, const char *section);
/* The number after "fw.ld:" in a message, or 0. */
uint32_t ol_line_named(const char *text, const char *path);
