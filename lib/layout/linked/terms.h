#pragma once

#include "layout/linked/linked.h"

/* The layout's `resolve` and `term`. */
void ol_linked_resolve(const ol_layout *layout, ol_site *site);
ol_fact ol_linked_term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                       size_t choice);
/* The target's own address, of which there may be several. */
ol_fact ol_linked_address(const ol_linked *linked, const ol_site *site, size_t choice);
