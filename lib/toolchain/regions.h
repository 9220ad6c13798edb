/* The regions of a script's MEMORY command, for the linkers whose map does not list them. */
#pragma once

#include "toolchain/line.h"
#include "toolchain/map/map.h"

/* Appends those that `rules` declare, as far as their constants and sums can be worked out. */
void ol_regions_declared(const ol_items *rules, ol_arena *arena, ol_map_regions *regions);
