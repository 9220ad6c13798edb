#pragma once

#include "layout/linked/linked.h"
#include "layout/word.h"

void ol_linked_index_slots(ol_linked *linked);
/* Sets the target's `has_plt` and `plt_is_thumb`. */
void ol_linked_look_for_plt(const ol_linked *linked, ol_site *site);
/* The address of a GOT slot, or for L that of a PLT entry. */
ol_fact ol_linked_slot(const ol_linked *linked, const ol_site *site, enum ol_letter letter,
                       size_t choice);
/* The layout's `faults_slot`. */
bool ol_linked_faults_slot(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                           uint64_t address, ol_word_fault *fault);
