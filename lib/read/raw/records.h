/* The lines of Intel hex and of Motorola's S-records. */
#pragma once

#include "base/bytes.h"

enum { OL_RECORD_MOST_BYTES = UINT8_MAX + 5 };

typedef struct ol_records {
    ol_bytes rest;
    uint64_t linear_base, segment_base; /* Intel's two ways past 64 KiB, which add up */
    uint64_t entry;
    enum ol_error_code failure; /* of the record at `start` */

    /* The last record. */
    const uint8_t *start;
    uint64_t address;
    ol_bytes data;
    bool is_detached; /* it starts a section, even if its address follows on */
    uint8_t bytes[OL_RECORD_MOST_BYTES];
} ol_records;

/* Goes to the next record that has data. False at the end, or with `failure` set. */
bool ol_records_next(ol_records *records);
