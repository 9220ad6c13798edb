/* Text for people fits the terminal, and a pipe gets whole lines. A view writes whole lines in any
 * case, and they are broken on their way out:
 *
 *     Fix: Put -ladd after main.o. If the two need each other, enclose
 *          both in --start-group and --end-group.
 *
 * A line goes on under its first word, or under the place that out_hang marks, as here. */
#pragma once

#include "common/out.h"

/* The width of what no one looks at. It is large, but safe to add to. */
enum { NO_SCREEN = 1 << 28 };

/* Standard output, for people. */
struct out out_screen(void);
/* The same for text that will be shown on another descriptor, or on none for -1. */
struct out out_screen_like(int descriptor);
/* Its width; NO_SCREEN where that is no terminal, or out_screen was not called. */
size_t screen_columns(void);
/* What is left of it after `used`; 0 for nothing. */
size_t screen_room(size_t used);
void out_hang(struct out *out);
/* The same, two columns to the right. */
void out_hang_further(struct out *out);

/* Writes escaped lines on standard error. */
void print_message(const char *text);
/* An indented command that can be pasted, however it is broken. `words` end in NULL. */
void out_command(struct out *out, const char *const *words, size_t columns);
/* The same on standard error. */
void print_command(const char *const *words);
