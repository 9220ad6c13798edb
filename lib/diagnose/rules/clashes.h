#pragma once

#include "diagnose/context.h"

void ol_check_tls(ol_context *context);
void ol_check_duplicates(ol_context *context);
void ol_check_exports(ol_context *context);
