/* What a PLT entry looks like. Linkers differ in headers, sizes and order, but each entry jumps
 * through one slot of the GOT, whose address is an origin plus what a few fields hold:
 *
 *     adrp x16, 0x20000        the page of this instruction, plus 0x1f000
 *     ldr  x17, [x16, #24]     plus 24
 *     br   x17
 */
#pragma once

#include "arch/arch.h"

enum ol_plt_origin {
    OL_PLT_NO_ENTRY, /* code that only looks like the start of one */
    OL_PLT_FROM_ZERO,
    OL_PLT_FROM_GOT,
    OL_PLT_FROM_PLACE,
    OL_PLT_FROM_PAGE,
};

/* Offsets count from the start of the pattern. */
typedef struct ol_plt_form {
    const char *pattern;
    enum ol_plt_origin origin;
    uint8_t place;
    struct ol_plt_part {
        uint8_t offset;
        const ol_field *field; /* NULL ends the list */
    } parts[4];
    uint8_t size; /* where it is more than the pattern shows */
    bool is_thumb;
} ol_plt_form;

typedef struct ol_plt_code {
    const char *leads[3]; /* each may come before an entry, in this order */
    bool leads_are_thumb;
    const ol_plt_form *forms; /* the first that matches counts */
    size_t form_count;
    const char *paddings[2]; /* any may follow, up to `padded_size` */
    uint8_t padded_size, alignment;
    uint8_t step; /* over code that is no entry */
    /* How a PLT starts that counts from .got, where others count from .got.plt. */
    const char *from_got[5];
    /* For lazy binding: the code whose field is the number of the slot's relocation. Without any,
     * that is the place of the entry after the header, or of the slot after the loader's own. */
    const char *numberings[2][2]; /* where the slot leads; in an entry that goes to the header */
    bool addend_marks_entry;      /* that of a jump slot, under -z mark-plt, and is not added */
    bool numbers_are_offsets;     /* in bytes */
    uint8_t header_size, reserved_slots; /* whichever it goes by */
} ol_plt_code;

typedef struct ol_plt_entry {
    uint64_t address;
    uint64_t slot; /* the address of the GOT slot that it jumps through */
    uint32_t section;
    uint8_t size;       /* with its padding */
    uint8_t thumb_size; /* how much of it is Thumb code; a stub of 4 bytes may lead to ARM code */
} ol_plt_entry;

/* The code from a possible entry to the end of its section. */
typedef struct ol_plt_site {
    ol_bytes code;
    uint64_t address;
    uint64_t got; /* 0 where there is none */
    const ol_header *code_order, *data_order;
} ol_plt_site;

/* Returns how many bytes to move on, and gives `entry` a size where they are one. */
unsigned ol_plt_decode(const ol_plt_code *plt, const ol_plt_site *site, ol_plt_entry *entry);
