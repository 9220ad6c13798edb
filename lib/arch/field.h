/* A field is a container and the slices of a value that go into it. Patching, the stored addend,
 * the mask and the bit diagram all follow from that. */
#pragma once

#include "base/bytes.h"

enum ol_container {
    OL_CONTAINER_DATA,      /* an integer in the file's byte order */
    OL_CONTAINER_WORD,      /* the same, as wide as an address */
    OL_CONTAINER_CODE,      /* an instruction that is little-endian in any file */
    OL_CONTAINER_HALFWORDS, /* a 32-bit Thumb instruction: the high half comes first */
    OL_CONTAINER_ULEB128,   /* keeps the length that the assembler gave it */
};

/* What is done to the value before it is sliced. */
enum ol_coding {
    OL_CODING_PLAIN,
    OL_CODING_ROUNDED,   /* adds 0x800 to the high part, since the low 12 bits are signed */
    OL_CODING_THUMB_J,   /* inverts bits 22 and 23 unless the value is negative */
    OL_CODING_MOVN,      /* inverts a negative value; OL_SIGN_BIT picks MOVZ over MOVN */
    OL_CODING_MAGNITUDE, /* drops the sign; OL_SIGN_BIT says add, OL_SIGN_BIT - 1 subtract */
    OL_CODING_ROTATED,   /* the same, as ARM's 8 bits with a rotation */
};

/* Set in the coded value when the value is not negative. */
enum { OL_SIGN_BIT = 63 };

typedef struct ol_field_slice {
    uint8_t from;  /* the lowest bit taken from the value */
    uint8_t width; /* 0 ends the list */
    uint8_t to;    /* the lowest bit written in the container */
} ol_field_slice;

enum { OL_FIELD_MAX_SLICES = 8, OL_FIELD_MAX_SIZE = 10 };

typedef struct ol_field {
    uint8_t container; /* enum ol_container */
    uint8_t size;      /* in bytes, where the container does not decide it */
    uint8_t coding;    /* enum ol_coding */
    uint8_t alignment; /* what the value must be a multiple of; 0 for anything */
    /* How far the stored addend is shifted down from where the slices would put it. MOVT takes
     * bits 16 to 31 of the value but stores the addend's bits 0 to 15. */
    uint8_t addend_shift;
    bool unsigned_addend;
    /* An unsigned addend may yet have to make up for the PC: it wraps to start this far below 0. */
    uint8_t addend_below_zero;
    /* How many instructions before this one have each taken 8 bits off the value's magnitude. */
    uint8_t group;
    /* Opcode bits that the linker sets, as when BL becomes BLX. */
    uint32_t opcode_mask, opcode;
    ol_field_slice slices[OL_FIELD_MAX_SLICES + 1];
} ol_field;

/* Whether the value simply fills the container. */
static inline bool ol_field_is_integer(const ol_field *field)
{
    return !field->slices[0].from && field->slices[0].width >= 8 * field->size;
}

/* A field at one place in one file. */
typedef struct ol_patch {
    const ol_field *field;
    uint8_t size;
    bool big_endian;
    uint8_t bytes[OL_FIELD_MAX_SIZE];
} ol_patch;

/* Copies the field from the start of `bytes`; false where it does not lie inside them. */
bool ol_patch_read(ol_patch *patch, const ol_field *field, const ol_header *header, ol_bytes bytes);
/* The container as one number, in which slices count their bits. */
uint64_t ol_patch_container(const ol_patch *patch);
/* The bits of the container that the linker writes. */
uint64_t ol_patch_mask(const ol_patch *patch);
/* Whether `bytes` start with the same container, apart from those bits. */
bool ol_patch_is_intact_in(const ol_patch *patch, const ol_header *header, ol_bytes bytes);
/* The number that the field holds, which is the addend under REL and in COFF. */
int64_t ol_patch_stored(const ol_patch *patch);
/* Whether the field holds all of `value` that its group is left with. */
bool ol_patch_holds(const ol_patch *patch, uint64_t value);

void ol_patch_insert_slices(ol_patch *patch, uint64_t value);

static inline void ol_patch_insert(ol_patch *patch, uint64_t value)
{
    const ol_field *field = patch->field;
    /* A number in data, which is what most fields hold. */
    if (field->container <= OL_CONTAINER_WORD && field->coding == OL_CODING_PLAIN &&
        !field->slices[0].from && field->slices[0].width >= 8 * patch->size)
        ol_store(patch->bytes, patch->size, patch->big_endian, value);
    else
        ol_patch_insert_slices(patch, value);
}
