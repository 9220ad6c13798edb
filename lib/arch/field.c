#include "arch/field.h"

#include "base/bytes.h"

#define EACH_SLICE(slice, field) \
    for (const ol_field_slice *(slice) = (field)->slices; (slice)->width; (slice)++)

static const uint64_t adds = UINT64_C(1) << OL_SIGN_BIT;
static const uint64_t subtracts = UINT64_C(1) << (OL_SIGN_BIT - 1);
static const uint64_t thumb_j_bits = UINT64_C(3) << 22;

static uint64_t unchanged(uint64_t value)
{
    return value;
}

static uint64_t round_high_part(uint64_t value)
{
    return ((value + 0x800) & ~ol_mask(12)) | (value & ol_mask(12));
}

static uint64_t join_rounded_parts(uint64_t coded)
{
    return (coded & ~ol_mask(12)) + (uint64_t)ol_sign_extend(coded, 12);
}

static uint64_t flip_thumb_j(uint64_t value)
{
    return value >> 24 & 1 ? value : value ^ thumb_j_bits;
}

static uint64_t to_movn(uint64_t value)
{
    return (int64_t)value < 0 ? ~value : value | adds;
}

static uint64_t from_movn(uint64_t coded)
{
    return coded & adds ? coded & ~adds : ~coded;
}

static uint64_t to_magnitude(uint64_t value)
{
    return (int64_t)value < 0 ? (uint32_t)-value | subtracts : (uint32_t)value | adds;
}

static uint64_t from_magnitude(uint64_t coded)
{
    uint64_t magnitude = (uint32_t)coded;
    return coded & adds ? magnitude : -magnitude;
}

/* Where the 8 highest bits start, at an even position. */
static unsigned top_byte_shift(uint32_t magnitude)
{
    unsigned shift = 0;
    while (magnitude >> shift > 0xff)
        shift += 2;
    return shift;
}

/* Takes those bits; later instructions add the rest. */
static uint64_t to_rotated(uint64_t value)
{
    uint64_t coded = to_magnitude(value);
    uint32_t magnitude = (uint32_t)coded;
    unsigned shift = top_byte_shift(magnitude);
    return (coded & (adds | subtracts)) | (32 - shift) % 32 / 2 << 8 | magnitude >> shift;
}

static uint64_t from_rotated(uint64_t coded)
{
    uint64_t doubled = (coded & 0xff) * UINT64_C(0x100000001);
    return from_magnitude((coded & adds) | (uint32_t)(doubled >> 2 * (coded >> 8 & 0xf)));
}

static const struct coding {
    uint64_t (*encode)(uint64_t value);
    uint64_t (*decode)(uint64_t coded);
    bool has_sign_bit;
} codings[] = {
    [OL_CODING_PLAIN] = {unchanged, unchanged, false},
    [OL_CODING_ROUNDED] = {round_high_part, join_rounded_parts, false},
    [OL_CODING_THUMB_J] = {flip_thumb_j, flip_thumb_j, false},
    [OL_CODING_MOVN] = {to_movn, from_movn, true},
    [OL_CODING_MAGNITUDE] = {to_magnitude, from_magnitude, true},
    [OL_CODING_ROTATED] = {to_rotated, from_rotated, true},
};

static uint64_t left_for_group(const ol_field *field, uint64_t value)
{
    if (!field->group)
        return value;
    uint64_t coded = to_magnitude(value);
    for (unsigned i = 0; i < field->group; i++)
        coded &= adds | ol_mask(top_byte_shift((uint32_t)coded));
    return from_magnitude(coded);
}

static uint64_t encode(const ol_field *field, uint64_t value)
{
    uint64_t left = left_for_group(field, value);
    /* A group that is left with nothing still subtracts it. */
    return !left && (int64_t)value < 0 ? subtracts : codings[field->coding].encode(left);
}

static size_t uleb128_size(ol_bytes bytes)
{
    size_t size = 0;
    while (size < OL_MIN(bytes.size, OL_FIELD_MAX_SIZE) && bytes.data[size] & 0x80)
        size++;
    return size + 1;
}

