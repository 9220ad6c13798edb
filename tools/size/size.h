/* GNU size's three formats, and the same figures as rows for scripts. */
#pragma once

#include "common/record.h"
#include "common/walk.h"

enum size_format { SIZE_BERKELEY, SIZE_SYSV, SIZE_GNU };

struct sizes {
    uint64_t text, data, bss;
};

struct size_totals {
    _Atomic uint64_t text, data, bss;
};

struct size_settings {
    enum size_format format;
    bool as_rows;
    enum record_format row_format;
    unsigned radix;
    bool totals;
    bool common;
    enum ol_reading reading;
    struct size_totals *sums;
};

/* Standard output, with the heading that the settings call for. */
struct out size_output(const struct size_settings *settings);
void size_print_object(struct out *out, const struct input *input, ol_object *object,
                       const void *settings);
void size_print_totals(struct out *out, const struct size_settings *settings);
