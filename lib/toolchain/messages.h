/* What a linker said, as records. It is run in the C locale and with --no-demangle. */
#pragma once

#include "base/arena.h"
#include "base/dict.h"
#include "base/vector.h"

enum ol_message_kind {
    OL_MESSAGE_OTHER,  /* no phrase is known for it */
    OL_MESSAGE_ENDING, /* a driver's word that the linker has failed */
    OL_MESSAGE_UNDEFINED,
    OL_MESSAGE_DUPLICATE,
    OL_MESSAGE_HIDDEN, /* from a shared library that needs it */
    OL_MESSAGE_NO_VERSION,
    OL_MESSAGE_NOT_IN_LINK, /* a name in a version script */
    OL_MESSAGE_NO_INDEX,
    OL_MESSAGE_LTO_VERSION,
    OL_MESSAGE_MACHINE,
    OL_MESSAGE_TWO_SIZES,
    OL_MESSAGE_NO_ENTRY,
    OL_MESSAGE_NOT_PIC,
    OL_MESSAGE_OPTION,
    OL_MESSAGE_OPTIONS_CONFLICT,
    OL_MESSAGE_NO_LINKER, /* from a driver, as is the next */
    OL_MESSAGE_NO_FILE,
    OL_MESSAGE_SCRIPT,
    OL_MESSAGE_SYNTAX,
    OL_MESSAGE_BACKWARDS,
    OL_MESSAGE_STATIC,
    OL_MESSAGE_STACK,
    OL_MESSAGE_OVERLAP,
    OL_MESSAGE_DISCARDED,
    OL_MESSAGE_LOST_DEPENDENCY,
    /* Only an output and its map can explain these. */
    OL_MESSAGE_OVERFLOW,
    OL_MESSAGE_MISALIGNED,
    OL_MESSAGE_REGION,
};

/* An error, or a warning that means a wrong program. What it does not name is NULL or 0. */
typedef struct ol_message {
    enum ol_message_kind kind;
    const char *text;      /* its first line */
    const char *detail;    /* the lines that go with it, which may name the file; or "" */
    const char *symbol;    /* or the option, file or library that the phrase is about */
    const char *type_name; /* of a relocation, or else gold's `type` */
    uint64_t type, offset;
    bool has_type, has_offset;
    const char *region, *section, *other_section;
    int64_t excess; /* over the region */
} ol_message;

typedef struct ol_messages {
    OL_VECTOR(ol_message) all;
    ol_text warnings; /* the lines that the user should see, even of a link that fails */
    size_t warning_count;
    bool calls_for_output;
    bool is_understood;                           /* some phrase is known */
    bool stopped_at_dependency, stopped_at_limit; /* so it has not named every undefined symbol */
    bool speaks_of_lto;
    bool hints_at_alignment; /* as the cause of an overflow */
} ol_messages;

typedef struct ol_circumstances {
    bool succeeded, has_fatal_warnings;
    bool wants_entry; /* otherwise a warning of a missing one is left out */
} ol_circumstances;

const ol_messages *ol_messages_read(ol_arena *arena, const char *text, ol_circumstances link);
/* Where `text` has that symbol, file or library as a word of its own, or NULL. */
const char *ol_find_name(const char *text, const char *name);
/* Adds all such words of `text` to a set. */
void ol_list_names(const char *text, ol_dict *names);
/* NULL where there is none of that kind. */
const ol_message *ol_first_message(const ol_messages *messages, enum ol_message_kind kind);
