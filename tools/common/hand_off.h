/* Called by GNU's name, a tool gives a command that it does not support to the next program of
 * that name on PATH. */
#pragma once

#include "objlens.h"

/* Permits the hand-off if `argv` calls the tool `own_name` by `gnu_name`, with or without a target
 * before it, as in arm-none-eabi-nm. */
void allow_hand_off(char **argv, const char *own_name, const char *gnu_name);
void forbid_hand_off(void);
bool may_hand_off(void);

/* Becomes the next program, or returns if there is none or it is not permitted. Call it before
 * any output is written or any pipe is read. */
void hand_off(void);
