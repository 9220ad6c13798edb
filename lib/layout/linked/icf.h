#pragma once

#include "layout/linked/linked.h"

void ol_linked_start_icf(ol_linked *linked);
/* The address of a target whose section gave way to an identical one. */
ol_fact ol_linked_folded_address(const ol_linked *linked, const ol_site *site, size_t choice);
/* For a target that the output lists in another section: whether that has the same bytes, and yet
 * refers to other things. */
bool ol_linked_is_folded_wrongly(const ol_linked *linked, const ol_target *target);
