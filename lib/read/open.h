/* Files that can be listed but not linked, which ol_object_open refuses or leaves empty. */
#pragma once

#include "objlens.h"

enum ol_reading {
    OL_READ_OBJECTS, /* as ol_object_open */
    OL_READ_IMAGES,  /* also Intel hex and S-records, and the segments of a core as its sections */
    OL_READ_BYTES,   /* any file, as one section */
};

/* A core that is cut short opens all the same, and sets `error` too. */
ol_object *ol_object_open_as(ol_file *file, enum ol_reading reading, ol_error *error);
