#pragma once

#include "object/object.h"

/* Decodes the symbols that gcc -flto keeps in ordinary sections, in any object format. */
bool ol_lto_symbols(ol_object *object, ol_symbols *symbols, ol_error *error);
