/* How near two names are, as slips of the pen go. */
#pragma once

#include <stdbool.h>

enum { TOO_FAR = 3 };

/* read_all, readAll and _read_all. */
bool ol_same_letters(const char *a, const char *b);
/* TOO_FAR beyond `allowed`, and for siblings such as irq1 and irq2. */
unsigned ol_count_slips(const char *a, const char *b, unsigned allowed);
/* serial_config and serial_cfg. */
bool ol_differ_by_abbreviation(const char *a, const char *b);
