#pragma once

#include "diagnose/context.h"

/* Inputs that are not what their names promise. */
void ol_check_damage(ol_context *context);
