#pragma once

#include "common/out.h"

/* The library's error in the user's language, worded to follow a file's name. */
void describe_error(struct out *out, const ol_error *error);
/* The same for a layout's problem. The text holds names, so it must be escaped. */
void describe_problem(struct out *out, const ol_problem *problem);
/* "x86-64 (64-bit ELF)". */
void describe_machine(struct out *out, const ol_header *header);
