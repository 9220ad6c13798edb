#pragma once

#include "layout/linked/linked.h"

void ol_linked_start_icf(ol_linked *linked);
/* The address of a target whose section gave way to an identical one. */
ol_fact ol_linked_folded_address(const ol_linked *linked, const ol_site *site, size_t choice);
