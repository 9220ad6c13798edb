/* The records of the output's .eh_frame, .ARM.exidx and .sframe, as records.c looks them up. */
#pragma once

#include "layout/linked/unwind/unwind.h"

#include <elfutils/libdw.h>

enum { EXIDX_ENTRY_SIZE = 8, FRAME_HEADER_SIZE = 8, WORD_SIZE = 4 };

struct record {
    uint64_t address, size;
    uint64_t cie; /* its offset in the section */
};

/* What a record's relocated field says. Only index.c looks at that. */
struct naming {
    uint64_t function;
    struct record record;
};

typedef OL_VECTOR(struct record) record_list;

struct table {
    const ol_output_section *output;
    record_list by_address;
    OL_VECTOR(struct naming) by_function;
    bool counts_from_start;
};

struct ol_unwind {
    struct table frames, exidx, sframe;
    const ol_output_section *header; /* .eh_frame_hdr, if it has the usual table */
};

/* One CIE or FDE. */
struct frame {
    uint64_t size;
    uint64_t cie; /* the offset of an FDE's CIE; a CIE's own */
    bool is_cie;
    Dwarf_CFI_Entry entry; /* all zero for a terminator, or a CIE that libdw does not know */
};

/* False where no whole record starts at `offset`. */
bool ol_read_frame(const ol_layout *layout, ol_bytes section, uint64_t offset, struct frame *frame);

/* The list of functions in a .sframe section. Each record starts with the function's address and
 * its size. */
struct sframe {
    uint64_t first, count; /* the offset of the first record */
    uint64_t end;          /* of the rows that follow the records */
    uint8_t record_size, address_size;
    bool counts_from_start; /* of the section, once it is merged; otherwise from the record */
};

/* False for a version that is not known, and where the records do not lie inside the section. */
bool ol_read_sframe(ol_bytes section, bool big_endian, struct sframe *sframe);

/* The first record at or after an address; NULL where there is none, or the address is unknown. */
const struct record *ol_record_from(const struct table *table, ol_fact address);
/* The FDE that .eh_frame_hdr lists for a function, or NULL. */
const struct record *ol_record_in_header(const ol_linked *linked, uint64_t function);
/* The records whose fields name a function, in turn; NULL after the last. */
const struct record *ol_record_naming(const struct table *table, uint64_t function, size_t turn);
/* The last record for a function at or before this one, or NULL. */
const struct record *ol_record_covering(const struct table *table, uint64_t function);

/* In an object, where each section starts at 0, a function is known by its section too. */
static inline uint64_t ol_function_at(const ol_layout *layout, uint64_t section, uint64_t address)
{
    enum { OFFSET_BITS = 40 };
    return address + (ol_layout_is_partial(layout) ? section << OFFSET_BITS : 0);
}
