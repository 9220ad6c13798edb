/* What a beginner types for a link line, and the command that was meant. */
#pragma once

#include "common/options.h"
#include "toolchain/run/program.h"

/* As a program's `check_slip`: ends it where a link line lacks its "--". */
void refuse_bare_link_line(char *const *line, size_t first);
/* Where some operands are sources, gives the command that compiles and links them. */
void suggest_compiling(struct operands operands);
/* What a command's first word is. */
enum ol_program program_on_path(const char *word);
