#pragma once

#include "layout/linked/linked.h"

void ol_linked_index_slots(ol_linked *linked);
/* Sets `has_plt` and `plt_is_thumb`. */
void ol_linked_look_for_plt(const ol_linked *linked, ol_target *target);
/* The address of a GOT slot, or for L that of a PLT entry. */
ol_fact ol_linked_slot(const ol_linked *linked, const ol_site *site, enum ol_letter letter,
                       size_t choice);
