/* The symbols that linkers define themselves, when something needs them. */
#pragma once

#include <stdbool.h>

enum ol_mark {
    OL_MARK_NONE, /* no linker defines it */
    OL_MARK_UNPLACED,
    OL_MARK_RUNTIME_LIST, /* for MinGW's start-up code; it overrides any file's definition */
    OL_MARK_IMAGE_START,
    OL_MARK_CODE_END,
    OL_MARK_DATA_END, /* of all that has bytes in the file */
    OL_MARK_IMAGE_END,
    OL_MARK_TLS_START,
    OL_MARK_IRELATIVE_START, /* of those relocations, which a static program applies itself */
    OL_MARK_IRELATIVE_END,
    /* These are in `section`. */
    OL_MARK_START,
    OL_MARK_END,
    OL_MARK_SMALL_DATA,
};

typedef struct ol_linker_symbol {
    const char *name;
    enum ol_mark mark; /* what it points at */
    const char *section;
} ol_linker_symbol;

ol_linker_symbol ol_linker_symbol_named(const char *name);

static inline bool ol_linker_provides(const char *name)
{
    return ol_linker_symbol_named(name).mark;
}
