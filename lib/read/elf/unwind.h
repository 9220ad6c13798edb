/* ARM's unwind tables, as its exception handling ABI defines them. An index has two words for each
 * function: its address, and either its unwinding steps or the address of a longer entry. */
#pragma once

#include "read/elf/elf.h"

enum {
    OL_UNWIND_INDEX_ENTRY_SIZE = 8,
    OL_UNWIND_LAST_MODEL = 2,
    OL_UNWIND_MOST_STEP_BYTES = 3 + 4 * 255,
};

typedef struct ol_unwind_place {
    uint32_t address; /* in a relocatable object, an offset in its section */
    const char *name; /* of the function there, or NULL */
    uint32_t past_name;
} ol_unwind_place;

typedef struct ol_unwind_entry {
    ol_unwind_place function;
    enum { OL_UNWIND_REFUSED, OL_UNWIND_INLINE, OL_UNWIND_IN_TABLE } form;
    uint32_t word; /* the index's second, or the address that it gives */
    bool is_compact;
    unsigned model;              /* of a compact entry */
    ol_unwind_place personality; /* of any other */
    size_t step_size;            /* 0 under a personality routine whose data is not known */
    uint8_t steps[OL_UNWIND_MOST_STEP_BYTES];
} ol_unwind_entry;

typedef struct ol_unwinder ol_unwinder;

ol_unwinder *ol_unwinder_open(const ol_elf *elf, ol_error *error);
void ol_unwinder_close(ol_unwinder *unwinder);
bool ol_unwind_entry_at(ol_unwinder *unwinder, size_t section, size_t index, ol_unwind_entry *entry,
                        ol_error *error);

enum ol_unwind_action {
    OL_UNWIND_ADD,
    OL_UNWIND_SUBTRACT,
    OL_UNWIND_SET_FROM_REGISTER,
    OL_UNWIND_POP_CORE,         /* `amount` is a mask */
    OL_UNWIND_POP_WMMX_CONTROL, /* likewise */
    OL_UNWIND_POP_VFP,          /* from `first` to `last` */
    OL_UNWIND_POP_WMMX,         /* likewise */
    OL_UNWIND_POP_AUTHENTICATION,
    OL_UNWIND_AUTHENTICATE_WITH_VSP,
    OL_UNWIND_FINISH,
    OL_UNWIND_REFUSE,
    OL_UNWIND_RESERVED,
    OL_UNWIND_SPARE,
    OL_UNWIND_UNKNOWN,
    OL_UNWIND_TRUNCATED,
};

typedef struct ol_unwind_step {
    enum ol_unwind_action action;
    ol_bytes bytes;
    uint64_t amount;
    unsigned first, last;
} ol_unwind_step;

/* Takes one step off the front of `steps`, which is not empty. */
ol_unwind_step ol_unwind_take_step(ol_cursor *steps);
