/* A record is a mark and then bytes in hexadecimal, from a count to a checksum. These two put the
 * bytes 90 c3 at 0x7c00:
 *
 *     :  02 7C00 00 90C3 2F    count of the data, address, type, data; all add up to 0
 *     S1 05 7C00    90C3 2B    type, count of what follows, address, data; all add up to 0xff */
#include "read/raw/records.h"

enum intel_type { DATA, END, SEGMENT_BASE, SEGMENT_ENTRY, LINEAR_BASE, LINEAR_ENTRY };
enum { INTEL_FRAME = 5, INTEL_DATA_AT = 4 };

/* Each plus 1, which leaves 0 for what is no digit. */
static const uint8_t digits[UINT8_MAX + 1] = {
    ['0'] = 1,  2,  3,  4,  5,  6,  7, 8, 9, 10, //
    ['A'] = 11, 12, 13, 14, 15, 16,              //
    ['a'] = 11, 12, 13, 14, 15, 16,
};

static bool fail(ol_records *records, enum ol_error_code code)
{
    records->failure = code;
    return false;
}

/* Takes `frame` bytes more than the first one counts, which must add up to `wanted_sum`. */
static bool take_bytes(ol_records *records, size_t frame, uint8_t wanted_sum)
{
    const ol_bytes text = records->rest;
    uint8_t sum = 0;
    size_t count = 1;
    for (size_t i = 0; i < count; i++) {
        if (text.size < 2 * (i + 1) || !digits[text.data[2 * i]] || !digits[text.data[2 * i + 1]])
            return fail(records, OL_ERROR_BAD_RECORD);
        sum += records->bytes[i] =
            (uint8_t)((digits[text.data[2 * i]] - 1) * 16 + digits[text.data[2 * i + 1]] - 1);
        count = records->bytes[0] + frame;
    }
    records->rest = ol_skip(text, 2 * count);
    return sum == wanted_sum || fail(records, OL_ERROR_BAD_CHECKSUM);
}

/* These two are false after the last record, as after a bad one. */
static bool take_intel(ol_records *records)
{
    static const uint8_t sizes[] = {
        [SEGMENT_BASE] = 2, [SEGMENT_ENTRY] = 4, [LINEAR_BASE] = 2, [LINEAR_ENTRY] = 4};
    if (!take_bytes(records, INTEL_FRAME, 0))
        return false;
    const uint8_t size = records->bytes[0], type = records->bytes[3];
    const uint8_t *data = records->bytes + INTEL_DATA_AT;
    uint64_t offset = ol_load(records->bytes + 1, 2, true);
    if (type == DATA) {
        records->address = records->linear_base + records->segment_base + offset;
        records->data = (ol_bytes){data, size};
        return true;
    }
    if (type == END) {
        records->entry = records->entry ? records->entry : offset;
        return false;
    }
    if (type >= OL_COUNT(sizes) || size != sizes[type])
        return fail(records, OL_ERROR_BAD_RECORD);
    uint64_t value = ol_load(data, size, true);
    if (type == SEGMENT_BASE)
        records->segment_base = value << 4;
    else if (type == LINEAR_BASE)
        records->linear_base = value << 16;
    else
        records->entry = type == LINEAR_ENTRY ? value : (value >> 16 << 4) + (value & UINT16_MAX);
    records->is_detached |= type == SEGMENT_BASE || type == LINEAR_BASE;
    return true;
}

/* S0 is a title, S1 to S3 hold data, S5 and S6 count those, and S7 to S9 give the entry point. */
static bool take_motorola(ol_records *records)
{
    static const uint8_t address_sizes[] = {2, 2, 3, 4, 0, 2, 3, 4, 3, 2};
    unsigned type = records->rest.size ? records->rest.data[0] - (unsigned)'0' : UINT8_MAX;
    unsigned width = OL_LOOKUP(address_sizes, type);
    records->rest = ol_skip(records->rest, 1);
    if (!take_bytes(records, 1, UINT8_MAX))
        return false;
    if (!width || records->bytes[0] <= width)
        return fail(records, OL_ERROR_BAD_RECORD);
    records->address = ol_load(records->bytes + 1, width, true);
    if (type >= 7)
        records->entry = records->address;
    else if (type >= 1 && type <= 3)
        records->data = (ol_bytes){records->bytes + 1 + width, records->bytes[0] - width - 1};
    else
        records->is_detached = true;
    return type < 7;
}

bool ol_records_next(ol_records *records)
{
    records->data.size = 0;
    records->is_detached = false;
    while (records->rest.size && !records->data.size) {
        records->start = records->rest.data;
        records->rest = ol_skip(records->rest, 1);
        const uint8_t mark = *records->start;
        bool goes_on = mark == ':'   ? take_intel(records)
                       : mark == 'S' ? take_motorola(records)
                                     : mark == '\n' || mark == '\r' || mark == ' ' ||
                                           mark == '\t' || fail(records, OL_ERROR_BAD_RECORD);
        if (!goes_on)
            return false;
    }
    return records->data.size;
}
