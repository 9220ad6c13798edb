/* Where a fault is in the user's code: the object, the relocation, the function and the line. */
#pragma once

#include "diagnose/context.h"

/* The object that a message of the linker is about, or NULL. */
const ol_link_input *ol_message_input(ol_context *context, const ol_message *message);
/* Finds the relocation in that object, and sets the finding's symbol, site, type (as `detail`) and
 * defining file (as `other_file`). Returns its section, or NULL. */
const ol_section *ol_locate_message(ol_context *context, const ol_message *message,
                                    const ol_link_input *input, ol_finding *finding);
/* Sets the function and source line of a place in code. */
void ol_note_place(ol_context *context, ol_object *object, size_t section, uint64_t offset,
                   ol_use_site *site);
/* Fills `context->relocations` for a section that takes memory. False for any other. */
bool ol_load_relocations(ol_context *context, ol_object *object, size_t section);
/* Adds the source lines of its use and its definitions, where the finding lacks them. */
void ol_add_sources(ol_context *context, ol_finding *finding);
/* Where one of the user's own files defines a symbol; all NULL without DWARF. */
ol_use_site ol_site_of_definition(ol_context *context, const ol_link_input *input,
                                  const ol_symbol *symbol);
/* To be called before an object that was asked about is closed. */
void ol_forget_lines(ol_context *context);

/* referents.c: the variable or function that a relocation in `section` is for, or else its symbol.
 */
const char *ol_target_name(const ol_link_input *input, size_t section,
                           const ol_relocation *relocation);
