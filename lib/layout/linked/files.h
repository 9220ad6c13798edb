/* Opens the files of a finished link. */
#pragma once

#include "layout/linked/linked.h"

/* output.c: opens the output, and fills in all that it alone decides. */
bool ol_linked_read_output(ol_linked *linked, ol_file *file, ol_error *error);
/* files.c: opens those that the map lists, or those that the user names. */
void ol_linked_open_inputs(ol_linked *linked, ol_file *const *files, size_t count);

/* raw.c: for an image without headers. The first stands in for ol_linked_read_output. The second,
 * once the inputs are open, gives the sections their bytes; it is false if the map is of no image
 * of that size. */
bool ol_may_be_raw(const ol_file *file);
void ol_linked_start_raw(ol_layout *layout, ol_file *image);
bool ol_linked_read_raw(ol_linked *linked, const ol_file *image);
/* Just the sections, from the map. False where no input says what machine they are for. */
bool ol_linked_list_sections(ol_linked *linked);
