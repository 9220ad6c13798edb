/* Images of memory, as firmware is flashed: bytes at addresses, with no machine and no symbols. */
#pragma once

#include "object/object.h"

bool ol_raw_open_binary(ol_object *object, ol_error *error);
/* Intel hex or S-records. Their sections count as compressed, since the file holds text. */
bool ol_raw_open_records(ol_object *object, ol_error *error);

/* What GNU's tools call the format: "binary", "ihex" or "srec". */
const char *ol_raw_format_name(const ol_object *object);
