/* Visits each file named on the command line, and each member of those that are archives. */
#pragma once

#include "base/file.h"
#include "common/options.h"
#include "read/open.h"

struct input {
    ol_file *file;
    const ol_archive *archive; /* the one that lists this member; NULL for a file of its own */
    size_t member;
    bool among_several; /* the command line names more than one file */
};

/* Its functions run on several threads. */
struct visitor {
    /* Optional; called before an archive's members. */
    void (*archive)(struct out *out, const struct input *input, const ol_archive *archive,
                    const void *settings);
    /* Exactly one of these two. `file` gets anything that is not an archive. */
    void (*object)(struct out *out, const struct input *input, ol_object *object,
                   const void *settings);
    void (*file)(struct out *out, const struct input *input, const void *settings);
    const void *settings;
    enum ol_reading reading; /* for `object` */
    bool takes_bitcode;      /* `object` also gets what ol_bitcode_open makes */
    bool skims; /* it needs only the sizes of loaded sections; see ol_file_open_skimmed */
    /* Optional, by operand: a pipe that has been read already, or NULL. The walk closes it. */
    ol_file *const *pipes;
    /* Optional: whether GNU's tool may do better with this object; see foreign.h. */
    bool (*lacks)(const ol_object *object, const void *settings);
};

/* As the visitor's `object` would get it. */
ol_object *open_for(const struct visitor *visitor, ol_file *file, ol_error *error);

/* Reports what cannot be read, and goes on with the rest. */
void walk_inputs(struct out *out, struct operands files, const struct visitor *visitor);
