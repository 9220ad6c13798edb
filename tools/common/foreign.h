/* Inputs that are a reason to hand a command off: a format that the tool does not read, or an
 * object that its visitor lacks something for. Damage is no reason. */
#pragma once

#include "common/walk.h"

/* Call it before any output. An archive is judged by its first member, and a pipe not at all. */
void hand_off_foreign(struct operands files, const struct visitor *visitor);
