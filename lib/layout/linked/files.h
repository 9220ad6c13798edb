/* Opens the files of a finished link. */
#pragma once

#include "layout/linked/linked.h"

/* output.c: opens the output, and fills in all that it alone decides. */
bool ol_linked_read_output(ol_layout *layout, ol_file *file, ol_error *error);
/* files.c: opens those that the map lists, or those that the user names. */
void ol_linked_open_inputs(ol_linked *linked, ol_file *const *files, size_t count);
