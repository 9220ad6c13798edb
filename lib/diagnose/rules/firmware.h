#pragma once

#include "diagnose/context.h"

void ol_check_firmware(ol_context *context);