bool ol_patch_read(ol_patch *patch, const ol_field *field, const ol_header *header, ol_bytes bytes)
{
    size_t size = field->container == OL_CONTAINER_WORD      ? header->word_size
                  : field->container == OL_CONTAINER_ULEB128 ? uleb128_size(bytes)
                                                             : field->size;
    if (size > OL_MIN(bytes.size, OL_FIELD_MAX_SIZE))
        return false;
    *patch = (ol_patch){
        .field = field,
        .size = (uint8_t)size,
        .big_endian = header->big_endian && field->container != OL_CONTAINER_CODE,
    };
    if (size <= sizeof(uint64_t))
        ol_store(patch->bytes, size, false, ol_load(bytes.data, size, false));
    else
        memcpy(patch->bytes, bytes.data, size);
    return true;
}

uint64_t ol_patch_container(const ol_patch *patch)
{
    if (patch->field->container == OL_CONTAINER_ULEB128)
        return ol_take_uleb128(&(ol_cursor){.rest = {patch->bytes, patch->size}});
    if (patch->field->container == OL_CONTAINER_HALFWORDS)
        return ol_load(patch->bytes, 2, patch->big_endian) << 16 |
               ol_load(patch->bytes + 2, 2, patch->big_endian);
    return ol_load(patch->bytes, patch->size, patch->big_endian);
}

static void store_container(ol_patch *patch, uint64_t container)
{
    if (patch->field->container == OL_CONTAINER_ULEB128) {
        for (unsigned i = 0; i < patch->size; i++, container >>= 7)
            patch->bytes[i] = (container & 0x7f) | (i + 1 < patch->size ? 0x80 : 0);
    } else if (patch->field->container == OL_CONTAINER_HALFWORDS) {
        ol_store(patch->bytes, 2, patch->big_endian, container >> 16);
        ol_store(patch->bytes + 2, 2, patch->big_endian, container);
    } else {
        ol_store(patch->bytes, patch->size, patch->big_endian, container);
    }
}

static unsigned container_bits(const ol_patch *patch)
{
    return patch->size * (patch->field->container == OL_CONTAINER_ULEB128 ? 7U : 8U);
}

uint64_t ol_patch_mask(const ol_patch *patch)
{
    uint64_t mask = patch->field->opcode_mask;
    EACH_SLICE (slice, patch->field)
        mask |= ol_mask(slice->width) << slice->to;
    return mask & ol_mask(container_bits(patch));
}

bool ol_patch_is_intact_in(const ol_patch *patch, const ol_header *header, ol_bytes bytes)
{
    ol_patch found;
    return ol_patch_read(&found, patch->field, header, bytes) &&
           !((ol_patch_container(&found) ^ ol_patch_container(patch)) & ~ol_patch_mask(&found));
}

int64_t ol_patch_stored(const ol_patch *patch)
{
    const ol_field *field = patch->field;
    const struct coding *coding = &codings[field->coding];
    uint64_t container = ol_patch_container(patch);
    uint64_t coded = 0;
    unsigned bits = 0;
    EACH_SLICE (slice, field) {
        unsigned width = OL_MIN(slice->width, container_bits(patch));
        coded |= (container >> slice->to & ol_mask(width)) << slice->from;
        bits = OL_MAX(bits, slice->from + width);
    }
    if (!coding->has_sign_bit && !field->unsigned_addend)
        coded = (uint64_t)ol_sign_extend(coded, bits);
    if (field->addend_below_zero)
        coded = ((coded + field->addend_below_zero) & ol_mask(bits)) - field->addend_below_zero;
    /* A slice may carry the sign as "subtract" alone. */
    if (coding->has_sign_bit && bits == OL_SIGN_BIT && !(coded & subtracts))
        coded |= adds;
    return (int64_t)coding->decode(coded) >> field->addend_shift;
}

void ol_patch_insert_slices(ol_patch *patch, uint64_t value)
{
    const ol_field *field = patch->field;
    uint64_t coded = encode(field, value);
    uint64_t container = (ol_patch_container(patch) & ~ol_patch_mask(patch)) | field->opcode;
    EACH_SLICE (slice, field)
        container |= (coded >> slice->from & ol_mask(slice->width)) << slice->to;
    store_container(patch, container);
}

bool ol_patch_holds(const ol_patch *patch, uint64_t value)
{
    return (uint64_t)ol_patch_stored(patch) == left_for_group(patch->field, value);
}
