#pragma once

#include "diagnose/context.h"

void ol_check_static_tls(ol_context *context);
void ol_check_load_order(ol_context *context);
