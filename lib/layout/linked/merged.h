#pragma once

#include "layout/linked/linked.h"

void ol_linked_index_merged(ol_linked *linked);
ol_fact ol_linked_merged_address(const ol_linked *linked, const ol_site *site, size_t choice);
