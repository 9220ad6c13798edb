#pragma once

#include "object/object.h"

typedef OL_VECTOR(uint32_t) section_numbers;

/* The sections that GNU size and objdump list, in their order. The caller frees `items`. */
section_numbers gnu_section_order(const ol_object *object);
/* What GNU's tools call a symbol's section: its name, *UND*, *ABS* or a common one. */
const char *gnu_section_name(const ol_object *object, const ol_symbol *symbol);
