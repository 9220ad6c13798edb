/* The input sections that a link has left out. */
#pragma once

#include "link-explain/view.h"

struct dropped {
    const char *file, *section;
    const char *symbol; /* its chief one, or NULL */
    uint64_t size;
    enum ol_fate fate;
    bool is_own;
};

typedef OL_VECTOR(struct dropped) dropped_list;

/* Those that would have taken memory. Of PE and of other machines, only a map can tell. */
dropped_list link_list_dropped(struct link_view *view);
void link_print_dropped(struct link_view *view);
