/* What linkers do besides filling in a field: they rewrite the code around it, and they send
 * branches through stubs. Both are recognised by their opcodes, never by the field, and both lead
 * back to a formula. */
#pragma once

#include "arch/arch.h"
#include "arch/pattern.h"

enum ol_rewrite_kind {
    OL_REWRITE_GOT_TO_ADDRESS,
    OL_REWRITE_GOT_TO_IMMEDIATE,
    OL_REWRITE_GOT_TO_CALL,
    OL_REWRITE_GOT_TO_JUMP,
    OL_REWRITE_GD_TO_LE,
    OL_REWRITE_GD_TO_IE,
    OL_REWRITE_LD_TO_LE,
    OL_REWRITE_LD_OFFSET,
    OL_REWRITE_IE_TO_LE,
    OL_REWRITE_DESCRIPTOR_TO_LE,
    OL_REWRITE_DESCRIPTOR_TO_IE,
    OL_REWRITE_DESCRIPTOR_UNUSED,
    OL_REWRITE_PAIR_TO_ADR,
    OL_REWRITE_ADRP_TO_ADR,
    OL_REWRITE_SHORTER_CALL,
    OL_REWRITE_SHORTER_HIGH_PART,
    OL_REWRITE_DELETED,
    OL_REWRITE_FROM_GP,
    OL_REWRITE_FROM_TP,
    OL_REWRITE_FROM_ZERO,
    OL_REWRITE_PLATFORM_CHOICE,
    /* These two apply only to a weak symbol that nothing defines. */
    OL_REWRITE_WEAK_BRANCH,
    OL_REWRITE_WEAK_OFFSET,
};

typedef struct ol_rewrite {
    uint16_t types[4]; /* up to a 0 */
    uint8_t kind;      /* enum ol_rewrite_kind */
    uint8_t lead;      /* how many bytes before P the patterns start */
    const char *before, *after;
    /* P is still the place of the original field, wherever `after` has the new one. */
    ol_reloc_type row;
} ol_rewrite;

/* The rewrites of one type, by their places in the machine's table. */
typedef struct ol_rewrite_set {
    uint8_t count;
    uint8_t items[23];
} ol_rewrite_set;

/* No rewrite reaches farther than this from P. */
enum { OL_REWRITE_MAX_LEAD = 6, OL_REWRITE_MAX_SIZE = 24 };

ol_rewrite_set ol_rewrites_of(const ol_arch *arch, uint32_t type);

typedef struct ol_rewrite_match {
    ol_match before, after;
    const uint8_t *code; /* that `after` matched */
    bool visible; /* the input does not fit `after` too, so the opcodes alone show the rewrite */
} ol_rewrite_match;

/* Both `input` and `output` begin where the patterns do. */
bool ol_rewrite_matches(const ol_rewrite *rewrite, ol_bytes input, ol_bytes output,
                        ol_rewrite_match *match);

/* The same where the input is gone. */
bool ol_rewrite_may_have_made(const ol_rewrite *rewrite, ol_bytes output, ol_rewrite_match *match);

/* A stub has its destination in the fields of its parts. One without parts runs into the code
 * that follows it, which is not Thumb code. */
typedef struct ol_stub {
    const char *pattern;
    struct ol_stub_part {
        uint8_t offset;
        uint16_t type; /* 0 ends the list */
        int8_t addend;
    } parts[3];
    bool is_thumb;
} ol_stub;
