#pragma once

#include "diagnose/context.h"

/* True where the command is refused as it stands. It needs nothing but the messages. */
bool ol_check_options(ol_context *context);
void ol_check_static(ol_context *context);
void ol_check_stack(ol_context *context);
