/* What a linker script adds to a link: files, directories, symbols that it defines or uses, memory
 * regions, and sections to keep or discard. Where sections go is left to the real linker. */
#pragma once

#include "toolchain/line.h"

/* Appends the options that say the same as `text`. Their values go in `arena`. */
bool ol_script_parse(ol_bytes text, ol_arena *arena, ol_items *items, ol_error *error);
/* Whether each statement has the form of a command or an assignment, as `int g = 2;` has not. */
bool ol_is_script(ol_bytes text);
