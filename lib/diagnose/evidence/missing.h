/* Which symbols the link lacks, and where each is used. */
#pragma once

#include "diagnose/evidence/names.h"

/* The later, the stronger. */
enum written {
    WRITTEN_NOWHERE,
    WRITTEN_COMPILED_OUT,
    WRITTEN_IN_SCRIPT,
    WRITTEN_LOCAL,
    WRITTEN_LEFT_OFF,
    WRITTEN_INLINE
};

struct missing {
    const char *symbol;  /* without a version */
    const char *version; /* NULL unless one is asked for */
    struct name name;
    const struct supplied *supplied; /* NULL unless it is the toolchain's */
    const ol_link_input *user;       /* NULL where only the linker knows, and at load time */
    const char *user_name;
    const struct ol_loaded *loaded; /* the user, at load time */
    bool is_lazy;
    ol_use_site site;
    enum { USE_UNKNOWN, USE_CALL, USE_DATA } use;
    /* A line of a source file that looks like its definition. */
    const char *written_in;
    uint32_t written_at;
    enum written written;
    const char *also_written_in;    /* a second source that is not compiled either */
    const struct place *built_into; /* an opaque library that exports other names of that file */
    const struct candidate *counted_for;
};

struct ol_missing {
    OL_VECTOR(struct missing) all;
    ol_dict by_name;
    bool has_sources;
};

void ol_start_missing(ol_context *context);
/* Takes what is known from outside, and works out the rest. A name is listed once. */
void ol_add_missing(ol_context *context, struct missing missing);
/* Both of those, for a link. */
void ol_list_missing(ol_context *context);
struct missing *ol_find_missing(const ol_context *context, const char *symbol);
/* A finding about it, with all that is known of its use. */
ol_finding ol_finding_for(const struct missing *missing, enum ol_form form, const char *file);

/* A rule for a missing symbol says whether it has explained it. */
typedef bool missing_rule(ol_context *context, const struct missing *missing);
